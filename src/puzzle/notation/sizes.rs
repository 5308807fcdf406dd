//! Lines that give a board's size, as the input of a contest has them.

use super::builder::SheetBuilder;
use super::lines::{Line, Lines};
use super::reader::Reader;
use super::sheet::{Sheet, may_be_square};
use super::symbols::{is_gap, narrow};

/// The two sides in a line such as `4 5`, `4x5` or, for a square, `4`.
pub fn parse_size(line: &str) -> Option<[usize; 2]> {
    let parse_side = |part: &str| narrow(part).parse::<usize>().ok();
    let mut parts = line
        .split(|symbol| is_gap(symbol) || matches!(symbol, 'x' | 'X' | '×'))
        .filter(|part| !part.is_empty());

    let first = parse_side(parts.next()?)?;
    let second = match parts.next() {
        Some(part) => parse_side(part)?,
        None => first,
    };
    if parts.next().is_some() {
        return None;
    }
    Some([first, second])
}

/// Whether no line is left, or just the size 0 with which many contests end their input.
fn is_at_end(mut lines: Lines) -> bool {
    let Some(line) = lines.next() else {
        return true;
    };
    parse_size(line.text) == Some([0, 0]) && lines.next().is_none()
}

/// The lines of a board that stands below its size.
pub struct SizedBoard<'t> {
    /// Its first row, or its size if it cannot be read without that.
    pub first: Line<'t>,
    pub last: Line<'t>,
    /// Whether the line with its size could as well be one more row.
    is_in_doubt: bool,
}

impl<'a> Reader<'a> {
    /// The lines from the first size on, if each board of a text stands below its size. Their number
    /// may come before them all.
    pub(super) fn lines_of_sized_boards<'t>(self, text: &'t str) -> Option<Lines<'t, 'a>> {
        if self.is_hex {
            return None;
        }
        let mut lines = self.lines(text);
        if self.count_sized_boards(lines.clone()).is_some() {
            return Some(lines);
        }
        let first = narrow(lines.next()?.text.trim_matches(is_gap));
        let count = self.count_sized_boards(lines.clone())?;
        (first.parse() == Ok(count)).then_some(lines)
    }

    /// `None` unless the lines are all sizes and their boards, and some size cannot be a row.
    fn count_sized_boards(self, mut lines: Lines) -> Option<usize> {
        let mut count = 0;
        let mut is_sure = false;
        while !is_at_end(lines.clone()) {
            is_sure |= !self.next_sized_board(&mut lines)?.is_in_doubt;
            count += 1;
        }
        is_sure.then_some(count)
    }

    /// Takes a size and the board below it. Only its first row is measured, so that a ragged board
    /// fails alone.
    pub(super) fn next_sized_board<'t>(self, lines: &mut Lines<'t, '_>) -> Option<SizedBoard<'t>> {
        let size = lines.next()?;
        let sides = parse_size(size.text)?;
        let first = lines.next()?;
        let first_row = self.row_alone(first.text)?;
        // Sources differ on which side comes first.
        let rows = match sides {
            [rows, cols] if cols == first_row.cols => rows,
            [cols, rows] if cols == first_row.cols => rows,
            _ => return None,
        };

        let mut last = first;
        for _ in 0..rows.checked_sub(1)? {
            last = lines.next().filter(|line| line.blanks_above == 0)?;
        }
        let as_row = self.row_alone(size.text);
        let is_in_doubt = as_row
            .is_some_and(|row| row.cols == first_row.cols && self.could_join(row, &first_row));
        let needs_size = rows == 1 && may_be_square(first_row.cols);
        Some(SizedBoard {
            first: if needs_size { size } else { first },
            last,
            is_in_doubt,
        })
    }

    /// A line as a board of one row, if it can be read so.
    pub(super) fn row_alone(self, line: &str) -> Option<Sheet> {
        let mut builder = SheetBuilder::new(self);
        self.push_row(&mut builder, None, line).ok()?;
        builder.finish().ok()
    }
}
