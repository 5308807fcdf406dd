//! Boards in brackets, as contest statements, MATLAB, NumPy and Python print them.

use super::builder::SheetBuilder;
use super::gaps::groups;
use super::reader::Reader;
use super::sheet::Sheet;
use super::symbols::{is_blank, is_gap};
use super::token::Token;
use crate::error::Error;

/// Python's word for a hole.
const NO_CELL: &str = "None";

/// A notation with brackets, and the text inside the outer pair.
#[derive(Clone, Copy)]
pub enum Bracketed<'t> {
    /// `{"RRG","RGG"}`.
    BraceList(&'t str),
    /// `[[1 0]\n [0 1]]` or `[[True, False], [False, True]]`. The text ends before the last row's
    /// closing bracket.
    Nested(&'t str),
    /// `['10', '01']`.
    QuotedRows(&'t str),
    /// `[1 0; 0 1]`.
    Matlab(&'t str),
}

/// Whether a text that opens as JSON does is a board in another notation.
pub fn is_bracketed(text: &str) -> bool {
    Bracketed::recognise(text).is_some()
}

impl<'t> Bracketed<'t> {
    /// Anything in brackets that is none of these notations is taken for broken JSON.
    pub fn recognise(text: &'t str) -> Option<Self> {
        let text = text.trim();
        if let Some(inner) = between(text, '{', '}') {
            let is_list = is_quoted_list(inner, '"') && inner.matches('"').nth(1).is_some();
            return is_list.then_some(Self::BraceList(inner));
        }

        let inner = between(text, '[', ']')?;
        if inner.contains(['"', '{']) {
            return None;
        }
        if inner.trim_start().starts_with('[') {
            let rows = inner.trim_end_matches(is_gap).strip_suffix(']')?;
            let are_rows = rows.split(']').all(is_nested_row);
            return are_rows.then_some(Self::Nested(rows));
        }
        // Quotes around single symbols hold cells, as in `['1', '0']`, and not rows.
        if inner.trim_start().starts_with('\'')
            && groups(inner).any(|group| group.text.chars().count() > 1)
        {
            return is_quoted_list(inner, '\'').then_some(Self::QuotedRows(inner));
        }
        let is_matlab = holds_cells(inner) && !is_blank(inner) && !inner.trim_end().ends_with(',');
        is_matlab.then_some(Self::Matlab(inner))
    }
}

impl Reader<'_> {
    pub(super) fn read_bracketed(self, bracketed: Bracketed) -> Result<Sheet, Error> {
        let mut sheet = SheetBuilder::new(self);
        match bracketed {
            Bracketed::BraceList(inner) => {
                for row in quoted_items(inner, '"') {
                    self.push_row(&mut sheet, None, row)?;
                }
            }
            Bracketed::Nested(inner) => {
                for (_gap, row) in inner.split(']').filter_map(|part| part.split_once('[')) {
                    self.push_printed_row(&mut sheet, row)?;
                }
            }
            Bracketed::QuotedRows(inner) => {
                for row in quoted_items(inner, '\'') {
                    self.push_printed_row(&mut sheet, row)?;
                }
            }
            Bracketed::Matlab(inner) => {
                // Semicolons and line breaks both end a row. A line break after a semicolon starts
                // no second row, but two semicolons hold an empty one.
                for part in inner.trim_end().trim_end_matches(';').split(';') {
                    for row in part.trim().split('\n') {
                        self.push_printed_row(&mut sheet, row)?;
                    }
                }
            }
        }
        sheet.finish()
    }

    /// Adds a row as a program prints it. Columns are lined up with spaces, and a long row goes on
    /// over several lines, so any white space counts as one space.
    fn push_printed_row(self, sheet: &mut SheetBuilder, row: &str) -> Result<(), Error> {
        let mut evenly_spaced = String::new();
        for word in row.split_whitespace() {
            evenly_spaced.push(' ');
            evenly_spaced.push_str(word);
        }
        self.push_row(sheet, None, &evenly_spaced.replace(NO_CELL, "_"))
    }
}

fn between(text: &str, opening: char, closing: char) -> Option<&str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

/// Whether only gaps stand outside the quotes. The pieces between quotes are outside and inside in
/// turn.
fn is_quoted_list(text: &str, quote: char) -> bool {
    text.split(quote).step_by(2).all(is_blank)
}

/// What stands inside each pair of quotes.
fn quoted_items(text: &str, quote: char) -> impl Iterator<Item = &str> {
    text.split(quote).skip(1).step_by(2)
}

/// Whether the text before a `]` is a gap, a `[` and some cells.
fn is_nested_row(text: &str) -> bool {
    text.split_once('[')
        .is_some_and(|(gap, row)| is_blank(gap) && holds_cells(row))
}

/// Whether a text is cells that stand apart. With quotes, they may be any words.
fn holds_cells(text: &str) -> bool {
    if text.contains(['[', ']']) {
        return false;
    }
    let is_cell = |group: &str| Token::of(group, None).is_some() || group == NO_CELL;
    text.contains('\'') || groups(text).all(|group| is_cell(group.text))
}
