//! Boards in brackets, as programs print them and as their code spells them.
//!
//! One rule serves every language. Take off any assignment, and then each [pair](super::pairs) of
//! brackets that stands around all the rest. `calls` says which of those may have a name. What is
//! left is one of three things:
//!
//! | What is left | As in |
//! |---|---|
//! | A pair for each row | `b = np.array([[1, 0], [0, 1]], dtype=int)`, or `[1 0]` above `[0 1]` |
//! | A text in quotes for each row | `{"RG", "GB"}` |
//! | Cells, with a semicolon or a line break after each row | `[1 0; 0 1]`, or `c(1, 0, 0, 1)` |

use super::builder::SheetBuilder;
use super::calls::{Holds, check_call, not_carried_out};
use super::gaps::groups;
use super::pairs::{
    CLOSINGS, OPENINGS, Pair, after_assignment, argument_with_rows, pairs, split_pair,
};
use super::reader::Reader;
use super::sheet::Sheet;
use super::symbols::{QUOTES, is_blank, is_gap};
use super::token::Token;
use crate::error::{Error, ErrorKind};

/// The words for a hole in a program's list, as `null` is in JSON. In a table, where they mark a
/// value that was lost, they are refused.
const NO_CELL: [&str; 2] = ["None", "null"];
/// Each pair around the rows takes a pass over the text, so there may be only so many.
const MOST_WRAPPERS: usize = 5;

/// What the brackets of a board hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    /// One pair holds the whole board, and shows where its rows end.
    Outer,
    /// Each row has a pair, and none stands around them all.
    BareRows,
    /// One pair holds cells on one line, which may be one row of a larger board.
    OneRow,
}

/// For a text that opens as JSON does: its brackets, if it is clearly a board in them. Any other such
/// text is JSON, whole or broken.
pub fn brackets_of(text: &str) -> Option<Brackets> {
    // Double quotes in square brackets are JSON's own, so a fault there is a fault of JSON.
    if text.trim_start().starts_with('[') && text.contains('"') {
        return None;
    }
    let Some(bracketed) = Bracketed::recognise(text) else {
        return is_operation(after_board(text)?).then_some(Brackets::Outer);
    };
    match bracketed {
        Bracketed::Pairs { text, is_bare } => {
            let brackets = if is_bare {
                Brackets::BareRows
            } else {
                Brackets::Outer
            };
            let has_cells = pairs(text).all(|row| holds_cells(row.inner));
            has_cells.then_some(brackets)
        }
        Bracketed::Quoted { .. } => Some(Brackets::Outer),
        Bracketed::Cells(text) => {
            if is_blank(text) || !holds_cells(text) || text.trim_end().ends_with(',') {
                None
            } else if text.contains([';', '\n']) {
                Some(Brackets::Outer)
            } else {
                Some(Brackets::OneRow)
            }
        }
    }
}

/// Whether a text is cells that stand apart. With quotes, they may be any words.
fn holds_cells(text: &str) -> bool {
    let is_cell = |group: &str| Token::of(group, None).is_some() || NO_CELL.contains(&group);
    text.contains(QUOTES) || groups(text).all(|group| is_cell(group.text))
}

/// What is left of a board when its wrapping is taken off.
#[derive(Clone, Copy)]
enum Bracketed<'t> {
    /// They are bare if no pair stood around them.
    Pairs {
        text: &'t str,
        is_bare: bool,
    },
    Quoted {
        text: &'t str,
        quote: char,
    },
    Cells(&'t str),
}

impl<'t> Bracketed<'t> {
    fn recognise(text: &'t str) -> Option<Self> {
        Self::unwrap(text, |_| {})
    }

    /// The same, but it also tells of each pair that it takes off.
    fn unwrap(text: &'t str, mut take_off: impl FnMut(Pair<'t>)) -> Option<Self> {
        let mut text = after_assignment(text.trim_start());
        // Whether the last pair that was taken off had no name, and so was a list of rows.
        let mut is_in_list = false;
        for wrappers in 0..=MOST_WRAPPERS {
            let (pair, rest) = split_pair(text.trim_start())?;
            let is_innermost = !pair.inner.contains(OPENINGS);
            if !is_blank(rest) || (is_innermost && is_in_list) {
                let is_bare = wrappers == 0;
                return are_rows(text).then_some(Self::Pairs { text, is_bare });
            }
            take_off(pair);
            if is_innermost {
                return Self::without_pairs(pair.inner);
            }
            is_in_list = pair.name.is_empty();
            text = if is_in_list {
                pair.inner
            } else {
                argument_with_rows(pair.inner).unwrap_or(pair.inner)
            };
        }
        None
    }

    fn without_pairs(text: &'t str) -> Option<Self> {
        let Some(quote) = text
            .trim_start()
            .chars()
            .next()
            .filter(|first| QUOTES.contains(first))
        else {
            return Some(Self::Cells(text));
        };
        // Single quotes around single symbols hold cells, as in `['1', '0']`, and not rows.
        if quote == '\'' && groups(text).all(|group| group.text.chars().count() == 1) {
            return Some(Self::Cells(text));
        }
        // The pieces between quotes are outside and inside in turn.
        let is_list = text.split(quote).step_by(2).all(is_blank);
        let is_closed = text.matches(quote).count().is_multiple_of(2);
        (is_list && is_closed).then_some(Self::Quoted { text, quote })
    }
}

/// Whether a text is nothing but pairs that are written alike, each with one row in it.
fn are_rows(mut text: &str) -> bool {
    let Some(first) = pairs(text).next() else {
        return false;
    };
    while let Some((row, rest)) = split_pair(text.trim_start_matches(is_gap)) {
        let is_alike = row.name == first.name && row.opening == first.opening;
        if !is_alike || row.inner.contains(OPENINGS) || row.inner.contains(';') {
            return false;
        }
        text = rest;
    }
    is_blank(text)
}

