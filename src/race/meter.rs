//! Counts an algorithm's work, and stops it at its limits.

use std::time::Duration;

use cpu_time::ThreadTime;

use crate::budget::{Budget, Stopped, Stopwatch};

/// The time limit is a clock apart from the budget's, which only a meter reads. Reading it takes
/// longer than a step, so that is done once in so many.
const POLL_STEPS: u64 = 1024;

/// What cut an algorithm short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Timeout,
    StateCap,
}

pub struct Meter<'a> {
    budget: &'a Budget,
    limit: Duration,
    wall: Stopwatch,
    cpu: ThreadTime,
    pub work: u64,
    /// Set if what looked like a timeout to the algorithm was the end of the whole race.
    pub stopped: Option<Stopped>,
}

impl<'a> Meter<'a> {
    pub fn start(limit: Duration, budget: &'a Budget) -> Self {
        Self {
            budget,
            limit,
            wall: Stopwatch::start(),
            cpu: ThreadTime::now(),
            work: 0,
            stopped: None,
        }
    }

    /// Counts one pattern, node or state.
    #[inline]
    pub fn count(&mut self) -> Result<(), Limit> {
        self.work += 1;
        self.poll_at(self.work)
    }

    /// Looks at the limits on one `step` in many.
    #[inline]
    pub fn poll_at(&mut self, step: u64) -> Result<(), Limit> {
        if step.is_multiple_of(POLL_STEPS) {
            self.poll()
        } else {
            Ok(())
        }
    }

    pub fn poll(&mut self) -> Result<(), Limit> {
        self.stopped = self.budget.check().err();
        if self.stopped.is_none() && self.has_left(Duration::ZERO) {
            Ok(())
        } else {
            Err(Limit::Timeout)
        }
    }

    /// The limit is on CPU time, so that a busy machine cannot cause a timeout. That clock is slow
    /// to read, and never ahead of the wall's.
    pub fn has_left(&self, time: Duration) -> bool {
        self.wall.elapsed().saturating_add(time) < self.limit
            || self.cpu.elapsed().saturating_add(time) < self.limit
    }
}
