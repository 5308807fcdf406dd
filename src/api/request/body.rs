//! From bytes to a request's fields: the encoding, and whether it is JSON or a bare board.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::de::IgnoredAny;

use super::object::{Names, Object};
use super::value::{Place, Source};
use crate::api::{Code, Problem};
use crate::budget::Budget;
use crate::puzzle::notation::{NumberedLines, is_bracketed};

pub struct Input<'a> {
    pub text: &'a str,
    /// Fields from the query string or the command line.
    pub options: &'a [(String, String)],
    /// Whether the body is labelled as a form, which is what `curl -d` does.
    pub form: bool,
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and takes off its wrapping.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=255, ..] => (UTF_16BE, 0),
        [1..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .ok_or_else(|| {
            let (lossy, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
            let line = lossy
                .split('\u{fffd}')
                .next()
                .unwrap_or_default()
                .split('\n')
                .count();
            // A line of JSON Lines that is decoded alone has a number of its own.
            let place = if lossy.lines().nth(1).is_some() {
                format!("Line {line}")
            } else {
                "The text".into()
            };
            Code::MalformedBody.because(format!(
                "{place} is not valid {}. Save it as UTF-8.",
                encoding.name()
            ))
        })?;
    Ok(unwrapped(&text).map(Cow::Owned).unwrap_or(text))
}

/// The text within a Markdown code fence, or below Excel's `sep=,` line. Its lines keep their numbers.
fn unwrapped(text: &str) -> Option<String> {
    let start = text.trim_start();
    let (first, rest) = start.split_at(
        start
            .bytes()
            .take(20)
            .position(|byte| matches!(byte, b'\r' | b'\n'))?,
    );
    let inner = match first.trim_end().strip_prefix("```") {
        Some(language) if language.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            rest.trim_end().strip_suffix("```")?
        }
        _ => ["sep=,", "sep=;", "sep=\t"]
            .contains(&first)
            .then_some(rest)?,
    };
    Some([&text[..text.len() - start.len()], inner].concat())
}

pub(super) fn opening(text: &str) -> Option<char> {
    text.trim_start().chars().next()
}

/// Whether the text is one whole JSON object or array.
pub fn is_json(text: &str) -> bool {
    matches!(opening(text), Some('{' | '[')) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Whether the text is meant as a JSON object, even if it is a broken one. A board may stand in braces too.
pub fn is_object(text: &str) -> bool {
    opening(text) == Some('{') && !is_bracketed(text)
}

/// The lines that are not blank, with their numbers, if the text is JSON Lines.
pub fn json_lines(text: &str) -> Option<impl Iterator<Item = (usize, &str)>> {
    let lines = NumberedLines::of_json(text)
        .map(|(number, line)| (number, line.trim_start_matches('\u{feff}')));
    let lines = lines.filter(|(_, line)| !line.trim_start().is_empty());
    // A row of a NumPy matrix, as in `[0 1]`, is no request.
    let is_board = |line: &str| {
        is_bracketed(line)
            && (line.starts_with('{') || line.contains([';', '\'']) || line.starts_with("[["))
    };
    let is_request = |(_, line): (usize, &str)| {
        line.starts_with(['{', '[']) && (is_json(line) || is_board(line))
    };
    let is_many = lines.clone().nth(1).is_some() && lines.clone().take(3).any(is_request);
    (is_many && !is_json(text) && !is_bracketed(text)).then_some(lines)
}

/// A text that is a board, in JSON or another notation.
pub(super) fn board_source(text: &str) -> Result<Source<'_>, Problem> {
    if opening(text) != Some('[') {
        return Ok(Source::Text(text));
    }
    match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) => Ok(Source::Json(text.trim())),
        Err(_) if is_bracketed(text) => Ok(Source::Text(text)),
        Err(error) => Err(Problem::malformed(error)),
    }
}

impl<'a> Input<'a> {
    /// The fields of the body and the options. An empty body has none of its own.
    pub(super) fn object(&self, names: Names, budget: &'a Budget) -> Result<Object<'a>, Problem> {
        let mut object = Object::empty(names, Place::default(), budget);
        match opening(self.text) {
            None => {}
            Some('{') => object.add_json(self.text)?,
            Some(_) => {
                return Err(Code::MalformedBody
                    .because("The body must be a JSON object, opening with `{`."));
            }
        }
        self.with_options(object)
    }

    /// As [`Self::object`], but a body that is no JSON object is the board.
    pub(super) fn object_or_board(
        &self,
        names: Names,
        budget: &'a Budget,
    ) -> Result<Object<'a>, Problem> {
        let board = match opening(self.text) {
            None if self.options.iter().any(|(name, _)| name == "board") => {
                return self.object(names, budget);
            }
            _ if is_object(self.text) => return self.object(names, budget),
            _ => board_source(self.text)?,
        };
        let mut object = Object::empty(names, Place::default(), budget);
        object.add("board", board)?;
        self.with_options(object)
    }

    pub(super) fn with_options(&self, mut object: Object<'a>) -> Result<Object<'a>, Problem> {
        self.options
            .iter()
            .try_for_each(|(name, text)| object.add(name, Source::Text(text)))?;
        Ok(object)
    }

    /// Whether this may be a text file that `curl -d @file` has joined into one line.
    pub(super) fn may_be_joined(&self) -> bool {
        self.form && !matches!(opening(self.text), None | Some('{' | '['))
    }
}
