//! Cuts text into the lines that are not blank, and notes what stood between them.

use super::breaks::NumberedLines;
use super::reader::Reader;
use super::symbols::{BYTE_ORDER_MARK, SEPARATORS, is_blank};
use crate::budget::{Budget, pace};
use crate::error::{Error, ErrorKind, READ_ONE_AT_A_TIME};

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub number: usize,
    pub text: &'t str,
    /// How many blank lines stand above it.
    pub blanks_above: usize,
    /// The number of one of those that is a row of empty fields.
    empty_row: Option<usize>,
    /// Whether the rule of a Markdown table stands below it.
    pub heads_table: bool,
}

impl Line<'_> {
    /// The offset at which it begins in the text that it is a slice of.
    pub fn start_in(&self, text: &str) -> usize {
        self.text.as_ptr().addr() - text.as_ptr().addr()
    }

    /// Dropping a row of empty fields would make neighbours of the rows around it.
    pub fn refuse_empty_row_above(&self) -> Result<(), Error> {
        match self.empty_row {
            Some(number) => Err(empty_row(number)),
            None => Ok(()),
        }
    }

    /// Whether it has more blank lines above it than stand between a board's rows, or opens a file
    /// that was joined on.
    pub fn opens_board(&self, blanks_between_rows: usize) -> bool {
        self.blanks_above > blanks_between_rows || self.text.starts_with(BYTE_ORDER_MARK)
    }
}

pub fn empty_row(number: usize) -> Error {
    ErrorKind::Ambiguous.because(format!(
        "Line {number} is a row of empty fields. If they are holes, write `_` in each. If it \
         parts two boards, leave it quite empty and {READ_ONE_AT_A_TIME}."
    ))
}

/// The lines of a text that are not blank. They end early if the budget does.
#[derive(Clone)]
pub struct Lines<'t, 'b> {
    all: NumberedLines<'t>,
    /// The number of the line below the last one that was given.
    next_number: usize,
    is_first: bool,
    /// Whether `|` may draw a table, since it is not a state's symbol.
    has_bars: bool,
    budget: Option<&'b Budget>,
}

impl<'a> Reader<'a> {
    pub(super) fn lines<'t>(self, text: &'t str) -> Lines<'t, 'a> {
        Lines {
            all: NumberedLines::of_board(text, self.first_line),
            next_number: self.first_line,
            is_first: true,
            has_bars: !self.is_own('|'),
            budget: self.budget,
        }
    }
}

impl<'t> Iterator for Lines<'t, '_> {
    type Item = Line<'t>;

    fn next(&mut self) -> Option<Line<'t>> {
        let mut blanks = BlankLines::default();
        let (number, text) = loop {
            let (number, text) = self.all.next()?;
            if let Some(budget) = self.budget {
                budget.spend(pace::ITEM + text.len()).ok()?;
            }
            if !is_blank(text) {
                break (number, text);
            }
            blanks.note(number, text);
        };
        let blanks_above = number - self.next_number;
        self.next_number = number + 1;

        // A table begins only at the top of the text, or below a blank line.
        let mut heads_table = false;
        if self.has_bars && (self.is_first || blanks_above > 0) {
            heads_table = self.skip_table_rule();
        }
        self.is_first = false;

        Some(Line {
            number,
            text,
            blanks_above,
            empty_row: blanks.empty_row_above(text),
            heads_table,
        })
    }
}

impl Lines<'_, '_> {
    /// Passes over the rule of a Markdown table if that is the next line, and says whether it was.
    fn skip_table_rule(&mut self) -> bool {
        let mut below = self.all.clone();
        let Some((number, text)) = below.next() else {
            return false;
        };
        if number != self.next_number || !is_table_rule(text) {
            return false;
        }
        self.all = below;
        self.next_number += 1;
        true
    }
}

/// The blank lines above a line. A spreadsheet writes a row of empty fields as one, such as `,,`.
#[derive(Default)]
struct BlankLines {
    /// The number of the first that has a comma or a semicolon.
    with_separator: Option<usize>,
    /// The number of the first that has a tab.
    with_tab: Option<usize>,
}

impl BlankLines {
    fn note(&mut self, number: usize, text: &str) {
        if text.contains(SEPARATORS) {
            self.with_separator.get_or_insert(number);
        }
        if text.contains('\t') {
            self.with_tab.get_or_insert(number);
        }
    }

    /// The number of one that is a row of empty fields, given the `row` below them.
    fn empty_row_above(&self, row: &str) -> Option<usize> {
        if self.with_separator.is_some() {
            return self.with_separator;
        }
        // Tabs are fields only where they stand between cells. Elsewhere they are indentation.
        if self.with_tab.is_some() && row.trim().contains('\t') {
            return self.with_tab;
        }
        None
    }
}

/// Whether a line is like `|---|:-:|`, which stands below a Markdown table's first row.
fn is_table_rule(line: &str) -> bool {
    const SHORTEST_RULE: &str = "--|--";
    if line.len() < SHORTEST_RULE.len() {
        return false;
    }
    let is_dashes = |field: &str| {
        field.len() >= 2
            && field.contains('-')
            && field.bytes().all(|byte| matches!(byte, b'-' | b':'))
    };
    let fields = line.trim().trim_matches('|').split('|').map(str::trim);
    fields.clone().all(is_dashes) && fields.count() > 1
}
