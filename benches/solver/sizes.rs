//! Boards and our times on them, as JSON Lines, for `benches/peers.py` to set beside other solvers.

use std::hint::black_box;
use std::time::Instant;

use flipflop::Plan;
use flipflop::Puzzle;
use flipflop::internal::Budget;
use flipflop::internal::{self, Method, Tuning};
use serde_json::json;

use crate::measure::*;

/// The seconds of one solve, with its replay, when the plan is at hand.
fn cached(puzzle: &Puzzle, plan: &Plan, budget: &Budget) -> f64 {
    median(5, |_| {
        let start = Instant::now();
        (0..10_000).for_each(|_| {
            drop(black_box(internal::solve(
                plan,
                black_box(puzzle.board()),
                puzzle.goal(),
                &Tuning::default(),
                budget,
            )))
        });
        start.elapsed().as_secs_f64() / 10_000.0
    })
}

pub fn run() {
    let two = [5, 6, 7, 8, 9, 10, 14, 19, 30, 39, 47, 61, 65, 79, 95, 100].map(|n| (n, 2));
    for (n, states) in two.into_iter().chain((6..=10).map(|n| (n, 3))) {
        let (puzzle, budget) = (random(n, states, 0), Budget::alone(2, HOUR));
        let plan = flipflop::internal::plan(puzzle.rules(), &budget).expect("there is time");
        let time = |tuning: Tuning, threads| {
            let once = solve(&puzzle, &tuning, threads, HOUR).0;
            if once > 1.0 {
                once
            } else {
                median(9, |_| solve(&puzzle, &tuning, threads, HOUR).0)
            }
        };
        let line = json!({
            "n": n, "states": states, "nullity": plan.nullity(), "board": puzzle.board(), "moves": prove(&puzzle).1,
            "fresh": time(Tuning::default(), 2),
            "cached": (n <= 10).then(|| cached(&puzzle, &plan, &budget)),
            "gray": (plan.nullity() <= 32).then(|| time(by(Method::GrayCode), 1)),
        });
        println!("{line}");
    }
}
