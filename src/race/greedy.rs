//! Tries every first row, forces each later row from the one above, and keeps the fewest presses.

use std::ops::ControlFlow;

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::Meter;
use super::racer::{Answer, Found, Racer};

pub struct Greedy;

impl Racer for Greedy {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found {
        let whole = geometry.patch(0..geometry.rows, 0..geometry.cols);
        let mut best: Option<B> = None;
        geometry.chase_all(&whole, need, meter, |chase| {
            if best.is_none_or(|best| chase.presses.total() < best.total()) {
                best = Some(chase.presses);
            }
            ControlFlow::Continue(())
        })?;
        Ok(match best {
            Some(presses) => Answer::Solved(presses.entries().collect()),
            None => Answer::Unsolvable,
        })
    }
}
