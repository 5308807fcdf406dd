//! Cuts text into lines, and finds where one board ends and the next begins.

use super::row::is_gap;
use super::{Error, ErrorKind, NumberedLines, Reader, excerpt, narrow};
use crate::budget::Budget;

/// Roughly the nanoseconds that a line takes, beside one for each byte.
const LINE_NS: usize = 20;

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub number: usize,
    pub text: &'t str,
    /// How many blank lines stand above it.
    gap: usize,
    /// The number of one of those that is a row of empty fields.
    empty_row: Option<usize>,
    /// Whether the rule of a Markdown table stands below it.
    pub heads_table: bool,
}

impl Line<'_> {
    /// Dropping a row of empty fields would make neighbours of the rows around it.
    pub fn refuse_empty_row_above(&self) -> Result<(), Error> {
        self.empty_row
            .map_or(Ok(()), |number| Err(empty_row(number)))
    }

    /// Whether it stands further below the last line than rows `usually` do, or opens a file that
    /// was joined on.
    fn opens_board(&self, usually: usize) -> bool {
        self.gap > usually || self.text.starts_with('\u{feff}')
    }
}

pub fn empty_row(number: usize) -> Error {
    ErrorKind::Ambiguous.because(format!(
        "Line {number} is a row of empty fields. If they are holes, write `_` in each. If it parts two boards, leave \
         it quite empty and send them to /v1/batch."
    ))
}

pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_gap)
}

fn usual_gap<'t>(lines: impl Iterator<Item = Line<'t>>) -> usize {
    lines.skip(1).map(|line| line.gap).min().unwrap_or(0)
}

/// The number of the line at which a second board seems to begin.
pub fn second_board<'t>(lines: impl Iterator<Item = Line<'t>> + Clone) -> Option<usize> {
    let usually = usual_gap(lines.clone());
    let (mut second, mut rows, mut fewest) = (None, 1, usize::MAX);
    for line in lines.skip(1) {
        if line.opens_board(usually) {
            (second, fewest, rows) = (second.or(Some(line.number)), fewest.min(rows), 0);
        }
        rows += 1;
    }
    // With a blank line after every row, a lone row that has more around it is no board of its own.
    second.filter(|_| usually == 0 || fewest.min(rows) > 1)
}

/// The lines of a text that are not blank. They end early if the budget does.
#[derive(Clone)]
struct Lines<'t, 'b> {
    all: NumberedLines<'t>,
    /// The number of the line below the last one that was given.
    next_number: usize,
    is_first: bool,
    /// Whether `|` may draw a table, since it is not a state's symbol.
    has_bars: bool,
    budget: Option<&'b Budget>,
}

impl Lines<'_, '_> {
    /// Passes over the rule of a Markdown table if that is the next line, and says whether it was.
    fn skip_table_rule(&mut self) -> bool {
        let mut below = self.all.clone();
        let is_rule = below
            .next()
            .is_some_and(|(number, text)| number == self.next_number && is_table_rule(text));
        if is_rule {
            self.all = below;
            self.next_number += 1;
        }
        is_rule
    }
}

impl<'t> Iterator for Lines<'t, '_> {
    type Item = Line<'t>;

    fn next(&mut self) -> Option<Line<'t>> {
        // The numbers of the first blank lines that have commas or semicolons, and tabs.
        let mut with_commas = None;
        let mut with_tabs = None;
        let (number, text) = loop {
            let (number, text) = self.all.next()?;
            if let Some(budget) = self.budget {
                budget.spend(LINE_NS + text.len()).ok()?;
            }
            if !is_blank(text) {
                break (number, text);
            }
            for byte in text.bytes() {
                match byte {
                    b',' | b';' => with_commas = with_commas.or(Some(number)),
                    b'\t' => with_tabs = with_tabs.or(Some(number)),
                    _ => {}
                }
            }
        };
        let gap = number - self.next_number;
        self.next_number = number + 1;
        let may_head_table = self.has_bars && (self.is_first || gap > 0);
        self.is_first = false;
        let heads_table = may_head_table && self.skip_table_rule();
        // Tabs are fields only where they stand between cells. Elsewhere they are indentation.
        let empty_row = with_commas.or(with_tabs.filter(|_| text.trim().contains('\t')));
        Some(Line {
            number,
            text,
            gap,
            empty_row,
            heads_table,
        })
    }
}

