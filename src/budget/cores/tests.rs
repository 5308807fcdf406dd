//! The shell, on real threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::STAGE;
use super::policy::{Counts, JobKind, Stage};
use crate::budget::{Budget, Capacity, Stop};

/// This only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(30);

/// Asserts that nothing is counted, and that this thread is outside any job.
#[track_caller]
fn assert_at_rest(budget: &Budget) {
    assert_eq!(budget.cores().policy().counts(), Counts::default());
    assert!(!budget.cores().is_contended());
    assert_eq!(STAGE.get(), Stage::Outside);
}

/// Runs a job that does nothing but poll, and says why it stopped.
fn poll_until_stopped(budget: &Budget) -> Stop {
    let _seat = budget.enter(JobKind::Other);
    loop {
        if let Err(stop) = budget.check() {
            return stop;
        }
    }
}

#[test]
fn a_brief_job_never_touches_the_lock() {
    let budget = Budget::alone(1, PATIENCE);
    let (done, is_done) = mpsc::channel();
    thread::scope(|scope| {
        let _locked = budget.cores().policy();
        scope.spawn(|| {
            // A poll at this time is within the job's first moment, however slow the machine is.
            let now = Instant::now();
            let seat = budget.enter(JobKind::Other);
            let outcome = budget.cores().take_turns(&budget, now);
            drop(seat);
            done.send(outcome).unwrap();
        });
        assert_eq!(is_done.recv_timeout(PATIENCE), Ok(Ok(())));
    });
}

#[test]
fn long_jobs_take_turns_and_one_too_many_is_refused() {
    let capacity = Capacity::new(1, 1, 0);
    let new_job = || Budget::new(&capacity).timed(Instant::now(), PATIENCE);
    let first = new_job();
    let second = new_job();
    thread::scope(|scope| {
        let long_jobs = [&first, &second].map(|job| scope.spawn(|| poll_until_stopped(job)));
        let taking_turns = Counts {
            running: 1,
            waiting: 1,
            long_jobs: 2,
            long_races: 0,
        };
        while capacity.cores.policy().counts() != taking_turns {
            assert!(first.elapsed() < PATIENCE);
            thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(capacity.cores.long_jobs(), (1, 1));
        assert_eq!(poll_until_stopped(&new_job()), Stop::QueueFull);

        first.cancel();
        second.cancel();
        for job in long_jobs {
            assert_eq!(job.join().unwrap(), Stop::Cancelled);
        }
    });
    assert_at_rest(&first);
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Leader,
    Helper,
}

/// Spreads two pieces over two threads, of which `culprit` panics.
fn spread_and_panic(budget: &Budget, culprit: Role) {
    let leader = thread::current().id();
    // Neither thread passes this alone, so each has one of the pieces.
    let both_at_work = Barrier::new(2);
    let _ = budget.map(2, f64::INFINITY, |_| {
        both_at_work.wait();
        let role = if thread::current().id() == leader {
            Role::Leader
        } else {
            Role::Helper
        };
        assert!(role != culprit, "this panic is part of the test");
        Ok(())
    });
}

/// Runs `work`, which must panic, on a thread with no seat and then on one with a seat.
fn assert_recovers_from(work: impl Fn(&Budget)) {
    let panics = |budget: &Budget| catch_unwind(AssertUnwindSafe(|| work(budget))).is_err();

    let unseated = Budget::alone(2, PATIENCE);
    assert!(panics(&unseated));
    assert_at_rest(&unseated);

    let seated = Budget::alone(2, PATIENCE);
    let seat = seated.enter(JobKind::Other);
    seated.cores().count_this_thread();
    assert!(panics(&seated));
    // The job still has its own thread's core, and no other.
    let running = seated.cores().policy().counts().running;
    assert_eq!(running, 1);
    assert!(STAGE.get().is_counted());
    drop(seat);
    assert_at_rest(&seated);
}

#[test]
fn a_helper_that_panics_frees_its_core() {
    assert_recovers_from(|budget| spread_and_panic(budget, Role::Helper));
}

#[test]
fn a_leader_that_panics_frees_its_helpers_core() {
    assert_recovers_from(|budget| spread_and_panic(budget, Role::Leader));
}

#[test]
fn a_panic_during_a_loan_takes_the_core_back() {
    assert_recovers_from(|budget| {
        let cores = budget.cores();
        let wait = || panic!("this panic is part of the test");
        cores.counted(budget, || cores.lend_during(wait));
    });
}
