//! The modes in which order matters, against their targets.

use std::time::Duration;

use fastrand::Rng;
use flipflop::internal::{self, Budget, Tuning};
use flipflop::{Goal, Mode, Outcome, Plan, Puzzle, Rules};

use crate::measure::*;
use crate::targets::Table;

fn rules(side: usize, mode: Mode) -> Rules {
    plain(side, 2).with_mode(mode).expect("it is small enough")
}

/// The seconds that a board takes, and its moves. The lesser of two runs leaves out the machine's own pauses.
fn time(plan: &Plan, lights: u64) -> (f64, Option<u64>) {
    let board = Vec::from_iter((0..plan.rules().cells()).map(|cell| (lights >> cell & 1) as u8));
    let run = || {
        let budget = Budget::alone(1, HOUR);
        let outcome = internal::solve(plan, &board, &Goal::State(0), &Tuning::default(), &budget);
        (
            budget.elapsed().as_secs_f64(),
            outcome.expect("there is an answer").moves(),
        )
    };
    let (seconds, moves) = run();
    (
        if seconds > 2e-4 {
            seconds.min(run().0)
        } else {
            seconds
        },
        moves,
    )
}

/// For each 5×5 board, 1 more than its fewest moves, or 0: in the lower half with a lit press first, and in
/// the upper with an unlit one.
fn distances(alternate: bool) -> Vec<u8> {
    let near = |cell: usize| {
        (0..25)
            .filter(|other: &usize| {
                (other / 5).abs_diff(cell / 5) + (other % 5).abs_diff(cell % 5) <= 1
            })
            .map(|other| 1 << other)
            .sum::<usize>()
    };
    let (effects, turn) = (
        Vec::from_iter((0..25).map(near)),
        usize::from(alternate) << 25,
    );
    let (mut table, mut queue) = (
        vec![0u8; 1 << 26],
        std::collections::VecDeque::from([0, turn]),
    );
    (table[0], table[turn]) = (1, 1);
    while let Some(state) = queue.pop_front() {
        for (cell, effect) in effects.iter().enumerate() {
            let before = state ^ effect ^ turn;
            if before >> cell & 1 != before >> 25 && table[before] == 0 {
                table[before] = table[state] + 1;
                queue.push_back(before);
            }
        }
    }
    table
}

pub fn run() {
    let (table, solver, mut rng) = (Table::new(), flipflop::Solver::new(), Rng::with_seed(1));
    for (name, mode, half) in [
        ("lit", Mode::Lit, 0),
        ("alternate from lit", Mode::AlternateFromLit, 0),
        ("alternate from unlit", Mode::AlternateFromUnlit, 1),
    ] {
        let (plan, all) = (
            solver.plan(&rules(5, mode)).expect("it has no limit"),
            distances(mode != Mode::Lit),
        );
        let known = &all[half << 25..][..1 << 25];
        let deepest = known.iter().copied().max().unwrap_or(0);
        let chosen = (0..1 << 25).filter(|&board| {
            known[board] + 2 >= deepest
                || known[board] > 0 && (board as u64).count_ones() <= 4
                || rng.u32(..200) == 0
        });
        let times = chosen.map(|board| {
            let (seconds, moves) = time(&plan, board as u64);
            assert_eq!(
                moves,
                u64::from(known[board]).checked_sub(1),
                "{board:025b}"
            );
            seconds
        });
        let times = Vec::from_iter(times);
        let work = format!(
            "5×5, {name}: the slowest of {} boards, with all the deepest",
            times.len()
        );
        table.row(&work, 10_000.0, None, || {
            times.into_iter().fold(0.0, f64::max)
        });
    }

    let plan = solver.plan(&rules(6, Mode::Lit)).expect("it has no limit");
    let mut times = Vec::from_iter((0..1000).map(|_| time(&plan, rng.u64(..1 << 36)).0));
    times.sort_by(f64::total_cmp);
    for (name, rank, divisor) in [
        ("median", 499, 50_000.0),
        ("990th", 989, 100.0),
        ("slowest", 999, 100.0),
    ] {
        table.row(
            &format!("6×6, lit: the {name} of 1,000 boards"),
            divisor,
            None,
            || times[rank],
        );
    }

    let large = |rng: &mut Rng| {
        Puzzle::new(
            rules(8, Mode::Lit),
            (0..64).map(|_| rng.u8(..2)).collect(),
            Goal::State(0),
        )
        .expect("it fits")
    };
    let puzzles = Vec::from_iter((0..100).map(|_| large(&mut rng)));
    table.row(
        "8×8, lit: the slowest of 100 boards, to a legal solution",
        100.0,
        None,
        || {
            puzzles
                .iter()
                .map(|puzzle| first(puzzle).0)
                .fold(0.0, f64::max)
        },
    );
    let is_proven = |puzzle: &&Puzzle| {
        solve(puzzle, &Tuning::default(), 1, Duration::from_secs(1))
            .1
            .solution()
            .is_some_and(|solution| solution.is_optimal())
    };
    println!(
        "| … proven within a second | | {} of 100 | | |",
        puzzles.iter().filter(is_proven).count()
    );
    three_states();
}

/// Three states have no parity bound. Each board can be solved in the mode `free`.
fn three_states() {
    println!(
        "\n| 3 states, 20 boards, 1 s each | Proven | A solution, but no proof | No answer |\n|---|---|---|---|"
    );
    for (name, mode) in [
        ("lit", Mode::Lit),
        ("unlit", Mode::Unlit),
        ("alternate", Mode::Alternate),
    ] {
        for side in [4, 5] {
            let mut counts = [0; 3];
            for seed in 0..20 {
                let puzzle = three_state_board(side, mode, seed);
                let budget = Budget::alone(1, Duration::from_secs(1));
                let outcome = solve_within(&puzzle, &Tuning::default(), &budget);
                let is_open = |outcome: Outcome| {
                    outcome
                        .solution()
                        .is_some_and(|solution| !solution.is_optimal())
                };
                counts[outcome.map_or(2, |outcome| usize::from(is_open(outcome)))] += 1;
            }
            println!(
                "| {side}×{side}, `{name}` | {} | {} | {} |",
                counts[0], counts[1], counts[2]
            );
        }
    }
}
