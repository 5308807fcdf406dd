mod against_search;
mod bounded;
mod bounds;
mod branching;
mod counters;
mod design;
mod large;
mod layouts;
mod methods;
mod modes;
mod published;
mod residues;
mod reversible;
mod schedule;
mod structured;
mod wide;
mod wildcards;

use flipflop::internal::{self, Budget, Method, Tuning};
use flipflop::{Outcome, Plan, Puzzle, Rules, Solution};

use crate::support::ample;

pub fn plan(rules: &Rules) -> Plan {
    internal::plan(rules, &ample(1)).unwrap()
}

pub fn run(puzzle: &Puzzle, tuning: &Tuning, budget: &Budget) -> Outcome {
    internal::solve(
        &plan(puzzle.rules()),
        puzzle.board(),
        puzzle.goal(),
        tuning,
        budget,
    )
    .unwrap()
}

/// The outcome before any minimising.
pub fn first(puzzle: &Puzzle) -> Outcome {
    let budget = ample(1);
    run(
        puzzle,
        &Tuning {
            observer: Some(&|_| budget.cancel()),
            ..Tuning::default()
        },
        &budget,
    )
}

pub fn by(method: Method) -> Tuning<'static> {
    Tuning {
        method: Some(method),
        ..Tuning::default()
    }
}

/// The best after so much counted work, which is the same on every machine.
pub fn after_work(
    puzzle: &Puzzle,
    method: Option<Method>,
    work_ns: f64,
    threads: usize,
) -> Solution {
    let tuning = Tuning {
        method,
        most_work_ns: Some(work_ns),
        ..Tuning::default()
    };
    let outcome = run(puzzle, &tuning, &ample(threads));
    outcome.solution().unwrap().clone()
}

/// Whether a method took part. Where there is just one solution, or nothing to press, none is needed.
pub fn used(solution: &Solution, method: Method) -> bool {
    solution.methods().any(|name| name == method.name())
}

/// The proven solution, or `None` if there is none. A forced method is the only one that ran.
#[track_caller]
pub fn prove(puzzle: &Puzzle, tuning: &Tuning, threads: usize) -> Option<Solution> {
    let solution = run(puzzle, tuning, &ample(threads)).solution().cloned()?;
    assert!(solution.is_optimal(), "{:?} on {puzzle:?}", tuning.method);
    let is_forced = |name| {
        tuning
            .method
            .is_none_or(|forced| name == forced.name() || name == Method::Reduction.name())
    };
    assert!(solution.methods().all(is_forced), "{solution:?}");
    Some(solution)
}

/// The presses of that solution.
#[track_caller]
pub fn presses(puzzle: &Puzzle, tuning: &Tuning, threads: usize) -> Option<Vec<u8>> {
    prove(puzzle, tuning, threads).map(|solution| solution.grid().unwrap().to_vec())
}

pub fn minimum(puzzle: &Puzzle) -> Option<u64> {
    prove(puzzle, &Tuning::default(), 2).map(|solution| solution.moves())
}
