//! One value of a request: a slice of its text, read as a string, a number or an array on demand.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::place::Place;
use crate::api::{Code, Limit, Limits, Problem};
use crate::budget::{Budget, pace};
use crate::puzzle::notation::narrow;

/// The text of a value, and how it is to be taken.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// JSON whose syntax has been checked.
    Json(&'a str),
    /// A query parameter, a flag or a text body, which stands for a string.
    Text(&'a str),
    /// Some lines of a text body. Errors count them from `first_line`.
    Lines { first_line: usize, text: &'a str },
}

impl<'a> Source<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Self::Json(text) | Self::Text(text) | Self::Lines { text, .. } => text,
        }
    }

    /// The number of the text's first line.
    pub fn first_line(self) -> usize {
        match self {
            Self::Lines { first_line, .. } => first_line,
            Self::Json(_) | Self::Text(_) => 1,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub source: Source<'a>,
    pub place: Place,
    /// Every item of a list passes [`Self::admit_item`], which polls this. So no reader can forget
    /// to.
    pub budget: &'a Budget,
}

impl<'a> Value<'a> {
    /// Whether it is JSON that opens with this bracket.
    pub fn opens_with(&self, bracket: char) -> bool {
        matches!(self.source, Source::Json(json) if json.starts_with(bracket))
    }

    pub fn is_array_or_object(&self) -> bool {
        self.opens_with('[') || self.opens_with('{')
    }

    pub fn is_empty_array(&self) -> bool {
        self.opens_with('[') && split_array(self.source.text()).next().is_none()
    }

    pub fn is_json(&self) -> bool {
        matches!(self.source, Source::Json(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.source, Source::Json("null"))
    }

    pub fn invalid(&self, rest: impl Display) -> Problem {
        self.place.invalid(rest)
    }

    pub fn expected(&self, what: impl Display) -> Problem {
        self.place.expected(what, self.source.text())
    }

    /// A part of this value's text, which errors blame on the whole.
    pub fn part(&self, text: &'a str) -> Self {
        Self {
            source: Source::Text(text),
            ..*self
        }
    }

    /// Its contents, if it is a string. They are copied only if they have an escape.
    pub fn string(&self) -> Option<Cow<'a, str>> {
        let Source::Json(json) = self.source else {
            return Some(self.source.text().into());
        };
        let contents = json.strip_prefix('"')?.strip_suffix('"')?;
        if contents.contains('\\') {
            return serde_json::from_str::<String>(json).ok().map(Cow::Owned);
        }
        Some(contents.into())
    }

    /// A string's contents, or the JSON of anything else. So `5` and `"5"` read alike.
    pub fn word(&self) -> Cow<'a, str> {
        self.string().unwrap_or(self.source.text().into())
    }

    /// A word that answers repeat, and whose length is therefore limited.
    pub fn name(&self, limits: &Limits) -> Result<Cow<'a, str>, Problem> {
        let word = self.word();
        let limit = limits.max_name_bytes();
        if word.len() > limit.most {
            let rest = format_args!("has more bytes than the limit of {limit}");
            return Err(self.place.refuse(Code::LimitExceeded, rest));
        }
        Ok(word)
    }

    /// A whole number, which may be written as `5.0` or `1e3`. One that is too large to hold comes
    /// out as the nearest that fits.
    pub fn integer(&self) -> Option<i64> {
        let word = self.word();
        let word = narrow(&word);
        if let Ok(integer) = word.parse() {
            return Some(integer);
        }
        let number: f64 = word.trim().parse().ok()?;
        (number.fract() == 0.0).then_some(number as i64)
    }

    pub fn within(&self, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        match self.integer() {
            Some(number) if range.contains(&number) => Ok(number),
            _ => {
                let (least, most) = range.into_inner();
                Err(self.expected(format_args!("a whole number from {least} to {most}")))
            }
        }
    }

    /// Visits the items of an array, up to a limit.
    pub fn items(
        &self,
        limit: Limit,
        mut visit: impl FnMut(Self) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        if !self.opens_with('[') {
            return Err(self.expected("an array"));
        }
        for (index, json) in split_array(self.source.text()).enumerate() {
            self.admit_item(index, json.len(), limit)?;
            visit(Self {
                source: Source::Json(json),
                place: self.place.index(index),
                budget: self.budget,
            })?;
        }
        Ok(())
    }

    /// Holds the item at `index` of this list to the limit, and polls the budget for its bytes.
    #[inline]
    pub fn admit_item(&self, index: usize, bytes: usize, limit: Limit) -> Result<(), Problem> {
        if index == limit.most {
            let rest = format_args!("has more items than the limit of {limit}");
            return Err(self.place.refuse(Code::LimitExceeded, rest));
        }
        let polled = self.budget.spend(pace::RECORD + bytes);
        polled.map_err(|stop| Problem::stopped(stop, self.budget))
    }
}

/// The items of an array whose syntax is known to be good. A parser would check it again at each
/// level, which is a sixth of a batch's time.
fn split_array(json: &str) -> impl Iterator<Item = &str> {
    debug_assert!(json.starts_with('['));
    let mut rest = &json[1..];
    std::iter::from_fn(move || {
        let end = end_of_item(rest)?;
        let item = rest[..end].trim_ascii();
        rest = &rest[end + 1..];
        // Good JSON has nothing before a comma or the closing bracket only in an empty array.
        (!item.is_empty()).then_some(item)
    })
}

/// The index of the comma or bracket that ends the first of these items.
#[inline]
fn end_of_item(items: &str) -> Option<usize> {
    let mut bytes = items.bytes().enumerate();
    // Brackets pair up in good JSON, so counting them is enough, whatever their kinds.
    let mut depth = 0usize;
    loop {
        let (at, byte) = bytes.next()?;
        match byte {
            b',' | b']' if depth == 0 => return Some(at),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b'"' => skip_string(&mut bytes),
            _ => {}
        }
    }
}

/// Passes over the rest of a string, in which commas and brackets mean nothing.
#[inline]
fn skip_string(bytes: &mut impl Iterator<Item = (usize, u8)>) {
    while let Some((_, b'\\')) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
        // The byte after a backslash ends nothing, even if it is a quote.
        bytes.next();
    }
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
