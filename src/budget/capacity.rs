//! The cores and memory that all jobs of a process share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::Stop;

#[derive(Debug)]
pub struct Capacity {
    threads: usize,
    running: AtomicUsize,
    memory: usize,
    reserved: AtomicUsize,
    closing: AtomicBool,
}

impl Capacity {
    pub fn new(threads: usize, memory: usize) -> Arc<Self> {
        Arc::new(Self {
            threads: threads.max(1),
            running: AtomicUsize::new(0),
            memory,
            reserved: AtomicUsize::new(0),
            closing: AtomicBool::new(false),
        })
    }

    /// Ends every budget on this capacity, now and from now on.
    pub fn close(&self) {
        self.closing.store(true, Relaxed);
    }

    pub(super) fn is_closing(&self) -> bool {
        self.closing.load(Relaxed)
    }

    /// Counts a long job among those that share the cores, until the guard is dropped.
    pub fn enter(self: &Arc<Self>) -> Running {
        self.running.fetch_add(1, Relaxed);
        Running(self.clone())
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn running(&self) -> usize {
        self.running.load(Relaxed)
    }

    /// How many threads each long job may use at this moment.
    pub(super) fn fair_share(&self) -> usize {
        (self.threads / self.running().max(1)).max(1)
    }

    /// The bytes under lease.
    pub fn reserved(&self) -> usize {
        self.reserved.load(Relaxed)
    }

    /// Claims memory until the lease is dropped.
    pub fn reserve(self: &Arc<Self>, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = Lease { capacity: self.clone(), bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }
}

/// See [`Capacity::enter`].
pub struct Running(Arc<Capacity>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.running.fetch_sub(1, Relaxed);
    }
}

/// A claim on part of the memory budget.
#[derive(Debug)]
pub struct Lease {
    capacity: Arc<Capacity>,
    bytes: usize,
}

impl Lease {
    /// Claims this small may also use the last sixteenth of the budget, so that small requests
    /// are still served when large ones have taken all that they can.
    const SMALL: usize = 256 << 10;

    /// Changes the claim to `bytes`. On failure it stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let Capacity { memory, reserved, .. } = &*self.capacity;
        let budget = if bytes <= Self::SMALL { *memory } else { memory - memory / 16 };
        if bytes <= self.bytes {
            reserved.fetch_sub(self.bytes - bytes, Relaxed);
        } else if bytes > budget {
            return Err(Stop::MemoryExceeded { needed: bytes, budget });
        } else {
            let grown = |now: usize| Some(now + bytes - self.bytes).filter(|&sum| sum <= budget);
            reserved.fetch_update(Relaxed, Relaxed, grown).map_err(|_| Stop::MemoryBusy)?;
        }
        self.bytes = bytes;
        Ok(())
    }

    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.capacity.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_share_the_budget_and_leave_room_for_small_ones() {
        let capacity = Capacity::new(1, 16 << 20);
        let large = capacity.reserve(15 << 20).unwrap();
        assert_eq!(capacity.reserve(1 << 20).unwrap_err(), Stop::MemoryBusy);
        assert!(matches!(capacity.reserve(17 << 20), Err(Stop::MemoryExceeded { .. })));
        let small = capacity.reserve(1000).unwrap();
        assert_eq!(capacity.reserved(), (15 << 20) + 1000);
        drop((large, small));
        assert_eq!(capacity.reserved(), 0);
    }

    #[test]
    fn running_jobs_split_the_threads() {
        let capacity = Capacity::new(8, 0);
        let mut jobs = vec![capacity.enter()];
        assert_eq!(capacity.fair_share(), 8);
        jobs.extend([capacity.enter(), capacity.enter()]);
        assert_eq!(capacity.fair_share(), 2);
        jobs.pop();
        assert_eq!(capacity.fair_share(), 4);
    }
}
