//! Boards, rules and presses, and reading them from text. Every value of these types is valid, since
//! their constructors check.

#[allow(missing_docs, reason = "it is public only through `internal`")]
mod effect;
mod layout;
mod mode;
mod net;
#[allow(missing_docs, reason = "it is public only through `internal`")]
pub mod notation;
mod pattern;
mod player;
mod position;
mod press;
mod reading;
mod replay;
mod rules;
mod symmetry;
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod wiring;

use std::borrow::Cow;

#[cfg(feature = "server")]
pub use effect::cells_of;
pub use effect::{Touch, effect_of};
pub use layout::Layout;
pub use mode::Mode;
pub use pattern::{Pattern, Reach};
pub use player::Played;
#[cfg(feature = "server")]
pub use player::{Player, Refusal};
pub use position::Position;
pub use press::{Press, price, total};
pub use rules::{Buttons, Rules};
pub use symmetry::Symmetries;
pub use wiring::Wiring;

use crate::error::{Error, ErrorKind};

/// What the board should become.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Every cell in this state.
    State(u8),
    /// Every cell alike, in whichever state is cheapest.
    Any,
    /// A state for each cell, in reading order, with 0 at the holes.
    Board(Vec<u8>),
}

/// A board with its rules and its goal.
///
/// It can be parsed from a board under the usual rules, in any spelling that the service reads, or
/// from a game ID of Simon Tatham's Flip. The goal is then the last state, on or blue; for Flip it is off.
///
/// ```
/// use flipflop::{Goal, Puzzle, Rules};
///
/// let parsed = "110/101".parse::<Puzzle>()?.with_goal(Goal::State(0))?;
/// assert_eq!(parsed, Puzzle::new(Rules::grid(2, 3, 2)?, vec![1, 1, 0, 1, 0, 1], Goal::State(0))?);
/// # Ok::<(), flipflop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Rules,
    board: Vec<u8>,
    goal: Goal,
}

impl Goal {
    pub(crate) fn check(&self, rules: &Rules) -> Result<(), Error> {
        match self {
            Self::State(state) => ErrorKind::Invalid.unless(
                *state < rules.states(),
                format_args!(
                    "The goal is state {state}, but there are {}.",
                    rules.states()
                ),
            ),
            Self::Any => Ok(()),
            Self::Board(board) => rules.check_board("goal", board),
        }
    }

    /// The boards that meet this goal, each named by its state; a goal board is named 0.
    pub(crate) fn targets(&self, rules: &Rules) -> std::ops::Range<u8> {
        match *self {
            Self::State(state) => state..state + 1,
            Self::Any => 0..rules.states(),
            Self::Board(_) => 0..1,
        }
    }

    /// The board for one of [`Self::targets`].
    pub(crate) fn board(&self, rules: &Rules, target: u8) -> Cow<'_, [u8]> {
        match self {
            Self::Board(board) => board.into(),
            _ => rules.uniform(target).into(),
        }
    }

    /// The steps that each cell of `board` must take to reach one of the targets.
    pub(crate) fn change_from(&self, rules: &Rules, board: &[u8], target: u8) -> Vec<u8> {
        let mut change = match self {
            // On a large board, writing the goal out would cost as much as the change.
            Self::State(_) | Self::Any if rules.holes.is_empty() => {
                rules.change(board, board.iter().map(|_| target))
            }
            _ => rules.change(board, self.board(rules, target).iter().copied()),
        };
        rules
            .ignored
            .iter()
            .for_each(|&cell| change[cell as usize] = 0);
        change
    }

    /// The first of the targets that `board` meets as it stands.
    pub(crate) fn met_by(&self, rules: &Rules, board: &[u8]) -> Option<u8> {
        self.targets(rules)
            .find(|&target| is_all_zero(&self.change_from(rules, board, target)))
    }

    /// Whether pressing `grid` brings `board` to one of the targets.
    pub(crate) fn is_reached(&self, rules: &Rules, board: &[u8], grid: &[u8], target: u8) -> bool {
        if !rules.is_plain() || matches!(self, Self::Board(_)) {
            return is_all_zero(&self.change_from(rules, &rules.play(board, grid), target));
        }
        // A band of rows stays in the cache, where a copy of a large board would not.
        (0..rules.rows).step_by(64).all(|first| {
            let band = rules.play_rows(board, grid, first..rules.rows.min(first + 64));
            band.iter()
                .fold(0, |differs, &state| differs | (state ^ target))
                == 0
        })
    }
}

impl Puzzle {
    /// `board` has a state for each cell, in reading order, with 0 at the holes. Fails if it or the
    /// goal does not fit the rules.
    pub fn new(rules: Rules, board: Vec<u8>, goal: Goal) -> Result<Self, Error> {
        rules.check_board("board", &board)?;
        goal.check(&rules).map(|()| Self { rules, board, goal })
    }

    /// The same board with another goal. Fails if that does not fit the rules.
    pub fn with_goal(self, goal: Goal) -> Result<Self, Error> {
        goal.check(&self.rules).map(|()| Self { goal, ..self })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The state of each cell, in reading order, with 0 at the holes.
    pub fn board(&self) -> &[u8] {
        &self.board
    }

    /// Its goal.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether the board meets the goal as it stands.
    pub fn is_solved(&self) -> bool {
        self.goal.met_by(&self.rules, &self.board).is_some()
    }
}

/// It looks at every digit, since a loop with no early exit vectorises.
fn is_all_zero(digits: &[u8]) -> bool {
    digits.iter().fold(0, |any, &digit| any | digit) == 0
}
