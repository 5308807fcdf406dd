//! Cuts presses that are written as text into their numbers.
//!
//! Any spaces, commas, line breaks and brackets may stand around the numbers, so `0,0 1,2` and
//! `(0, 0), (1, 2)` are the same. A minus sign before a press makes it a press backwards.

use std::iter;

use crate::puzzle::notation::{CLOSINGS, OPENINGS, QUOTES, is_gap};

/// The hyphen, and the sign that word processors put in its place.
const MINUS_SIGNS: [char; 2] = ['-', '−'];

/// A number as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<'t> {
    pub has_minus: bool,
    /// A spreadsheet may have given it a fraction, as in `1.0`.
    pub digits: &'t str,
}

/// Each number of a text, or else the word that stands in its place.
pub fn numbers(text: &str) -> impl Iterator<Item = Result<Number<'_>, &str>> {
    let mut rest = text;
    iter::from_fn(move || {
        let start = rest.trim_start_matches(is_between);
        if start.is_empty() {
            return None;
        }
        let after_minus = start.strip_prefix(MINUS_SIGNS);
        // The sign may stand before a press's bracket, as in `-(1, 2)`.
        let unsigned = after_minus.unwrap_or(start).trim_start_matches(OPENINGS);
        let (digits, after) =
            unsigned.split_at(unsigned.find(is_between).unwrap_or(unsigned.len()));
        rest = after;
        if !digits.starts_with(char::is_numeric) {
            return Some(Err(&start[..start.len() - after.len()]));
        }
        let has_minus = after_minus.is_some();
        Some(Ok(Number { has_minus, digits }))
    })
}

fn is_between(symbol: char) -> bool {
    let is_bracket = OPENINGS.contains(&symbol) || CLOSINGS.contains(&symbol);
    is_bracket || is_gap(symbol) || QUOTES.contains(&symbol)
}

/// Whether brackets or spaces cut a text into several groups of `len` numbers each.
pub fn is_in_groups_of(len: usize, text: &str) -> bool {
    all_have(len, text.split(CLOSINGS)) || all_have(len, text.split_whitespace())
}

/// Whether a bracket closes on a press and a half, or the like. `[0][1]` has a number in each.
pub fn has_odd_brackets(text: &str) -> bool {
    let mut counts = text.split(CLOSINGS).map(|group| numbers(group).count());
    text.contains(CLOSINGS) && counts.any(|count| count > 1 && count % 2 == 1)
}

/// Whether a text has several lines of `len` numbers each.
pub fn is_in_lines_of(len: usize, text: &str) -> bool {
    all_have(len, text.split(['\n', '\r', ';']))
}

fn all_have<'t>(len: usize, groups: impl Iterator<Item = &'t str>) -> bool {
    let mut count = 0;
    for group in groups {
        match numbers(group).take(len + 1).count() {
            0 => {}
            found if found == len => count += 1,
            _ => return false,
        }
    }
    count > 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_digits_and_perhaps_a_sign() {
        let number = |has_minus, digits| Ok(Number { has_minus, digits });
        let expected = [number(true, "0"), number(false, "12"), number(true, "3")];
        assert!(numbers("[-(0, 12)\r\n−3,]").eq(expected));
        for word in ["--1", "-", "a", "+1"] {
            assert!(numbers(word).eq([Err(word)]), "{word}");
        }
    }
}
