//! Grids and lists of presses, kept as one byte for each digit until they are encoded.

use serde::{Serialize, Serializer};

use crate::api::shapes::Press;

/// Rows of hex digits.
#[derive(Clone, Debug)]
pub struct HexRows {
    text: String,
    cols: usize,
}

impl HexRows {
    /// The `holes` show as `_`.
    pub fn new(mut digits: Vec<u8>, cols: usize, holes: &[u32]) -> Self {
        digits.iter_mut().for_each(|digit| *digit += if *digit < 10 { b'0' } else { b'a' - 10 });
        holes.iter().for_each(|&hole| digits[hole as usize] = b'_');
        Self { text: String::from_utf8(digits).expect("hex is ASCII"), cols }
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        (0..self.text.len()).step_by(self.cols).map(|start| &self.text[start..start + self.cols])
    }
}

impl Serialize for HexRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The presses of a grid, in reading order.
#[derive(Clone, Debug)]
pub struct PressList {
    pub grid: Vec<u8>,
    /// The length of a row, if the buttons sit on cells.
    pub cols: Option<usize>,
}

impl Serialize for PressList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pressed = self.grid.iter().enumerate().filter(|&(_, &times)| times > 0);
        serializer.collect_seq(pressed.map(|(button, &times)| Press::at(self.cols, button, times)))
    }
}
