//! What a job may spend: time, memory and cores. Every long loop polls a [`Budget`].

mod cores;
mod cpu;
mod decimal;
mod gauge;
mod memory;
pub mod pace;
mod spread;
mod stopwatch;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use cores::Cores;
use cores::OwnCores;
pub use cpu::Cpu;
pub use gauge::Gauge;
#[cfg(feature = "server")]
pub use memory::Shortage;
pub use memory::{Lease, Memory, heap};
pub use stopwatch::Stopwatch;

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// The time limit passed.
    Time,
    /// It was not begun, since by its estimate it needs more time than it may take.
    TooLittleTime,
    /// It was not begun, since no limit that could be set would let it finish.
    OutOfReach,
    /// It needed more memory than it could get.
    Memory,
    /// It was cancelled.
    Cancelled,
    /// Its numbers grew too large: beyond 2⁵³ in the answer, or beyond 8,192 bits on the way.
    Overflow,
}

/// What all jobs of a process have together.
#[derive(Debug)]
pub struct Capacity {
    /// The most threads that a job can have.
    threads: usize,
    pub memory: Memory,
    closing: Arc<AtomicBool>,
}

impl Capacity {
    pub fn new(threads: usize, memory_bytes: usize) -> Arc<Self> {
        Self::closed_by(Arc::default(), threads, Memory::new(memory_bytes))
    }

    /// Setting `closing` stops every job.
    pub fn closed_by(closing: Arc<AtomicBool>, threads: usize, memory: Memory) -> Arc<Self> {
        Arc::new(Self {
            threads: threads.max(1),
            memory,
            closing,
        })
    }

    /// Stops every job, now and from now on.
    pub fn close(&self) {
        self.closing.store(true, Relaxed);
    }

    /// The flag that [`Self::close`] sets, for a signal's handler to set in its place.
    pub fn closing_flag(&self) -> Arc<AtomicBool> {
        self.closing.clone()
    }
}

/// What all the budgets and leases of one job have in common.
#[derive(Debug)]
struct Account {
    capacity: Arc<Capacity>,
    cores: Arc<dyn Cores>,
    cancelled: AtomicBool,
    /// The time that the job has lost to others.
    waited_ns: AtomicU64,
    /// The bytes in all of the job's leases.
    leased: AtomicUsize,
    /// The fewest bytes that the job would have held, with a claim that failed.
    least_refused: AtomicUsize,
    gauge: Mutex<Gauge>,
}

/// One job's deadline, and its door to the shared [`Capacity`].
#[derive(Clone, Debug)]
pub struct Budget {
    account: Arc<Account>,
    start: Instant,
    deadline: Instant,
    allowed: Duration,
    /// The most time that the job could have asked for.
    ceiling: Duration,
    /// Whether the pieces that this budget spreads move the gauge.
    is_gauged: bool,
}

/// Stands for no time limit. A clock can add it without overflow.
const FOREVER: Duration = Duration::from_secs(1 << 30);
/// [`Budget::spend`] looks up after this many nanoseconds of work.
const POLL_NS: usize = 50_000;
/// Estimates are for one thread. With several, or fast ones, work may be so many times as quick.
pub const OPTIMISM: f64 = 4.0;
/// The bytes that [`Budget::alone`] may claim.
const MEMORY_ALONE: usize = 1 << 30;

impl Budget {
    /// The budget of a new job that has the cores to itself, with no time limit yet.
    pub fn new(capacity: &Arc<Capacity>) -> Self {
        Self::sharing(capacity, Arc::new(OwnCores::new(capacity.threads)))
    }

    /// The same for a job that shares them with others.
    pub fn sharing(capacity: &Arc<Capacity>, cores: Arc<dyn Cores>) -> Self {
        let account = Arc::new(Account {
            capacity: capacity.clone(),
            cores,
            cancelled: AtomicBool::new(false),
            waited_ns: AtomicU64::new(0),
            leased: AtomicUsize::new(0),
            least_refused: AtomicUsize::new(usize::MAX),
            gauge: Mutex::default(),
        });
        let start = Instant::now();
        Self {
            account,
            start,
            deadline: start + FOREVER,
            allowed: FOREVER,
            ceiling: FOREVER,
            is_gauged: false,
        }
    }

