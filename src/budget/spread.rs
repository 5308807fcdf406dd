//! Runs numbered pieces of work on a job's own core, and on any that are idle.
//!
//! The thread that asks for the work *leads* it. Before each piece it starts a *helper* thread on
//! each idle core. All of them draw their pieces from one counter.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread::{self, Scope, ScopedJoinHandle};

use super::cores::{Loan, Spare};
use super::{Budget, Cpu, Stopped};

/// Work shorter than this does not repay starting a thread.
const WORTH_A_THREAD_NS: f64 = 300_000.0;

impl Budget {
    /// The result of `work` for each of `0..count`, in order.
    pub fn map<T: Send>(
        &self,
        count: usize,
        estimated_ns: f64,
        work: impl Fn(usize) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let add_result = |results: &mut Vec<(u64, T)>, piece: u64| {
            let result = work(piece as usize)?;
            results.push((piece, result));
            Ok(true)
        };
        let (by_thread, outcome) = self.spread(count as u64, estimated_ns, Vec::new, add_result);
        outcome?;
        let by_piece: BTreeMap<u64, T> = by_thread.into_iter().flatten().collect();
        Ok(by_piece.into_values().collect())
    }

    /// Calls `work` for each piece in `0..pieces`, in rising order, until it returns `false` or
    /// the budget ends. Each thread has a state from `init`; all states come back, even after a
    /// stop, since they hold the best found so far.
    ///
    /// Helpers leave between pieces when other jobs arrive, and are started again when those end.
    pub fn spread<S: Send>(
        &self,
        pieces: u64,
        estimated_ns: f64,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64) -> Result<bool, Stopped> + Sync,
    ) -> (Vec<S>, Result<(), Stopped>) {
        let team = Team {
            budget: self,
            cpu: Cpu::current(),
            pieces,
            init,
            work,
            next_piece: AtomicU64::new(0),
            threads: AtomicUsize::new(1),
            first_stop: OnceLock::new(),
            idle_states: Mutex::new(Vec::new()),
        };
        if estimated_ns > WORTH_A_THREAD_NS && pieces > 1 {
            thread::scope(|scope| team.lead(scope));
        } else {
            team.work_alone();
        }
        team.finish()
    }
}

/// What the threads of one [`Budget::spread`] share.
struct Team<'a, S, Init, Work> {
    budget: &'a Budget,
    /// The leader's instruction set, which its helpers use too.
    cpu: Cpu,
    pieces: u64,
    init: Init,
    work: Work,
    next_piece: AtomicU64,
    /// How many threads are at work, with the leader.
    threads: AtomicUsize,
    first_stop: OnceLock<Stopped>,
    /// The states of the threads that have left. A new helper takes one over, so there are never
    /// more states than there have been threads at one time.
    idle_states: Mutex<Vec<S>>,
}

type Helper<'scope> = ScopedJoinHandle<'scope, ()>;

