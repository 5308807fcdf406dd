//! How far a job has come, for whoever waits for it on another thread.

use std::sync::MutexGuard;

use super::Budget;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gauge {
    /// The fewest moves found so far.
    pub moves: Option<u64>,
    /// Their cost, if the puzzle has costs.
    pub cost: Option<u64>,
    /// No solution has fewer moves, or with costs less cost.
    pub lower_bound: Option<u64>,
    /// The share of the work that is done, where that is known.
    pub done: Option<f64>,
}

impl Budget {
    pub fn gauge(&self) -> MutexGuard<'_, Gauge> {
        self.account
            .gauge
            .lock()
            .expect("no code panics under this lock")
    }

    /// If `is_on`, the pieces that `work` spreads are all that is left to do, and move the gauge.
    pub fn gauged<T>(&self, is_on: bool, work: impl FnOnce(&Self) -> T) -> T {
        if !is_on {
            return work(self);
        }
        let gauged = Self {
            is_gauged: true,
            ..self.clone()
        };
        let result = work(&gauged);
        self.gauge().done = None;
        result
    }
}
