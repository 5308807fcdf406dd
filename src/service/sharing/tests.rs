//! The shell, on real threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Barrier, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::policy::{Counts, JobKind, Stage};
use super::{STAGE, Seat, SharedCores};
use crate::api::Problem;
use crate::budget::{Budget, Capacity, Cores};

/// This only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(30);

struct TestJob {
    seat: Arc<Seat>,
    budget: Budget,
}

impl TestJob {
    fn on(cores: &Arc<SharedCores>) -> Self {
        let seat = Seat::new(cores, JobKind::Other);
        let untimed = Budget::sharing(&Capacity::new(cores.count, 0), seat.clone());
        let budget = untimed.timed(Instant::now(), PATIENCE);
        Self { seat, budget }
    }

    /// Does nothing but poll, and says what the service lacked for it.
    fn poll_until_stopped(&self) -> Option<&'static str> {
        let ended = self.seat.run::<()>(|| {
            loop {
                if let Err(stop) = self.budget.check() {
                    return Err(Problem::stopped(stop, &self.budget));
                }
            }
        });
        ended.unwrap_err().resource
    }
}

/// Asserts that nothing is counted, and that this thread is outside any job.
#[track_caller]
fn assert_at_rest(cores: &SharedCores) {
    assert_eq!(cores.policy().counts(), Counts::default());
    assert!(!cores.is_contended());
    assert_eq!(STAGE.get(), Stage::Outside);
}

#[test]
fn a_brief_job_never_touches_the_lock() {
    let cores = Arc::new(SharedCores::new(1, 0));
    let job = TestJob::on(&cores);
    let (done, is_done) = mpsc::channel();
    thread::scope(|scope| {
        let _locked = cores.policy();
        scope.spawn(|| {
            // A poll at this time is within the job's first moment, however slow the machine is.
            let now = Instant::now();
            let outcome = job
                .seat
                .run(|| Ok(job.seat.give_way(&job.budget, now)))
                .unwrap();
            done.send(outcome).unwrap();
        });
        assert_eq!(is_done.recv_timeout(PATIENCE), Ok(Ok(())));
    });
}

#[test]
fn long_jobs_take_turns_and_one_too_many_is_refused() {
    let cores = Arc::new(SharedCores::new(1, 1));
    let first = TestJob::on(&cores);
    let second = TestJob::on(&cores);
    thread::scope(|scope| {
        let long_jobs = [&first, &second].map(|job| scope.spawn(|| job.poll_until_stopped()));
        let taking_turns = Counts {
            running: 1,
            waiting: 1,
            long_jobs: 2,
            long_races: 0,
        };
        while cores.policy().counts() != taking_turns {
            assert!(first.budget.elapsed() < PATIENCE);
            thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(cores.long_jobs(), (1, 1));
        let third = TestJob::on(&cores);
        assert_eq!(third.poll_until_stopped(), Some("queue"));

        first.budget.cancel();
        second.budget.cancel();
        for job in long_jobs {
            assert_eq!(job.join().unwrap(), Some("shutdown"));
        }
    });
    assert_at_rest(&cores);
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

#[test]
fn a_panic_on_either_thread_frees_the_helpers_core() {
    for culprit in [Role::Helper, Role::Leader] {
        let cores = Arc::new(SharedCores::new(2, 0));
        let job = TestJob::on(&cores);
        let recovered = job.seat.run(|| {
            let work = AssertUnwindSafe(|| spread_and_panic(&job.budget, culprit));
            assert!(catch_unwind(work).is_err());
            // The job still has its own thread's core, and no other.
            assert_eq!(cores.policy().counts().running, 1);
            Ok(STAGE.get())
        });
        assert!(recovered.unwrap().is_counted());
        assert_at_rest(&cores);
    }
}
