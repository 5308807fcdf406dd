//! Solves A·x = b mod k for the x with the least sum. `reduce` finds one solution and the kernel,
//! or a certificate; `minimise` finds the lightest solution. Every answer is checked on the puzzle
//! itself before it is returned.

mod coset;
mod cpu;
mod echelon;
mod minimise;
mod plan;
mod reduce;
mod ring;
mod schedule;
mod vector;

use std::sync::Arc;

pub use cpu::Cpu;
pub use minimise::Method;
pub use plan::Plan;

use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Puzzle, total};
use minimise::Search;
use reduce::{Reduced, Reduction};
use ring::Ring;
use schedule::Attempt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The target of the goal that it reaches.
    pub target: u8,
    /// How often to press each button.
    pub grid: Vec<u8>,
    pub moves: u64,
    /// No solution has fewer moves than this.
    pub lower_bound: u64,
    /// How many solutions reach the same target, in decimal.
    pub count: Arc<str>,
    /// Why the search ended before its proof. The bound may have met `moves` all the same, but then
    /// a finished search might have chosen other presses.
    pub stopped: Option<Stop>,
}

impl Solution {
    pub fn is_optimal(&self) -> bool {
        self.stopped.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved(Solution),
    /// The certificate is a weight for each cell. A goal with several targets has none.
    Unsolvable {
        certificate: Option<Vec<u8>>,
    },
}

impl Outcome {
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable { .. } => None,
        }
    }
}

/// Overrides the solver's own choices, for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub cpu: Cpu,
    pub method: Option<Method>,
    /// How many views of each class the quarters method lists at first.
    pub list_len: Option<usize>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { cpu: Cpu::best(), method: None, list_len: None }
    }
}

/// Solves a puzzle with the plan of its rules. It fails only if the budget ends before any answer.
///
/// # Panics
/// If the answer does not hold on the puzzle, which would be a bug.
pub fn solve(puzzle: &Puzzle, plan: &Plan, budget: &Budget) -> Result<Outcome, Stop> {
    solve_with(puzzle, plan, &Tuning::default(), budget)
}

pub fn solve_with(puzzle: &Puzzle, plan: &Plan, tuning: &Tuning, budget: &Budget) -> Result<Outcome, Stop> {
    plan::with_reduction!(&plan.reducer, |_ring, reduction| solve_by(puzzle, plan, reduction, tuning, budget))
}

fn solve_by<R: Ring>(
    puzzle: &Puzzle,
    plan: &Plan,
    reduction: &impl Reduction<R>,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let Puzzle { rules, goal, .. } = puzzle;
    // The change, the grid and the sums of the replay, and the presses of each target.
    let _lease = budget.reserve(6 * rules.cells() + 2 * goal.targets(rules).len() * rules.button_count())?;
    let (mut attempts, mut certificate) = (Vec::with_capacity(1), None);
    for target in goal.targets(rules) {
        budget.spend(rules.cells())?;
        let change = puzzle.change_to(target);
        match reduction.reduce(&change, budget)? {
            Reduced::Solvable { fixed, cosets } => attempts.push(Attempt {
                target,
                fixed_weight: total(&fixed),
                fixed,
                floor: total(&change).div_ceil(rules.reach().max(1) as u64),
                searches: cosets.into_iter().map(|coset| Search::new(coset, tuning)).collect(),
            }),
            Reduced::Unsolvable(weights) => {
                assert!(rules.refutes(&weights, &change), "the certificate holds");
                certificate = Some(weights);
            }
        }
    }

    let stopped = schedule::run(&mut attempts, tuning, budget).err();
    let bound = attempts.iter().map(Attempt::bound).min().unwrap_or(0);
    let Some(lightest) = attempts.into_iter().min_by_key(Attempt::weight) else {
        return Ok(Outcome::Unsolvable { certificate: certificate.filter(|_| *goal != Goal::Any) });
    };
    let (target, moves) = (lightest.target, lightest.weight());
    let grid = reduction.grid(lightest.fixed, lightest.searches.iter().map(|search| &search.best));
    assert!(total(&grid) == moves && puzzle.is_solved_by(&grid, target), "the presses reach the goal");
    assert!(bound <= moves && (bound == moves || stopped.is_some()), "the bound holds");
    Ok(Outcome::Solved(Solution {
        target,
        grid,
        moves,
        lower_bound: bound,
        count: plan.solution_count().clone(),
        stopped,
    }))
}
