//! Grids and lists of presses, kept as one byte for each digit until they are encoded.

use std::sync::{Arc, LazyLock};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::api::shapes::Press;
use crate::puzzle::{Layout, Rules};

/// Rows of hex digits.
#[derive(Clone, Debug)]
pub struct HexRows {
    text: String,
    cols: usize,
    /// The length of each row, if they differ.
    lengths: Option<Arc<[u32]>>,
}

impl HexRows {
    /// A digit for each cell, in the board's shape, with `_` at the holes.
    pub fn of_cells(digits: Vec<u8>, rules: &Rules) -> Self {
        Self::new(digits, rules.cols(), rules.holes(), rules)
    }

    /// A digit for each button: in the board's shape if they sit on cells, and else in one row.
    pub fn of_buttons(digits: Vec<u8>, rules: &Rules) -> Self {
        Self::new(
            digits,
            if rules.buttons_on_cells() {
                rules.cols()
            } else {
                rules.button_count()
            },
            &[],
            rules,
        )
    }

    fn new(mut digits: Vec<u8>, cols: usize, holes: &[u32], rules: &Rules) -> Self {
        digits
            .iter_mut()
            .for_each(|digit| *digit += if *digit < 10 { b'0' } else { b'a' - 10 });
        holes.iter().for_each(|&hole| digits[hole as usize] = b'_');
        let lengths = if let Layout::Hex(lengths) = rules.layout() {
            Some(lengths.clone())
        } else {
            None
        };
        Self {
            text: String::from_utf8(digits).expect("hex is ASCII"),
            cols,
            lengths,
        }
    }

    /// The digit of a cell or a button, which is 0 at a hole.
    pub fn at(&self, index: usize) -> u8 {
        char::from(self.text.as_bytes()[index])
            .to_digit(16)
            .unwrap_or(0) as u8
    }

    fn rows(&self) -> impl Iterator<Item = &str> {
        let len = |row: usize| {
            self.lengths
                .as_ref()
                .map_or(self.cols, |lengths| lengths[row] as usize)
        };
        (0..self.text.len())
            .step_by(self.cols)
            .enumerate()
            .map(move |(row, start)| &self.text[start..start + len(row)])
    }
}

impl Serialize for HexRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The presses of a grid in reading order, or those of an `order`.
#[derive(Clone, Debug)]
pub struct PressList {
    pub grid: Vec<u8>,
    pub order: Vec<u32>,
    /// The length of a row, if the buttons sit on cells.
    pub cols: Option<usize>,
}

/// The presses of small boards with up to three states are most of what a large batch encodes, so
/// their JSON is made once.
const KEPT_SIDE: usize = 16;
const KEPT_TIMES: u8 = 2;
static KEPT: LazyLock<Vec<Box<RawValue>>> = LazyLock::new(|| {
    let presses = (1..=KEPT_TIMES).flat_map(|times| {
        (0..KEPT_SIDE * KEPT_SIDE).map(move |cell| Press::at(Some(KEPT_SIDE), cell, times))
    });
    presses
        .map(|press| to_raw_value(&press).expect("a press serialises"))
        .collect()
});

impl Serialize for PressList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, cols) = (
            serializer.serialize_seq(None)?,
            self.cols.unwrap_or(self.grid.len().max(1)),
        );
        self.order.iter().try_for_each(|&button| {
            list.serialize_element(&Press::at(self.cols, button as usize, 1))
        })?;
        let is_small =
            self.cols.is_some() && cols <= KEPT_SIDE && self.grid.len() <= cols * KEPT_SIDE;
        for (row, digits) in self.grid.chunks(cols).enumerate() {
            for (col, &times) in digits.iter().enumerate().filter(|&(_, &times)| times > 0) {
                if is_small && times <= KEPT_TIMES {
                    list.serialize_element(
                        &KEPT[(usize::from(times - 1) * KEPT_SIDE + row) * KEPT_SIDE + col],
                    )?;
                } else {
                    list.serialize_element(&Press::at(self.cols, row * cols + col, times))?;
                }
            }
        }
        list.end()
    }
}
