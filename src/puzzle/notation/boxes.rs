//! Boards that are drawn in a box, with `+`, `-` and bars or with box characters.
//!
//! ```text
//! +---+---+    ┌─────┐
//! | 0 | 1 |    │ 0 1 │
//! +---+---+    │ 1 0 │
//! | 1 | 0 |    └─────┘
//! +---+---+
//! ```
//!
//! Each line is a *rule*, which goes across, or a row with bars. All rows must be parted alike, since
//! a rule that stands out may end a header or another box.

use super::builder::SheetBuilder;
use super::lines::Line;
use super::reader::Reader;
use super::sheet::Sheet;
use crate::error::{Error, ErrorKind};

impl Reader<'_> {
    /// Whether a text has rules, and rows with bars, and nothing else.
    pub(super) fn is_boxed(self, text: &str) -> bool {
        let mut has_rule = false;
        let mut has_row = false;
        for line in self.lines(text) {
            if self.is_box_rule(line) {
                // `|-|-|` alone is no evidence: it may be a row, or part of a Markdown table.
                has_rule |= line.text.contains('+') || !line.text.contains('|');
            } else if line.text.contains(|symbol| self.is_bar(symbol)) {
                has_row = true;
            } else {
                return false;
            }
        }
        has_rule && has_row
    }

    /// Unlike the rule below a table's header, it has no spaces, and may stand anywhere.
    fn is_box_rule(self, line: Line) -> bool {
        let is_drawn = |symbol| matches!(symbol, '+' | '-' | '=' | '|' | '\u{2500}'..='\u{257f}');
        let text = line.text.trim();
        // The board's own symbols and bars alone make a row.
        let is_no_row = |symbol| !self.is_own(symbol) && !self.is_bar(symbol);
        text.chars().all(is_drawn) && text.contains(is_no_row)
    }

    /// Reads a text that [is boxed](Self::is_boxed).
    pub(super) fn read_boxed(self, text: &str) -> Result<Sheet, Error> {
        self.refuse_several_boards(self.lines(text))?;
        let mut sheet = SheetBuilder::new(self);
        let mut has_rows = false;
        // The rules since the last row, and those that stood between the first two.
        let mut rules = Vec::new();
        let mut usual_rules = None;
        for line in self.lines(text) {
            if self.is_box_rule(line) {
                rules.push(line.text.trim());
                continue;
            }
            let above = std::mem::take(&mut rules);
            if has_rows {
                line.refuse_empty_row_above()?;
                let usual = usual_rules.get_or_insert_with(|| above.clone());
                if above.len() > 1 || above != *usual {
                    return Err(parted_unevenly(line));
                }
            }
            self.push_line(&mut sheet, line)?;
            has_rows = true;
        }
        sheet.finish()
    }
}

fn parted_unevenly(row: Line) -> Error {
    ErrorKind::Ambiguous.because(format!(
        "The rows down to line {} are not all parted alike, so the box may have a header or hold \
         several boards. Remove any header, and put a blank line between two boxes.",
        row.number
    ))
}
