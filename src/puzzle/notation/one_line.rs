//! Reads a board that is written on one line. It has bars or gaps between its rows, as in `10/01`
//! and `10 01`, or it is one row.

use super::builder::SheetBuilder;
use super::gaps::{Gaps, groups};
use super::lines::Line;
use super::reader::Reader;
use super::symbols::{is_blank, is_gap};
use crate::error::{Error, ErrorKind, READ_ONE_AT_A_TIME};

impl Reader<'_> {
    /// Adds all the rows of a text that has only this line.
    pub(super) fn push_only_line(self, sheet: &mut SheetBuilder, line: Line) -> Result<(), Error> {
        let is_bar = |symbol| self.is_bar(symbol);
        if line.text.contains(is_bar) && self.has_only_false_bars(line.text) {
            return self.push_row(sheet, Some(line.number), line.text);
        }
        let inner = line
            .text
            .trim_matches(|symbol| is_gap(symbol) || is_bar(symbol));
        if inner.contains(is_bar) {
            return self.push_rows_between_bars(sheet, line.text);
        }

        // A bar at either end shows that bars part the rows, and so that there is just one.
        let has_outer_bar = line.text.contains(is_bar);
        if !has_outer_bar && self.groups_are_rows(inner)? {
            return self.push_rows_between_gaps(sheet, inner);
        }
        self.push_row(sheet, Some(line.number), inner)
    }

    fn push_rows_between_bars(self, sheet: &mut SheetBuilder, text: &str) -> Result<(), Error> {
        let is_bar = |symbol| self.is_bar(symbol);
        // A separator at either end stays, since it may mark an empty field.
        let inner = text.trim_matches(|symbol: char| symbol.is_whitespace() || is_bar(symbol));
        for row in inner.split(is_bar) {
            if is_blank(row) {
                return Err(ErrorKind::Ambiguous.because(format!(
                    "Two bars have no row between them. Write `_` for each hole. If they part \
                     several boards, {READ_ONE_AT_A_TIME}."
                )));
            }
            self.push_row(sheet, None, row)?;
        }
        Ok(())
    }

    fn push_rows_between_gaps(self, sheet: &mut SheetBuilder, text: &str) -> Result<(), Error> {
        let mut gaps = Gaps {
            first: groups(text).nth(1).map_or("", |second| second.gap),
            has_wide_groups: false,
        };
        for (index, row) in groups(text).enumerate() {
            if let Err(bad_gap) = gaps.check(row) {
                return Err(bad_gap.explain(&format!("Row {index}")));
            }
            self.push_row(sheet, None, row.text)?;
        }
        Ok(())
    }

    /// Whether a line is like `RRG RGG`, and not like `R R G`. Fails if it could be either.
    fn groups_are_rows(self, line: &str) -> Result<bool, Error> {
        if self.has_words() || groups(line).nth(1).is_none() {
            return Ok(false);
        }
        if groups(line).all(|group| self.certain_cell(group.text).is_some()) {
            return Ok(false);
        }
        if groups(line).any(|group| !self.could_be_cell(group.text)) {
            return Ok(true);
        }

        // Each group could be a cell, and some are numbers of two digits. Rows have one length, so
        // they could be rows only if all are.
        if groups(line).all(|group| group.text.len() == 2) {
            return Err(ErrorKind::Ambiguous.because(
                "Each pair of digits could be a row or one cell. Put `/` between rows, and write \
                 the states from 10 up as `a` to `f`.",
            ));
        }
        Ok(false)
    }
}
