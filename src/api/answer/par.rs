//! Whether the minimum that a puzzle claims is true.

use serde::Serialize;

use crate::api::puzzle::Level;
use crate::solver::Outcome;

/// A par, and what is known of it. Answers show just the latter.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
pub struct ParVerdict {
    #[serde(skip)]
    pub par: u64,
    /// `None` while the bounds leave it open.
    pub holds: Option<bool>,
}

impl ParVerdict {
    /// The verdict on a level's par, if it has one. With no outcome, nothing is known.
    pub fn of(level: &Level, outcome: Option<&Outcome>) -> Option<Self> {
        let par = level.par?;
        let holds = outcome.and_then(|outcome| outcome.par_holds(par));
        Some(Self { par, holds })
    }
}
