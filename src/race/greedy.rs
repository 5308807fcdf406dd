//! Tries every first row, forces each later row from the one above, and keeps the fewest presses.

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::Meter;
use super::{Found, Racer};

pub struct Greedy;

impl Racer for Greedy {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found {
        let mut best: Option<B> = None;
        geometry.chase_all(
            &geometry.region(0..geometry.rows, 0..geometry.cols),
            need,
            meter,
            |presses, _| {
                best = best
                    .filter(|best| best.total() <= presses.total())
                    .or(Some(presses));
                true
            },
        )?;
        Ok(best.map(|presses| presses.entries().collect()))
    }
}
