//! Decides each cell's presses in reading order, and cuts a branch that costs as much as the best.

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::{Limit, Meter};
use super::{Found, Racer};

pub struct Backtracking {
    /// Also cuts a branch once a cell that no later press reaches is wrong.
    pub improved: bool,
}

struct Search<'a, 'budget> {
    crosses: &'a [u128],
    /// For each cell, those that must be right once it is decided.
    settled: Vec<u128>,
    meter: &'a mut Meter<'budget>,
    path: Vec<u8>,
    best: Vec<u8>,
    fewest: u32,
}

impl Racer for Backtracking {
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found {
        let crosses = &geometry.crosses;
        let (mut settled, mut reached_later) = (vec![0; crosses.len()], 0);
        for cell in (0..crosses.len()).rev().filter(|_| self.improved) {
            (settled[cell], reached_later) = (!reached_later, reached_later | crosses[cell]);
        }
        let (path, best) = (vec![0; crosses.len()], Vec::with_capacity(crosses.len()));
        let mut search = Search {
            crosses,
            settled,
            meter,
            path,
            best,
            fewest: u32::MAX,
        };
        search.decide(0, need, 0)?;
        let presses = search
            .best
            .into_iter()
            .enumerate()
            .filter(|&(_, times)| times > 0);
        Ok((search.fewest < u32::MAX).then(|| presses.collect()))
    }
}

impl Search<'_, '_> {
    fn decide<B: Bitboard>(&mut self, cell: usize, mut need: B, moves: u32) -> Result<(), Limit> {
        self.meter.count()?;
        if need == B::default() {
            self.fewest = moves;
            self.best.clear();
            self.best.extend(&self.path[..cell]);
            return Ok(());
        }
        let Some(&cross) = self.crosses.get(cell) else {
            return Ok(());
        };
        for times in 0..B::STATES {
            if moves + u32::from(times) >= self.fewest {
                break;
            }
            if need.is_zero_on(self.settled[cell]) {
                self.path[cell] = times;
                self.decide(cell + 1, need, moves + u32::from(times))?;
            }
            need = need.minus(B::at(cross, 1));
        }
        Ok(())
    }
}
