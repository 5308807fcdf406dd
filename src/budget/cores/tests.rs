//! The shell, on real threads.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::STAGE;
use super::policy::{Counts, Stage};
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
    let _seat = budget.enter();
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
            let seat = budget.enter();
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
