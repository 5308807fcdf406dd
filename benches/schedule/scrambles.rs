//! Large boards that are near the goal, or near a solvable board.

use std::time::Duration;

use fastrand::Rng;
use flipflop::Puzzle;
use flipflop::internal::Tuning;

use crate::measure::{holed, patterned, plain, scrambled, show, solve, unit, verdict};
use crate::timing::Run;

const BOARDS: u64 = 5;
const AMPLE: f64 = 5.0;

pub fn proofs(seed: u64) {
    let target = unit() / 50.0;
    println!(
        "| Board | Cells pressed | Slowest of {BOARDS} | T/50 = {} |\n|---|---|---|---|",
        show(target)
    );
    let rows: [(usize, u8, &[usize]); 5] = [
        (159, 2, &[1, 3, 5, 10]),
        (239, 2, &[1, 3, 5, 10]),
        (123, 2, &[2, 5]),
        (53, 3, &[5, 10]),
        (80, 3, &[5, 10]),
    ];
    for (side, states, percents) in rows {
        for percent in percents {
            let presses = side * side * percent / 100;
            let time = |board| {
                let run = Run::usual(
                    &scrambled(plain(side, states), presses, seed + board),
                    AMPLE,
                );
                if run.is_proven() {
                    run.seconds
                } else {
                    f64::INFINITY
                }
            };
            let slowest = (0..BOARDS).map(time).fold(0.0, f64::max);
            println!(
                "| {side}×{side}, {states} states | {percent}% | {} | {} |",
                show(slowest),
                verdict(slowest <= target)
            );
        }
    }
}

pub fn nearest(seed: u64) {
    println!(
        "| One changed cell on | Found, of the unsolvable among {BOARDS} | Slowest |\n|---|---|---|"
    );
    let mut all_rules = Vec::new();
    for (side, states) in [
        (39, 2),
        (639, 2),
        (1279, 2),
        (1535, 2),
        (1983, 2),
        (728, 3),
        (1457, 3),
        (1943, 3),
    ] {
        all_rules.push((
            format!("{side}×{side}, {states} states"),
            plain(side, states),
        ));
    }
    all_rules.push((
        "255×255, `wrap`".into(),
        patterned(plain(255, 2), "plus", true),
    ));
    all_rules.push((
        "254×254, `square`, 6 states".into(),
        patterned(plain(254, 6), "square", false),
    ));
    all_rules.push(("256×256, holes, 4 states".into(), holed(4)));

    let rng = &mut Rng::with_seed(seed);
    // A changed board may still be solvable, and its minimum is not wanted.
    let tuning = Tuning {
        nearest: true,
        most_work_ns: Some(0.0),
        ..Tuning::default()
    };
    for (name, rules) in all_rules {
        let mut unsolvable = 0;
        let mut found = 0;
        let mut slowest: f64 = 0.0;
        for _ in 0..BOARDS {
            let solvable = scrambled(rules.clone(), 20, rng.u64(..));
            let mut board = solvable.board().to_vec();
            let mut cells = std::iter::repeat_with(|| rng.usize(..board.len()));
            let cell = cells
                .find(|&cell| !rules.is_hole(cell))
                .expect("there is a cell");
            board[cell] = (board[cell] + 1) % rules.states();
            let puzzle =
                Puzzle::new(rules.clone(), board, solvable.goal().clone()).expect("it fits");

            let (seconds, outcome) = solve(&puzzle, &tuning, 2, Duration::from_secs_f64(AMPLE));
            if let Some(nearest) = outcome.nearest() {
                slowest = slowest.max(seconds);
                unsolvable += 1;
                found += usize::from(nearest.changes == 1 && nearest.is_optimal());
            }
        }
        println!("| {name} | {found} of {unsolvable} | {} |", show(slowest));
    }
}
