//! Shares the cores among jobs, by what each has used.
//!
//! Every job has a thread, and a new one starts at once. When that makes more threads than cores,
//! long jobs give way at their next poll. A job is long once it has used a slice of CPU time. It
//! then needs one of a fixed number of places, and takes turns with the other long jobs.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::{Budget, Stop};

/// Most jobs end within this time, and never touch the lock. One that needs no more CPU time is never refused.
const MOMENT: Duration = Duration::from_micros(150);
/// The CPU time that makes a job long, and the length of a turn.
const SLICE: Duration = Duration::from_millis(10);
/// A turn is not cut shorter than this, so a flood of new jobs cannot stop the long ones entirely.
const SHORTEST_TURN: Duration = Duration::from_millis(2);

#[derive(Clone, Copy)]
enum Stage {
    /// The thread runs no job, and is not counted.
    Outside,
    /// Its job began at this time, and is not counted yet.
    Starting(Instant),
    /// It has been counted since these readings of its own clock and the wall's.
    New(ThreadTime, Instant),
    /// Its present turn began at this time.
    Long(Instant),
}

thread_local! {
    static STAGE: Cell<Stage> = const { Cell::new(Stage::Outside) };
    /// How long this thread has waited for turns, ever.
    static WAITED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

#[derive(Debug)]
pub struct Cores {
    count: usize,
    places: usize,
    state: Mutex<State>,
    /// Whether more threads want a core than there are cores.
    contended: AtomicBool,
}

#[derive(Debug)]
struct State {
    running: usize,
    long_jobs: usize,
    waiting: VecDeque<Thread>,
    last_turn: Instant,
    last_refusal: Option<Instant>,
}

impl State {
    fn give_turn(&mut self) -> Option<()> {
        self.waiting.pop_front()?.unpark();
        (self.running, self.last_turn) = (self.running + 1, Instant::now());
        Some(())
    }
}

impl Cores {
    pub(super) fn new(count: usize, queue: usize) -> Self {
        let state = State {
            running: 0,
            long_jobs: 0,
            waiting: VecDeque::new(),
            last_turn: Instant::now(),
            last_refusal: None,
        };
        Self {
            count: count.max(1),
            places: count.max(1).saturating_add(queue),
            state: state.into(),
            contended: false.into(),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many long jobs there is a core for, and how many more there are.
    pub fn long_jobs(&self) -> (usize, usize) {
        let jobs = self.state().long_jobs;
        (jobs.min(self.count), jobs.saturating_sub(self.count))
    }

    pub(super) fn is_contended(&self) -> bool {
        self.contended.load(Relaxed)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no code panics under this lock")
    }

    /// Changes the state, and hands any free core to the thread that has waited longest.
    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state();
        let result = change(&mut state);
        while state.running < self.count && state.give_turn().is_some() {}
        self.contended
            .store(state.running + state.waiting.len() > self.count, Relaxed);
        result
    }

    /// Takes an idle core, for a thread that is to help this one.
    pub(super) fn spare(&self) -> Option<Spare<'_>> {
        self.count_this_thread();
        let take = |state: &mut State| (state.running < self.count).then(|| state.running += 1);
        (!self.is_contended() && self.update(take).is_some()).then(|| Spare(self))
    }

    /// Runs `work`, which may ask for helpers. A thread that runs no job is counted meanwhile.
    pub(super) fn counted<T>(&self, budget: &Budget, work: impl FnOnce() -> T) -> T {
        let Stage::Outside = STAGE.get() else {
            return work();
        };
        self.update(|state| state.running += 1);
        Spare(self).help(budget, work)
    }

    /// Gives up this thread's core while it waits for its helpers.
    pub(super) fn lend_during(&self, wait: impl FnOnce()) {
        self.update(|state| state.running -= 1);
        wait();
        self.update(|state| state.running += 1);
    }

    fn count_this_thread(&self) {
        if let Stage::Starting(_) = STAGE.get() {
            self.update(|state| state.running += 1);
            STAGE.set(Stage::New(ThreadTime::now(), Instant::now()));
        }
    }

    pub(super) fn take_turns(&self, budget: &Budget, now: Instant) -> Result<(), Stop> {
        match STAGE.get() {
            Stage::Starting(start) if now - start > MOMENT => self.count_this_thread(),
            Stage::New(cpu, wall) => self.review(budget, cpu.elapsed(), now - wall)?,
            Stage::Long(turn) if self.is_contended() && now - turn > SHORTEST_TURN => {
                self.give_way(budget, now - turn > SLICE)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Lets a new job go on, gives it a place as a long one, or refuses it.
    fn review(&self, budget: &Budget, used: Duration, elapsed: Duration) -> Result<(), Stop> {
        let (mut state, needs_place) = (self.state(), &budget.account.needs_place);
        if state.running > self.count {
            // New jobs share the cores among themselves as the system sees fit.
            budget
                .account
                .waited_ns
                .fetch_max(elapsed.saturating_sub(used).as_nanos() as u64, Relaxed);
        }
        // Whichever of its threads first uses a slice makes the job long.
        if state.long_jobs < self.places || !needs_place.load(Relaxed) {
            if used > SLICE || !needs_place.load(Relaxed) {
                state.long_jobs += usize::from(needs_place.swap(false, Relaxed));
                STAGE.set(Stage::Long(Instant::now() - SLICE));
            }
            return Ok(());
        }
        // Work that ends in a refusal is wasted, so it gets no more than a quarter of a core's time since the
        // last one. The threads that crowd on a core split that quarter, or none of them would ever use it up.
        let crowd = state.running.div_ceil(self.count).max(1) as u32;
        if used
            > state.last_refusal.map_or(SLICE, |last| {
                (last.elapsed() / (4 * crowd)).clamp(MOMENT, SLICE)
            })
        {
            state.last_refusal = Some(Instant::now());
            budget.account.refused.store(true, Relaxed);
            return Err(Stop::QueueFull);
        }
        Ok(())
    }

    fn give_way(&self, budget: &Budget, turn_is_over: bool) -> Result<(), Stop> {
        let (me, start) = (thread::current(), Instant::now());
        let waits = self.update(|state| {
            let waits = state.running > self.count || turn_is_over && !state.waiting.is_empty();
            if waits {
                state.running -= 1;
                state.waiting.push_back(me.clone());
            }
            waits
        });
        if !waits {
            return Ok(());
        }
        let mut woken = start;
        loop {
            thread::park_timeout(SLICE);
            let slept_from = std::mem::replace(&mut woken, Instant::now());
            budget.count_wait(woken - slept_from);
            let goes_on = budget.goes_on(woken);
            let has_turn = self.update(|state| {
                if woken.saturating_duration_since(state.last_turn) > 2 * SLICE {
                    state.give_turn();
                }
                let place = state
                    .waiting
                    .iter()
                    .position(|thread| thread.id() == me.id());
                // A job that has stopped only has its answer left to write.
                let leaves = place
                    .filter(|_| goes_on.is_err())
                    .and_then(|place| state.waiting.remove(place));
                state.running += usize::from(leaves.is_some());
                place.is_none() || leaves.is_some()
            });
            if has_turn {
                WAITED.set(WAITED.get() + (woken - start));
                STAGE.set(Stage::Long(woken));
                return goes_on;
            }
        }
    }
}

impl Budget {
    /// Has this thread run the job as a new one, until the guard is dropped.
    pub fn enter(&self) -> Seat {
        STAGE.set(Stage::Starting(Instant::now()));
        self.account.needs_place.store(true, Relaxed);
        Seat(self.clone())
    }
}

/// A job's part in the sharing. Dropping it frees its thread's core, and its place.
pub struct Seat(Budget);

impl Drop for Seat {
    fn drop(&mut self) {
        if let Stage::New(..) | Stage::Long(_) = STAGE.replace(Stage::Outside) {
            self.0.cores().update(|state| {
                state.running -= 1;
                state.long_jobs -= usize::from(!self.0.account.needs_place.load(Relaxed));
            });
        }
    }
}

/// A core that is held for a helper.
pub(super) struct Spare<'a>(&'a Cores);

impl Spare<'_> {
    /// Runs a helper's thread. It is new or long as its job is, and needs no place of its own.
    pub(super) fn help<T>(self, budget: &Budget, work: impl FnOnce() -> T) -> T {
        STAGE.set(match budget.account.needs_place.load(Relaxed) {
            true => Stage::New(ThreadTime::now(), Instant::now()),
            false => Stage::Long(Instant::now() - SHORTEST_TURN),
        });
        let result = work();
        STAGE.set(Stage::Outside);
        result
    }
}

impl Drop for Spare<'_> {
    fn drop(&mut self) {
        self.0.update(|state| state.running -= 1);
    }
}

/// Measures wall time on one thread, less the time that it waits for its turn.
#[derive(Clone, Copy)]
pub struct Stopwatch(Instant, Duration);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now(), WAITED.get())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed().saturating_sub(WAITED.get() - self.1)
    }
}
