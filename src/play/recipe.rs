//! Which boards to make.

use super::Shortfall;
use crate::budget::Stop;
use crate::error::{Cause, Error, ErrorKind};
use crate::puzzle::{Goal, Rules};

/// Which boards [`Solver::generate`](crate::Solver::generate) is to make: by default one, from seed 0.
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
    /// The fewest moves, and the most.
    pub(crate) moves: Option<(u64, u64)>,
    pub(crate) unique: bool,
    pub(crate) distinct: bool,
}

impl Recipe {
    /// Fails if the goal does not fit the rules.
    pub fn new(rules: Rules, goal: Goal) -> Result<Self, Error> {
        goal.check(&rules).map(|()| Self {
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

    /// The minimum that every board must have. Without it, boards are uniform over the solvable ones.
    pub fn moves(self, moves: u64) -> Self {
        self.moves_between(moves, moves)
    }

    /// Spreads the minima evenly from one number to the other, both included, in rising order.
    pub fn moves_between(self, fewest: u64, most: u64) -> Self {
        Self {
            moves: Some((fewest.min(most), fewest.max(most))),
            ..self
        }
    }

    /// Whether each board must have exactly one optimal solution. That needs [`Mode::Free`](crate::Mode::Free).
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether boards count as the same if one is a rotation or reflection of the other that keeps the rules
    /// and the goal.
    pub fn distinct_up_to_symmetry(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Whether it turns down some boards that have the right minimum.
    pub(crate) fn is_choosy(&self) -> bool {
        self.unique || self.distinct
    }

    /// Each minimum, and how many boards are to have it. With fewer boards than minima, both ends are kept.
    pub(crate) fn levels(&self) -> Vec<(Option<u64>, usize)> {
        let Some((fewest, most)) = self.moves else {
            return vec![(None, self.count)];
        };
        let (span, count) = (u128::from(most - fewest), self.count as u128);
        let rise = |at: u128| {
            if count > span {
                at * (span + 1) / count
            } else {
                (at * span + (count - 1) / 2) / (count - 1).max(1)
            }
        };
        let minima = Vec::from_iter((0..count).map(|at| fewest + rise(at) as u64));
        minima
            .chunk_by(u64::eq)
            .map(|run| (Some(run[0]), run.len()))
            .collect()
    }

    pub(crate) fn explain(&self, shortfall: Shortfall) -> Error {
        let detail = match shortfall {
            Shortfall::MostMoves(most) => {
                format!(
                    "No boards need so many moves: under these rules, none needs more than {most}."
                )
            }
            Shortfall::TooFew { moves: Some(0), .. } => {
                "A board that needs no moves is solved already.".into()
            }
            Shortfall::TooFew {
                moves: moves @ Some(_),
                found: 0,
                ..
            } => {
                format!("No boards {}. Ask for other moves.", self.describe(moves))
            }
            Shortfall::TooFew { found: 0, .. } => {
                let advice = if self.rules.is_ordered() {
                    "another goal or mode"
                } else {
                    "other rules"
                };
                format!("No boards {}. Try {advice}.", self.describe(None))
            }
            Shortfall::TooFew {
                moves,
                found,
                wanted,
            } if wanted == self.count => {
                format!(
                    "Only {found} boards {}, and `count` asks for {wanted}.",
                    self.describe(moves)
                )
            }
            Shortfall::TooFew {
                moves,
                found,
                wanted,
            } => format!(
                "Only {found} boards {}. A `count` of {}, spread over the range of moves, asks for {wanted} of them.",
                self.describe(moves),
                self.count
            ),
            Shortfall::Stopped(stop @ (Stop::Time | Stop::TooLittleTime)) => {
                return Error::from(stop).caused_by(Cause::Time);
            }
            Shortfall::Stopped(stop @ Stop::OutOfReach) => {
                return Error::from(stop).caused_by(Cause::OutOfReach);
            }
            Shortfall::Stopped(stop) => return stop.into(),
        };
        ErrorKind::NotGenerated
            .because(detail)
            .caused_by(Cause::Impossible)
    }

    /// What is asked of the boards with this minimum, in words that follow "boards".
    fn describe(&self, moves: Option<u64>) -> String {
        let mut words = match moves {
            Some(1) => "need exactly 1 move".into(),
            Some(moves) => format!("need exactly {moves} moves"),
            None => "can be solved and are not yet solved".into(),
        };
        if self.unique {
            words += ", with one optimal solution";
        }
        if self.distinct {
            words += ", up to symmetry";
        }
        words
    }
}
