//! What a client is told when its job is stopped. This is the one place that gives [`Stopped`] its
//! meaning in the API.
//!
//! A stopped job either still answers, with a status of 200 and a field such as `stopped`, or fails
//! with a problem. [`may_answer`] decides which. The solver says only what ran out, and the job's
//! budget shows whether other jobs are to blame.

use std::time::Duration;

use super::problem::{Code, Problem};
use crate::budget::{Budget, Shortage, Stopped};

const MIB: usize = 1 << 20;
/// A generous time for waking a thread.
const WAKING: Duration = Duration::from_millis(1);

/// What a job had found when it was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    /// Nothing for this puzzle, but it is one of a batch that answers for others.
    OnlyForOthers,
    /// Something worth telling, such as a solution that is not yet proven.
    Something,
}

/// Whether a job that was stopped answers with what it has. If not, this gives the problem that
/// takes its place.
pub fn may_answer(stop: Stopped, found: Found, budget: &Budget) -> Result<(), Problem> {
    let answers = match stop {
        // The job had all the time that it asked for, so even `unknown` is a true answer.
        Stopped::Time if !was_crowded(budget) => true,
        // The job was turned away, or nobody listens.
        Stopped::Cancelled if budget.is_cancelled() => false,
        // The process is stopping. A batch keeps its shape, with `unknown` for the puzzles that it
        // did not reach.
        Stopped::Cancelled => found != Found::Nothing,
        // With nothing to show, a problem tells the client more: whether to try again, or which
        // limit to raise.
        _ => found == Found::Something,
    };
    if answers {
        Ok(())
    } else {
        Err(Problem::stopped(stop, budget))
    }
}

/// Whether a job has lost enough time to others that a retry might get further. A twentieth of its
/// time, or the moment that waking a thread takes, is no such loss.
pub fn was_crowded(budget: &Budget) -> bool {
    budget.waited() > budget.allowed() / 20 + WAKING
}

impl Problem {
    /// The problem of a job that was stopped, and gives no answer.
    pub fn stopped(stop: Stopped, budget: &Budget) -> Self {
        match stop {
            Stopped::Time if was_crowded(budget) => {
                Self::overloaded("time", "The request lost its time waiting for a core")
            }
            Stopped::Time | Stopped::TooLittleTime => Code::LimitExceeded.because(
                "This needs more time than it was given. Raise `timeout_ms`, or ask for less.",
            ),
            Stopped::OutOfReach => {
                Code::LimitExceeded.because("This is too large for any time limit. Ask for less.")
            }
            Stopped::Overflow => Code::LimitExceeded.because(
                "An answer would need numbers beyond 2^53, or the work on it numbers beyond 8,192 \
                 bits. Use smaller numbers or costs.",
            ),
            Stopped::Memory => Self::lacking(budget.shortage()),
            Stopped::Cancelled => Self::overloaded("shutdown", "This replica is stopping"),
        }
    }

    fn lacking(Shortage { needed, limit }: Shortage) -> Self {
        if needed <= limit {
            let reason = "Other requests hold the memory that this one needs";
            return Self::overloaded("memory", reason);
        }
        // Rounding the two apart keeps the need above the limit.
        let needed_mib = needed.div_ceil(MIB);
        let limit_mib = limit / MIB;
        Code::LimitExceeded.because(format!(
            "This needs at least {needed_mib} MiB of memory, and the limit is {limit_mib} MiB. Ask \
             for less, or raise --memory-budget-mb."
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Capacity;

    fn status(stop: Stopped, found: Found, budget: &Budget) -> u16 {
        match may_answer(stop, found, budget) {
            Ok(()) => 200,
            Err(problem) => problem.status,
        }
    }

    #[test]
    fn a_job_that_used_its_own_time_answers_and_one_that_lost_it_may_try_again() {
        // A twentieth of 100 ms, and 1 ms for waking, make 6 ms.
        let budget = Budget::alone(1, Duration::from_millis(100));
        budget.count_wait(Duration::from_millis(6));
        assert_eq!(status(Stopped::Time, Found::Nothing, &budget), 200);

        budget.count_wait(Duration::from_nanos(1));
        assert_eq!(status(Stopped::Time, Found::Nothing, &budget), 503);
        assert_eq!(status(Stopped::Time, Found::Something, &budget), 200);
    }

    #[test]
    fn a_shutdown_leaves_the_rest_of_a_batch_unknown_but_a_refused_job_never_answers() {
        let budget = Budget::alone(1, Duration::MAX);
        let stop = Stopped::Cancelled;
        assert_eq!(status(stop, Found::OnlyForOthers, &budget), 200);
        assert_eq!(status(stop, Found::Nothing, &budget), 503);

        budget.cancel();
        assert_eq!(status(stop, Found::Something, &budget), 503);
    }

    #[test]
    fn memory_that_can_never_be_had_is_the_fault_of_the_request() {
        let capacity = Capacity::new(1, 100);
        let _held = Budget::new(&capacity).reserve(60).unwrap();
        let budget = Budget::new(&capacity);
        let status_after = |bytes| {
            let stop = budget.reserve(bytes).unwrap_err();
            status(stop, Found::Nothing, &budget)
        };
        assert_eq!(status_after(101), 422);
        assert_eq!(status_after(50), 503);
        // On an idle service the smaller claim would have held, and this one not been needed.
        assert_eq!(status_after(101), 503);
    }
}
