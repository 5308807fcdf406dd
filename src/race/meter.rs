//! Counts an algorithm's work, and stops it at its limits.

use crate::budget::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Timeout,
    StateCap,
}

pub struct Meter<'a> {
    budget: &'a Budget,
    pub work: u64,
}

impl<'a> Meter<'a> {
    /// Reading the clock at every step would take longer than the step.
    const POLL: u64 = 1024;

    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, work: 0 }
    }

    /// Counts one pattern, node or state.
    #[inline]
    pub fn count(&mut self) -> Result<(), Limit> {
        self.work += 1;
        if self.work.is_multiple_of(Self::POLL) { self.poll() } else { Ok(()) }
    }

    pub fn poll(&self) -> Result<(), Limit> {
        self.budget.check().map_err(|_| Limit::Timeout)
    }
}
