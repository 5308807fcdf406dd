//! Boards, rules and presses, and reading them from text. Every value of these types is valid,
//! since their constructors check.

#[allow(missing_docs, reason = "it is public only through `internal`")]
mod effect;
mod goal;
mod layout;
mod mode;
mod net;
#[allow(missing_docs, reason = "it is public only through `internal`")]
pub mod notation;
mod numbers;
mod pattern;
mod player;
mod position;
mod press;
mod pricing;
mod reading;
mod replay;
mod rules;
mod symmetry;
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod wiring;

pub use effect::Touch;
#[cfg(feature = "server")]
pub use effect::{cells_of, effect_of, is_listable};
pub use goal::Goal;
#[cfg(feature = "server")]
pub use layout::Layout;
pub use mode::Mode;
pub use pattern::Pattern;
#[cfg(feature = "server")]
pub use pattern::Reach;
pub use player::Played;
#[cfg(feature = "server")]
pub use player::Player;
pub use position::Position;
#[cfg(feature = "server")]
pub use position::Refusal;
pub use press::Press;
pub use pricing::Pricing;
#[cfg(feature = "server")]
pub use reading::{ReadBoard, alphabet_of, bare_rules};
pub use replay::weighted_sum;
#[cfg(feature = "server")]
pub use rules::Buttons;
pub use rules::{Rules, States};
pub use symmetry::Symmetries;
pub use wiring::Wiring;

use crate::error::Error;

/// A board with its rules and its goal.
///
/// It can be parsed from a board under the usual rules, in any spelling that the service reads, or
/// from a game ID of Simon Tatham's Flip. The goal is then the last state, on or blue; for Flip it
/// is off.
///
/// ```
/// use flipflop::{Goal, Puzzle, Rules};
///
/// let parsed = "110/101".parse::<Puzzle>()?.with_goal(Goal::State(0))?;
/// let built = Puzzle::new(Rules::grid(2, 3, 2)?, vec![1, 1, 0, 1, 0, 1], Goal::State(0))?;
/// assert_eq!(parsed, built);
/// # Ok::<(), flipflop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Rules,
    /// One of these two is empty. The numbers are for cells that have sizes of their own.
    board: Vec<u8>,
    numbers: Vec<i64>,
    goal: Goal,
}

impl Puzzle {
    /// `board` has a state for each cell, in reading order, with 0 at the holes. Fails if it or the
    /// goal does not fit the rules.
    pub fn new(rules: Rules, board: Vec<u8>, goal: Goal) -> Result<Self, Error> {
        if rules.has_sizes() {
            return Self::of_numbers(rules, board.into_iter().map(i64::from).collect(), goal);
        }
        rules.check_extended_size()?;
        rules.check_board("board", &board)?;
        Ok(Self {
            goal: goal.fitted_to(&rules)?,
            rules,
            board,
            numbers: Vec::new(),
        })
    }

    /// The same with another board, which must fit. A puzzle of numbers keeps its own.
    #[cfg(feature = "server")]
    pub(crate) fn with_board(&self, board: Vec<u8>) -> Self {
        Self {
            rules: self.rules.clone(),
            board,
            numbers: self.numbers.clone(),
            goal: self.goal.clone(),
        }
    }

    /// The same board with another goal. Fails if that does not fit the rules.
    pub fn with_goal(self, goal: Goal) -> Result<Self, Error> {
        let goal = goal.fitted_to(&self.rules)?;
        Ok(Self { goal, ..self })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The state of each cell, in reading order, with 0 at the holes. It is empty if the cells have
    /// [sizes](Rules::with_sizes) that differ or pass 16; [`Self::numbers`] gives those.
    pub fn board(&self) -> &[u8] {
        &self.board
    }

    /// Its goal.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether the board meets the goal as it stands.
    pub fn is_solved(&self) -> bool {
        self.ending().is_some()
    }
}
