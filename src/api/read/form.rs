//! Decides how the text of one request is written, from its syntax alone.

use serde::de::IgnoredAny;

use super::value::Source;
use crate::api::Problem;
use crate::puzzle::notation::{brackets_of, looks_labelled};

/// How the text of one request is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form<'a> {
    Empty,
    /// What is meant as a JSON object. Its syntax is checked as its members are read.
    Object(&'a str),
    /// Whatever else opens with a bracket: a JSON array, or a board such as `[1 0; 0 1]` or
    /// `{"RRG","RGG"}`. Telling those apart takes a pass over the text, in [`Self::source`].
    Bracketed(&'a str),
    /// A board in plain text, or in a batch several.
    Plain(&'a str),
}

impl<'a> Form<'a> {
    pub fn of(text: &'a str) -> Self {
        match opening(text) {
            None => Self::Empty,
            Some('{') if opens_with_member(text) || brackets_of(text).is_none() => {
                Self::Object(text)
            }
            Some('[') if !text.trim_end().ends_with(']') && looks_labelled(text) => {
                Self::Plain(text)
            }
            Some('{' | '[') => Self::Bracketed(text),
            Some(_) => Self::Plain(text),
        }
    }

    /// The whole text as one value.
    pub fn source(self) -> Result<Source<'a>, Problem> {
        match self {
            Self::Empty => Ok(Source::Text("")),
            Self::Object(json) => Ok(Source::Json(json.trim())),
            Self::Plain(text) => Ok(Source::Text(text)),
            Self::Bracketed(text) => match serde_json::from_str::<IgnoredAny>(text) {
                Ok(_) => Ok(Source::Json(text.trim())),
                Err(_) if brackets_of(text).is_some() => Ok(Source::Text(text)),
                Err(error) => Err(Problem::malformed(error)),
            },
        }
    }
}

/// Whether a text opens as `{"name":` does. Nearly every body does so, and needs no closer look.
pub fn opens_with_member(text: &str) -> bool {
    let mut pieces = text.splitn(3, '"').map(str::trim_start);
    pieces.next().map(str::trim_end) == Some("{")
        && pieces.nth(1).is_some_and(|rest| rest.starts_with(':'))
}

/// The first character that is not blank.
pub fn opening(text: &str) -> Option<char> {
    text.trim_start().chars().next()
}

#[cfg(test)]
mod tests {
    use super::Form;

    #[test]
    fn braces_hold_an_object_or_a_board() {
        assert_eq!(Form::of(" \n"), Form::Empty);
        assert!(matches!(Form::of(r#"{"board":"#), Form::Object(_)));
        assert!(matches!(Form::of(r#"{"10","01"}"#), Form::Bracketed(_)));
        assert!(matches!(Form::of("10/01"), Form::Plain(_)));
    }
}
