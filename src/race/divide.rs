//! Completes the four quadrants, then the two halves, then the whole board. Presses spill over the
//! borders and add up, so the result is rarely minimal.

use std::ops::ControlFlow;

use super::bitboard::Bitboard;
use super::geometry::{Geometry, Patch};
use super::meter::Meter;
use super::racer::{Answer, Found, Racer};

/// Four quadrants, two halves and the whole.
const PATCHES: usize = 7;

pub struct DivideAndConquer {
    /// Cancels repeated presses.
    pub improved: bool,
}

impl Racer for DivideAndConquer {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, mut need: B, meter: &mut Meter) -> Found {
        let mut grids = [B::default(); PATCHES];
        for (patch, grid) in patches(geometry).iter().zip(&mut grids) {
            if need.is_zero_on(patch.cells) {
                continue;
            }
            // A patch that no chase completes is left to the larger ones.
            geometry.chase_all(patch, need, meter, |chase| {
                *grid = chase.presses;
                need = chase.need;
                ControlFlow::Break(())
            })?;
        }
        // The last patch is the whole board, so every first row has been tried in vain.
        if need != B::default() {
            return Ok(Answer::Unsolvable);
        }

        let presses = if self.improved {
            let sum = grids.into_iter().fold(B::default(), B::plus);
            sum.entries().collect()
        } else {
            grids.into_iter().flat_map(B::entries).collect()
        };
        Ok(Answer::Solved(presses))
    }
}

#[inline]
fn patches(geometry: &Geometry) -> [Patch; PATCHES] {
    let Geometry { rows, cols, .. } = *geometry;
    let middle_row = rows / 2;
    let middle_col = cols / 2;
    [
        geometry.patch(0..middle_row, 0..middle_col),
        geometry.patch(0..middle_row, middle_col..cols),
        geometry.patch(middle_row..rows, 0..middle_col),
        geometry.patch(middle_row..rows, middle_col..cols),
        geometry.patch(0..middle_row, 0..cols),
        geometry.patch(middle_row..rows, 0..cols),
        geometry.patch(0..rows, 0..cols),
    ]
}
