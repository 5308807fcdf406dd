//! The geometry of a packed board, and chasing the lights down a part of it.

use std::ops::Range;

use super::bitboard::Bitboard;
use super::meter::{Limit, Meter};

pub struct Geometry {
    pub rows: usize,
    pub cols: usize,
    /// The cells that each press touches.
    pub crosses: Vec<u128>,
    all: u128,
    first_col: u128,
}

/// A rectangle of cells.
pub struct Region {
    pub cells: u128,
    top_row: u128,
    height: usize,
}

impl Geometry {
    pub fn new(rows: usize, cols: usize) -> Self {
        let first_col = (0..rows).fold(0, |cells, row| cells | 1 << (row * cols));
        let mut geometry = Self {
            rows,
            cols,
            crosses: Vec::new(),
            all: (1 << (rows * cols)) - 1,
            first_col,
        };
        let cross = |cell: usize| {
            geometry
                .moves()
                .iter()
                .fold(1 << cell, |cross, to| cross | to.apply(1 << cell))
        };
        geometry.crosses = (0..rows * cols).map(cross).collect();
        geometry
    }

    #[inline]
    fn moves(&self) -> [Shift; 4] {
        let (inner, cols) = (self.all & !self.first_col, self.cols);
        [
            Shift::Up(cols, self.all),
            Shift::Down(cols, self.all),
            Shift::Up(1, inner),
            Shift::Down(1, inner >> 1),
        ]
    }

    /// What is still needed after a whole grid of presses.
    #[inline]
    fn pressed<B: Bitboard>(&self, need: B, presses: B) -> B {
        self.moves().iter().fold(need.minus(presses), |need, to| {
            need.minus(presses.map(|plane| to.apply(plane)))
        })
    }

    pub fn region(&self, rows: Range<usize>, cols: Range<usize>) -> Region {
        let row_at = |row: usize| ((1u128 << cols.len()) - 1) << (row * self.cols + cols.start);
        Region {
            cells: rows.clone().fold(0, |cells, row| cells | row_at(row)),
            top_row: row_at(rows.start),
            height: rows.len(),
        }
    }

    /// Tries each pattern of presses on the region's top row, counting up with the first column
    /// lowest, and forces every later row from the one above. Each chase that completes the region
    /// goes to `found`, as its presses and what is then needed, until that returns `false`.
    pub fn chase_all<B: Bitboard>(
        &self,
        region: &Region,
        need: B,
        meter: &mut Meter,
        mut found: impl FnMut(B, B) -> bool,
    ) -> Result<(), Limit> {
        let mut pattern = B::default();
        loop {
            meter.count()?;
            let (mut presses, mut left) = (pattern, self.pressed(need, pattern));
            for row in 1..region.height {
                let forced =
                    left.map(|plane| plane << self.cols & region.top_row << (row * self.cols));
                (presses, left) = (presses.plus(forced), self.pressed(left, forced));
            }
            if left.is_zero_on(region.cells) && !found(presses, left) {
                return Ok(());
            }
            // Adding 1 raises every digit up to the first that is not the highest.
            let below_highest = region.top_row & !pattern.holding(B::STATES - 1);
            if below_highest == 0 {
                return Ok(());
            }
            pattern = pattern.plus(B::at(
                region.top_row & (below_highest ^ (below_highest - 1)),
                1,
            ));
        }
    }
}

/// A shift towards higher or lower bits, and the cells that it may land on.
enum Shift {
    Up(usize, u128),
    Down(usize, u128),
}

impl Shift {
    #[inline]
    fn apply(&self, plane: u128) -> u128 {
        match *self {
            Self::Up(by, cells) => plane << by & cells,
            Self::Down(by, cells) => plane >> by & cells,
        }
    }
}
