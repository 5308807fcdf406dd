//! How long work goes on once it is told to stop, at whatever stage that falls. A deadline and a
//! hang-up are seen by the same check.

use std::time::{Duration, Instant};

use flipflop::RaceOptions;
use flipflop::internal::{self, Budget, Tuning};

use crate::measure::*;

/// The worst overrun in seconds. Each search is told that it has a minute, so it starts on a proof.
fn overrun(work: impl Fn(&Budget) + Sync) -> f64 {
    let once = |millis| {
        let budget = Budget::alone(2, Duration::from_secs(60));
        std::thread::scope(|scope| {
            let worker = scope.spawn(|| work(&budget));
            std::thread::sleep(Duration::from_millis(millis));
            let start = Instant::now();
            budget.cancel();
            worker.join().expect("it does not panic");
            start.elapsed().as_secs_f64()
        })
    };
    [1, 3, 10, 30, 100, 200, 400, 800, 1600, 3000]
        .map(once)
        .into_iter()
        .fold(0.0, f64::max)
}

pub fn run() {
    println!(
        "| Stopped at ten times from 1 ms to 3 s | Longest to stop | Target 50 ms |\n|---|---|---|"
    );
    let row = |name: &str, seconds| {
        println!(
            "| {name} | {} | {} |",
            show(seconds),
            verdict(seconds <= 0.05)
        )
    };
    let by_name = |name, side, states| patterned(plain(side, states), name, true);
    for (name, rules) in [
        ("79×79", plain(79, 2)),
        ("123×123", plain(123, 2)),
        ("44×44, 3 states", plain(44, 3)),
        ("2048×2048", plain(2048, 2)),
        ("1943×1943, 3 states", plain(1943, 3)),
        ("256×256, 10% holes, 16 states", holed(16)),
        (
            "255×255, `square` with `wrap`, 12 states",
            by_name("square", 255, 12),
        ),
        ("53×53, `square`", patterned(plain(53, 2), "square", false)),
        (
            "33×33, `row_column`",
            patterned(plain(33, 2), "row_column", false),
        ),
        ("256×256, 10% holes, 2 states", holed(2)),
        ("45×45, dominoes, 6 states", dominoes(45, 45, 6)),
        (
            "64×64, `row_column`, 6 states",
            by_name("row_column", 64, 6),
        ),
    ] {
        let puzzle = scrambled(rules, usize::MAX, 0);
        row(
            name,
            overrun(|budget| drop(solve_within(&puzzle, &Tuning::default(), budget))),
        );
    }
    let (puzzle, options) = (
        random(10, 3, 0),
        RaceOptions::default().state_cap(10_000_000),
    );
    row(
        "A race on 10×10, with ten million states",
        overrun(|budget| drop(internal::race(&puzzle, &options, budget))),
    );
}
