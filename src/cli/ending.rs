//! How a request ended, and the exit code for that.

use std::process::ExitCode;

use crate::api::answer::Status;
use crate::api::{Code, Problem};
use crate::error::Cause;

/// How a request ended, the gravest last. A command exits with the gravest of its requests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Solved,
    Unsolvable,
    NoAnswer,
    BadInput,
}

impl From<Ending> for ExitCode {
    fn from(ending: Ending) -> Self {
        Self::from(match ending {
            Ending::Solved => 0,
            Ending::Unsolvable => 1,
            Ending::BadInput => 2,
            Ending::NoAnswer => 3,
        })
    }
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Feasible => Self::Solved,
            Status::Unsolvable => Self::Unsolvable,
            Status::Unknown => Self::NoAnswer,
        }
    }
}

impl From<&Problem> for Ending {
    fn from(problem: &Problem) -> Self {
        let may_pass = problem.code == Code::Overloaded || problem.cause == Some(Cause::Time);
        if may_pass {
            Self::NoAnswer
        } else {
            Self::BadInput
        }
    }
}
