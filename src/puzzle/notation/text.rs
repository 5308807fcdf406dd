//! Reads the text of one board. Nothing that stands between two cells is ever dropped in silence,
//! since that would make them neighbours.

use super::lines::{Line, empty_row, is_blank, second_board};
use super::row::{Gaps, empty_field, groups, is_gap};
use super::{Alphabet, Error, ErrorKind, Sheet, SheetBuilder, Token, excerpt, narrow};
use crate::budget::Budget;

/// Reads text, knowing what the request says of the board.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub alphabet: Option<&'a Alphabet>,
    pub most_cells: usize,
    pub rows: Option<usize>,
    /// The number of the text's first line in its file.
    pub first_line: usize,
    /// Whether rows may differ in length.
    pub is_hex: bool,
    /// If it ends, the text seems to end too. So whoever gives one must check it before using what was read.
    pub budget: Option<&'a Budget>,
}

/// The numbers of a line such as `4 4`, `4x4` or `4`.
fn size(line: &str) -> Option<[usize; 2]> {
    let mut parts = line
        .split(|symbol| is_gap(symbol) || "xX×".contains(symbol))
        .filter(|part| !part.is_empty());
    let first = narrow(parts.next()?).parse().ok()?;
    let second = parts
        .next()
        .map_or(Some(first), |part| narrow(part).parse().ok())?;
    parts.next().is_none().then_some([first, second])
}

impl<'a> Reader<'a> {
    pub fn new(alphabet: Option<&'a Alphabet>, most_cells: usize) -> Self {
        Self {
            alphabet,
            most_cells,
            rows: None,
            first_line: 1,
            is_hex: false,
            budget: None,
        }
    }

    pub fn read(self, text: &str) -> Result<Sheet, Error> {
        if let Some(sheet) = self.read_bracketed(text) {
            return sheet;
        }
        let mut below = self.lines(text);
        if let Some(title) = below.next().filter(|_| !self.is_hex)
            && let Some(size) = size(title.text).filter(|size| size[0].max(size[1]) <= text.len())
            && let Ok(sheet) = self.read_lines(below.clone())
            && (size == [sheet.rows, sheet.cols] || size == [sheet.cols, sheet.rows])
        {
            if !self.could_be_row(title.text, &sheet) || self.rows == Some(sheet.rows) {
                // A size settles what blank lines mean, as `rows` does, unless it could be a count of boards.
                let is_count =
                    groups(title.text).count() == 1 && title.text.trim().parse::<usize>().is_ok();
                return if is_count {
                    self.refuse_several(below).map(|()| sheet)
                } else {
                    Ok(sheet)
                };
            }
            if below
                .clone()
                .all(|line| groups(line.text).count() != groups(title.text).count())
            {
                let (number, title) = (title.number, excerpt(title.text));
                let detail = format!(
                    "Line {number}, `{title}`, could be the board's size or its first row. Give `rows`, or write it \
                     like the other rows."
                );
                return Err(ErrorKind::Ambiguous.because(detail));
            }
        }
        // Several boards come before any other fault, whose mend would join them. A title is no board.
        let sheet = self.read_lines(self.lines(text));
        self.refuse_several(self.lines(text).skip(usize::from(sheet.is_err())))
            .and(sheet)
    }

