//! What an answer claims, and why it claims no more.

use strum::{IntoStaticStr, VariantArray};

use crate::api::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Optimal,
    Feasible,
    Unsolvable,
    Unknown,
}

named!(
    Status,
    "`optimal`: `moves` is the proven minimum. `feasible`: the best found when the search was \
     `stopped`. `unsolvable`: proven to have no solution. `unknown`: it was stopped before any \
     answer."
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Stopped {
    Time,
    Memory,
    Shutdown,
}

named!(Stopped, "Why a search ended before its proof.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SolutionsStopped {
    Time,
    Memory,
    Shutdown,
    OutOfReach,
}

named!(
    SolutionsStopped,
    "Why the optimal solutions were not counted. With `time`, a longer `timeout_ms` may do. With \
     `out_of_reach`, none that is allowed would."
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Proof {
    Optimal,
    Feasible,
}

named!(
    Proof,
    "`optimal`: it is proven that none is better. `feasible`: the best found within the limits."
);

impl Proof {
    pub fn of(is_proven: bool) -> Self {
        if is_proven {
            Self::Optimal
        } else {
            Self::Feasible
        }
    }
}
