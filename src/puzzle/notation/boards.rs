//! Finds where one board ends and the next begins, in a text that may hold several.
//!
//! Blank lines part boards. But some texts have a blank line after every row, so what counts is
//! whether a line has more of them above it than is usual in that text.

use std::iter::Peekable;

use super::lines::{Line, Lines};
use super::reader::Reader;
use super::sizes::SizedBoard;
use super::symbols::{excerpt, is_gap, narrow};
use crate::error::{Error, ErrorKind};

impl<'a> Reader<'a> {
    /// Visits each board of a text that holds several, with the number of its first line. They are
    /// blocks between blank lines, every `rows` lines, or each below a line with its size. A first
    /// line with their number is dropped.
    pub fn each_board<'t, E: From<Error>>(
        self,
        text: &'t str,
        mut visit: impl FnMut(usize, &'t str) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(mut lines) = self.lines_of_sized_boards(text) {
            while let Some(SizedBoard { first, last, .. }) = self.next_sized_board(&mut lines) {
                let end = last.start_in(text) + last.text.len();
                visit(first.number, &text[first.start_in(text)..end])?;
            }
            return Ok(());
        }
        let lines = match self.lines_below_count(text)? {
            Some(below) => below,
            None => self.lines(text),
        };
        // A box has more lines than rows, so only blank lines part boxes.
        let rows = self.rows.filter(|_| !self.is_boxed(text));
        let mut boards = Boards::new(text, lines, rows);
        while let Some(board) = boards.next_board()? {
            visit(board.first_line, board.text)?;
        }
        Ok(())
    }

    /// The other lines, if the first is the number of boards in them. Fails if it could as well be
    /// a row.
    fn lines_below_count<'t>(self, text: &'t str) -> Result<Option<Lines<'t, 'a>>, Error> {
        let mut below = self.lines(text);
        let Some(first) = below.next() else {
            return Ok(None);
        };
        let Ok(count) = narrow(first.text.trim_matches(is_gap)).parse::<usize>() else {
            return Ok(None);
        };
        if Boards::new(text, below.clone(), self.rows).count() != Ok(count) {
            return Ok(None);
        }
        let Some(second) = below.clone().next() else {
            return Ok(None);
        };

        if self.count_could_be_row(first, second) {
            return Err(ErrorKind::Ambiguous.because(format!(
                "Line {}, `{}`, could be the number of boards or a row. If it is their number, \
                 remove it; if it is a row, give `rows`.",
                first.number,
                excerpt(first.text)
            )));
        }
        Ok(Some(below))
    }

    fn count_could_be_row(self, count: Line, below: Line) -> bool {
        // The lines below make whole boards, so one more row would be left over.
        if self.rows.is_some_and(|rows| rows != 1) {
            return false;
        }
        let row = below.text.trim();
        let is_digits = row.bytes().all(|byte| byte.is_ascii_digit());
        let looks_like_row = is_digits && count.text.trim().len() == row.len();
        // The top row of a hex board is shorter than the next.
        let could_be_tip = self.is_hex && below.blanks_above == 0;
        looks_like_row || could_be_tip
    }
}

/// One board's part of a text.
struct BoardText<'t> {
    first_line: usize,
    text: &'t str,
}

/// Cuts the lines of a text into boards.
struct Boards<'t, 'b> {
    text: &'t str,
    lines: Peekable<Lines<'t, 'b>>,
    /// How many rows each board has, if the request says so.
    rows: Option<usize>,
    /// More blank lines than this end a board.
    blanks_between_rows: usize,
}

impl<'t, 'b> Boards<'t, 'b> {
    fn new(text: &'t str, lines: Lines<'t, 'b>, rows: Option<usize>) -> Self {
        // Where every line has blank ones after it, only wider gaps part boards. If there are none,
        // and `rows` does not say otherwise, each line is a board.
        let usual = usual_blanks(lines.clone());
        let has_blocks = lines.clone().skip(1).any(|line| line.opens_board(usual));
        let blanks_between_rows = if has_blocks || rows.is_some() {
            usual
        } else {
            0
        };
        Self {
            text,
            lines: lines.peekable(),
            rows,
            blanks_between_rows,
        }
    }

