//! From the bytes of a body or a file to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::api::{Code, Problem};

/// How much of a text's opening is searched for a zero byte. A later one is refused by whatever
/// reads the text, since neither JSON nor a board may hold it.
const SEARCHED_BYTES: usize = 1024;

/// A first line of this many bytes or more is no code fence or `sep=` line.
const WRAPPER_BYTES: usize = 20;

const CODE_FENCE: &str = "```";

/// The lines with which Excel names the separator of a CSV file.
const SEPARATOR_LINES: [&str; 3] = ["sep=,", "sep=;", "sep=\t"];

/// Decodes UTF-8, or UTF-16 that has a byte order mark, and takes off any wrapping.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let (text, encoding, has_bad_bytes) = UTF_8.decode(bytes);

    // In UTF-16 each ASCII character has a zero byte, which UTF-8 takes for a character of its own.
    let opening = &text.as_bytes()[..text.len().min(SEARCHED_BYTES)];
    if opening.contains(&0) {
        return Err(Code::MalformedBody.because(
            "The text has zero bytes, as a compressed file or UTF-16 without a byte order mark does. \
             Save it as UTF-8.",
        ));
    }
    if has_bad_bytes {
        return Err(bad_bytes(&text, encoding));
    }
    match unwrapped(&text) {
        Some(inner) => Ok(Cow::Owned(inner)),
        None => Ok(text),
    }
}

/// The problem of a text in which the decoder has put a replacement character for each bad byte.
fn bad_bytes(text: &str, encoding: &'static Encoding) -> Problem {
    // A line of JSON Lines that is decoded alone has a number of its own, which the caller knows.
    let place = if text.lines().nth(1).is_some() {
        let good_bytes = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let breaks_before = text[..good_bytes].matches('\n').count();
        format!("Line {}", breaks_before + 1)
    } else {
        "The text".into()
    };
    let name = encoding.name();
    Code::MalformedBody.because(format!("{place} is not valid {name}. Save it as UTF-8."))
}

/// The text within a Markdown code fence, or below Excel's `sep=,` line, if it has either.
fn unwrapped(text: &str) -> Option<String> {
    let content = text.trim_start();
    let mut opening = content.bytes().take(WRAPPER_BYTES);
    let first_break = opening.position(|byte| matches!(byte, b'\r' | b'\n'))?;
    let (first_line, below) = content.split_at(first_break);
    let inner = if opens_code_fence(first_line) {
        below.trim_end().strip_suffix(CODE_FENCE)?
    } else if SEPARATOR_LINES.contains(&first_line) {
        below
    } else {
        return None;
    };

    // Every line break above the inner text stays, so that errors give true line numbers.
    let blank_lines = &text[..text.len() - content.len()];
    Some([blank_lines, inner].concat())
}

fn opens_code_fence(line: &str) -> bool {
    let language = line.trim_end().strip_prefix(CODE_FENCE);
    language.is_some_and(|language| language.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_bad_byte_is_named_by_its_line() {
        let detail = decode(b"10\n01\n1\xff\n").unwrap_err().detail;
        assert_eq!(detail, "Line 3 is not valid UTF-8. Save it as UTF-8.");
    }

    #[test]
    fn utf_16_needs_its_mark() {
        assert_eq!(decode(b"\xff\xfe1\x000\x00").unwrap(), "10");
        assert_eq!(decode(b"\xfe\xff\x001\x000").unwrap(), "10");
        for unmarked in [b"1\x000\x00", b"\x001\x000"] {
            let detail = decode(unmarked).unwrap_err().detail;
            assert!(detail.contains("UTF-16 without a byte order mark"));
        }
    }

    #[test]
    fn a_wrapping_leaves_its_line_breaks() {
        assert_eq!(decode(b"\n```text\n10\n```\n").unwrap(), "\n\n10\n");
        assert_eq!(decode(b"sep=;\n1;0").unwrap(), "\n1;0");
    }
}
