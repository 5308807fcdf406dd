//! Shares the cores among jobs, by what each has used.
//!
//! [`policy`] has the rules and their terms. This is the shell that applies them to real threads:
//! it holds the lock, reads the clocks, and parks and wakes the waiters. A job that ends within
//! [`policy::MOMENT`] never touches the lock, unless it asks for a helper.

mod policy;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

pub use policy::JobKind;

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use tracing::Span;

use crate::api::Problem;
use crate::budget::{Budget, Cores, Stopped, Stopwatch};
use policy::{Clocks, Duty, Offer, Policy, Rank, SLICE, Stage, Verdict};

thread_local! {
    static STAGE: Cell<Stage> = const { Cell::new(Stage::Outside) };
}

fn read_clocks() -> Clocks {
    Clocks {
        cpu: ThreadTime::now().as_duration(),
        wall: Instant::now(),
    }
}

/// A thread that is parked until its turn.
#[derive(Clone, Debug)]
struct Waiter(Thread);

impl Waiter {
    fn wake(self) {
        self.0.unpark();
    }
}

impl PartialEq for Waiter {
    fn eq(&self, other: &Self) -> bool {
        self.0.id() == other.0.id()
    }
}

/// The cores that all jobs of a process share.
#[derive(Debug)]
pub struct SharedCores {
    count: usize,
    policy: Mutex<Policy<Waiter>>,
    /// A copy of [`Policy::is_contended`], which a poll can read without the lock.
    contended: AtomicBool,
}

impl SharedCores {
    /// As many long jobs as there are cores run at once, and `queue` more take turns with them.
    pub fn new(count: usize, queue: usize) -> Self {
        Self {
            count,
            policy: Mutex::new(Policy::new(count, queue, Instant::now())),
            contended: AtomicBool::new(false),
        }
    }

    /// How many long jobs there is a core for, and how many more there are.
    pub fn long_jobs(&self) -> (usize, usize) {
        let jobs = self.policy().counts().long_jobs;
        (jobs.min(self.count), jobs.saturating_sub(self.count))
    }

    fn is_contended(&self) -> bool {
        self.contended.load(Relaxed)
    }

    fn policy(&self) -> MutexGuard<'_, Policy<Waiter>> {
        self.policy.lock().expect("no code panics under this lock")
    }

    /// Changes who runs or waits, and wakes a waiter for each core that is then free.
    fn update<T>(&self, change: impl FnOnce(&mut Policy<Waiter>) -> T) -> T {
        let mut policy = self.policy();
        let result = change(&mut policy);
        let now = Instant::now();
        while let Some(waiter) = policy.next_turn(now) {
            waiter.wake();
        }
        self.contended.store(policy.is_contended(), Relaxed);
        result
    }

    fn count_this_thread(&self) {
        if let Stage::Starting { .. } = STAGE.get() {
            self.update(Policy::occupy);
            let since = read_clocks();
            STAGE.set(Stage::New { since });
        }
    }

    /// Offers this thread's core to the others, and if it is taken, waits for the next turn.
    fn offer_core(&self, budget: &Budget, turn: Duration) -> Result<(), Stopped> {
        let me = Waiter(thread::current());
        let offered = Instant::now();
        match self.update(|policy| policy.give_way(me.clone(), turn)) {
            Offer::Declined => Ok(()),
            Offer::Taken => self.wait_for_turn(budget, &me, offered),
        }
    }

    /// Parks this thread until it has a turn, or its job should end.
    fn wait_for_turn(&self, budget: &Budget, me: &Waiter, since: Instant) -> Result<(), Stopped> {
        let mut asleep_since = since;
        loop {
            // No one wakes a waiter whose job has ended, or whose turn is overdue, so it looks for
            // itself. Waking for no reason does no harm.
            thread::park_timeout(SLICE);
            let woken = Instant::now();

            // The wait is counted first, since it decides what a missed deadline is blamed on.
            budget.count_wait(woken - asleep_since);
            asleep_since = woken;
            let outcome = budget.goes_on(woken);

            if self.may_resume(me, outcome) {
                Stopwatch::leave_out(woken - since);
                STAGE.set(Stage::Long { turn_began: woken });
                return outcome;
            }
        }
    }

    /// Whether a waiter that has woken may run, given whether its job goes on.
    fn may_resume(&self, me: &Waiter, outcome: Result<(), Stopped>) -> bool {
        self.update(|policy| {
            if let Some(longest) = policy.overdue_turn(Instant::now()) {
                longest.wake();
            }
            if outcome.is_err() {
                policy.withdraw(me);
            }
            !policy.is_waiting(me)
        })
    }
}

