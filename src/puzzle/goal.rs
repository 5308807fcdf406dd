//! What a board should become, and whether it has.

use std::borrow::Cow;
use std::ops::Range;

use super::rules::Rules;
use crate::error::{Error, ErrorKind};

/// The rows of a plain board that are replayed at a time. Such a band stays in the cache, where a
/// copy of a large board would not.
const BAND_ROWS: usize = 64;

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
    /// As [`Self::State`], for cells of [any size](crate::Rules::with_sizes).
    Number(i64),
    /// As [`Self::Board`], for the same.
    Numbers(Vec<i64>),
}

impl Goal {
    /// Fails unless it fits rules whose boards are bytes. The methods below are for such rules.
    pub(crate) fn check(&self, rules: &Rules) -> Result<(), Error> {
        let states = rules.states();
        match self {
            Self::State(state) if *state >= states => {
                let detail = format!("The goal is state {state}, but there are {states}.");
                Err(ErrorKind::Invalid.because(detail))
            }
            Self::State(_) | Self::Any => Ok(()),
            Self::Board(board) => rules.check_board("goal", board),
            Self::Number(_) | Self::Numbers(_) => {
                Err(ErrorKind::Invalid.because("Here the goal must be given as states."))
            }
        }
    }

    /// The boards that meet this goal, each named by its state; a goal board is named 0.
    pub(crate) fn targets(&self, rules: &Rules) -> Range<u8> {
        match *self {
            Self::State(state) => state..state + 1,
            Self::Any => 0..rules.states(),
            Self::Board(_) | Self::Number(_) | Self::Numbers(_) => 0..1,
        }
    }

    /// The board for one of [`Self::targets`].
    pub(crate) fn board(&self, rules: &Rules, target: u8) -> Cow<'_, [u8]> {
        match self {
            Self::State(_) | Self::Any => rules.uniform(target).into(),
            Self::Board(board) => board.into(),
            Self::Number(_) | Self::Numbers(_) => unreachable!("the goal was checked"),
        }
    }

    /// The steps that each cell of `board` must take to reach one of the targets.
    pub(crate) fn change_from(&self, rules: &Rules, board: &[u8], target: u8) -> Vec<u8> {
        let mut change = if self.is_uniform() && rules.holes().is_empty() {
            // On a large board, writing the goal out would cost as much as the change.
            rules.change(board, board.iter().map(|_| target))
        } else {
            rules.change(board, self.board(rules, target).iter().copied())
        };
        for &cell in rules.ignored() {
            change[cell as usize] = 0;
        }
        change
    }

    /// The first of the targets that `board` meets as it stands.
    pub(crate) fn met_by(&self, rules: &Rules, board: &[u8]) -> Option<u8> {
        self.targets(rules)
            .find(|&target| self.is_met(rules, board, target))
    }

    /// Whether pressing `grid` brings `board` to one of the targets.
    pub(crate) fn is_reached(&self, rules: &Rules, board: &[u8], grid: &[u8], target: u8) -> bool {
        if !rules.is_plain() || !self.is_uniform() {
            let played = rules.play(board, grid);
            return self.is_met(rules, &played, target);
        }
        for first in (0..rules.rows()).step_by(BAND_ROWS) {
            let end = rules.rows().min(first + BAND_ROWS);
            let band = rules.play_rows(board, grid, first..end);
            if !are_all(&band, target) {
                return false;
            }
        }
        true
    }

    fn is_met(&self, rules: &Rules, board: &[u8], target: u8) -> bool {
        if rules.is_plain() && self.is_uniform() {
            return are_all(board, target);
        }
        are_all(&self.change_from(rules, board, target), 0)
    }

    /// Whether each target has all its cells in one state.
    fn is_uniform(&self) -> bool {
        matches!(self, Self::State(_) | Self::Any)
    }
}

/// Whether every digit is the `wanted` one. It looks at them all, since a loop with no early exit
/// vectorises.
fn are_all(digits: &[u8], wanted: u8) -> bool {
    let mut differing_bits = 0;
    for &digit in digits {
        differing_bits |= digit ^ wanted;
    }
    differing_bits == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_and_ignored_cells_need_no_change() -> Result<(), Error> {
        let rules = Rules::grid(1, 4, 3)?.with_holes([0])?.with_ignored([1])?;
        let change = Goal::State(1).change_from(&rules, &[0, 0, 0, 2], 1);
        assert_eq!(change, [0, 0, 1, 2]);
        assert_eq!(Goal::Any.met_by(&rules, &[0, 1, 2, 2]), Some(2));
        Ok(())
    }

    #[test]
    fn a_press_reaches_into_the_next_band() -> Result<(), Error> {
        // One column, whose only press is on the last row of the first band.
        let rules = Rules::grid(BAND_ROWS + 1, 1, 2)?;
        let mut grid = rules.uniform(0);
        grid[BAND_ROWS - 1] = 1;
        let mut board = rules.uniform(0);
        board[BAND_ROWS - 2..].fill(1);
        assert!(Goal::State(0).is_reached(&rules, &board, &grid, 0));

        board[BAND_ROWS] = 0;
        assert!(!Goal::State(0).is_reached(&rules, &board, &grid, 0));
        Ok(())
    }
}
