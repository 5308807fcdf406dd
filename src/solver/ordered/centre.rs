//! The states from which a breadth-first search sets out.

use super::space::Direction;
use crate::puzzle::{Goal, Mode, Rules};

#[derive(Clone, Copy)]
pub enum Centre<'a> {
    /// The board with which a game begins.
    Start(&'a [u8]),
    /// Every board that meets a goal. Each target makes one for each way to fill the cells that do
    /// not count.
    Goal(&'a Goal),
}

impl Centre<'_> {
    /// The direction that leads away from it.
    pub fn outwards(self) -> Direction {
        match self {
            Self::Start(_) => Direction::Later,
            Self::Goal(_) => Direction::Earlier,
        }
    }

    /// The settled modes that each of its boards may have.
    pub fn modes(self, rules: &Rules) -> &'static [Mode] {
        match self {
            Self::Start(_) => rules.mode().starts(),
            Self::Goal(_) => rules.mode().ends(),
        }
    }

    /// How many boards it has, or the largest number if there are more.
    pub fn count(self, rules: &Rules) -> u128 {
        match self {
            Self::Start(_) => 1,
            Self::Goal(goal) => fillings(rules).saturating_mul(goal.targets(rules).len() as u128),
        }
    }

    /// One of its boards, by a number below their count. For a goal, the number's highest place
    /// names the target, and each of the others fills a cell.
    pub fn board(self, rules: &Rules, number: u128) -> Vec<u8> {
        let goal = match self {
            Self::Start(board) => return board.to_vec(),
            Self::Goal(goal) => goal,
        };
        let target = goal.targets(rules).start + (number / fillings(rules)) as u8;
        let mut board = goal.board(rules, target).into_owned();
        let states = u128::from(rules.states());
        let mut filling = number % fillings(rules);
        for &cell in rules.ignored().iter().rev() {
            board[cell as usize] = (filling % states) as u8;
            filling /= states;
        }
        board
    }

    /// Whether this is one of its boards.
    pub fn has(self, rules: &Rules, board: &[u8]) -> bool {
        match self {
            Self::Start(start) => start == board,
            Self::Goal(goal) => goal.met_by(rules, board).is_some(),
        }
    }
}

/// The ways to fill the cells that do not count, or the largest number if there are more.
fn fillings(rules: &Rules) -> u128 {
    u128::from(rules.states()).saturating_pow(rules.ignored().len() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_has_each_target_with_each_filling() {
        let rules = Rules::grid(1, 2, 2).unwrap().with_ignored([1]).unwrap();
        let centre = Centre::Goal(&Goal::Any);
        let boards = (0..centre.count(&rules)).map(|number| centre.board(&rules, number));
        assert_eq!(Vec::from_iter(boards), [[0, 0], [0, 1], [1, 0], [1, 1]]);
    }
}
