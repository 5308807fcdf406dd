//! What a job may spend: time, memory and cores. Every long loop polls a [`Budget`].

mod cores;
mod cpu;
mod decimal;
mod gauge;
mod label;
mod memory;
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
pub use label::Label;
pub use memory::{Lease, Memory, heap};
pub use stopwatch::Stopwatch;

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The job's own work used its time.
    Time,
    /// The deadline passed, and the job had lost some of its time to waiting for a core.
    Crowded,
    /// The work was not begun, since by its estimate it needs more time than the job asked for, or
    /// more than its share of counted work.
    TooLittleTime,
    /// The work was not begun, since no time or memory that the job could ask for would do.
    OutOfReach,
    /// The job itself was cancelled.
    Cancelled,
    /// The process got a signal, or a caller of the library set its `Cancel`.
    Shutdown,
    /// The work needs more memory than is free now.
    MemoryBusy,
    /// The job needs more bytes than the whole memory budget holds.
    MemoryExceeded { needed: usize, budget: usize },
}

impl Stop {
    pub fn is_deadline(self) -> bool {
        matches!(self, Self::Time | Self::Crowded)
    }

    pub fn is_memory(self) -> bool {
        matches!(self, Self::MemoryBusy | Self::MemoryExceeded { .. })
    }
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
/// The bytes that [`Budget::alone`] may claim.
const MEMORY_ALONE: usize = 1 << 30;
/// A generous time for waking a thread.
const WAKING: Duration = Duration::from_millis(1);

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

    /// Why work that needs `needed_ns` is not begun: [`Stop::TooLittleTime`] if the job could have
    /// asked for that much, and otherwise [`Stop::OutOfReach`].
    pub fn too_long(&self, needed_ns: f64) -> Stop {
        if needed_ns <= self.ceiling.as_nanos() as f64 {
            Stop::TooLittleTime
        } else {
            Stop::OutOfReach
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

    /// The time that was asked for. Methods are chosen by this and never by the clock, so that
    /// replicas choose alike.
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

    /// Notes time that the job lost to others.
    pub fn count_wait(&self, wait: Duration) {
        self.account
            .waited_ns
            .fetch_add(wait.as_nanos() as u64, Relaxed);
    }

    /// The way for a loop to poll: each step names roughly the nanoseconds that it takes, and every
    /// so often that leads to a [`Self::check`].
    #[inline(always)]
    pub fn spend(&self, ns: usize) -> Result<(), Stop> {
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
    pub fn check(&self) -> Result<(), Stop> {
        let now = Instant::now();
        self.goes_on(now)?;
        self.cores().give_way(self, now)
    }

    /// Fails if the job should end at `now`.
    pub fn goes_on(&self, now: Instant) -> Result<(), Stop> {
        let account = &*self.account;
        if account.cancelled.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        if account.capacity.closing.load(Relaxed) {
            return Err(Stop::Shutdown);
        }
        if now < self.deadline {
            return Ok(());
        }
        if self.was_crowded() {
            return Err(Stop::Crowded);
        }
        Err(Stop::Time)
    }

    /// Whether the job has lost enough time to others that a retry might get further. A twentieth
    /// of its time, or the moment that waking a thread takes, is no such loss.
    fn was_crowded(&self) -> bool {
        let waited = Duration::from_nanos(self.account.waited_ns.load(Relaxed));
        waited > self.allowed / 20 + WAKING
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_that_one_step_met_is_met_by_the_next() {
        let budget = Budget::alone(1, FOREVER);
        budget.cancel();
        assert_eq!(budget.spend(POLL_NS), Err(Stop::Cancelled));
        assert_eq!(budget.spend(1), Err(Stop::Cancelled));
    }

    #[test]
    fn a_late_job_blames_the_crowd_only_after_a_real_loss() {
        // A twentieth of 100 ms, and 1 ms for waking, make 6 ms.
        let budget = Budget::alone(1, Duration::from_millis(100));
        budget.count_wait(Duration::from_millis(6));
        assert_eq!(budget.goes_on(budget.deadline), Err(Stop::Time));

        budget.count_wait(Duration::from_nanos(1));
        assert_eq!(budget.goes_on(budget.deadline), Err(Stop::Crowded));
        assert_eq!(budget.goes_on(budget.start), Ok(()));
    }
}
