//! A solution's list of presses, kept as the solver gave it until it is encoded.

use std::sync::LazyLock;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::api::shapes::Press;
use crate::puzzle::{self, Pricing, Rules};
use crate::solver::bits;

/// The most rows, and columns, of a board whose presses are [`PREPARED`].
const PREPARED_SIDE: usize = 16;
/// The largest `times` of those presses.
const PREPARED_TIMES: i64 = 2;

/// The presses of small boards with up to three states are most of what a large batch encodes, so
/// their JSON is made once. They stand in order of times, then row, then column.
static PREPARED: LazyLock<Vec<Box<RawValue>>> = LazyLock::new(|| {
    let mut prepared = Vec::new();
    for times in 1..=PREPARED_TIMES {
        for cell in 0..PREPARED_SIDE * PREPARED_SIDE {
            let press = Press::at(Some(PREPARED_SIDE), cell, times);
            prepared.push(to_raw_value(&press).expect("a press serialises"));
        }
    }
    prepared
});

#[inline]
fn prepared(row: usize, col: usize, times: i64) -> &'static RawValue {
    debug_assert!(row < PREPARED_SIDE && col < PREPARED_SIDE);
    &PREPARED[((times - 1) as usize * PREPARED_SIDE + row) * PREPARED_SIDE + col]
}

/// The presses of a grid in reading order, or those of an order of play.
#[derive(Debug)]
pub struct PressList {
    /// How often to press each button. It may be empty.
    grid: Vec<u8>,
    pricing: Pricing,
    /// The presses of a solution that has no grid: in the order to play, where that matters.
    order: Vec<puzzle::Press>,
    /// The length of a row, if the buttons sit on cells.
    cols: Option<usize>,
}

impl PressList {
    pub fn new(rules: &Rules, grid: Vec<u8>, order: Vec<puzzle::Press>) -> Self {
        Self {
            grid,
            pricing: rules.pricing(),
            order,
            cols: Press::row_length(rules),
        }
    }

    /// The presses, if they are not those of a grid.
    pub fn order(&self) -> &[puzzle::Press] {
        &self.order
    }

    #[inline(always)]
    fn serialize_press<List: SerializeSeq>(
        &self,
        button: usize,
        times: i64,
        list: &mut List,
    ) -> Result<(), List::Error> {
        if let Some(cols @ ..=PREPARED_SIDE) = self.cols
            && button < cols * PREPARED_SIDE
            && (1..=PREPARED_TIMES).contains(&times)
        {
            let row = button as u32 / cols as u32;
            let col = button as u32 % cols as u32;
            return list.serialize_element(prepared(row as usize, col as usize, times));
        }
        list.serialize_element(&Press::at(self.cols, button, times))
    }
}

/// The places of the digits that are not 0. A test of each in turn would be mispredicted half of the
/// time, so they are first gathered as the bits of a word.
fn pressed(grid: &[u8]) -> impl Iterator<Item = usize> {
    grid.chunks(64).enumerate().flat_map(|(chunk, digits)| {
        let mut word = 0;
        for (bit, &digit) in digits.iter().enumerate() {
            word |= u64::from(digit != 0) << bit;
        }
        bits(word).map(move |bit| 64 * chunk + bit)
    })
}

impl Serialize for PressList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for press in &self.order {
            self.serialize_press(press.button, press.times, &mut list)?;
        }
        for button in pressed(&self.grid) {
            let times = self.pricing.times(self.grid[button]);
            self.serialize_press(button, times.into(), &mut list)?;
        }
        list.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prepared_presses_are_written_like_the_others() {
        let rules = Rules::grid(2, 3, 4).unwrap();
        let list = PressList::new(&rules, vec![0, 3, 0, 0, 0, 2], Vec::new());
        assert_eq!(
            serde_json::to_string(&list).unwrap(),
            r#"[{"row":0,"col":1,"times":3},{"row":1,"col":2,"times":2}]"#
        );
    }
}
