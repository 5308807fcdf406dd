//! Cuts one row into cells.

use super::alphabet::Alphabet;
use super::builder::{SheetBuilder, Spacing};
use super::gaps::{Gaps, Group, empty_field, groups};
use super::lines::Line;
use super::reader::Reader;
use super::sheet::TokenSpot;
use super::symbols::{SEPARATORS, excerpt, is_gap};
use crate::error::{Error, ErrorKind, READ_ONE_AT_A_TIME};

/// With more states than this, a state's number may have two digits.
const ONE_DIGIT_STATES: u8 = 10;

/// The symbols that some built-in alphabet has, apart from the hex digits.
const COMMON_SYMBOLS: &str = "RGrg#*.●○_";

impl Reader<'_> {
    /// Adds one line of several. Each is a row, and may have `|` around it or between its cells.
    pub(super) fn push_line(self, sheet: &mut SheetBuilder, line: Line) -> Result<(), Error> {
        let is_bar = |symbol| self.is_bar(symbol);
        let after_opening_bar = line.text.trim_start_matches(is_gap).strip_prefix(is_bar);
        let rest = after_opening_bar.unwrap_or(line.text);
        let before_closing_bar = rest.trim_end_matches(is_gap).strip_suffix(is_bar);
        let inner = before_closing_bar.unwrap_or(rest);
        if !inner.contains(is_bar) || self.has_only_false_bars(inner) {
            return self.push_row(sheet, Some(line.number), inner);
        }

        if !self.is_table_row(inner) {
            return Err(ErrorKind::Ambiguous.because(format!(
                "On line {}, `|` or `/` could stand between rows or between cells. Put each row \
                 on a line of its own. If each line is a board, put blank lines between them and \
                 {READ_ONE_AT_A_TIME}.",
                line.number
            )));
        }
        sheet.row(Some(line.number), |sheet| {
            // An opening bar may follow an empty field, so all rows must have one, or none.
            sheet.note_indent(usize::from(after_opening_bar.is_some()))?;
            self.push_table_fields(sheet, inner)
        })
    }

    /// Whether the bars in a text can only stand between cells, as in `1 | 0` but not in `10|01`.
    fn is_table_row(self, text: &str) -> bool {
        if text.contains('/') && self.is_bar('/') {
            return false;
        }
        self.table_fields(text).all(|field| {
            field.is_empty()
                || self.has_words()
                || self.certain_cell(field).is_some()
                || self.could_be_cell(field)
        })
    }

    fn table_fields(self, text: &str) -> impl Iterator<Item = &str> {
        text.split(move |symbol| self.is_bar(symbol)).map(str::trim)
    }

    fn push_table_fields(self, sheet: &mut SheetBuilder, text: &str) -> Result<(), Error> {
        for field in self.table_fields(text) {
            if field.is_empty() {
                return Err(empty_field(&format!("In {}", sheet.place())));
            }
            let Some(token) = self.cell(field) else {
                return Err(self.not_a_cell(field, sheet.place()));
            };
            sheet.push(token)?;
        }
        Ok(())
    }

    /// Adds a row whose cells are written all together or all apart.
    pub fn push_row(
        self,
        sheet: &mut SheetBuilder,
        line: Option<usize>,
        text: &str,
    ) -> Result<(), Error> {
        sheet.row(line, |sheet| self.push_cells(sheet, text))
    }

    fn push_cells(self, sheet: &mut SheetBuilder, text: &str) -> Result<(), Error> {
        // Nearly every row is digits and nothing else, and need not be cut into groups.
        if text.len() > 1 && !self.has_words() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            sheet.note_spacing(Spacing::Together, text);
            sheet.note_indent(0)?;
            return sheet.push_run(text);
        }

        let mut groups = groups(text);
        let Some(first) = groups.next() else {
            return Ok(());
        };
        sheet.note_indent(empty_fields(first.gap, text))?;
        let Some(second) = groups.next() else {
            sheet.note_spacing(Spacing::Together, text);
            return self.push_only_group(sheet, first.text);
        };
        if second.gap.bytes().all(|byte| byte == b' ') {
            sheet.note_spacing(Spacing::Apart, text);
        }

        let mut gaps = Gaps {
            first: second.gap,
            has_wide_groups: self.has_wide_states(),
        };
        // What stands before the first group is the indent, and no gap between cells.
        self.push_group(sheet, &mut gaps, Group { gap: "", ..first })?;
        self.push_group(sheet, &mut gaps, second)?;
        for group in groups {
            self.push_group(sheet, &mut gaps, group)?;
        }
        Ok(())
    }

    /// Adds a group that is a whole row. It is a run, unless it can only be one cell.
    fn push_only_group(self, sheet: &mut SheetBuilder, group: &str) -> Result<(), Error> {
        match self.certain_cell(group) {
            Some(token) => sheet.push(token),
            None if self.has_words() => Err(self.not_a_cell(group, sheet.place())),
            None => sheet.push_run(group),
        }
    }

    /// Adds a group that stands among others, and so is one cell.
    #[inline(always)]
    fn push_group(
        self,
        sheet: &mut SheetBuilder,
        gaps: &mut Gaps,
        group: Group,
    ) -> Result<(), Error> {
        let Some(token) = self.cell(group.text) else {
            return Err(self.not_a_cell(group.text, sheet.place()));
        };
        if let Err(bad_gap) = gaps.check(group) {
            return Err(bad_gap.explain(&format!("In {}", sheet.place())));
        }
        sheet.push(token)
    }

    /// Whether it is known that some state may be written with more than one symbol.
    fn has_wide_states(self) -> bool {
        let has_wide_numbers = self
            .alphabet
            .is_some_and(|alphabet| alphabet.states() > ONE_DIGIT_STATES);
        self.has_words() || has_wide_numbers
    }

    /// The error for a group that should be one cell, but has no token.
    #[cold]
    fn not_a_cell(self, group: &str, place: TokenSpot) -> Error {
        let TokenSpot { row, col } = place;
        let shown = excerpt(group);
        let subject = format!("In {row}, `{shown}` at column {col}");
        if self.alphabet == Some(&Alphabet::Numbers) {
            return ErrorKind::UnknownSymbol.because(format!(
                "{subject} is not clearly a whole number. Write each cell in plain digits, as in `-1200`, \
                 with a space between two cells."
            ));
        }
        if let Some(alphabet) = self.alphabet
            && self.has_words()
        {
            return ErrorKind::UnknownSymbol.because(format!(
                "{subject} is none of {}. Write one of those, with a space between two cells.",
                alphabet.describe()
            ));
        }
        if let Some(error) = self.explain_word(group, &subject) {
            return error;
        }

        if group.contains(['.', '-']) && group.parse::<f64>().is_ok() {
            return ErrorKind::UnknownSymbol.because(format!(
                "{subject} is no state. Write a whole number from 0 up."
            ));
        }

        // If each of its symbols could be a cell, the fault is in the spacing alone.
        let is_known = |symbol: char| {
            symbol.is_ascii_hexdigit() || COMMON_SYMBOLS.contains(symbol) || self.is_own(symbol)
        };
        let kind = if shown.chars().all(is_known) {
            ErrorKind::Ambiguous
        } else {
            ErrorKind::UnknownSymbol
        };
        kind.because(format!(
            "{subject} is not one cell. Write a row's cells all together or all apart."
        ))
    }
}

/// The empty fields in the gap that opens a row. Tabs count only if they stand between its cells
/// too.
fn empty_fields(indent: &str, row: &str) -> usize {
    let separators = indent.matches(SEPARATORS).count();
    let tabs = indent.matches('\t').count();
    if tabs > 0 && row[indent.len()..].trim_end().contains('\t') {
        return separators + tabs;
    }
    separators
}
