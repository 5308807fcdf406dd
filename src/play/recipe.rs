//! Which boards to make.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::puzzle::{Goal, Rules};

/// Which boards [`Solver::generate`](crate::Solver::generate) is to make: by default one, from
/// seed 0.
///
/// ```
/// use flipflop::{Goal, Recipe, Rules, Solver};
///
/// let recipe = Recipe::new(Rules::grid(5, 5, 2)?, Goal::State(0))?.count(3).moves(8).seed(1);
/// assert!(Solver::new().generate(&recipe)?.iter().all(|made| made.moves == 8));
/// # Ok::<(), flipflop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe {
    pub(crate) rules: Rules,
    pub(crate) goal: Goal,
    pub(crate) count: usize,
    pub(crate) seed: u64,
    /// The minima that the boards are spread over. It is never empty.
    pub(crate) moves: Option<RangeInclusive<u64>>,
    pub(crate) unique: bool,
    pub(crate) distinct: bool,
}

/// The boards of a recipe that are to have one minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quota {
    /// `None` if any minimum will do.
    pub moves: Option<u64>,
    pub wanted: usize,
}

impl Recipe {
    /// Fails if the goal does not fit the rules.
    pub fn new(rules: Rules, goal: Goal) -> Result<Self, Error> {
        goal.check(&rules)?;
        Ok(Self {
            rules,
            goal,
            count: 1,
            seed: 0,
            moves: None,
            unique: false,
            distinct: false,
        })
    }

    /// How many boards to make.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// A seed gives the boards that the service gives for it: in every release if only
    /// [`count`](Self::count) is set beside it, and else within a release.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The minimum that every board must have. Without it, boards are uniform over the solvable
    /// ones.
    pub fn moves(self, moves: u64) -> Self {
        self.moves_between(moves, moves)
    }

    /// Spreads the minima evenly from one number to the other, both included, in rising order.
    pub fn moves_between(self, fewest: u64, most: u64) -> Self {
        Self {
            moves: Some(fewest.min(most)..=fewest.max(most)),
            ..self
        }
    }

    /// Whether each board must have exactly one optimal solution. That needs
    /// [`Mode::Free`](crate::Mode::Free).
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether boards count as the same if one is a rotation or reflection of the other that keeps
    /// the rules and the goal.
    pub fn distinct_up_to_symmetry(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Whether it turns down some boards that have the right minimum.
    pub(super) fn is_choosy(&self) -> bool {
        self.unique || self.distinct
    }

    /// Whether every release must give the same boards for its seed.
    pub(super) fn has_stable_seed(&self) -> bool {
        self.moves.is_none() && !self.is_choosy() && !self.rules.is_ordered()
    }

    /// How many boards are to have each minimum, in rising order.
    pub(super) fn quotas(&self) -> Vec<Quota> {
        let Some(range) = &self.moves else {
            return vec![Quota {
                moves: None,
                wanted: self.count,
            }];
        };
        let minima = Vec::from_iter((0..self.count).map(|at| minimum_at(at, self.count, range)));
        let quota = |run: &[u64]| Quota {
            moves: Some(run[0]),
            wanted: run.len(),
        };
        minima.chunk_by(u64::eq).map(quota).collect()
    }
}

/// The minimum of the board `at` some place among `count`, which are spread evenly over a range.
fn minimum_at(at: usize, count: usize, range: &RangeInclusive<u64>) -> u64 {
    let at = at as u128;
    let count = count as u128;
    let span = u128::from(range.end() - range.start());
    let rise = if count > span {
        // There are boards enough for each minimum to get its share.
        at * (span + 1) / count
    } else {
        // With fewer boards than minima, both ends are kept, and the rest go to the nearest.
        let gaps = count - 1;
        (at * span + gaps / 2) / gaps.max(1)
    };
    range.start() + rise as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minima(count: usize, range: RangeInclusive<u64>) -> Vec<u64> {
        (0..count).map(|at| minimum_at(at, count, &range)).collect()
    }

    #[test]
    fn many_boards_share_the_minima_evenly() {
        assert_eq!(minima(6, 4..=6), [4, 4, 5, 5, 6, 6]);
        assert_eq!(minima(4, 4..=6), [4, 4, 5, 6]);
    }

    #[test]
    fn few_boards_keep_both_ends() {
        assert_eq!(minima(3, 2..=10), [2, 6, 10]);
        assert_eq!(minima(1, 2..=10), [2]);
    }
}
