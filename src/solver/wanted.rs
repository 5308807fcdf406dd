//! The targets of a solve in the mode `free`, of which the cheapest is to be reached.

use std::ops::Range;

use crate::puzzle::{Goal, Rules};

#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// The targets of a goal, from a board.
    Goal { board: &'a [u8], goal: &'a Goal },
    /// Any one of these changes. Each is named by its index.
    Changes(&'a [Vec<u8>]),
}

impl Wanted<'_> {
    pub fn targets(self, rules: &Rules) -> Range<u8> {
        match self {
            Self::Goal { goal, .. } => goal.targets(rules),
            Self::Changes(changes) => 0..changes.len() as u8,
        }
    }

    /// The steps that each cell must take to reach a target.
    pub fn change(self, rules: &Rules, target: u8) -> Vec<u8> {
        match self {
            Self::Goal { board, goal } => goal.change_from(rules, board, target),
            Self::Changes(changes) => changes[usize::from(target)].clone(),
        }
    }

    /// Whether a grid reaches a target. It is replayed, with none of the solver's arithmetic.
    pub fn is_reached(self, rules: &Rules, grid: &[u8], target: u8) -> bool {
        match self {
            Self::Goal { board, goal } => goal.is_reached(rules, board, grid, target),
            Self::Changes(changes) => {
                rules.play(&rules.uniform(0), grid) == changes[usize::from(target)]
            }
        }
    }
}
