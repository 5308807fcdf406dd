//! The geometry of a [`Bitboard`], and chasing the lights down a part of it.
//!
//! A set of cells is a `u128`, with a bit for each cell in reading order from the lowest.

use std::ops::{ControlFlow, Range};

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
pub struct Patch {
    pub cells: u128,
    top_row: u128,
    height: usize,
}

/// A grid of presses, and what is still needed after it.
#[derive(Clone, Copy)]
pub struct Chase<B> {
    pub presses: B,
    pub need: B,
}

impl Geometry {
    pub fn new(rows: usize, cols: usize) -> Self {
        let mut geometry = Self {
            rows,
            cols,
            crosses: Vec::new(),
            all: (1 << (rows * cols)) - 1,
            first_col: (0..rows).fold(0, |cells, row| cells | 1 << (row * cols)),
        };
        geometry.crosses = (0..rows * cols).map(|cell| geometry.cross(cell)).collect();
        geometry
    }

    fn cross(&self, cell: usize) -> u128 {
        let mut cross = 1 << cell;
        for shift in self.shifts() {
            cross |= shift.apply(1 << cell);
        }
        cross
    }

    /// The shifts that take each cell to its neighbour below, above, to the right and to the left.
    #[inline]
    fn shifts(&self) -> [Shift; 4] {
        // A shift along the rows must not run over from the end of one into the next.
        let after_first_col = self.all & !self.first_col;
        let before_last_col = after_first_col >> 1;
        [
            Shift::Higher {
                by: self.cols,
                onto: self.all,
            },
            Shift::Lower {
                by: self.cols,
                onto: self.all,
            },
            Shift::Higher {
                by: 1,
                onto: after_first_col,
            },
            Shift::Lower {
                by: 1,
                onto: before_last_col,
            },
        ]
    }

    /// What is still needed after a whole grid of presses.
    #[inline]
    fn pressed<B: Bitboard>(&self, need: B, presses: B) -> B {
        let mut need = need.minus(presses);
        for shift in &self.shifts() {
            need = need.minus(presses.map(|plane| shift.apply(plane)));
        }
        need
    }

    pub fn patch(&self, rows: Range<usize>, cols: Range<usize>) -> Patch {
        let row_at = |row: usize| ((1u128 << cols.len()) - 1) << (row * self.cols + cols.start);
        Patch {
            cells: rows.clone().fold(0, |cells, row| cells | row_at(row)),
            top_row: row_at(rows.start),
            height: rows.len(),
        }
    }

    /// Chases each pattern of presses on the patch's top row. Each chase that completes the patch
    /// goes to `found`, until that breaks off.
    pub fn chase_all<B: Bitboard>(
        &self,
        patch: &Patch,
        need: B,
        meter: &mut Meter,
        mut found: impl FnMut(Chase<B>) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        let mut pattern = B::default();
        loop {
            meter.count()?;
            let chase = self.chase(patch, need, pattern);
            if chase.need.is_zero_on(patch.cells) && found(chase).is_break() {
                return Ok(());
            }
            match next_pattern(pattern, patch.top_row) {
                Some(next) => pattern = next,
                None => return Ok(()),
            }
        }
    }

    /// Presses a pattern on the patch's top row, and forces every later row from the one above.
    #[inline(always)]
    fn chase<B: Bitboard>(&self, patch: &Patch, need: B, pattern: B) -> Chase<B> {
        let mut presses = pattern;
        let mut need = self.pressed(need, pattern);
        for row in 1..patch.height {
            // Of the presses still to come, only the one below a cell can mend it. So that one is
            // pressed as often as the cell needs.
            let row_cells = patch.top_row << (row * self.cols);
            let forced = need.map(|plane| (plane << self.cols) & row_cells);
            presses = presses.plus(forced);
            need = self.pressed(need, forced);
        }
        Chase { presses, need }
    }
}

/// Counts up through the patterns on a row, with the first column lowest. `None` after the last.
#[inline(always)]
fn next_pattern<B: Bitboard>(pattern: B, row: u128) -> Option<B> {
    let can_rise = row & !pattern.holding(B::STATES - 1);
    if can_rise == 0 {
        return None;
    }
    // Adding 1 raises the first digit that is not the highest, and wraps those before it to 0.
    let up_to_first = can_rise ^ (can_rise - 1);
    Some(pattern.plus(B::at(row & up_to_first, 1)))
}

/// A shift towards higher or lower bits, and the cells that it may land on.
enum Shift {
    Higher { by: usize, onto: u128 },
    Lower { by: usize, onto: u128 },
}

impl Shift {
    #[inline]
    fn apply(&self, plane: u128) -> u128 {
        match *self {
            Self::Higher { by, onto } => (plane << by) & onto,
            Self::Lower { by, onto } => (plane >> by) & onto,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::bitboard::{Three, Two};

    #[test]
    fn a_cross_stops_at_the_edges() {
        let crosses = Geometry::new(2, 3).crosses;
        assert_eq!(crosses[2], 0b100_110);
        assert_eq!(crosses[4], 0b111_010);
    }

    #[test]
    fn patterns_count_up_with_a_carry() {
        let next = |digits: &[u8]| next_pattern(Three::pack(digits), 0b11);
        assert_eq!(next(&[1, 0]), Some(Three::pack(&[2, 0])));
        assert_eq!(next(&[2, 0]), Some(Three::pack(&[0, 1])));
        assert_eq!(next(&[2, 2]), None);
    }

    #[test]
    fn a_chase_presses_below_each_wrong_cell() {
        let geometry = Geometry::new(2, 2);
        let whole = geometry.patch(0..2, 0..2);
        let chase = geometry.chase(&whole, Two::pack(&[1, 0, 0, 0]), Two::default());
        assert_eq!(chase.presses, Two::pack(&[0, 0, 1, 0]));
        assert_eq!(chase.need, Two::pack(&[0, 0, 1, 1]));
    }
}
