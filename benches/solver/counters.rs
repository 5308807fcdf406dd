//! The library's times on counters and dials, as JSON Lines, for `benches/counters.py` to set beside
//! other solvers.

use std::time::{Duration, Instant};

use flipflop::{Error, Goal, Puzzle, Rules, Solver, States};
use serde_json::{Value, json};

use crate::measure::median;

/// A slower proof is timed only once.
const REPEATED_BELOW: f64 = 0.05;

/// Answers each machine on standard input, on one thread and within its `limit` of seconds.
pub fn serve() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let machine: Value = serde_json::from_str(&line).expect("it is JSON");
        let puzzle = puzzle_of(&machine).expect("it is a puzzle");
        let limit = machine["limit"].as_f64().expect("it has a limit");
        let solver = Solver::new()
            .threads(1)
            .time_limit(Duration::from_secs_f64(limit));
        println!("{}", timed(&solver, &puzzle));
    }
}

fn timed(solver: &Solver, puzzle: &Puzzle) -> Value {
    let once = || {
        let start = Instant::now();
        let outcome = solver.solve(puzzle);
        (start.elapsed().as_secs_f64(), outcome)
    };
    let (mut seconds, Ok(outcome)) = once() else {
        return json!({"seconds": null, "best": null});
    };
    let solution = outcome.solution();
    let best = solution.map(|found| [found.cost().unwrap_or(0), found.moves()]);
    if let Some(unproven) = solution.filter(|found| !found.is_optimal()) {
        return json!({"seconds": null, "best": best, "bound": unproven.lower_bound()});
    }
    if seconds < REPEATED_BELOW {
        seconds = median(5, |_| once().0);
    }
    json!({"seconds": seconds, "best": best})
}

fn list<T>(array: &Value, read: impl Fn(&Value) -> T) -> Vec<T> {
    let items = array.as_array().expect("it is a list");
    items.iter().map(read).collect()
}

fn numbers(array: &Value) -> Vec<i64> {
    list(array, |number| number.as_i64().unwrap_or(0))
}

fn puzzle_of(machine: &Value) -> Result<Puzzle, Error> {
    let size = |size: &Value| match size.as_u64() {
        Some(count) => States::Dial(count as u32),
        None => States::Infinite,
    };
    let board = numbers(&machine["board"]);
    let mut rules = Rules::grid(1, board.len(), 2)?
        .with_sizes(list(&machine["sizes"], size))?
        .with_masks(list(&machine["masks"], numbers))?;
    if machine["reversible"] == true {
        rules = rules.with_reversible()?;
    }
    if machine["costs"].is_array() {
        let costs = numbers(&machine["costs"]);
        rules = rules.with_costs(costs.into_iter().map(|cost| cost as u32))?;
    }
    if machine["limits"].is_array() {
        rules = rules.with_most_presses(list(&machine["limits"], Value::as_u64))?;
    }

    let wanted = &machine["goal"];
    if wanted.is_null() {
        return Puzzle::of_numbers(rules, board, Goal::Any);
    }
    let wildcards = (0..board.len()).filter(|&cell| wanted[cell].is_null());
    let rules = rules.with_ignored(wildcards)?;
    Puzzle::of_numbers(rules, board, Goal::Numbers(numbers(wanted)))
}