    fn refuse_several<'t>(
        self,
        lines: impl Iterator<Item = Line<'t>> + Clone,
    ) -> Result<(), Error> {
        let Some(number) = second_board(lines.clone()).filter(|_| self.rows.is_none()) else {
            return Ok(());
        };
        lines
            .skip(1)
            .try_for_each(|line| line.refuse_empty_row_above())?;
        Err(ErrorKind::Ambiguous.because(format!(
            "A second board seems to begin at line {number}. Send several boards to /v1/batch. If it is all one \
             board, give its number of `rows`."
        )))
    }

    fn could_be_row(self, title: &str, below: &Sheet) -> bool {
        let mut row = SheetBuilder::new(self);
        let Ok(mut row) = self
            .push_row(&mut row, None, title)
            .and_then(|()| row.finish())
        else {
            return false;
        };
        row.seen.extend(&below.seen);
        row.cols == below.cols
            && self
                .alphabet
                .unwrap_or(&Alphabet::Digits(16))
                .states_of(&row)
                .is_ok()
    }

    fn is_bar(self, symbol: char) -> bool {
        matches!(symbol, '|' | '/') && !self.is_own(symbol)
    }

    fn read_lines<'t>(self, lines: impl Iterator<Item = Line<'t>> + Clone) -> Result<Sheet, Error> {
        let mut sheet = SheetBuilder::new(self);
        let alone = lines.clone().nth(1).is_none();
        let (mut has_rows, mut bars_only) = (false, None);
        for line in lines {
            if line
                .text
                .chars()
                .all(|symbol| is_gap(symbol) || self.is_bar(symbol))
            {
                bars_only = bars_only.or(has_rows.then_some(line.number));
                continue;
            }
            if std::mem::replace(&mut has_rows, true) {
                bars_only.map_or_else(
                    || line.refuse_empty_row_above(),
                    |number| Err(empty_row(number)),
                )?;
            }
            if alone && !line.heads_table {
                self.push_only_line(&mut sheet, line)?;
            } else {
                self.push_line(&mut sheet, line)?;
            }
        }
        sheet.finish()
    }

    /// A text of one line has bars or gaps between its rows, or is one row.
    fn push_only_line(self, sheet: &mut SheetBuilder, line: Line) -> Result<(), Error> {
        let is_bar = |symbol| self.is_bar(symbol);
        let rows = line
            .text
            .trim_matches(|symbol| is_gap(symbol) || is_bar(symbol));
        if rows.contains(is_bar) {
            let mut rows = line
                .text
                .trim_matches(|symbol: char| symbol.is_whitespace() || is_bar(symbol))
                .split(is_bar);
            return rows.try_for_each(|row| match is_blank(row) {
                true => Err(ErrorKind::Ambiguous.because(
                    "Two bars have no row between them. Write `_` for each hole, or send several boards to /v1/batch.",
                )),
                false => self.push_row(sheet, None, row),
            });
        }
        if line.text.contains(is_bar) || !self.groups_are_rows(rows)? {
            return self.push_row(sheet, Some(line.number), rows);
        }
        let mut gaps = Gaps::new(groups(rows).nth(1).map_or("", |(gap, _)| gap));
        groups(rows).enumerate().try_for_each(|(at, (gap, row))| {
            gaps.check(gap, row, || format!("Row {at}"))
                .and_then(|()| self.push_row(sheet, None, row))
        })
    }

    /// Among several lines each is a row, and may have `|` around it or between its cells.
    fn push_line(self, sheet: &mut SheetBuilder, line: Line) -> Result<(), Error> {
        let (is_bar, number) = (|symbol| self.is_bar(symbol), line.number);
        let opened = line.text.trim_start_matches(is_gap).strip_prefix(is_bar);
        let inner = opened.unwrap_or(line.text);
        let inner = inner
            .trim_end_matches(is_gap)
            .strip_suffix(is_bar)
            .unwrap_or(inner);
        if !inner.contains(is_bar) {
            return self.push_row(sheet, Some(number), inner);
        }
        let is_cell = |part: &str| {
            part.is_empty()
                || self.has_words()
                || self.single(part).is_some()
                || self.is_state(part)
        };
        if inner.contains('/') && self.is_bar('/') || !inner.split('|').map(str::trim).all(is_cell)
        {
            return Err(ErrorKind::Ambiguous.because(format!(
                "On line {number}, `|` or `/` could stand between rows or between cells. Put each row on a line of \
                 its own. If each line is a board, put blank lines between them and send them to /v1/batch."
            )));
        }
        sheet.row(Some(number), |sheet| {
            sheet.indent(opened.map_or(0, |_| 1))?;
            inner
                .split('|')
                .map(str::trim)
                .try_for_each(|part| match (part, sheet.place()) {
                    ("", (row, col)) => Err(empty_field(format!("In {row}, column {col}"))),
                    _ => self.push_cell(sheet, self.cell(part), part),
                })
        })
    }

    fn is_state(self, group: &str) -> bool {
        match self.cell(group) {
            Some(Token::Number(number)) => {
                number < self.alphabet.map_or(0, |alphabet| alphabet.states().into())
            }
            token => token.is_some(),
        }
    }

    /// Whether a text of one line is like `RRG RGG`, and not like `R R G`.
    fn groups_are_rows(self, line: &str) -> Result<bool, Error> {
        let groups = groups(line).map(|(_, group)| group);
        if self.has_words()
            || groups.clone().nth(1).is_none()
            || groups.clone().all(|group| self.single(group).is_some())
        {
            return Ok(false);
        }
        if !groups.clone().all(|group| self.is_state(group)) {
            return Ok(true);
        }
        if groups.clone().all(|group| group.len() == 2) {
            let detail = "Each pair of digits could be a row or one cell. Put `/` between rows, and write the states \
                          from 10 up as `a` to `f`.";
            return Err(ErrorKind::Ambiguous.because(detail));
        }
        Ok(false)
    }
}