/// What follows a board that is whole without it, as `.T` may.
fn after_board(text: &str) -> Option<&str> {
    let value = after_assignment(text.trim_start()).trim_start();
    let (pair, rest) = split_pair(value)?;
    // Anything else could be a label, such as R's `[1]`.
    let is_board = pair.inner.contains(OPENINGS) || pair.inner.contains(';');
    if is_blank(rest) || !(is_board || rest.starts_with(['.', '\''])) {
        return None;
    }
    Bracketed::recognise(&value[..value.len() - rest.len()])?;
    Some(rest.trim_end())
}

/// Whether what follows a board works on it, and so shows that the text is code.
fn is_operation(after_board: &str) -> bool {
    let code = after_board.trim_start();
    let has_operator = code.starts_with(['.', '\'', '^', '*', '/', '%']) || code.starts_with("[:");
    has_operator && !after_board.contains(['\n', '\r'])
}

impl Reader<'_> {
    /// Reads a text that is in brackets, and gives `None` for any other.
    pub(super) fn read_bracketed(self, text: &str) -> Result<Option<Sheet>, Error> {
        if self.has_round_symbols() {
            return Ok(None);
        }
        let mut wrappers = Vec::new();
        let recognised = Bracketed::unwrap(text, |pair| wrappers.push(pair));
        for pair in wrappers {
            check_call(pair, Holds::Board)?;
        }
        if let Some(bracketed) = recognised {
            self.refuse_misleading(text, bracketed)?;
        } else if let Some(code) = after_board(text) {
            return Err(not_carried_out("After the rows,", code.trim_start()));
        } else if !text.trim_end_matches(is_gap).ends_with(CLOSINGS) {
            return Ok(None);
        }

        let mut sheet = SheetBuilder::new(self);
        match recognised {
            Some(Bracketed::Pairs { text: rows, .. }) => {
                for row in pairs(rows) {
                    check_call(row, Holds::Row)?;
                    self.push_printed_row(&mut sheet, None, row.inner)?;
                }
            }
            Some(Bracketed::Quoted { text, quote }) => {
                for row in text.split(quote).skip(1).step_by(2) {
                    self.push_row(&mut sheet, None, row)?;
                }
            }
            Some(Bracketed::Cells(text)) => {
                // A line break after a semicolon starts no second row, but two semicolons hold an
                // empty one.
                for part in text.trim_end().trim_end_matches(';').split(';') {
                    for row in part.trim().split('\n') {
                        self.push_printed_row(&mut sheet, None, row)?;
                    }
                }
            }
            None if !text.contains(OPENINGS) => return Ok(None),
            None => {
                return Err(ErrorKind::Ambiguous.because(
                    "The brackets do not hold just one list of rows. Write the rows alone, as in \
                     [[1,0],[0,1]].",
                ));
            }
        }
        let mut sheet = sheet.finish()?;
        sheet.is_unshaped = sheet.rows == 1 && matches!(recognised, Some(Bracketed::Cells(_)));
        Ok(Some(sheet))
    }

    /// Refuses brackets that would give a board, but likely not the one that was meant.
    fn refuse_misleading(self, whole: &str, bracketed: Bracketed) -> Result<(), Error> {
        match bracketed {
            Bracketed::Pairs {
                text,
                is_bare: true,
            } => {
                let is_one_cell = |pair: Pair| pair.inner.trim().chars().nth(1).is_none();
                let first_line = text.trim_start().lines().next().unwrap_or_default();
                if pairs(first_line).nth(1).is_some() && pairs(text).all(is_one_cell) {
                    return Err(ErrorKind::Ambiguous.because(
                        "Each pair of brackets has one symbol, and could be a cell or a row. \
                         Remove the brackets.",
                    ));
                }
                self.refuse_several_boards(self.lines(whole))
            }
            // In C, `int b[2][2] = {1,0,0,1}` has two rows.
            Bracketed::Cells(cells)
                if self.rows.is_none() && whole.contains("][") && !cells.trim().contains('\n') =>
            {
                Err(ErrorKind::Ambiguous.because(
                    "The cells are in one flat list, though it is declared with rows. Give `rows`.",
                ))
            }
            _ => Ok(()),
        }
    }

    /// Whether a round bracket is part of a state's own symbol. No other kind can be.
    pub(super) fn has_round_symbols(self) -> bool {
        let Some(alphabet) = self.alphabet.filter(|alphabet| alphabet.is_own()) else {
            return false;
        };
        alphabet.all_symbols().any(|own| own.contains(['(', ')']))
    }

    /// Adds a row as a program prints it. Columns are lined up with spaces, and a long row goes on
    /// over several lines, so any white space counts as one space.
    pub(super) fn push_printed_row(
        self,
        sheet: &mut SheetBuilder,
        line: Option<usize>,
        row: &str,
    ) -> Result<(), Error> {
        let mut evenly_spaced = String::new();
        for word in row.split_whitespace() {
            evenly_spaced.push(' ');
            evenly_spaced.push_str(word);
        }
        for word in NO_CELL {
            if evenly_spaced.contains(word) && self.cell(word).is_none() {
                evenly_spaced = evenly_spaced.replace(word, "_");
            }
        }
        self.push_row(sheet, line, &evenly_spaced)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_json_is_no_board() {
        for text in [
            "[1,0,]",
            r#"["10","01",]"#,
            "[[1,0],[0,1]",
            "[[1,0],(0,1)]",
            "{board:[[1]]}",
        ] {
            assert_eq!(brackets_of(text), None, "{text}");
        }
    }
}
