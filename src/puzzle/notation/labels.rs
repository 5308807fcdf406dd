//! Tables whose rows and columns have labels, as data frames and games in a terminal print them.
//!
//! ```text
//!    0 1 2
//! 0  1 1 0
//! 1  0 0 0
//! 2  0 1 1
//! ```
//!
//! One rule serves them all. The first line has an empty corner and a label for each column, and each
//! other line opens with its number, counted from 0 or from 1. The labels are dropped only if some of
//! them cannot be cells. Otherwise this may be a board with one cell left blank.

use super::builder::SheetBuilder;
use super::lines::{Line, Lines};
use super::reader::Reader;
use super::sheet::Sheet;
use super::symbols::{SEPARATORS, is_blank, is_gap, narrow};
use crate::error::{Error, ErrorKind};

/// An empty field, as some programs write it.
const EMPTY_QUOTES: &str = "\"\"";

/// Whether a text has the outline of such a table. Its first label may be in brackets, and it then
/// opens as JSON does.
pub fn looks_labelled(text: &str) -> bool {
    Reader::new(None, 0).table_in(text).is_some()
}

/// A text that has a header with an empty corner, and numbered rows.
struct Table<'t, 'b> {
    header: Line<'t>,
    /// The header without its corner.
    column_labels: &'t str,
    rows: Lines<'t, 'b>,
}

impl<'a> Reader<'a> {
    fn table_in<'t>(self, text: &'t str) -> Option<Table<'t, 'a>> {
        let mut rows = self.lines(text);
        let header = rows.next()?;
        let column_labels = self.after_empty_corner(header.text)?;
        if self.is_rule(rows.clone().next()?) {
            rows.next();
        }
        let row_labels = rows.clone().map(|line| self.split_label(line.text).0);
        let has_cells = |line: Line| !is_blank(self.split_label(line.text).1);
        if self.is_hex || !are_numbered(row_labels, number_of_row) || !rows.clone().all(has_cells) {
            return None;
        }
        Some(Table {
            header,
            column_labels,
            rows,
        })
    }

    /// Reads such a table, and gives `None` for any other text.
    pub(super) fn read_labelled(self, text: &str) -> Result<Option<Sheet>, Error> {
        let Some(Table {
            header,
            column_labels,
            rows,
        }) = self.table_in(text)
        else {
            return Ok(None);
        };
        let row_labels = rows.clone().map(|line| self.split_label(line.text).0);
        // A shifted or ragged board may look like this too, and has errors of its own.
        let columns = self.labels(column_labels);
        let is_header_numbered = are_numbered(columns.clone(), number_in);
        let is_table = match self.read_after_labels(rows.clone().take(1)) {
            Ok(first_row) => heads_columns(columns.clone(), first_row.cols),
            Err(_) => is_header_numbered && columns.clone().nth(1).is_some(),
        };
        if !is_table {
            return Ok(None);
        }

        self.refuse_several_boards(rows.clone())?;
        let sheet = self.read_after_labels(rows)?;
        // Words above a board may be its title, so they are labels only if the rows' labels are sure.
        let is_header_sure = is_header_numbered && !self.could_all_be_cells(columns, &sheet);
        if !is_header_sure && self.could_all_be_cells(row_labels, &sheet) {
            return Err(ErrorKind::Ambiguous.because(format!(
                "Line {} and the first column could be labels, or cells beside an empty field. \
                 Remove them if they are labels, and else fill in that field.",
                header.number
            )));
        }
        Ok(Some(sheet))
    }

    /// Refuses a Markdown table whose header is like `| 0 | 1 |`, unless `rows` says that it is a row.
    pub(super) fn refuse_numbered_header(self, mut lines: Lines) -> Result<(), Error> {
        let Some(header) = lines.next().filter(|line| line.heads_table) else {
            return Ok(());
        };
        let labels = self.labels(header.text);
        let is_numbered = labels.clone().nth(1).is_some() && are_numbered(labels, number_in);
        if !is_numbered || self.rows.is_some() || lines.next().is_none() {
            return Ok(());
        }
        Err(ErrorKind::Ambiguous.because(format!(
            "Line {} could number the columns, or be the first row. Remove it if it numbers them, \
             and else give `rows`.",
            header.number
        )))
    }

    /// The rest of a line whose first field is empty, or that is indented.
    fn after_empty_corner(self, line: &str) -> Option<&str> {
        let line = line
            .strip_prefix(|first| self.is_bar(first))
            .unwrap_or(line);
        let line = line.strip_prefix(EMPTY_QUOTES).unwrap_or(line);
        line.starts_with(is_gap).then_some(line)
    }

    /// Whether a line such as `--+-----` is drawn below a header.
    fn is_rule(self, line: Line) -> bool {
        let is_drawn = |symbol| "-=+|".contains(symbol) && !self.is_own(symbol);
        line.text
            .chars()
            .all(|symbol| symbol == ' ' || is_drawn(symbol))
    }

    /// The label with which a text opens, and the rest. Brackets may hold a gap, as in `[1,]`.
    fn split_label(self, text: &str) -> (&str, &str) {
        let text = text.trim_start_matches(|symbol| symbol == ' ' || self.is_bar(symbol));
        let end = match text.find(']') {
            Some(closing) if text.starts_with('[') => Some(closing + 1),
            _ => text.find(|symbol| is_gap(symbol) || self.is_bar(symbol)),
        };
        text.split_at(end.unwrap_or(text.len()))
    }

    fn labels(self, mut header: &str) -> impl Iterator<Item = &str> + Clone {
        std::iter::from_fn(move || {
            let is_between = |symbol| is_gap(symbol) || self.is_bar(symbol);
            let (label, rest) = self.split_label(header.trim_start_matches(is_between));
            header = rest;
            Some(label).filter(|label| !label.is_empty())
        })
    }

    fn read_after_labels<'t>(self, rows: impl Iterator<Item = Line<'t>>) -> Result<Sheet, Error> {
        let mut sheet = SheetBuilder::new(self);
        for mut line in rows {
            line.refuse_empty_row_above()?;
            let (_, text) = self.split_label(line.text);
            // The header gives the number of cells, so uneven spaces hide none.
            if text.contains(|symbol| self.is_bar(symbol) || symbol == '\t') {
                line.text = text;
                self.push_line(&mut sheet, line)?;
            } else {
                let cells = text.trim_start().strip_prefix(SEPARATORS).unwrap_or(text);
                self.push_printed_row(&mut sheet, Some(line.number), cells)?;
            }
        }
        sheet.finish()
    }

    /// Whether these labels, as they are written, could be more cells of a board.
    fn could_all_be_cells<'t>(self, labels: impl Iterator<Item = &'t str>, board: &Sheet) -> bool {
        let mut builder = SheetBuilder::new(self);
        for label in labels {
            let token = self.cell(label.trim_matches('"'));
            let as_row = |token| builder.row(None, |row| row.push(token));
            if token.map(as_row).is_none_or(|added| added.is_err()) {
                return false;
            }
        }
        builder
            .finish()
            .is_ok_and(|labels| self.could_join(labels, board))
    }
}

