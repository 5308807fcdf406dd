//! What an answer claims, and why it claims no more.

use strum::{IntoStaticStr, VariantArray};

use crate::api::named;
use crate::budget::Stopped;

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
    "`optimal`: `moves`, or with costs `cost`, is the proven minimum. `feasible`: the best found when the search was \
     `stopped`. `unsolvable`: proven to have no solution. `unknown`: it was stopped before any \
     answer."
);

named!(
    Stopped,
    &[
        Stopped::Time,
        Stopped::Memory,
        Stopped::Cancelled,
        Stopped::OutOfReach
    ],
    stop_name,
    "Why work ended early. With `time`, a longer `timeout_ms` may do. Only `solutions_stopped` and a \
     grade can be `out_of_reach`, which means that none that is allowed would."
);

fn stop_name(stop: Stopped) -> &'static str {
    match stop {
        Stopped::Time | Stopped::TooLittleTime => "time",
        Stopped::OutOfReach | Stopped::Overflow => "out_of_reach",
        Stopped::Memory => "memory",
        Stopped::Cancelled => "shutdown",
    }
}

/// A reason for the field `stopped`. Work that is out of reach is so for want of time, and that
/// field has no finer word for it.
pub fn coarse(stop: Stopped) -> Stopped {
    match stop {
        Stopped::OutOfReach => Stopped::Time,
        stop => stop,
    }
}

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
