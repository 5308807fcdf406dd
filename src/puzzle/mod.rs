//! Boards, rules and presses, and reading them from text.

pub mod notation;
mod replay;
mod rules;

use std::borrow::Cow;

pub use replay::total;
pub use rules::{Buttons, Pattern, Rules, Wiring};

/// What the board should become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every cell in this state.
    State(u8),
    /// Every cell alike, in whichever state is cheapest.
    Any,
    Board(Vec<u8>),
}

/// A board, a state for each cell in reading order and 0 at holes, with its rules and goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub rules: Rules,
    pub board: Vec<u8>,
    pub goal: Goal,
}

impl Goal {
    /// The boards that meet this goal, each named by its state; a goal board is named 0.
    pub fn targets(&self, rules: &Rules) -> std::ops::Range<u8> {
        match *self {
            Self::State(state) => state..state + 1,
            Self::Any => 0..rules.states,
            Self::Board(_) => 0..1,
        }
    }

    /// The board for one of [`Self::targets`].
    pub fn board(&self, rules: &Rules, target: u8) -> Cow<'_, [u8]> {
        match self {
            Self::Board(board) => board.into(),
            _ => rules.uniform(target).into(),
        }
    }
}

impl Puzzle {
    /// The steps that each cell must take to reach one of the goal's targets.
    pub fn change_to(&self, target: u8) -> Vec<u8> {
        let Self { rules, board, goal } = self;
        match goal {
            // On a large board, writing the goal out would cost as much as the change.
            Goal::State(_) | Goal::Any if rules.holes.is_empty() => rules.change(board, board.iter().map(|_| target)),
            _ => rules.change(board, goal.board(rules, target).iter().copied()),
        }
    }

    /// Whether pressing `grid` reaches one of the goal's targets.
    pub fn is_solved_by(&self, grid: &[u8], target: u8) -> bool {
        let Self { rules, board, goal } = self;
        if !rules.is_plain() || matches!(goal, Goal::Board(_)) {
            return rules.play(board, grid) == *goal.board(rules, target);
        }
        // A band of rows stays in the cache, where a copy of a large board would not.
        (0..rules.rows).step_by(64).all(|first| {
            let band = rules.play_rows(board, grid, first..rules.rows.min(first + 64));
            band.iter().fold(0, |differs, &state| differs | (state ^ target)) == 0
        })
    }

    /// The puzzle that is left after pressing some buttons, each some number of times.
    pub fn after(&self, presses: impl IntoIterator<Item = (usize, u8)>) -> Self {
        let (mut grid, states) = (vec![0; self.rules.button_count()], self.rules.states);
        presses.into_iter().for_each(|(button, times)| grid[button] = (grid[button] + times % states) % states);
        Self { rules: self.rules.clone(), board: self.rules.play(&self.board, &grid), goal: self.goal.clone() }
    }

    pub fn is_solved(&self) -> bool {
        self.goal.targets(&self.rules).any(|target| *self.goal.board(&self.rules, target) == self.board)
    }
}