/// One job's part in the sharing. Its budget reports to it.
#[derive(Debug)]
pub struct Seat {
    cores: Arc<SharedCores>,
    kind: JobKind,
    /// Whether the job holds one of the places for long jobs.
    is_long: AtomicBool,
    /// Whether it proved long while every place was taken.
    is_refused: AtomicBool,
    /// The time that it has lost to other new jobs, among which the system shares the cores.
    crowded_out_ns: AtomicU64,
    /// The CPU time of those of its threads that have ended.
    cpu_ns: AtomicU64,
    /// The span of its request, which its helpers enter.
    span: Span,
}

impl Seat {
    pub fn new(cores: &Arc<SharedCores>, kind: JobKind) -> Arc<Self> {
        Arc::new(Self {
            cores: cores.clone(),
            kind,
            is_long: AtomicBool::new(false),
            is_refused: AtomicBool::new(false),
            crowded_out_ns: AtomicU64::new(0),
            cpu_ns: AtomicU64::new(0),
            span: Span::current(),
        })
    }

    /// Has this thread do the job's `work`, as a new job. One that is refused a place is cancelled,
    /// and the refusal replaces its answer.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let since = Instant::now();
        STAGE.set(Stage::Starting { since });
        let _seated = Seated(self);
        let answer = self.on_its_behalf(work);
        if self.is_refused.load(Relaxed) {
            return Err(Problem::queue_full());
        }
        answer
    }

    pub fn cpu_time(&self) -> Duration {
        Duration::from_nanos(self.cpu_ns.load(Relaxed))
    }

    /// Runs `work` in the request's span, and counts its CPU time.
    fn on_its_behalf<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = self.span.in_scope(work);
        self.cpu_ns
            .fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    fn rank(&self) -> Rank {
        if self.is_long.load(Relaxed) {
            Rank::Long
        } else {
            Rank::New
        }
    }

    /// Has the policy judge a new job by the CPU time that this thread has used.
    fn review(&self, budget: &Budget, since: Clocks, polled: Instant) -> Result<(), Stopped> {
        let used = ThreadTime::now().as_duration().saturating_sub(since.cpu);

        // The job's rank is read and changed under the lock, so only one of its threads can take a
        // place. A review frees no core, so there is no one to wake.
        let mut policy = self.cores.policy();
        if policy.is_overfull() {
            let lost = (polled - since.wall).saturating_sub(used);
            let counted_ns = self
                .crowded_out_ns
                .fetch_max(lost.as_nanos() as u64, Relaxed);
            budget.count_wait(lost.saturating_sub(Duration::from_nanos(counted_ns)));
        }
        let now = Instant::now();
        match policy.review(self.kind, self.rank(), used, now) {
            Verdict::StillNew => Ok(()),
            Verdict::Long => {
                self.is_long.store(true, Relaxed);
                STAGE.set(Stage::proved_long(now));
                Ok(())
            }
            Verdict::Refused => {
                self.is_refused.store(true, Relaxed);
                budget.cancel();
                Err(Stopped::Cancelled)
            }
        }
    }
}

impl Cores for Seat {
    fn occupy_if_idle(&self) -> bool {
        // Until this thread is counted, its own core would seem idle.
        self.cores.count_this_thread();
        !self.are_wanted() && self.cores.update(Policy::occupy_if_idle)
    }

    fn occupy(&self) {
        self.cores.update(Policy::occupy);
    }

    fn vacate(&self) {
        self.cores.update(Policy::vacate);
    }

    fn give_way(&self, budget: &Budget, now: Instant) -> Result<(), Stopped> {
        match STAGE.get().duty(now, self.are_wanted()) {
            None => {}
            Some(Duty::BeCounted) => self.cores.count_this_thread(),
            Some(Duty::BeReviewed { since }) => self.review(budget, since, now)?,
            Some(Duty::OfferCore { turn }) => self.cores.offer_core(budget, turn)?,
        }
        Ok(())
    }

    fn are_wanted(&self) -> bool {
        self.cores.is_contended()
    }

    /// A helper is new or long as its job is, and needs no place of its own.
    fn help(&self, work: &mut dyn FnMut()) {
        STAGE.set(match self.rank() {
            Rank::New => Stage::New {
                since: read_clocks(),
            },
            Rank::Long => Stage::helping_long(Instant::now()),
        });
        self.on_its_behalf(work);
    }
}

/// A job's own thread at work. Dropping this frees the thread's core, and the job's place.
struct Seated<'a>(&'a Seat);

impl Drop for Seated<'_> {
    fn drop(&mut self) {
        let Self(seat) = self;
        let stage = STAGE.replace(Stage::Outside);
        // A thread that was never counted had no helpers either, so its job cannot hold a place.
        if stage.is_counted() {
            let rank = seat.rank();
            seat.cores.update(|policy| policy.end_job(seat.kind, rank));
        }
    }
}
