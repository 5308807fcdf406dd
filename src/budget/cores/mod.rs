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

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::{Account, Budget, Stop, stopwatch};
pub use policy::JobKind;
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
pub struct Cores {
    count: usize,
    policy: Mutex<Policy<Waiter>>,
    /// A copy of [`Policy::is_contended`], which a poll can read without the lock.
    contended: AtomicBool,
}

impl Cores {
    pub(super) fn new(count: usize, queue: usize) -> Self {
        let count = count.max(1);
        Self {
            count,
            policy: Mutex::new(Policy::new(count, queue, Instant::now())),
            contended: AtomicBool::new(false),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many long jobs there is a core for, and how many more there are.
    pub fn long_jobs(&self) -> (usize, usize) {
        let jobs = self.policy().counts().long_jobs;
        (jobs.min(self.count), jobs.saturating_sub(self.count))
    }

    pub(super) fn is_contended(&self) -> bool {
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

    /// Takes an idle core, for a thread that is to help this one.
    pub(super) fn spare(&self) -> Option<Spare<'_>> {
        // Until this thread is counted, its own core would seem idle.
        self.count_this_thread();
        if self.is_contended() || !self.update(Policy::occupy_if_idle) {
            return None;
        }
        Some(Spare(self))
    }

    /// Runs `work`, which may ask for helpers. A thread that runs no job is counted meanwhile.
    pub(super) fn counted<T>(&self, budget: &Budget, work: impl FnOnce() -> T) -> T {
        if STAGE.get() != Stage::Outside {
            return work();
        }
        self.update(Policy::occupy);
        Spare(self).help(budget, work)
    }

    /// Gives up this thread's core while it waits for its helpers.
    pub(super) fn lend_during(&self, wait: impl FnOnce()) {
        self.update(Policy::vacate);
        let _loan = Loan(self);
        wait();
    }

    /// This thread's part in the sharing, at each poll. It may wait here for its turn.
    pub(super) fn take_turns(&self, budget: &Budget, now: Instant) -> Result<(), Stop> {
        match STAGE.get().duty(now, self.is_contended()) {
            None => {}
            Some(Duty::BeCounted) => self.count_this_thread(),
            Some(Duty::BeReviewed { since }) => self.review(&budget.account, since, now)?,
            Some(Duty::OfferCore { turn }) => self.give_way(budget, turn)?,
        }
        Ok(())
    }

    fn count_this_thread(&self) {
        if let Stage::Starting { .. } = STAGE.get() {
            self.update(Policy::occupy);
            let since = read_clocks();
            STAGE.set(Stage::New { since });
        }
    }

    /// Has the policy judge a new job by the CPU time that this thread has used.
    fn review(&self, job: &Account, since: Clocks, polled: Instant) -> Result<(), Stop> {
        let used = ThreadTime::now().as_duration().saturating_sub(since.cpu);

        // The job's rank is read and changed under the lock, so only one of its threads can take a
        // place. A review frees no core, so there is no one to wake.
        let mut policy = self.policy();
        if policy.is_overfull() {
            // New jobs share the cores among themselves as the system sees fit.
            let lost = (polled - since.wall).saturating_sub(used);
            job.waited_ns.fetch_max(lost.as_nanos() as u64, Relaxed);
        }
        let now = Instant::now();
        match policy.review(job.kind(), job.rank(), used, now) {
            Verdict::StillNew => Ok(()),
            Verdict::Long => {
                job.is_new.store(false, Relaxed);
                STAGE.set(Stage::proved_long(now));
                Ok(())
            }
            Verdict::Refused => {
                job.refused.store(true, Relaxed);
                Err(Stop::QueueFull)
            }
        }
    }

    /// Offers this thread's core to the others, and if it is taken, waits for the next turn.
    fn give_way(&self, budget: &Budget, turn: Duration) -> Result<(), Stop> {
        let me = Waiter(thread::current());
        let offered = Instant::now();
        match self.update(|policy| policy.give_way(me.clone(), turn)) {
            Offer::Declined => Ok(()),
            Offer::Taken => self.wait_for_turn(budget, &me, offered),
        }
    }

    /// Parks this thread until it has a turn, or its job should end.
    fn wait_for_turn(&self, budget: &Budget, me: &Waiter, since: Instant) -> Result<(), Stop> {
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
                stopwatch::leave_out(woken - since);
                STAGE.set(Stage::Long { turn_began: woken });
                return outcome;
            }
        }
    }

    /// Whether a waiter that has woken may run, given whether its job goes on.
    fn may_resume(&self, me: &Waiter, outcome: Result<(), Stop>) -> bool {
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

impl Account {
    /// A job that never had a [`Seat`] needs no place, and so is long from its start.
    fn rank(&self) -> Rank {
        if self.is_new.load(Relaxed) {
            Rank::New
        } else {
            Rank::Long
        }
    }

    fn kind(&self) -> JobKind {
        if self.is_race.load(Relaxed) {
            JobKind::Race
        } else {
            JobKind::Other
        }
    }
}

impl Budget {
    /// Has this thread run the job as a new one, until the guard is dropped. Only the service
    /// calls this, since the library's jobs and the commands' have no others to share with.
    pub fn enter(&self, kind: JobKind) -> Seat {
        let since = Instant::now();
        STAGE.set(Stage::Starting { since });
        self.account.is_new.store(true, Relaxed);
        self.account.is_race.store(kind == JobKind::Race, Relaxed);
        Seat(self.clone())
    }
}

/// A job's part in the sharing. Dropping it frees its thread's core, and its place.
pub struct Seat(Budget);

impl Drop for Seat {
    fn drop(&mut self) {
        let Self(budget) = self;
        let stage = STAGE.replace(Stage::Outside);
        // A thread that was never counted had no helpers either, so its job cannot hold a place.
        if stage.is_counted() {
            let rank = budget.account.rank();
            let kind = budget.account.kind();
            budget.cores().update(|policy| policy.end_job(kind, rank));
        }
    }
}

/// A core that is held for a helper. Dropping it frees the core.
pub(super) struct Spare<'a>(&'a Cores);

impl Spare<'_> {
    /// Runs a helper's thread. It is new or long as its job is, and needs no place of its own.
    pub(super) fn help<T>(self, budget: &Budget, work: impl FnOnce() -> T) -> T {
        let stage = match budget.account.rank() {
            Rank::New => Stage::New {
                since: read_clocks(),
            },
            Rank::Long => Stage::helping_long(Instant::now()),
        };
        STAGE.set(stage);
        let _helping = Helping;
        work()
    }
}

impl Drop for Spare<'_> {
    fn drop(&mut self) {
        self.0.update(Policy::vacate);
    }
}

/// Puts a helper's thread outside again when it is dropped, as it is in a panic too. This is not
/// left to [`Spare`], which is dropped on the leader's thread if its own cannot be started.
struct Helping;

impl Drop for Helping {
    fn drop(&mut self) {
        STAGE.set(Stage::Outside);
    }
}

/// Takes a lent core back when it is dropped, as it is in a panic too.
struct Loan<'a>(&'a Cores);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.update(Policy::occupy);
    }
}
