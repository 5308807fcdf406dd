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
    pub(crate) excluded: Vec<Vec<u8>>,
}

impl Recipe {
    /// Fails if the goal does not fit the rules, or if they have sizes, costs or limits.
    pub fn new(rules: Rules, goal: Goal) -> Result<Self, Error> {
        rules.refuse_extension("Generating")?;
        goal.check(&rules)?;
        Ok(Self {
            rules,
            goal,
            count: 1,
            seed: 0,
            moves: None,
            unique: false,
            distinct: false,
            excluded: Vec::new(),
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

    /// Spreads the minima evenly from one number to the other, both included, in rising order. A
    /// minimum that has too few boards gives its share to the others. For a single board, the seed
    /// chooses the minimum.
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

    /// Adds boards that must not be made, each with the state of every cell as
    /// [`Generated::board`](crate::Generated::board) has it. If boards are
    /// [distinct up to symmetry](Self::distinct_up_to_symmetry), their rotations and reflections are
    /// left out too. A board of another size could never be made, and changes nothing.
    pub fn exclude(mut self, boards: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let cells = self.rules.cells();
        let fitting = boards.into_iter().filter(|board| board.len() == cells);
        self.excluded.extend(fitting);
        self
    }

    /// Whether it turns down some boards that have the right minimum.
    pub(super) fn is_choosy(&self) -> bool {
        self.unique || self.distinct || !self.excluded.is_empty()
    }

    pub(crate) fn has_several_minima(&self) -> bool {
        self.moves
            .as_ref()
            .is_some_and(|range| range.start() < range.end())
    }

    /// Whether every release must give the same boards for its seed.
    pub(super) fn has_stable_seed(&self) -> bool {
        self.moves.is_none() && !self.is_choosy() && !self.rules.is_ordered()
    }
}
