//! The highest-scoring views of one class.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::class::Class;
use crate::budget::{Budget, Lease, Stopped};
use crate::solver::minimise::transform::Sink;

/// Lower than any score, yet safe to add a few of.
pub const NO_FLOOR: i32 = -(1 << 28);

/// The bytes that a listed view may take, since a vector can have twice the room that it uses.
const VIEW_BYTES: usize = 2 * size_of::<u64>();
/// A thread takes the list's lock once for this many views.
const BATCH_LEN: usize = 256;

/// Every scanned view that scores `floor` or more. When there are too many, the floor rises past
/// a whole score, so the list is the same in whatever order the threads find them.
pub struct List {
    by_score: BTreeMap<i32, Vec<u64>>,
    len: usize,
    /// The most views that it may hold.
    room: usize,
    pub floor: i32,
    _lease: Lease,
}

/// Views that have the same score.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub score: i32,
    pub views: &'a [u64],
}

impl List {
    pub fn new(floor: i32, room: usize, budget: &Budget) -> Result<Self, Stopped> {
        let lease = budget.reserve(room.saturating_mul(VIEW_BYTES))?;
        Ok(Self {
            by_score: BTreeMap::new(),
            len: 0,
            room,
            floor,
            _lease: lease,
        })
    }

    /// Adds the views in some of the class's blocks.
    pub fn scan(
        &mut self,
        class: &Class,
        blocks: Range<u64>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let floor = AtomicI32::new(self.floor);
        let list = Mutex::new(self);
        let new_collector = || Collector {
            list: &list,
            floor: &floor,
            batch: Vec::with_capacity(BATCH_LEN),
        };
        let (collectors, outcome) = class.scanner.scan(blocks, new_collector, budget);
        for mut collector in collectors {
            collector.flush();
        }
        outcome
    }

    fn insert(&mut self, view: u64, score: i32) {
        // The floor may have risen since the view was found.
        if score < self.floor {
            return;
        }
        self.by_score.entry(score).or_default().push(view);
        self.len += 1;
        if self.len > self.room {
            let (lowest, views) = self.by_score.pop_first().expect("a view was just added");
            self.len -= views.len();
            self.floor = lowest + 1;
        }
    }

    /// How many views it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// No scanned view scores more than this.
    pub fn highest(&self) -> i32 {
        match self.by_score.last_key_value() {
            Some((&score, _)) => score,
            None => self.floor - 1,
        }
    }

    /// The views of each score, highest first.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let highest_first = self.by_score.iter().rev();
        highest_first.map(|(&score, views)| Run { score, views })
    }

    /// The lowest floor that at most `count` views reach.
    pub fn floor_of_best(&self, count: usize) -> i32 {
        let mut seen = 0;
        for run in self.runs() {
            seen += run.views.len();
            if seen > count {
                return run.score + 1;
            }
        }
        self.floor
    }
}

struct Scored {
    view: u64,
    score: i32,
}

/// One thread's way into the shared list.
struct Collector<'a, 'list> {
    list: &'a Mutex<&'list mut List>,
    /// A copy of the list's floor that needs no lock. If it lags, more views are only offered.
    floor: &'a AtomicI32,
    batch: Vec<Scored>,
}

impl Collector<'_, '_> {
    fn flush(&mut self) {
        let mut list = self.list.lock().expect("no code panics under this lock");
        for Scored { view, score } in self.batch.drain(..) {
            list.insert(view, score);
        }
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
        self.batch.push(Scored { view, score });
        if self.batch.len() == BATCH_LEN {
            self.flush();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn list_of(scores: &[i32], room: usize) -> List {
        let mut list = List::new(0, room, &ample()).unwrap();
        for (view, &score) in (0..).zip(scores) {
            list.insert(view, score);
        }
        list
    }

    #[test]
    fn a_full_list_drops_a_whole_score_in_any_order() {
        for scores in [[9, 5, 1, 1, 1], [1, 1, 1, 5, 9]] {
            let list = list_of(&scores, 3);
            assert_eq!(list.floor, 2);
            assert_eq!(list.len(), 2);
            assert_eq!(list.highest(), 9);
        }
    }

    #[test]
    fn the_best_few_never_split_a_score() {
        let list = list_of(&[9, 5, 5, 1], 4);
        assert_eq!(list.floor_of_best(2), 6);
        assert_eq!(list.floor_of_best(3), 2);
        assert_eq!(list.floor_of_best(4), 0);
    }
}
