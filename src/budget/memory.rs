//! Claims on the memory that all jobs share. Work claims its bytes before it allocates them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Account, Budget, Stopped};

/// A job that holds no more than this is small.
const SMALL_JOB: usize = 256 << 10;

/// The bytes that a list holds on the heap.
pub fn heap<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// The memory budget of a process, in bytes, and how much of it is claimed.
#[derive(Debug)]
pub struct Memory {
    total: usize,
    /// The part of that which only small jobs may use.
    for_small_jobs: usize,
    reserved: AtomicUsize,
    peak: AtomicUsize,
}

impl Memory {
    pub fn new(total: usize) -> Self {
        Self::keeping(0, total)
    }

    /// Keeps some of the `total` for small jobs, so that they still run when large ones have taken
    /// all that they can.
    pub fn keeping(for_small_jobs: usize, total: usize) -> Self {
        Self {
            total,
            for_small_jobs,
            reserved: AtomicUsize::new(0),
            peak: AtomicUsize::new(0),
        }
    }

    /// The most bytes that have been under lease at once.
    pub fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }

    /// The bytes under lease.
    pub fn reserved(&self) -> usize {
        self.reserved.load(Relaxed)
    }

    /// The most bytes that all jobs together may hold, when one that needs `needed` asks for more.
    fn budget_for(&self, needed: usize) -> usize {
        if needed <= SMALL_JOB {
            self.total
        } else {
            self.total - self.for_small_jobs
        }
    }

    /// Reserves `bytes` more, if all that is reserved then fits in `budget`. Says whether it did.
    fn claim(&self, bytes: usize, budget: usize) -> bool {
        let grown = |reserved: usize| reserved.checked_add(bytes).filter(|&sum| sum <= budget);
        let Ok(before) = self.reserved.fetch_update(Relaxed, Relaxed, grown) else {
            return false;
        };
        // A new peak is rare, and reading it is far cheaper than a write that all cores contend for.
        if before + bytes > self.peak() {
            self.peak.fetch_max(before + bytes, Relaxed);
        }
        true
    }

    fn release(&self, bytes: usize) {
        self.reserved.fetch_sub(bytes, Relaxed);
    }
}

/// What a job lacked when it was stopped for memory. If it needed no more than its limit, other
/// jobs held that.
pub struct Shortage {
    pub needed: usize,
    pub limit: usize,
}

impl Budget {
    /// The smallest of the job's claims that failed, with all else that it held then.
    pub fn shortage(&self) -> Shortage {
        let needed = self.account.least_refused.load(Relaxed);
        let limit = self.account.capacity.memory.budget_for(needed);
        Shortage { needed, limit }
    }

    /// Claims memory until the lease is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Lease, Stopped> {
        let mut lease = self.lease();
        lease.grow(bytes)?;
        Ok(lease)
    }

    /// A claim of nothing yet.
    pub fn lease(&self) -> Lease {
        Lease {
            account: self.account.clone(),
            bytes: 0,
        }
    }
}

/// A claim on part of the memory budget.
#[derive(Debug)]
pub struct Lease {
    account: Arc<Account>,
    bytes: usize,
}

impl Lease {
    /// Adds to the claim. On failure it stays as it was.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes == 0 {
            return Ok(());
        }
        let memory = &self.account.capacity.memory;
        let needed = self.account.leased.load(Relaxed).saturating_add(bytes);
        if !memory.claim(bytes, memory.budget_for(needed)) {
            self.account.least_refused.fetch_min(needed, Relaxed);
            return Err(Stopped::Memory);
        }
        self.account.leased.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    /// Takes over another claim of the same job.
    pub fn absorb(&mut self, mut other: Self) {
        self.bytes += other.bytes;
        // The other lease now has nothing to give back when it is dropped.
        other.bytes = 0;
    }

    /// Changes the claim to `bytes`.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes > self.bytes {
            return self.grow(bytes - self.bytes);
        }
        self.shrink_to(bytes);
        Ok(())
    }

    fn shrink_to(&mut self, bytes: usize) {
        debug_assert!(bytes <= self.bytes);
        let freed = self.bytes - bytes;
        if freed == 0 {
            return;
        }
        self.bytes = bytes;
        self.account.leased.fetch_sub(freed, Relaxed);
        self.account.capacity.memory.release(freed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Capacity;

    #[test]
    fn a_job_alone_can_have_all_the_memory() {
        let budget = Budget::new(&Capacity::new(1, 16 << 20));
        assert!(budget.reserve(16 << 20).is_ok());
    }

    #[test]
    fn leases_share_the_budget_and_leave_room_for_small_jobs() {
        let capacity = Capacity::closed_by(Arc::default(), 1, Memory::keeping(1 << 20, 16 << 20));
        let first = Budget::new(&capacity);
        let second = Budget::new(&capacity);
        let large = first.reserve(15 << 20).unwrap();
        assert_eq!(second.reserve(1 << 20).unwrap_err(), Stopped::Memory);
        assert_eq!(second.shortage().needed, 1 << 20);
        assert_eq!(first.reserve(1000).unwrap_err(), Stopped::Memory);
        assert_eq!(first.shortage().needed, (15 << 20) + 1000);
        assert_eq!(first.shortage().limit, 15 << 20);
        let small = second.reserve(1000).unwrap();
        assert_eq!(capacity.memory.reserved(), (15 << 20) + 1000);
        drop(large);
        drop(small);
        assert_eq!(capacity.memory.reserved(), 0);
    }
}
