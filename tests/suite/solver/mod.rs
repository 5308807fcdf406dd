mod against_search;
mod large;
mod methods;
mod published;

use flipflop::budget::Budget;
use flipflop::puzzle::Puzzle;
use flipflop::solver::{self, Method, Outcome, Plan, Solution, Tuning};

use crate::support::ample;

pub fn run(puzzle: &Puzzle, tuning: &Tuning, budget: &Budget) -> Outcome {
    solver::solve_with(puzzle, &Plan::new(&puzzle.rules, &ample(1)).unwrap(), tuning, budget).unwrap()
}

pub fn by(method: Method) -> Tuning {
    Tuning { method: Some(method), ..Tuning::default() }
}

/// The proven solution, or `None` if there is none.
pub fn prove(puzzle: &Puzzle, tuning: &Tuning, threads: usize) -> Option<Solution> {
    let solution = run(puzzle, tuning, &ample(threads)).solution().cloned();
    assert!(solution.as_ref().is_none_or(Solution::is_optimal), "{puzzle:?}");
    solution
}

pub fn minimum(puzzle: &Puzzle) -> Option<u64> {
    prove(puzzle, &Tuning::default(), 2).map(|solution| solution.moves)
}
