//! What a job may spend: time, memory and cores. Every long loop polls a [`Budget`].

mod capacity;
mod spread;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use capacity::{Capacity, Lease, Running};

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The deadline passed, the caller left, or the process is closing.
    Time,
    /// The work needs more memory than is free now.
    MemoryBusy,
    /// The work needs more bytes than the whole memory budget holds.
    MemoryExceeded { needed: usize, budget: usize },
}

/// One job's deadline and cancel flag, and its door to the shared [`Capacity`].
#[derive(Clone, Debug)]
pub struct Budget {
    capacity: Arc<Capacity>,
    cancelled: Arc<AtomicBool>,
    start: Instant,
    deadline: Instant,
    allowed: Duration,
}

impl Budget {
    /// A budget that ends `allowed` after `start`.
    pub fn new(capacity: &Arc<Capacity>, start: Instant, allowed: Duration) -> Self {
        Self { capacity: capacity.clone(), cancelled: Arc::default(), start, deadline: start + allowed, allowed }
    }

    /// A budget from now, on a machine of its own with 1 GiB of memory.
    pub fn alone(threads: usize, allowed: Duration) -> Self {
        Self::new(&Capacity::new(threads, 1 << 30), Instant::now(), allowed)
    }

    /// A share of this budget that lasts at most `allowed` from now, and is cancelled with it.
    pub fn within(&self, allowed: Duration) -> Self {
        let start = Instant::now();
        Self { start, deadline: self.deadline.min(start + allowed), allowed, ..self.clone() }
    }

    /// The same budget, cut off once one of `parts` equal parts of its remaining time has passed.
    pub fn part(&self, parts: usize) -> Self {
        let now = Instant::now();
        Self { deadline: now + self.deadline.saturating_duration_since(now) / parts as u32, ..self.clone() }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The time that was asked for. Methods are chosen by this and never by the clock, so that
    /// replicas choose alike.
    pub fn allowed(&self) -> Duration {
        self.allowed
    }

    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// The most threads that a job can have.
    pub fn threads(&self) -> usize {
        self.capacity.threads()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the job should end.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        let over = self.cancelled.load(Relaxed) || self.capacity.is_closing() || Instant::now() >= self.deadline;
        if over { Err(Stop::Time) } else { Ok(()) }
    }

    /// Claims memory until the lease is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Lease, Stop> {
        self.capacity.reserve(bytes)
    }
}
