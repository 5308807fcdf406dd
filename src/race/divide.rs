//! Completes the four quadrants, then the two halves, then the whole board. Presses spill over the
//! borders and add up, so the result is rarely minimal.

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::Meter;
use super::{Found, Racer};

pub struct DivideAndConquer {
    /// Cancels repeated presses.
    pub improved: bool,
}

impl Racer for DivideAndConquer {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, mut need: B, meter: &mut Meter) -> Found {
        let Geometry { rows, cols, .. } = *geometry;
        let (middle, centre) = (rows / 2, cols / 2);
        let regions = [
            geometry.region(0..middle, 0..centre),
            geometry.region(0..middle, centre..cols),
            geometry.region(middle..rows, 0..centre),
            geometry.region(middle..rows, centre..cols),
            geometry.region(0..middle, 0..cols),
            geometry.region(middle..rows, 0..cols),
            geometry.region(0..rows, 0..cols),
        ];
        let mut grids = [B::default(); 7];
        for (region, grid) in regions.iter().zip(&mut grids) {
            if !need.is_zero_on(region.cells) {
                geometry.chase_all(region, need, meter, |presses, left| {
                    (*grid, need) = (presses, left);
                    false
                })?;
            }
        }
        Ok((need == B::default()).then(|| match self.improved {
            true => grids
                .into_iter()
                .fold(B::default(), B::plus)
                .entries()
                .collect(),
            false => grids.into_iter().flat_map(B::entries).collect(),
        }))
    }
}
