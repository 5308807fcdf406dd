//! Grids of digits, kept as one byte for each digit until they are encoded.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::puzzle::{Layout, Rules};

/// Rows of hex digits.
#[derive(Debug)]
pub struct HexRows {
    /// The rows end to end, each padded to `cols` characters.
    text: String,
    cols: usize,
    /// The length of each row, if they differ.
    lengths: Option<Arc<[u32]>>,
}

impl HexRows {
    /// A digit for each cell, in the board's shape, with `_` at the holes.
    pub fn of_cells(digits: Vec<u8>, rules: &Rules) -> Self {
        let mut text = to_hex(digits);
        for &hole in rules.holes() {
            text[hole as usize] = b'_';
        }
        Self::new(text, rules.cols(), rules.layout())
    }

    /// A digit for each button: in the board's shape if they sit on cells, and else in one row.
    pub fn of_buttons(digits: Vec<u8>, rules: &Rules) -> Self {
        let cols = if rules.buttons_on_cells() {
            rules.cols()
        } else {
            rules.button_count()
        };
        Self::new(to_hex(digits), cols, rules.layout())
    }

    fn new(text: Vec<u8>, cols: usize, layout: &Layout) -> Self {
        let lengths = match layout {
            Layout::Hex(lengths) => Some(Arc::clone(lengths)),
            _ => None,
        };
        Self {
            text: String::from_utf8(text).expect("hex is ASCII"),
            cols,
            lengths,
        }
    }

    /// The digit of a cell or a button, which is 0 at a hole.
    pub fn at(&self, index: usize) -> u8 {
        let symbol = char::from(self.text.as_bytes()[index]);
        symbol.to_digit(16).unwrap_or(0) as u8
    }

    fn row(&self, row: usize) -> &str {
        let start = row * self.cols;
        let length = match &self.lengths {
            Some(lengths) => lengths[row] as usize,
            None => self.cols,
        };
        &self.text[start..start + length]
    }
}

impl Serialize for HexRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.text.len().div_ceil(self.cols);
        serializer.collect_seq((0..rows).map(|row| self.row(row)))
    }
}

/// Turns each digit into its character, in place.
fn to_hex(mut digits: Vec<u8>) -> Vec<u8> {
    for digit in &mut digits {
        *digit += if *digit < 10 { b'0' } else { b'a' - 10 };
    }
    digits
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_hole_is_marked_among_cells_and_unpressed_among_buttons() {
        let rules = Rules::grid(2, 2, 16).unwrap().with_holes([1]).unwrap();
        let cells = HexRows::of_cells(vec![9, 0, 10, 15], &rules);
        assert_eq!(json!(cells), json!(["9_", "af"]));
        assert_eq!([0, 1, 2, 3].map(|cell| cells.at(cell)), [9, 0, 10, 15]);

        let buttons = HexRows::of_buttons(vec![9, 0, 10, 15], &rules);
        assert_eq!(json!(buttons), json!(["90", "af"]));
    }
}
