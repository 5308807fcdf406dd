//! Making boards to play, and helping a player through them.

mod census;
mod dice;
mod generate;

pub use generate::{Generated, Recipe, Shortfall, generate};

use crate::solver::Solution;

/// A button of the solution. After one press of it, the rest of the solution is one move shorter.
pub fn hint(solution: &Solution) -> Option<usize> {
    solution.grid.iter().position(|&times| times > 0)
}
