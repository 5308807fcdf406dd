//! What one request may take: cells, memory and time.

use std::time::Duration;

use super::field::{Count, Given, count_or};
use crate::api::{Code, Limits, Problem};
use crate::budget::{Budget, Lease, pace};

pub const DEFAULT_TIMEOUT_MS: usize = 5000;

/// Reading a list of boards may go on for this long after the deadline. That is enough for an
/// ordinary batch, whose results then give each puzzle's size or fault however short the time was.
pub const READING_GRACE: Duration = Duration::from_millis(100);

/// Counts what one request holds against the limits and the memory budget.
pub struct Quota<'a> {
    pub limits: &'a Limits,
    pub budget: &'a Budget,
    lease: &'a mut Lease,
    /// The cells of all the boards so far.
    cells: usize,
}

impl<'a> Quota<'a> {
    pub fn new(limits: &'a Limits, budget: &'a Budget, lease: &'a mut Lease) -> Self {
        Self {
            limits,
            budget,
            lease,
            cells: 0,
        }
    }

    /// Counts the cells of some more boards.
    pub fn count_cells(&mut self, cells: usize) -> Result<(), Problem> {
        self.cells += cells;
        self.check_cells(self.cells)
    }

    pub fn check_cells(&self, cells: usize) -> Result<(), Problem> {
        let limit = self.limits.max_cells();
        if cells > limit.most {
            return Err(Code::LimitExceeded.because(format!(
                "The boards have {cells} cells or more together, and the limit is {limit}. Use \
                 fewer."
            )));
        }
        Ok(())
    }

    /// Counts bytes that have been read, and will be kept.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Problem> {
        let stopped = |stop| Problem::stopped(stop, self.budget);
        self.budget.spend(pace::ITEM * bytes).map_err(stopped)?;
        self.lease.grow(bytes).map_err(stopped)
    }

    /// A `timeout_ms`, or the default as far as the limit allows.
    pub fn timeout(&self, field: Given<Count>, default_ms: usize) -> Result<Duration, Problem> {
        let timeout_ms = count_or(field, default_ms, self.limits.max_timeout_ms())?;
        Ok(Duration::from_millis(timeout_ms as u64))
    }
}
