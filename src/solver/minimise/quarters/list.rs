//! The highest-scoring views of one class.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::class::Class;
use crate::budget::{Budget, Lease, Stop};
use crate::solver::minimise::transform::Sink;

/// Lower than any score, yet safe to add a few of.
pub const NO_FLOOR: i32 = -(1 << 28);

/// Every scanned view that scores `floor` or more. When there are too many, the floor rises past
/// a whole score, so the list is the same in whatever order the threads find them.
pub struct List {
    by_score: BTreeMap<i32, Vec<u64>>,
    len: usize,
    most: usize,
    pub floor: i32,
    _lease: Lease,
}

impl List {
    pub fn new(floor: i32, most: usize, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve(most.saturating_mul(2 * size_of::<u64>()))?;
        Ok(Self {
            by_score: BTreeMap::new(),
            len: 0,
            most,
            floor,
            _lease: lease,
        })
    }

    /// Adds the views in some of the class's blocks.
    pub fn scan(&mut self, class: &Class, blocks: Range<u64>, budget: &Budget) -> Result<(), Stop> {
        let (floor, list) = (AtomicI32::new(self.floor), Mutex::new(self));
        let sink = || Collector {
            list: &list,
            floor: &floor,
            found: Vec::with_capacity(Collector::BATCH),
        };
        let (mut collectors, outcome) = class.scanner.scan(blocks, sink, budget);
        collectors.iter_mut().for_each(Collector::flush);
        outcome
    }

    fn insert(&mut self, view: u64, score: i32) {
        if score < self.floor {
            return;
        }
        self.by_score.entry(score).or_default().push(view);
        self.len += 1;
        if self.len > self.most
            && let Some((lowest, views)) = self.by_score.pop_first()
        {
            self.len -= views.len();
            self.floor = lowest + 1;
        }
    }

    /// No scanned view scores more than this.
    pub fn highest(&self) -> i32 {
        self.by_score
            .last_key_value()
            .map_or(self.floor - 1, |(&score, _)| score)
    }

    /// The views of each score, highest first.
    pub fn runs(&self) -> impl Iterator<Item = (i32, &[u64])> {
        self.by_score
            .iter()
            .rev()
            .map(|(&score, views)| (score, views.as_slice()))
    }

    /// The lowest floor that at most `count` views reach.
    pub fn floor_of_best(&self, count: usize) -> i32 {
        let mut seen = 0;
        let past = self.runs().find(|(_, views)| {
            seen += views.len();
            seen > count
        });
        past.map_or(self.floor, |(score, _)| score + 1)
    }
}

/// One thread's way into the shared list.
struct Collector<'a, 'list> {
    list: &'a Mutex<&'list mut List>,
    floor: &'a AtomicI32,
    found: Vec<(u64, i32)>,
}

impl Collector<'_, '_> {
    const BATCH: usize = 256;

    fn flush(&mut self) {
        let mut list = self.list.lock().expect("no code panics under this lock");
        self.found
            .drain(..)
            .for_each(|(view, score)| list.insert(view, score));
        self.floor.store(list.floor, Relaxed);
    }
}

impl Sink for Collector<'_, '_> {
    #[inline(always)]
    fn floor(&self) -> i32 {
        self.floor.load(Relaxed)
    }

    #[inline(always)]
    fn take(&mut self, view: u64, score: i32) {
        self.found.push((view, score));
        if self.found.len() == Self::BATCH {
            self.flush();
        }
    }
}
