//! One value of a request, and the place where it stands.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::api::{Code, Limit, Limits, Problem};
use crate::budget::Budget;
use crate::puzzle::notation::{excerpt, narrow};

/// Roughly the nanoseconds that an item of a list takes, beside one for each byte.
const ITEM_NS: usize = 50;

#[derive(Clone, Copy)]
enum Step {
    Field(&'static str),
    Index(usize),
}

/// The way to a value. Nothing in a request is deeper than a cell of a board in a list.
#[derive(Clone, Copy, Default)]
pub struct Place([Option<Step>; 5]);

impl Place {
    fn then(mut self, step: Step) -> Self {
        if let Some(free) = self.0.iter_mut().find(|step| step.is_none()) {
            *free = Some(step);
        }
        self
    }

    pub fn field(self, name: &'static str) -> Self {
        self.then(Step::Field(name))
    }

    pub fn index(self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn pointer(&self) -> String {
        let step = |step: &Step| match step {
            Step::Field(name) => format!("/{name}"),
            Step::Index(index) => format!("/{index}"),
        };
        self.0.iter().flatten().map(step).collect()
    }

    /// A problem whose detail is this place's name, and then `rest`.
    pub fn refuse(&self, code: Code, rest: impl Display) -> Problem {
        code.because(format!("{self} {rest}.")).at(self.pointer())
    }

    /// Points an error here, unless it already points somewhere.
    pub fn blame(&self, error: impl Into<Problem>) -> Problem {
        let problem = error.into();
        if problem.pointer.is_some() {
            problem
        } else {
            problem.at(self.pointer())
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("`")?;
        for (at, step) in self.0.iter().flatten().enumerate() {
            match step {
                Step::Field(name) => write!(f, "{}{name}", if at == 0 { "" } else { "." })?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        f.write_str("`")
    }
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// JSON whose syntax has been checked.
    Json(&'a str),
    /// A query parameter, a flag or a text body, which stands for a string.
    Text(&'a str),
    /// Part of a text body, from the line with this number.
    Lines(usize, &'a str),
}

impl<'a> Source<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Json(text) | Self::Text(text) | Self::Lines(_, text)) = self;
        text
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub source: Source<'a>,
    pub place: Place,
    /// Every list is read by [`Self::items`], which polls this. So no reader can forget to.
    pub budget: &'a Budget,
}

/// Whether two names are the same but for letter case, `-`, `_` and spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes()
            .filter(|byte| !b"-_ ".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl<'a> Value<'a> {
    pub fn opens_with(self, bracket: char) -> bool {
        matches!(self.source, Source::Json(json) if json.starts_with(bracket))
    }

    pub fn is_json(self) -> bool {
        matches!(self.source, Source::Json(_))
    }

    pub fn is_null(self) -> bool {
        matches!(self.source, Source::Json("null"))
    }

    pub fn invalid(self, rest: impl Display) -> Problem {
        self.place.refuse(Code::InvalidField, rest)
    }

    pub fn expected(self, what: impl Display) -> Problem {
        let text = self.source.text();
        self.invalid(format_args!("must be {what}, not `{}`", excerpt(text)))
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        match self.source {
            Source::Text(text) | Source::Lines(_, text) => Some(text.into()),
            Source::Json(json) => match json.strip_prefix('"')?.strip_suffix('"')? {
                inner if inner.contains('\\') => {
                    serde_json::from_str::<String>(json).ok().map(Cow::Owned)
                }
                inner => Some(inner.into()),
            },
        }
    }

    /// A string's contents, or the JSON of anything else. So `5` and `"5"` read alike.
    pub fn word(self) -> Cow<'a, str> {
        let text = self.source.text();
        self.string().unwrap_or(text.into())
    }

    /// A word that answers repeat, and whose length is therefore limited.
    pub fn name(self, limits: &Limits) -> Result<Cow<'a, str>, Problem> {
        let too_long = || {
            format!(
                "has more bytes than the limit of {}",
                limits.max_name_bytes()
            )
        };
        let word = Some(self.word()).filter(|word| word.len() <= limits.max_name_bytes);
        word.ok_or_else(|| self.place.refuse(Code::LimitExceeded, too_long()))
    }

    /// Numbers too large to hold come out as the nearest that fits.
    pub fn integer(self) -> Option<i64> {
        let word = self.word();
        let word = narrow(&word);
        let float = || {
            word.trim()
                .parse::<f64>()
                .ok()
                .filter(|number| number.fract() == 0.0)
        };
        word.parse()
            .ok()
            .or_else(|| float().map(|number| number as i64))
    }

    pub fn within(self, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let expected = || {
            self.expected(format_args!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        };
        self.integer()
            .filter(|number| range.contains(number))
            .ok_or_else(expected)
    }

    /// Visits the items of an array, up to a limit.
    pub fn items(
        self,
        limit: Limit,
        mut visit: impl FnMut(Self) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let (Source::Json(json), true) = (self.source, self.opens_with('[')) else {
            return Err(self.expected("an array"));
        };
        for (index, item) in split_array(json).enumerate() {
            if index == limit.most {
                let rest = format_args!("has more items than the limit of {limit}");
                return Err(self.place.refuse(Code::LimitExceeded, rest));
            }
            self.budget.spend(ITEM_NS + item.len())?;
            visit(Self {
                source: Source::Json(item),
                place: self.place.index(index),
                ..self
            })?;
        }
        Ok(())
    }
}

/// The items of an array whose syntax is known to be good. A parser would check it again at each
/// level, which is a sixth of a batch's time.
fn split_array(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = &json[1..];
    std::iter::from_fn(move || {
        let (mut bytes, mut depth) = (rest.bytes().enumerate(), 0usize);
        let end = loop {
            match bytes.next()? {
                (at, b',' | b']') if depth == 0 => break at,
                (_, b'[' | b'{') => depth += 1,
                (_, b']' | b'}') => depth -= 1,
                (_, b'"') => {
                    while bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\'))?.1 == b'\\' {
                        bytes.next();
                    }
                }
                _ => {}
            }
        };
        let item = rest[..end].trim_ascii();
        rest = &rest[end + 1..];
        (!item.is_empty()).then_some(item)
    })
}

#[cfg(test)]
mod tests {
    use super::split_array;

    #[test]
    fn an_array_splits_at_its_own_commas() {
        let items = [
            "1",
            r#""a,]\"\\""#,
            r#"{"b": ["}", []]}"#,
            "[[], [2, 3]]",
            "null",
        ];
        assert!(split_array(&format!("[ {} ]", items.join(" ,\n"))).eq(items));
        assert_eq!(split_array("[ ]").count(), 0);
    }
}
