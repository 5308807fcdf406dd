//! Boards in brackets, as contest statements, MATLAB, NumPy and Python print them.

use super::lines::is_blank;
use super::row::{groups, is_gap};
use super::{Error, Reader, Sheet, SheetBuilder, Token};

/// The rows of `{"RRG","RGG"}`.
fn brace_list(text: &str) -> Option<impl Iterator<Item = &str>> {
    let parts = text.trim().strip_prefix('{')?.strip_suffix('}')?.split('"');
    let listed = parts.clone().step_by(2).all(is_blank) && parts.clone().nth(2).is_some();
    listed.then(|| parts.skip(1).step_by(2))
}

/// The rows of `[1 0; 0 1]`, `[[1 0]\n [0 1]]`, `[[True, False], [False, True]]` or `['10', '01']`.
/// Anything else in square brackets is taken for broken JSON.
fn matrix(text: &str) -> Option<Box<dyn Iterator<Item = &str> + '_>> {
    let inner = text
        .trim()
        .strip_prefix('[')?
        .strip_suffix(']')
        .filter(|inner| !inner.contains(['"', '{']))?;
    let is_cells = |row: &str| {
        let is_cell = |group| {
            Token::single(group)
                .or_else(|| Token::decimal(group))
                .is_some()
                || group == NO_CELL
        };
        !row.contains(['[', ']'])
            && (row.contains('\'') || groups(row).all(|(_, group)| is_cell(group)))
    };
    if inner.trim_start().starts_with('[') {
        let mut parts = inner
            .trim_end_matches(is_gap)
            .strip_suffix(']')?
            .split(']')
            .map(|part| part.split_once('['));
        let is_row = |part: Option<(&str, &str)>| {
            part.is_some_and(|(gap, row)| is_blank(gap) && is_cells(row))
        };
        let rows = parts.clone().flatten().map(|(_, row)| row);
        return parts.all(is_row).then(|| Box::new(rows) as _);
    }
    let is_quoted_rows = inner.trim_start().starts_with('\'')
        && groups(inner).any(|(_, row)| row.chars().count() > 1);
    if is_quoted_rows {
        let parts = inner.split('\'');
        return parts
            .clone()
            .step_by(2)
            .all(is_blank)
            .then(|| Box::new(parts.skip(1).step_by(2)) as _);
    }
    // A line break after a semicolon starts no second row, but two semicolons hold an empty one.
    let rows = inner.trim_end().trim_end_matches(';').split(';');
    let rows = rows.flat_map(|rows| rows.trim().split('\n'));
    (is_cells(inner) && !is_blank(inner) && !inner.trim_end().ends_with(','))
        .then(|| Box::new(rows) as _)
}

/// Python's word for a hole.
const NO_CELL: &str = "None";

/// Whether a text that opens as JSON does is a board in another notation.
pub fn is_bracketed(text: &str) -> bool {
    brace_list(text).is_some() || matrix(text).is_some()
}

impl Reader<'_> {
    pub(super) fn read_bracketed(self, text: &str) -> Option<Result<Sheet, Error>> {
        let mut sheet = SheetBuilder::new(self);
        let pushed = match brace_list(text) {
            Some(mut rows) => rows.try_for_each(|row| self.push_row(&mut sheet, None, row)),
            None => matrix(text)?.try_for_each(|row| {
                // Columns are lined up with spaces, and a long row goes on over several lines.
                let words = row
                    .split_whitespace()
                    .fold(String::new(), |words, word| words + " " + word);
                self.push_row(&mut sheet, None, &words.replace(NO_CELL, "_"))
            }),
        };
        Some(pushed.and_then(|()| sheet.finish()))
    }
}