impl Reader<'_> {
    pub(super) fn lines(self, text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
        Lines {
            all: NumberedLines::of_board(text, self.first_line),
            next_number: self.first_line,
            is_first: true,
            has_bars: !self.is_own('|'),
            budget: self.budget,
        }
    }

    /// Visits each board of a text that holds several, with the number of its first line. They are
    /// blocks between blank lines, or every `rows` lines. A first line with their number is dropped.
    pub fn each_board<'t, E: From<Error>>(
        self,
        text: &'t str,
        mut visit: impl FnMut(usize, &'t str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut below = self.lines(text);
        let first = below.next();
        let count = first.and_then(|first| {
            narrow(first.text.trim_matches(is_gap))
                .parse::<usize>()
                .ok()
        });
        let mut found = 0;
        let mut count_one = |_, _| {
            found += 1;
            Ok::<_, Error>(())
        };
        let counted = count.is_some()
            && self.split(text, below.clone(), &mut count_one).is_ok()
            && count == Some(found);
        let (Some(first), Some(second), true) = (first, below.clone().next(), counted) else {
            return self.split(text, self.lines(text), &mut visit);
        };
        let is_digits = |line: Line| line.text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let is_alike = first.text.trim().len() == second.text.trim().len() && is_digits(second);
        let may_be_tip = self.is_hex && second.gap == 0;
        if self.rows.is_none_or(|rows| rows == 1) && (is_alike || may_be_tip) {
            let (number, shown) = (first.number, excerpt(first.text));
            let detail = format!(
                "Line {number}, `{shown}`, could be the number of boards or a row. If it is their number, remove it; if \
                 it is a row, give `rows`."
            );
            return Err(ErrorKind::Ambiguous.because(detail).into());
        }
        self.split(text, below, &mut visit)
    }

    fn split<'t, E: From<Error>>(
        self,
        text: &'t str,
        lines: impl Iterator<Item = Line<'t>> + Clone,
        visit: &mut impl FnMut(usize, &'t str) -> Result<(), E>,
    ) -> Result<(), E> {
        let usually = usual_gap(lines.clone());
        // Where every line has blank ones after it, only wider gaps part boards, if there are any.
        let has_blocks = lines.clone().skip(1).any(|line| line.opens_board(usually));
        let parts = |line: &Line| {
            line.opens_board(if has_blocks || self.rows.is_some() {
                usually
            } else {
                0
            })
        };
        let offset = |line: Line| line.text.as_ptr().addr() - text.as_ptr().addr();
        let mut lines = lines.peekable();
        while let Some(first) = lines.next() {
            let (mut last, mut rows) = (first, 1);
            while let Some(line) = lines.next_if(|line| {
                Some(rows) != self.rows && (!parts(line) || line.empty_row.is_some())
            }) {
                line.refuse_empty_row_above()?;
                (last, rows) = (line, rows + 1);
            }
            if let Some(wanted) = self.rows.filter(|&wanted| wanted != rows) {
                let detail = format!(
                    "`rows` is {wanted}, but the board from line {} has {rows}. Look for a missing or spare line at or \
                     above it.",
                    first.number
                );
                return Err(ErrorKind::Invalid.because(detail).into());
            }
            let end = lines
                .peek()
                .filter(|_| last.heads_table)
                .map_or(text.len(), |&next| offset(next));
            visit(
                first.number,
                &text[offset(first)..if last.heads_table {
                    end
                } else {
                    offset(last) + last.text.len()
                }],
            )?;
        }
        Ok(())
    }
}

/// `|---|:-:|`, below a Markdown table's first row.
fn is_table_rule(line: &str) -> bool {
    if line.len() < "--|--".len() {
        return false;
    }
    let is_dashes = |part: &str| {
        part.len() >= 2 && part.contains('-') && part.bytes().all(|byte| b"-:".contains(&byte))
    };
    let parts = line.trim().trim_matches('|').split('|').map(str::trim);
    parts.clone().all(is_dashes) && parts.count() > 1
}
