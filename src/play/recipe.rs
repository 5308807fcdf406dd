//! Which boards to make.

use super::Shortfall;
use crate::error::{Error, ErrorKind};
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
    pub(crate) moves: Option<u64>,
}

impl Recipe {
    /// Fails if the goal does not fit the rules.
    pub fn new(rules: Rules, goal: Goal) -> Result<Self, Error> {
        goal.check(&rules).map(|()| Self { rules, goal, count: 1, seed: 0, moves: None })
    }

    /// How many boards to make.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// A seed gives the boards that the service gives for it: in every release without
    /// [`moves`](Self::moves), and within a release with it.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The minimum that every board must have. Without it, boards are uniform over the solvable ones.
    pub fn moves(self, moves: u64) -> Self {
        Self { moves: Some(moves), ..self }
    }

    pub(crate) fn explain(&self, shortfall: Shortfall) -> Error {
        let kind = self
            .moves
            .map_or("can be solved and are not yet solved".into(), |moves| format!("need exactly {moves} moves"));
        ErrorKind::NotGenerated.because(match shortfall {
            Shortfall::MostMoves(most) => format!("No boards {kind}: under these rules, none needs more than {most}."),
            Shortfall::TooFew(0) if self.moves == Some(0) => "A board that needs no moves is solved already.".into(),
            Shortfall::TooFew(0) if self.moves.is_some() => format!("No boards {kind}. Ask for fewer moves."),
            Shortfall::TooFew(found) => format!("Only {found} boards {kind}, and `count` is {}.", self.count),
            Shortfall::Stopped(stop) => return stop.into(),
        })
    }
}
