//! A text file as its editor saved it, so that a command can write it back in the same way.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::api::read::{Body, Input, decode, is_whole_request};
use crate::endpoints::batch::opens_pack;

pub struct TextFile<'a> {
    bytes: &'a [u8],
    encoding: &'static Encoding,
    /// The byte order mark, which may be empty.
    mark: &'a [u8],
    /// All that follows the mark.
    pub text: Cow<'a, str>,
}

impl<'a> TextFile<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (mark, rest) = bytes.split_at(mark_len);
        let (text, _) = encoding.decode_without_bom_handling(rest);
        Self {
            bytes,
            encoding,
            mark,
            text,
        }
    }

    /// A file like this one, with another text.
    pub fn with_text(&self, text: &str) -> Vec<u8> {
        [self.mark, &self.encoded(text)].concat()
    }

    /// What to put at the end of this file, so that it has these `lines` too.
    pub fn addition(&self, lines: &str) -> Vec<u8> {
        let line_break = self.line_break();
        let mut added = String::new();
        if !self.text.is_empty() && !self.text.ends_with(['\n', '\r']) {
            added += line_break;
        }
        for line in lines.lines() {
            added += line;
            added += line_break;
        }
        self.encoded(&added)
    }

    /// The one that ends its first line.
    pub fn line_break(&self) -> &'static str {
        let start = self.text.find(['\n', '\r']).unwrap_or(0);
        let mut breaks = ["\r\n", "\r"].into_iter();
        let found = breaks.find(|line_break| self.text[start..].starts_with(line_break));
        found.unwrap_or("\n")
    }

    /// Whether it is empty, or has a puzzle on each line and nothing around them.
    pub fn is_json_lines(&self) -> bool {
        if self.text.trim().is_empty() {
            return true;
        }
        let input = Input::bare(&self.text);
        let is_one_line = self.text.trim().lines().count() == 1;
        let has_lines =
            matches!(Body::of(&input), Body::Lines(_)) || (is_one_line && is_whole_request(&input));
        let is_unwrapped = decode(self.bytes).is_ok_and(|inner| inner == self.text);
        has_lines && is_unwrapped && !opens_pack(&self.text)
    }

    /// encoding_rs reads UTF-16, but does not write it.
    fn encoded(&self, text: &str) -> Vec<u8> {
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into()
        }
    }
}
