//! How a request ended, and the exit code for that.

use std::process::ExitCode;

use crate::api::answer::{ParVerdict, Status};
use crate::api::{Cause, Code, Problem};

/// How a request ended, the gravest last. A command exits with the gravest of its requests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Solved,
    /// A puzzle is unsolvable, or its par is wrong.
    Refuted,
    NoAnswer,
    BadInput,
}

impl Ending {
    /// The graver of this, and the ending for what is known of a par.
    pub fn with_par(self, verdict: Option<ParVerdict>) -> Self {
        match verdict.map(|verdict| verdict.holds) {
            None | Some(Some(true)) => self,
            Some(Some(false)) => self.max(Self::Refuted),
            Some(None) => self.max(Self::NoAnswer),
        }
    }
}

impl From<Ending> for ExitCode {
    fn from(ending: Ending) -> Self {
        Self::from(match ending {
            Ending::Solved => 0,
            Ending::Refuted => 1,
            Ending::BadInput => 2,
            Ending::NoAnswer => 3,
        })
    }
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Feasible => Self::Solved,
            Status::Unsolvable => Self::Refuted,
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