    /// A budget from now, with threads of its own and 1 GiB of memory.
    pub fn alone(threads: usize, allowed: Duration) -> Self {
        let capacity = Capacity::new(threads, MEMORY_ALONE);
        Self::new(&capacity).timed(Instant::now(), allowed)
    }

    /// The same job's budget for work that began at `start` and may take `allowed`.
    pub fn timed(&self, start: Instant, allowed: Duration) -> Self {
        let allowed = allowed.min(FOREVER);
        Self {
            account: self.account.clone(),
            start,
            deadline: self.deadline.min(start + allowed),
            allowed,
            ceiling: self.ceiling,
            is_gauged: false,
        }
    }

    /// The same budget, for a job that could have asked for no more time than `ceiling`.
    #[cfg(feature = "server")]
    pub fn with_ceiling(self, ceiling: Duration) -> Self {
        Self { ceiling, ..self }
    }

    /// The longest estimate of work that is worth beginning.
    pub fn reach_ns(&self) -> f64 {
        OPTIMISM * self.allowed.as_nanos() as f64
    }

    /// Why work with a longer estimate is not begun: [`Stopped::TooLittleTime`] if the job could have
    /// asked for enough time, and otherwise [`Stopped::OutOfReach`].
    pub fn beyond_reach(&self, estimate_ns: f64) -> Stopped {
        if estimate_ns <= OPTIMISM * self.ceiling.as_nanos() as f64 {
            Stopped::TooLittleTime
        } else {
            Stopped::OutOfReach
        }
    }

    /// The same budget, cut off once `share` has passed.
    pub fn part(&self, share: Duration) -> Self {
        Self {
            deadline: self.deadline.min(Instant::now() + share),
            ..self.clone()
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// The time that was asked for.
    pub fn allowed(&self) -> Duration {
        self.allowed
    }

    /// The most threads that a job can have.
    pub fn threads(&self) -> usize {
        self.account.capacity.threads
    }

    fn cores(&self) -> &dyn Cores {
        &*self.account.cores
    }

    pub fn cancel(&self) {
        self.account.cancelled.store(true, Relaxed);
    }

    /// Whether this job was cancelled, as against all of them at once.
    pub fn is_cancelled(&self) -> bool {
        self.account.cancelled.load(Relaxed)
    }

    /// The time that the job has lost to others.
    pub fn waited(&self) -> Duration {
        Duration::from_nanos(self.account.waited_ns.load(Relaxed))
    }

    /// Notes time that the job lost to others.
    pub fn count_wait(&self, wait: Duration) {
        self.account
            .waited_ns
            .fetch_add(wait.as_nanos() as u64, Relaxed);
    }

    /// The way for a loop to poll: each step names roughly the nanoseconds that it takes, by its
    /// `pace`, and every so often that leads to a [`Self::check`].
    #[inline(always)]
    pub fn spend(&self, ns: usize) -> Result<(), Stopped> {
        thread_local!(static UNPOLLED: Cell<usize> = const { Cell::new(0) });
        let spent = UNPOLLED.get().saturating_add(ns);
        UNPOLLED.set(spent);
        if spent < POLL_NS {
            return Ok(());
        }
        self.check()?;
        // After a stop the count stays high, so the next step polls too. A search may swallow
        // the stop and answer with its best so far, and its caller must still hear of it.
        UNPOLLED.set(0);
        Ok(())
    }

    /// Fails once the job should end. If it is another job's turn, it first waits for its own.
    #[inline(never)]
    pub fn check(&self) -> Result<(), Stopped> {
        let now = Instant::now();
        self.goes_on(now)?;
        self.cores().give_way(self, now)
    }

    /// Fails if the job should end at `now`.
    pub fn goes_on(&self, now: Instant) -> Result<(), Stopped> {
        if self.is_cancelled() || self.account.capacity.closing.load(Relaxed) {
            return Err(Stopped::Cancelled);
        }
        if now >= self.deadline {
            return Err(Stopped::Time);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_that_one_step_met_is_met_by_the_next() {
        let budget = Budget::alone(1, FOREVER);
        budget.cancel();
        assert_eq!(budget.spend(POLL_NS), Err(Stopped::Cancelled));
        assert_eq!(budget.spend(1), Err(Stopped::Cancelled));
    }
}
