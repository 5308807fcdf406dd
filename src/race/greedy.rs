//! Tries every first row, forces each later row from the one above, and keeps the fewest presses.

use super::field::Field;
use super::meter::Meter;
use super::packed::Packed;
use super::{Found, Racer};

pub struct Greedy;

impl Racer for Greedy {
    fn solve<B: Packed>(&self, field: &Field, need: B, meter: &mut Meter) -> Found {
        let mut best: Option<B> = None;
        field.chase_all(&field.region(0..field.rows, 0..field.cols), need, meter, |presses, _| {
            best = best.filter(|best| best.total() <= presses.total()).or(Some(presses));
            true
        })?;
        Ok(best.map(|presses| presses.entries().collect()))
    }
}
