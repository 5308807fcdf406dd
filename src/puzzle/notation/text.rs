//! Reads the text of one board. Nothing that stands between two cells is ever dropped in silence,
//! since that would make them neighbours.
//!
//! It passes over the text a fixed number of times, and each pass polls the budget for each line.

use super::alphabet::Alphabet;
use super::boards::second_board;
use super::builder::SheetBuilder;
use super::gaps::groups;
use super::lines::{Lines, empty_row};
use super::reader::Reader;
use super::sheet::Sheet;
use super::sizes::parse_size;
use super::symbols::{QUOTES, excerpt, is_gap};
use crate::error::{Error, ErrorKind, READ_ONE_AT_A_TIME};
use crate::puzzle::Rules;

/// What a first line is, given that its numbers are the size of the board below it.
enum Heading {
    /// That size.
    Size,
    /// A lone number, which is that size or the number of boards in a file.
    SizeOrCount,
    /// The board's first row, whose likeness to a size is chance.
    Row,
    /// There is no telling.
    SizeOrRow,
}

impl Reader<'_> {
    /// Cuts the text of one board into tokens. Fails if it is not clearly one board.
    pub fn read(self, text: &str) -> Result<Sheet, Error> {
        if let Some(quote) = quote_around(text) {
            // Blank lines outside the quotes stay, so that an error names the right line.
            let unquoted = text.replace(quote, "");
            return self.read(&unquoted);
        }
        if let Some(sheet) = self.read_bracketed(text)? {
            return Ok(sheet);
        }
        if let Some(sheet) = self.read_below_size(text)? {
            return Ok(sheet);
        }
        if let Some(sheet) = self.read_labelled(text)? {
            return Ok(sheet);
        }
        if self.is_boxed(text) {
            return self.read_boxed(text);
        }
        self.refuse_numbered_header(self.lines(text))?;
        self.refuse_unnamed_words(text)?;
        self.read_from_first_line(text)
    }

    /// Reads a board whose first line is its size, as in contest input. Gives `None` if that line
    /// is something else.
    fn read_below_size(self, text: &str) -> Result<Option<Sheet>, Error> {
        if self.is_hex {
            return Ok(None);
        }
        let mut below = self.lines(text);
        let Some(first) = below.next() else {
            return Ok(None);
        };
        let Some(sheet) = self.sheet_of_size(first.text, below.clone(), text.len()) else {
            return Ok(None);
        };

        match self.heading(first.text, below.clone(), &sheet) {
            // A size settles what blank lines mean, as `rows` does.
            Heading::Size => Ok(Some(sheet)),
            Heading::SizeOrCount => {
                self.refuse_several_boards(below)?;
                Ok(Some(sheet))
            }
            Heading::Row => Ok(None),
            Heading::SizeOrRow => Err(ErrorKind::Ambiguous.because(format!(
                "Line {}, `{}`, could be the board's size or its first row. Give `rows`, or write \
                 it like the other rows.",
                first.number,
                excerpt(first.text)
            ))),
        }
    }

    /// The board in the lines `below`, if the `first` line spells its size, either way round.
    fn sheet_of_size(self, first: &str, below: Lines, text_len: usize) -> Option<Sheet> {
        let sides = parse_size(first)?;
        // No side is longer than the text. That spares most boards of digits a second reading,
        // though their first row is a number.
        if sides.iter().any(|&side| side > text_len) {
            return None;
        }
        let sheet = self.read_lines(below).ok()?;
        let is_its_size = sides == [sheet.rows, sheet.cols] || sides == [sheet.cols, sheet.rows];
        is_its_size.then_some(sheet)
    }

    /// Judges a `first` line that spells the size of `sheet`, the board in the lines `below`.
    fn heading(self, first: &str, mut below: Lines, sheet: &Sheet) -> Heading {
        let group_count = groups(first).count();
        if self.could_be_row(first, sheet) && self.rows != Some(sheet.rows) {
            let is_written_like_a_row = below.any(|line| groups(line.text).count() == group_count);
            return if is_written_like_a_row {
                Heading::Row
            } else {
                Heading::SizeOrRow
            };
        }
        if group_count == 1 && first.trim().parse::<usize>().is_ok() {
            return Heading::SizeOrCount;
        }
        Heading::Size
    }

    /// Whether a line has the length and the symbols to be one more row of the sheet `below`.
    fn could_be_row(self, line: &str, below: &Sheet) -> bool {
        let Some(mut row) = self.row_alone(line) else {
            return false;
        };
        // Its tokens must be in one style with those of the other rows.
        row.seen.extend(&below.seen);
        let any_digits = Alphabet::Digits(Rules::MOST_STATES);
        row.cols == below.cols && self.alphabet.unwrap_or(&any_digits).fits(&row)
    }

    /// Reads a board whose every line holds cells.
    fn read_from_first_line(self, text: &str) -> Result<Sheet, Error> {
        let mut lines = self.lines(text);
        let reading = self.read_lines(lines.clone());
        if reading.is_err() {
            // The fault may be a title, which is no board even if a blank line follows it.
            lines.next();
        }
        // Several boards come before any other fault, whose mend would join them.
        self.refuse_several_boards(lines)?;
        let mut sheet = reading.map_err(|error| self.blame_first_line(text, error))?;
        sheet.is_unshaped = sheet.rows == 1 && !text.contains(|symbol| self.is_bar(symbol));
        Ok(sheet)
    }

    pub(super) fn refuse_several_boards(self, lines: Lines) -> Result<(), Error> {
        // `rows` says that blank lines do not part boards.
        if self.rows.is_some() {
            return Ok(());
        }
        let Some(number) = second_board(lines.clone()) else {
            return Ok(());
        };
        // What seems to part two boards may be a row of empty fields, which has another mend.
        for line in lines.skip(1) {
            line.refuse_empty_row_above()?;
        }
        Err(ErrorKind::Ambiguous.because(format!(
            "A second board seems to begin at line {number}. If there are several, {READ_ONE_AT_A_TIME}. If \
             it is all one board, give its number of `rows`."
        )))
    }

    /// Reads all these lines as one board.
    pub(super) fn read_lines(self, lines: Lines) -> Result<Sheet, Error> {
        let is_one_line = lines.clone().nth(1).is_none();
        let is_frame = |symbol| is_gap(symbol) || self.is_bar(symbol);
        let mut sheet = SheetBuilder::new(self);
        let mut has_rows = false;
        // The number of the first line below a row that has bars and no cells.
        let mut bare_line = None;

        for line in lines {
            // Such a line is harmless above or below the board. Between two rows it is a row of
            // empty fields.
            if line.text.chars().all(is_frame) {
                if has_rows && bare_line.is_none() {
                    bare_line = Some(line.number);
                }
                continue;
            }
            if let Some(number) = bare_line {
                return Err(empty_row(number));
            }
            if has_rows {
                line.refuse_empty_row_above()?;
            }

            if is_one_line && !line.heads_table {
                self.push_only_line(&mut sheet, line)?;
            } else {
                self.push_line(&mut sheet, line)?;
            }
            has_rows = true;
        }
        sheet.finish()
    }
}

