//! A text without the escapes of JSON, whose edits can be carried back to the text that has them.

use std::borrow::Cow;

use crate::puzzle::notation::Edit;

/// The length of an escape such as `\u25cf`. A character beyond those takes two of them.
const UNICODE_ESCAPE: usize = 6;

pub struct Unescaped<'a> {
    pub text: Cow<'a, str>,
    written: &'a str,
    is_json: bool,
    escapes: Vec<EscapeEnd>,
}

/// The offset at which an escape ends, in each of the two texts.
#[derive(Clone, Copy, Default)]
struct EscapeEnd {
    in_text: usize,
    in_written: usize,
}

impl<'a> Unescaped<'a> {
    /// A text in which a backslash is a symbol like any other.
    pub fn of_text(written: &'a str) -> Self {
        Self {
            text: written.into(),
            written,
            is_json: false,
            escapes: Vec::new(),
        }
    }

    /// Any JSON. Its quotes and brackets stay.
    pub fn of_json(written: &'a str) -> Option<Self> {
        let mut text = String::new();
        let mut escapes = Vec::new();
        let mut rest = written;
        while let Some(start) = rest.find('\\') {
            let (symbol, len) = read_escape(&rest[start..])?;
            text += &rest[..start];
            text.push(symbol);
            rest = &rest[start + len..];
            escapes.push(EscapeEnd {
                in_text: text.len(),
                in_written: written.len() - rest.len(),
            });
        }
        text += rest;
        Some(Self {
            text: text.into(),
            written,
            is_json: true,
            escapes,
        })
    }

    /// The text as it was written, but for these edits. They must be in order.
    pub fn edited(&self, edits: Vec<Edit>) -> String {
        // Python writes every character beyond ASCII as an escape.
        let keeps_to_ascii = self.written.is_ascii() && !self.text.is_ascii();
        let mut edited = String::new();
        let mut copied = 0;
        for edit in edits {
            edited += &self.written[copied..self.offset_in_written(edit.place.start)];
            for symbol in edit.text.chars() {
                match symbol {
                    '\\' if self.is_json => edited += r"\\",
                    _ if keeps_to_ascii && !symbol.is_ascii() => edited += &unicode_escape(symbol),
                    _ => edited.push(symbol),
                }
            }
            copied = self.offset_in_written(edit.place.end);
        }
        edited + &self.written[copied..]
    }

    fn offset_in_written(&self, in_text: usize) -> usize {
        let passed = self.escapes.partition_point(|end| end.in_text <= in_text);
        let last = self.escapes[..passed].last().copied().unwrap_or_default();
        last.in_written + (in_text - last.in_text)
    }
}

/// The character with whose escape a text opens, and the length of that escape.
fn read_escape(text: &str) -> Option<(char, usize)> {
    for len in [2, UNICODE_ESCAPE, 2 * UNICODE_ESCAPE] {
        if let Ok(symbol) = serde_json::from_str(&format!("\"{}\"", text.get(..len)?)) {
            return Some((symbol, len));
        }
    }
    None
}

fn unicode_escape(symbol: char) -> String {
    let mut units = [0; 2];
    let units = symbol.encode_utf16(&mut units).iter();
    units.map(|unit| format!("\\u{unit:04x}")).collect()
}