    fn count(mut self) -> Result<usize, Error> {
        let mut count = 0;
        while self.next_board()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    fn next_board(&mut self) -> Result<Option<BoardText<'t>>, Error> {
        let Some(first) = self.lines.next() else {
            return Ok(None);
        };
        let mut last = first;
        let mut rows = 1;
        while Some(rows) != self.rows
            && let Some(line) = self.next_row()?
        {
            last = line;
            rows += 1;
        }

        if let Some(wanted) = self.rows
            && rows != wanted
        {
            return Err(ErrorKind::Invalid.because(format!(
                "`rows` is {wanted}, but the board from line {} has {rows}. Look for a missing or \
                 spare line at or above it.",
                first.number
            )));
        }
        let start = first.start_in(self.text);
        let end = self.end_of_board(last);
        Ok(Some(BoardText {
            first_line: first.number,
            text: &self.text[start..end],
        }))
    }

    /// Takes the next line, unless it opens another board.
    fn next_row(&mut self) -> Result<Option<Line<'t>>, Error> {
        let Some(line) = self.lines.peek() else {
            return Ok(None);
        };
        line.refuse_empty_row_above()?;
        if line.opens_board(self.blanks_between_rows) {
            return Ok(None);
        }
        Ok(self.lines.next())
    }

    /// The offset at which a board ends, whose `last` row has just been taken.
    fn end_of_board(&mut self, last: Line) -> usize {
        if !last.heads_table {
            return last.start_in(self.text) + last.text.len();
        }
        // A table of one row keeps the rule below it, or its bars would seem to part rows.
        match self.lines.peek() {
            Some(&next) => next.start_in(self.text),
            None => self.text.len(),
        }
    }
}

/// The fewest blank lines that stand between two lines.
fn usual_blanks(lines: Lines) -> usize {
    let blanks = lines.skip(1).map(|line| line.blanks_above);
    blanks.min().unwrap_or(0)
}

/// The number of the line at which a second board seems to begin.
pub fn second_board(lines: Lines) -> Option<usize> {
    let usual = usual_blanks(lines.clone());
    let mut second = None;
    let mut rows_in_block = 1;
    let mut has_lone_row = false;
    for line in lines.skip(1) {
        if line.opens_board(usual) {
            second = second.or(Some(line.number));
            has_lone_row |= rows_in_block == 1;
            rows_in_block = 0;
        }
        rows_in_block += 1;
    }
    has_lone_row |= rows_in_block == 1;

    // With a blank line after every row, a lone row that has more around it is no board of its own.
    if usual > 0 && has_lone_row {
        return None;
    }
    second
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards_in(text: &str) -> Vec<&str> {
        let mut boards = Vec::new();
        let keep = |_, board| {
            boards.push(board);
            Ok::<_, Error>(())
        };
        Reader::new(None, 100).each_board(text, keep).unwrap();
        boards
    }

    #[test]
    fn more_blank_lines_than_usual_part_boards() {
        assert_eq!(boards_in("RG\nGB\n\nBB"), ["RG\nGB", "BB"]);
        assert_eq!(boards_in("RG\n\nGB\n\n\nBB"), ["RG\n\nGB", "BB"]);
        assert_eq!(boards_in("RG\n\nGB"), ["RG", "GB"]);
    }

    #[test]
    fn a_first_line_is_dropped_if_it_counts_the_boards() {
        assert_eq!(boards_in("2\n10\n01\n\n11"), ["10\n01", "11"]);
        assert_eq!(boards_in("3\n10\n01\n\n11"), ["3\n10\n01", "11"]);
    }
}
