//! Combines several tries at one puzzle. A batch makes them, and keeps the best of what they found.

use super::outcome::{Nearest, Outcome, Solution};
use crate::budget::Stopped;

impl Outcome {
    /// Takes in a later try at the same puzzle. What stays unproven gets the later try's reason.
    pub(crate) fn improve(&mut self, later: Self) {
        let Some(stop) = later.stop() else {
            // The later try proved all that was asked.
            *self = later;
            return;
        };
        match (&mut *self, later) {
            (Self::Solved(known), Self::Solved(later)) => known.improve(later),
            (
                Self::Unsolvable {
                    nearest: Some(known),
                    ..
                },
                Self::Unsolvable {
                    nearest: Some(later),
                    ..
                },
            ) => known.improve(*later),
            (_, later) => *self = later,
        }
        self.blame(stop);
    }

    /// Makes `stop` the reason for each part that is unproven.
    pub(crate) fn blame(&mut self, stop: Stopped) {
        match self {
            Self::Solved(solution) => {
                if solution.stopped.is_some() {
                    solution.stopped = Some(stop);
                }
                if solution.optima.is_err() {
                    solution.optima = Err(stop);
                }
            }
            Self::Unsolvable { nearest, .. } => {
                if let Some(nearest) = nearest
                    && nearest.stopped.is_some()
                {
                    nearest.stopped = Some(stop);
                }
            }
        }
    }
}

impl Solution {
    /// Keeps a proven solution, or else the lighter one with the higher bound.
    fn improve(&mut self, later: Self) {
        let lower_bound = self.lower_bound.max(later.lower_bound);
        if later.is_optimal() || (later.cost, later.moves) < (self.cost, self.moves) {
            *self = later;
        }
        self.lower_bound = lower_bound;
    }
}

impl Nearest {
    /// Keeps the nearer board with the higher bound.
    fn improve(&mut self, later: Self) {
        let lower_bound = self.lower_bound.max(later.lower_bound);
        if later.changes <= self.changes {
            *self = later;
        }
        self.lower_bound = lower_bound;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut_short(changes: u64, lower_bound: u64, stop: Stopped) -> Outcome {
        let nearest = Nearest {
            board: Vec::new(),
            changes,
            lower_bound,
            stopped: Some(stop),
        };
        Outcome::Unsolvable {
            certificate: None,
            nearest: Some(Box::new(nearest)),
            methods: Default::default(),
        }
    }

    #[test]
    fn the_best_answer_and_the_best_bound_may_come_from_different_tries() {
        let mut known = cut_short(7, 2, Stopped::Memory);
        known.improve(cut_short(9, 4, Stopped::Time));
        assert_eq!(known, cut_short(7, 4, Stopped::Time));
    }
}