/// The quote that opens and closes the whole text, as in `"10/01"`. In `"10"/"01"` there is none,
/// since each pair holds only a row.
fn quote_around(text: &str) -> Option<char> {
    let text = text.trim();
    let quote = QUOTES.into_iter().find(|&mark| text.starts_with(mark))?;
    let inner = text.strip_prefix(quote)?.strip_suffix(quote)?;
    (!inner.contains(quote)).then_some(quote)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_of_board(text: &str) -> Result<[usize; 2], ErrorKind> {
        match Reader::new(None, 100).read(text) {
            Ok(sheet) => Ok([sheet.rows, sheet.cols]),
            Err(error) => Err(error.kind()),
        }
    }

    #[test]
    fn a_first_line_is_a_size_only_if_it_cannot_be_a_row() {
        assert_eq!(size_of_board("2 3\n101\n010"), Ok([2, 3]));
        assert_eq!(size_of_board("2 2\n1 0\n0 1"), Ok([3, 2]));
        assert_eq!(size_of_board("2 2\n10\n01"), Err(ErrorKind::Ambiguous));
    }

    #[test]
    fn a_size_joins_blocks_unless_it_could_count_them() {
        assert_eq!(size_of_board("3x3\n101\n010\n\n111"), Ok([3, 3]));
        let counted = size_of_board("3\n101\n010\n\n111");
        assert_eq!(counted, Err(ErrorKind::Ambiguous));
    }
}
