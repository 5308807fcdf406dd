//! Decides each cell's presses in reading order, and cuts a branch that costs as much as the best.

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::{Limit, Meter};
use super::racer::{Answer, Found, Racer};
use crate::puzzle::Press;

/// The moves of the best solution while there is none, which every branch is below.
const UNSOLVED: u32 = u32::MAX;

pub struct Backtracking {
    /// Also cuts a branch once a cell that no later press reaches is wrong.
    pub improved: bool,
}

impl Racer for Backtracking {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found {
        let crosses = &geometry.crosses;
        let settled = if self.improved {
            out_of_later_reach(crosses)
        } else {
            vec![0; crosses.len()]
        };
        let mut search = Search {
            crosses,
            settled,
            meter,
            path: vec![0; crosses.len()],
            best: Vec::with_capacity(crosses.len()),
            fewest: UNSOLVED,
        };
        search.decide(0, need, 0)?;
        if search.fewest == UNSOLVED {
            return Ok(Answer::Unsolvable);
        }
        let entries = search.best.into_iter().enumerate();
        let presses = entries.filter(|&(_, times)| times > 0);
        Ok(Answer::Solved(presses.map(Press::from).collect()))
    }
}

/// For each cell, the cells that no press after it touches.
fn out_of_later_reach(crosses: &[u128]) -> Vec<u128> {
    let mut settled = vec![0; crosses.len()];
    let mut reached_later = 0;
    for cell in (0..crosses.len()).rev() {
        settled[cell] = !reached_later;
        reached_later |= crosses[cell];
    }
    settled
}

struct Search<'a, 'budget> {
    crosses: &'a [u128],
    /// For each cell, those that must be right once it is decided.
    settled: Vec<u128>,
    meter: &'a mut Meter<'budget>,
    /// The presses of each cell on the way to this branch.
    path: Vec<u8>,
    /// The same for the best solution, up to its last press.
    best: Vec<u8>,
    fewest: u32,
}

impl Search<'_, '_> {
    /// Tries each number of presses on `cell`, after so many `moves` on those before it.
    fn decide<B: Bitboard>(&mut self, cell: usize, mut need: B, moves: u32) -> Result<(), Limit> {
        self.meter.count()?;
        if need == B::default() {
            // A branch is entered only while it is cheaper than the best.
            debug_assert!(moves < self.fewest);
            self.fewest = moves;
            self.best.clear();
            self.best.extend(&self.path[..cell]);
            return Ok(());
        }
        let Some(&cross) = self.crosses.get(cell) else {
            return Ok(());
        };
        for times in 0..B::STATES {
            // More presses cost more still, so they need no try either.
            let moves = moves + u32::from(times);
            if moves >= self.fewest {
                break;
            }
            if need.is_zero_on(self.settled[cell]) {
                self.path[cell] = times;
                self.decide(cell + 1, need, moves)?;
            }
            need = need.minus(B::at(cross, 1));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_row_a_cell_is_settled_by_the_press_after_it() {
        let settled = out_of_later_reach(&Geometry::new(1, 4).crosses);
        let on_the_board = Vec::from_iter(settled.iter().map(|cells| cells & 0b1111));
        assert_eq!(on_the_board, [0b0000, 0b0001, 0b0011, 0b1111]);
    }
}
