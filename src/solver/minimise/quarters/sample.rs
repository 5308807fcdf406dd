//! Scouts by scanning a part of each class, and pairing the best views in it. That proves nothing,
//! but finds far lighter solutions than sampling whole boards does.

use super::class::CLASSES;
use super::list::List;
use super::tables::Tables;
use super::walk::Reach;
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;

/// The most views that a sample keeps of each class.
const MOST_VIEWS: usize = 1 << 13;
/// It keeps only views that score this many deviations above the mean.
const FLOOR_DEVIATIONS: i32 = 2;
/// The blocks of each class that the first step scans.
const FIRST_BLOCKS: u64 = 4;
/// The ways to pick two of the classes.
const CLASS_PAIRS: usize = CLASSES * (CLASSES - 1) / 2;
/// A step pairs this many views of each class beyond those that its time allows.
const EXTRA_VIEWS: usize = 8;

#[derive(Default)]
pub struct Sample {
    /// The best views so far, for each class.
    lists: Vec<List>,
    /// How many of each class's blocks have been scanned, if it has so many.
    scanned: u64,
}

impl Sample {
    /// Whether nothing is left to scan.
    pub fn is_complete(&self, tables: &Tables) -> bool {
        let mut classes = tables.classes.iter();
        classes.all(|class| self.scanned >= class.shape.blocks())
    }

    /// Each step doubles the part that has been scanned.
    fn next_blocks(&self) -> u64 {
        self.scanned.max(FIRST_BLOCKS)
    }

    /// Roughly the nanoseconds that the next step takes: half to scan, and half to pair.
    pub fn step_ns(&self, tables: &Tables) -> f64 {
        let block_ns: f64 = tables.classes.iter().map(|class| class.block_ns).sum();
        2.0 * self.next_blocks() as f64 * block_ns
    }

    pub fn step<R: Ring>(
        &mut self,
        tables: &Tables,
        coset: &Coset<R>,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        // With n views of each class, any two classes make n² pairs, and each pair is scored.
        let pairs = self.step_ns(tables) / 2.0 / tables.classes[0].scorer.score_ns();
        let views = (pairs / CLASS_PAIRS as f64).sqrt() as usize + EXTRA_VIEWS;

        self.scan(tables, budget)?;
        tables.walk(coset, best, &self.lists, Reach::Best(views), 1, budget)?;
        Ok(())
    }

    fn scan(&mut self, tables: &Tables, budget: &Budget) -> Result<(), Stopped> {
        for class in &tables.classes[self.lists.len()..] {
            let floor = class.deviation as i32 * FLOOR_DEVIATIONS;
            let list = List::new(floor, MOST_VIEWS, budget)?;
            self.lists.push(list);
        }
        let end = self.scanned + self.next_blocks();
        for (class, list) in tables.classes.iter().zip(&mut self.lists) {
            let blocks = class.shape.blocks();
            list.scan(class, self.scanned.min(blocks)..end.min(blocks), budget)?;
        }
        self.scanned = end;
        Ok(())
    }
}
