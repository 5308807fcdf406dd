//! Cuts a line into groups, and refuses any gap between them that could hide a cell or a row.

use super::symbols::{SEPARATORS, is_gap};
use crate::error::{Error, ErrorKind};

/// Symbols that stand together.
#[derive(Clone, Copy)]
pub struct Group<'t> {
    /// What stands before it.
    pub gap: &'t str,
    /// Its symbols, without any quotes around them.
    pub text: &'t str,
}

/// The groups of a line, from left to right.
#[derive(Clone)]
pub struct Groups<'t> {
    rest: &'t str,
}

pub fn groups(line: &str) -> Groups<'_> {
    Groups { rest: line }
}

impl<'t> Iterator for Groups<'t> {
    type Item = Group<'t>;

    #[inline]
    fn next(&mut self) -> Option<Group<'t>> {
        let gap_len = self.rest.find(|symbol| !is_gap(symbol))?;
        let (gap, after_gap) = self.rest.split_at(gap_len);
        let text_len = after_gap.find(is_gap).unwrap_or(after_gap.len());
        let (text, rest) = after_gap.split_at(text_len);
        self.rest = rest;
        Some(Group {
            gap,
            text: unquote(text),
        })
    }
}

/// What stands between a pair of quotes, if anything does. Otherwise the text as it is.
#[inline]
pub fn unquote(text: &str) -> &str {
    match text.as_bytes() {
        [b'"', _, .., b'"'] | [b'\'', _, .., b'\''] => &text[1..text.len() - 1],
        _ => text,
    }
}

/// Holds each gap of one line to the first.
pub struct Gaps<'t> {
    /// The gap between the first two groups.
    pub first: &'t str,
    /// Whether a group may be wider than one symbol, so that extra spaces may just line up columns.
    /// It becomes true when such a group is met.
    pub has_wide_groups: bool,
}

/// What is wrong with a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadGap {
    /// It has two separators or two tabs, as in `1,,0`.
    EmptyField,
    /// Its separator is not that of the first gap, as in `1,0;0,1`.
    OtherSeparator,
    /// It, or the first gap, has room for a blank cell, as in `1 0   1`.
    Uneven,
}

impl Gaps<'_> {
    /// Checks the gap before the next group.
    pub fn check(&mut self, group: Group) -> Result<(), BadGap> {
        let Group { gap, text } = group;
        self.has_wide_groups |= text.chars().nth(1).is_some();

        if has_empty_field(gap) {
            return Err(BadGap::EmptyField);
        }
        if gap.is_empty() || gap == self.first {
            return Ok(());
        }
        if separator_in(gap) != separator_in(self.first) {
            return Err(BadGap::OtherSeparator);
        }
        if !self.has_wide_groups && differ_by_a_cell(gap, self.first) {
            return Err(BadGap::Uneven);
        }
        Ok(())
    }
}

fn has_empty_field(gap: &str) -> bool {
    // Most gaps are one byte, and need no counting.
    gap.len() > 1 && (gap.matches(SEPARATORS).count() > 1 || gap.matches('\t').count() > 1)
}

fn separator_in(gap: &str) -> Option<char> {
    gap.chars().find(|symbol| SEPARATORS.contains(symbol))
}

/// Whether both gaps are spaces, and the wider could be a blank cell with the narrower on each
/// side of it.
fn differ_by_a_cell(one: &str, other: &str) -> bool {
    let is_spaces = |gap: &str| gap.bytes().all(|byte| byte == b' ');
    let narrower = one.len().min(other.len());
    let wider = one.len().max(other.len());
    is_spaces(one) && is_spaces(other) && wider > 2 * narrower
}

impl BadGap {
    /// `place` opens the sentence, and names what follows the gap.
    pub fn explain(self, place: &str) -> Error {
        let detail = match self {
            Self::EmptyField => return empty_field(place),
            Self::OtherSeparator => {
                "follows another separator than the first, so a new row may start there. Use one \
                 separator between cells, and a newline or `/` between rows"
            }
            Self::Uneven => {
                "is spaced unlike the cells before it, so a cell may be blank, or another board \
                 may start. Write `_` for a hole, and space the cells evenly"
            }
        };
        ErrorKind::Ambiguous.because(format!("{place} {detail}."))
    }
}

/// `place` opens the sentence.
pub fn empty_field(place: &str) -> Error {
    ErrorKind::Ambiguous.because(format!(
        "{place} is an empty field. Write the cell's state there, or `_` for a hole."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(line: &str) -> Result<(), BadGap> {
        let mut gaps = Gaps {
            first: groups(line).nth(1).unwrap().gap,
            has_wide_groups: false,
        };
        for group in groups(line) {
            gaps.check(group)?;
        }
        Ok(())
    }

    #[test]
    fn a_gap_must_hide_nothing() {
        assert_eq!(check("1, 0,1"), Ok(()));
        assert_eq!(check("1,,0"), Err(BadGap::EmptyField));
        assert_eq!(check("1,0;0,1"), Err(BadGap::OtherSeparator));
        assert_eq!(check("1 0，0 1"), Err(BadGap::OtherSeparator));

        // A blank cell takes a space of its own, and one on each side.
        assert_eq!(check("1 0  1"), Ok(()));
        assert_eq!(check("1 0   1"), Err(BadGap::Uneven));
        assert_eq!(check("1 off   1"), Ok(()));
    }
}
