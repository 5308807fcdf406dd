//! Decides what a body is. The routes and the commands all ask here, so they read a text alike.
//!
//! A [`Body`] is JSON Lines or one request. The text of one request, which may be one of those
//! lines, has a [`Form`]. Both are found from the syntax alone, and as a rule from the first lines.

use serde::de::IgnoredAny;

use super::form::{Form, opening, opens_with_member};
use super::input::Input;
use crate::api::{Code, Problem};
use crate::puzzle::notation::{Brackets, NumberedLines, brackets_of};

/// A text is JSON Lines only if a request stands among so many of its first lines. That lets a
/// broken first line fail alone.
const LINES_TO_FIND_A_REQUEST: usize = 3;

/// What a text is, where it may hold several requests.
pub enum Body<'a> {
    Lines(JsonLines<'a>),
    One(Form<'a>),
}

impl<'a> Body<'a> {
    pub fn of(input: &Input<'a>) -> Self {
        let text = input.text;
        let lines = JsonLines(NumberedLines::of_json(text));
        // One value that spans lines may also have a line that could stand alone.
        let is_one_value = || is_whole_json(text) || brackets_of(text) == Some(Brackets::Outer);
        if lines.opens_with_requests(input) && !is_one_value() {
            Self::Lines(lines)
        } else {
            Self::One(Form::of(text))
        }
    }
}

/// The lines of JSON Lines that are not blank, each with its number.
#[derive(Clone)]
pub struct JsonLines<'a>(NumberedLines<'a>);

impl JsonLines<'_> {
    /// Whether there are several lines, which begin as requests do.
    fn opens_with_requests(&self, input: &Input) -> bool {
        let mut lines = self.clone();
        let Some((_, first)) = lines.next() else {
            return false;
        };
        // A lone character is the bracket of a value that spans lines, or a count of boards.
        if first.trim().len() == 1 || lines.next().is_none() {
            return false;
        }
        let others = self.clone().filter(|(_, line)| !is_comment(line));
        let mut first_lines = others.take(LINES_TO_FIND_A_REQUEST);
        first_lines.any(|(_, line)| is_request(line, input))
    }
}

impl<'a> Iterator for JsonLines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (number, line) = self.0.next()?;
            // Files that were joined leave their byte order marks at the starts of lines.
            let line = line.trim_start_matches('\u{feff}');
            if !line.trim_start().is_empty() {
                return Some((number, line));
            }
        }
    }
}

/// Whether the first line of a stream is a request by itself, so that it can be answered before the
/// rest has come.
pub fn is_whole_request(first_line: &Input) -> bool {
    let text = first_line.text.trim_start();
    is_whole_json(text) && is_request(text, first_line)
}

/// Whether a line is JSON or a whole board in brackets, with no indentation.
fn is_request(line: &str, input: &Input) -> bool {
    if !line.starts_with(['{', '[']) {
        return false;
    }
    if opens_with_member(line) {
        return is_whole_json(line);
    }
    match brackets_of(line) {
        Some(Brackets::Outer) => true,
        Some(Brackets::BareRows) => false,
        // A line such as `[0, 1]` is one row of a board, unless a size cuts it into rows.
        Some(Brackets::OneRow) => {
            is_whole_json(line) && input.cuts_into_rows(line.split(',').count())
        }
        None => is_whole_json(line),
    }
}

/// Whether a line is like `# World 1`. A board may open with `#` too, but has few kinds of letter.
fn is_comment(line: &str) -> bool {
    const LEAST_LETTERS: usize = 3;
    let line = line.trim_start();
    if !line.starts_with('#') {
        return line.starts_with("//");
    }
    let mut letters = 0u32;
    for letter in line.bytes().filter(u8::is_ascii_alphabetic) {
        letters |= 1 << (letter.to_ascii_lowercase() - b'a');
    }
    letters.count_ones() as usize >= LEAST_LETTERS
}

/// If a `text` that was refused as a board is one line of comment, says that instead.
pub fn explain_comment(problem: Problem, text: &str) -> Problem {
    let is_about_notation = problem.code.is_about_notation();
    if !is_about_notation || !is_comment(text) || text.trim().contains(['\n', '\r']) {
        return problem;
    }
    let detail = "This is a comment, and JSON Lines can have none. Put notes in a puzzle's `meta`.";
    Problem {
        pointer: problem.pointer,
        ..Code::MalformedBody.because(detail)
    }
}

/// Whether the text is one JSON object or array, and no more.
fn is_whole_json(text: &str) -> bool {
    matches!(opening(text), Some('{' | '[')) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

#[cfg(test)]
mod tests {
    use super::{Body, Input};

    fn line_numbers(text: &str) -> Option<Vec<usize>> {
        let input = Input::bare(text);
        match Body::of(&input) {
            Body::Lines(lines) => Some(lines.map(|(number, _)| number).collect()),
            Body::One(_) => None,
        }
    }

    #[test]
    fn json_lines_have_a_request_near_the_top() {
        assert_eq!(line_numbers("{}\n\n[1 0; 0 1]\n"), Some(vec![1, 3]));
        assert_eq!(line_numbers("{\"board\":\n{}"), Some(vec![1, 2]));
    }

    #[test]
    fn a_value_that_spans_lines_is_one_request() {
        for text in [
            "{}\n",
            "{\"board\":\n[\"10\"]\n}",
            "[[1,0],\n[0,1]\n]",
            "[\n{}\n{}\n]",
            "[1 0]\n[0 1]",
            "[1, 0]\n[0, 1]",
            "10\n01",
        ] {
            assert_eq!(line_numbers(text), None, "{text}");
        }
    }
}
