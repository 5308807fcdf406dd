//! Times one solve, with its plan, on two threads.

use std::time::Duration;

use flipflop::internal::{Budget, Tuning};
use flipflop::{Puzzle, Solution};

use crate::measure::solve_within;

/// The time that a puzzle of the corpus gets.
pub const LIMIT: f64 = 1.0;
/// A solve that is shorter is timed three times, and the least counts.
const BRIEF: f64 = 0.05;

pub struct Run {
    pub seconds: f64,
    /// `None` if the puzzle has none, or the time ended before the first.
    pub solution: Option<Solution>,
}

impl Run {
    pub fn once(puzzle: &Puzzle, tuning: &Tuning, limit: f64) -> Self {
        let budget = Budget::alone(2, Duration::from_secs_f64(limit));
        let outcome = solve_within(puzzle, tuning, &budget).ok();
        Self {
            seconds: budget.elapsed().as_secs_f64(),
            solution: outcome.and_then(|outcome| outcome.solution().cloned()),
        }
    }

    pub fn steadied(puzzle: &Puzzle, tuning: &Tuning, limit: f64) -> Self {
        let mut best = Self::once(puzzle, tuning, limit);
        if best.seconds < BRIEF && best.is_proven() {
            for _ in 0..2 {
                let again = Self::once(puzzle, tuning, limit);
                best.seconds = best.seconds.min(again.seconds);
            }
        }
        best
    }

    /// With the solver's own choice of methods.
    pub fn usual(puzzle: &Puzzle, limit: f64) -> Self {
        Self::steadied(puzzle, &Tuning::default(), limit)
    }

    pub fn is_proven(&self) -> bool {
        self.solution.as_ref().is_some_and(Solution::is_optimal)
    }

    pub fn moves(&self) -> u64 {
        self.solution.as_ref().expect("it has a solution").moves()
    }
}
