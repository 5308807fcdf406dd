//! What a client is told when its job is stopped. This is the one place that gives a [`Stop`] its
//! meaning in the API.
//!
//! A stopped job either still answers, with a status of 200 and a field such as `stopped`, or fails
//! with a problem. [`may_answer`] decides which. The rest of this file has the words for each.

use super::answer::{SolutionsStopped, Stopped};
use super::problem::{Code, Problem};
use crate::budget::Stop;
use crate::error::{Cause, Stopped as Reason};

const MIB: usize = 1 << 20;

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
pub fn may_answer(stop: Stop, found: Found) -> Result<(), Problem> {
    let answers = match stop {
        // The job had all the time that it asked for, so even `unknown` is a true answer.
        Stop::Time => true,
        // The job was turned away, or nobody listens.
        Stop::Cancelled => false,
        // A batch that is cut off keeps its shape, with `unknown` for the puzzles that it did not
        // reach.
        Stop::Shutdown => found != Found::Nothing,
        // With nothing to show, a problem tells the client more: whether to try again, or which
        // limit to raise.
        Stop::Crowded
        | Stop::TooLittleTime
        | Stop::OutOfReach
        | Stop::MemoryBusy
        | Stop::MemoryExceeded { .. } => found == Found::Something,
    };
    if answers { Ok(()) } else { Err(stop.into()) }
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        match stop {
            // A job whose own time ran out answers, or has a problem of its own below. So one that
            // gets here with either of these has lost its time to others.
            Stop::Time | Stop::Crowded => {
                Self::overloaded("time", "The request lost its time waiting for a core")
            }
            Stop::TooLittleTime => Code::LimitExceeded
                .because("This needs more time than it was given. Raise `timeout_ms`."),
            Stop::OutOfReach => {
                Code::LimitExceeded.because("This is too large for any time limit. Ask for less.")
            }
            Stop::Cancelled | Stop::Shutdown => {
                Self::overloaded("shutdown", "This replica is stopping")
            }
            Stop::MemoryBusy => Self::overloaded(
                "memory",
                "Other requests hold the memory that this one needs",
            ),
            Stop::MemoryExceeded { needed, budget } => {
                // Rounding the two apart keeps the need above the limit.
                let needed_mib = needed.div_ceil(MIB);
                let budget_mib = budget / MIB;
                Code::LimitExceeded.because(format!(
                    "This needs at least {needed_mib} MiB of memory, and the limit is \
                     {budget_mib} MiB. Ask for less, or raise --memory-budget-mb."
                ))
            }
        }
    }
}

/// The problem for boards that a stop kept from being made.
pub fn not_generated(stop: Stop) -> Problem {
    let refusal = |cause, detail| Code::NotGenerated.because(detail).caused_by(cause);
    match stop {
        Stop::Time => refusal(
            Cause::Time,
            "The time ran out before every board was found and its minimum proven. Such boards \
             may or may not exist: raise `timeout_ms`, or ask for less.",
        ),
        Stop::TooLittleTime => refusal(
            Cause::Time,
            "Proving that a board has one optimal solution needs more time than was given. Raise \
             `timeout_ms`, or leave out `unique`.",
        ),
        Stop::OutOfReach => refusal(
            Cause::OutOfReach,
            "Under these rules, proving that a board has one optimal solution is out of reach in \
             any time that is allowed. Leave out `unique`, or choose another size.",
        ),
        _ => stop.into(),
    }
}

/// The problem for an answer that a stop kept from being written.
pub fn not_written(stop: Stop) -> Problem {
    match stop {
        Stop::Time => Code::LimitExceeded.because(
            "The answer is too long to write in the time that was left. Raise `timeout_ms`, or \
             ask for less.",
        ),
        _ => stop.into(),
    }
}

impl From<Stop> for Stopped {
    fn from(stop: Stop) -> Self {
        match Reason::from(stop) {
            // Work that is out of reach is so for want of time, and this field has no finer word
            // for it.
            Reason::Time | Reason::OutOfReach => Self::Time,
            Reason::Memory => Self::Memory,
            Reason::Cancelled => Self::Shutdown,
        }
    }
}

impl From<Stop> for SolutionsStopped {
    fn from(stop: Stop) -> Self {
        match Reason::from(stop) {
            Reason::Time => Self::Time,
            Reason::Memory => Self::Memory,
            Reason::Cancelled => Self::Shutdown,
            Reason::OutOfReach => Self::OutOfReach,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(stop: Stop, found: Found) -> u16 {
        match may_answer(stop, found) {
            Ok(()) => 200,
            Err(problem) => problem.status,
        }
    }

    #[test]
    fn a_job_that_used_its_own_time_answers_and_one_that_lost_it_may_try_again() {
        assert_eq!(status(Stop::Time, Found::Nothing), 200);
        assert_eq!(status(Stop::Crowded, Found::Nothing), 503);
        assert_eq!(status(Stop::Crowded, Found::Something), 200);
    }

    #[test]
    fn a_refused_job_never_answers() {
        assert_eq!(status(Stop::Cancelled, Found::Something), 503);
    }

    #[test]
    fn memory_that_can_never_be_had_is_the_fault_of_the_request() {
        let too_much = Stop::MemoryExceeded {
            needed: 2,
            budget: 1,
        };
        assert_eq!(status(too_much, Found::Nothing), 422);
        assert_eq!(status(Stop::MemoryBusy, Found::Nothing), 503);
    }

    #[test]
    fn a_shutdown_leaves_the_rest_of_a_batch_unknown() {
        assert_eq!(status(Stop::Shutdown, Found::OnlyForOthers), 200);
        assert_eq!(status(Stop::Shutdown, Found::Nothing), 503);
    }
}