impl<S, Init, Work> Team<'_, S, Init, Work>
where
    S: Send,
    Init: Fn() -> S + Sync,
    Work: Fn(&mut S, u64) -> Result<bool, Stopped> + Sync,
{
    fn work_alone(&self) {
        let mut state = self.take_state();
        while let Some(piece) = self.take_piece() {
            self.run_piece(&mut state, piece);
        }
        self.idle_states().push(state);
    }

    fn lead<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut helpers = Vec::new();
        let mut state = self.take_state();
        loop {
            self.start_helpers(scope, &mut helpers);
            let Some(piece) = self.take_piece() else {
                break;
            };
            self.run_piece(&mut state, piece);
        }
        self.idle_states().push(state);
        self.wait_for(helpers);
    }

    /// Works until the pieces are used up, or another job wants the core.
    fn help(&self) {
        let mut state = self.take_state();
        while !self.budget.cores().are_wanted()
            && let Some(piece) = self.take_piece()
        {
            self.run_piece(&mut state, piece);
        }
        self.idle_states().push(state);
        self.threads.fetch_sub(1, Relaxed);
    }

    fn start_helpers<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        helpers: &mut Vec<Helper<'scope>>,
    ) {
        // Helpers may use up the pieces, and leave, while more are still being started. So the
        // need for one is judged afresh each time.
        while self.wants_helper()
            && let Some(core) = Spare::among(self.budget.cores())
        {
            // A thread that the system refuses stays counted, so it is not asked for again.
            self.threads.fetch_add(1, Relaxed);
            helpers.retain(|helper| !helper.is_finished());

            let help = move || core.run(|| self.cpu.only(|| self.help()));
            let builder = thread::Builder::new().name("helper".into());
            if let Ok(helper) = builder.spawn_scoped(scope, help) {
                helpers.push(helper);
            }
        }
    }

    /// Whether one more thread would have both a piece and a core.
    fn wants_helper(&self) -> bool {
        let threads = self.threads.load(Relaxed);
        let pieces_left = self.pieces.saturating_sub(self.next_piece.load(Relaxed));
        threads < self.budget.threads() && (threads as u64) < pieces_left
    }

    /// Waits until the helpers have ended, and passes on the panic of any.
    fn wait_for(&self, helpers: Vec<Helper<'_>>) {
        if helpers.is_empty() {
            return;
        }
        let mut last_panic = None;
        let _loan = Loan::to(self.budget.cores());
        for helper in helpers {
            if let Err(panic) = helper.join() {
                last_panic = Some(panic);
            }
        }
        if let Some(panic) = last_panic {
            resume_unwind(panic);
        }
    }

    fn take_piece(&self) -> Option<u64> {
        let piece = self.next_piece.fetch_add(1, Relaxed);
        (piece < self.pieces).then_some(piece)
    }

    /// This is not inlined, so that the three loops that call it share one copy of `work`.
    #[inline(never)]
    fn run_piece(&self, state: &mut S, piece: u64) {
        if self.budget.is_gauged {
            self.budget.gauge().done = Some(piece as f64 / self.pieces as f64);
        }
        let outcome = self.budget.check().and_then(|()| (self.work)(state, piece));
        if outcome == Ok(true) {
            return;
        }
        // With no piece left to take, every other thread ends after the one that it has.
        self.next_piece.store(self.pieces, Relaxed);
        if let Err(stop) = outcome {
            self.first_stop.get_or_init(|| stop);
        }
    }

    fn take_state(&self) -> S {
        // The lock is let go before `init` runs, which may be slow.
        let left_behind = self.idle_states().pop();
        left_behind.unwrap_or_else(&self.init)
    }

    fn idle_states(&self) -> MutexGuard<'_, Vec<S>> {
        self.idle_states
            .lock()
            .expect("no code panics under this lock")
    }

    fn finish(self) -> (Vec<S>, Result<(), Stopped>) {
        let states = std::mem::take(&mut *self.idle_states());
        match self.first_stop.into_inner() {
            Some(stop) => (states, Err(stop)),
            None => (states, Ok(())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::FOREVER;

    #[test]
    fn results_come_in_order_from_any_number_of_threads() {
        for threads in [1, 3] {
            let budget = Budget::alone(threads, FOREVER);
            let squares = budget.map(6, f64::INFINITY, |number| Ok(number * number));
            assert_eq!(squares, Ok(vec![0, 1, 4, 9, 16, 25]));
        }
    }

    #[test]
    fn helpers_of_helpers_keep_within_the_threads() {
        let budget = Budget::alone(3, FOREVER);
        let at_work = AtomicUsize::new(0);
        let count_company = |_| {
            let threads = at_work.fetch_add(1, Relaxed) + 1;
            thread::sleep(std::time::Duration::from_millis(1));
            at_work.fetch_sub(1, Relaxed);
            Ok(threads)
        };
        let spread_again = |_| budget.map(8, f64::INFINITY, count_company);
        let counts = budget.map(3, f64::INFINITY, spread_again).unwrap();
        assert!(counts.concat().iter().all(|&threads| threads <= 3));
    }

    #[test]
    fn the_state_comes_back_when_the_work_ends_early() {
        let budget = Budget::alone(1, FOREVER);
        let end_third_piece_with = |ending: Result<bool, Stopped>| {
            budget.spread(10, 0.0, Vec::new, |seen, piece| {
                seen.push(piece);
                if piece == 2 { ending } else { Ok(true) }
            })
        };
        let states = vec![vec![0, 1, 2]];
        assert_eq!(end_third_piece_with(Ok(false)), (states.clone(), Ok(())));
        assert_eq!(
            end_third_piece_with(Err(Stopped::Time)),
            (states, Err(Stopped::Time))
        );
    }
}
