//! How an algorithm's race ended.

use super::meter::Limit;
use super::options::Algorithm;
use super::racer::{Answer, Found, moves};
use super::timing::Lap;
use crate::puzzle::Press;

/// What an algorithm itself reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RaceOutcome {
    /// It found a solution.
    Solved,
    /// It proved that there is none.
    Unsolvable,
    /// It used up its time.
    Timeout,
    /// It filled its table of boards.
    StateCap,
}

impl RaceOutcome {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::Solved,
        Self::Unsolvable,
        Self::Timeout,
        Self::StateCap,
    ];

    /// Its name in the service's answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Timeout => "timeout",
            Self::StateCap => "state_cap",
        }
    }
}

/// One algorithm's result in a race.
#[derive(Clone, Debug)]
pub struct Finish {
    pub(super) algorithm: Algorithm,
    pub(super) found: Found,
    /// Greedy's answer, where it stands in.
    pub(super) fallback: Option<Answer>,
    pub(super) work: u64,
    pub(super) laps: Vec<Lap>,
}

impl Finish {
    /// Whose result it is.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// What this algorithm itself reached.
    pub fn outcome(&self) -> RaceOutcome {
        match self.found {
            Ok(Answer::Solved(_)) => RaceOutcome::Solved,
            Ok(Answer::Unsolvable) => RaceOutcome::Unsolvable,
            Err(Limit::Timeout) => RaceOutcome::Timeout,
            Err(Limit::StateCap) => RaceOutcome::StateCap,
        }
    }

    /// Whether it hit a limit, and greedy's answer stands in.
    pub fn fell_back(&self) -> bool {
        self.fallback.is_some()
    }

    /// The presses of its solution or the fallback's, in the order played.
    pub fn presses(&self) -> Option<&[Press]> {
        match &self.found {
            Ok(answer) => answer.presses(),
            Err(_) => self.fallback.as_ref()?.presses(),
        }
    }

    /// The number of those presses.
    pub fn moves(&self) -> Option<u64> {
        self.presses().map(moves)
    }

    /// The patterns, nodes or states that one run visited.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The times of its own runs, of which there is at least one.
    pub fn laps(&self) -> &[Lap] {
        &self.laps
    }
}