/// Whether a header has a label for each of so many columns. They may stand together, as cells may.
fn heads_columns<'t>(labels: impl Iterator<Item = &'t str> + Clone, columns: usize) -> bool {
    let mut all = labels.clone();
    if let Some(run) = all.next()
        && all.next().is_none()
    {
        return run.chars().count() == columns || columns == 1;
    }
    // The first two labels differ, which tells most rows of cells from a header.
    let mut all = labels.clone();
    all.next() != all.next() && labels.count() == columns
}

/// Whether there are labels, whose numbers count up from 0 or from 1.
fn are_numbered<'t>(
    mut labels: impl Iterator<Item = &'t str>,
    number_of: fn(&str) -> Option<usize>,
) -> bool {
    let Some(first @ 0..=1) = labels.next().and_then(number_of) else {
        return false;
    };
    (first + 1..)
        .zip(labels)
        .all(|(number, label)| number_of(label) == Some(number))
}

/// The number in a label such as `V2`, `[,2]` or `2.0`.
fn number_in(label: &str) -> Option<usize> {
    let digits = label.trim_matches(|symbol: char| !symbol.is_numeric());
    let whole = digits.strip_suffix(".0").unwrap_or(digits);
    narrow(whole).parse().ok()
}

/// A row's number may have punctuation around it, as in `2:` or `"2"`, but no letters.
fn number_of_row(label: &str) -> Option<usize> {
    number_in(label).filter(|_| !label.contains(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::notation::Alphabet;

    fn size(text: &str, alphabet: Option<&Alphabet>) -> Result<Option<[usize; 2]>, ErrorKind> {
        match Reader::new(alphabet, 100).read_labelled(text) {
            Ok(sheet) => Ok(sheet.map(|sheet| [sheet.rows, sheet.cols])),
            Err(error) => Err(error.kind()),
        }
    }

    #[test]
    fn labels_are_dropped_only_if_they_cannot_be_cells() {
        let table = ",0,1,2\n0,1,1,0\n1,0,0,0";
        assert_eq!(size(table, None), Ok(Some([2, 3])));
        let three_states = Alphabet::Digits(3);
        assert_eq!(size(table, Some(&three_states)), Err(ErrorKind::Ambiguous));
    }

    #[test]
    fn an_indented_board_has_no_labels() {
        assert_eq!(size("  1 1 0\n  0 0 1\n  1 0 1", None), Ok(None));
    }
}
