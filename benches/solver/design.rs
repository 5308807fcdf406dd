//! A level designer's work, against its targets.

use std::time::{Duration, Instant};

use fastrand::Rng;
use flipflop::{Goal, Mode, Puzzle, Recipe, Rules, Solver};

use crate::measure::*;
use crate::targets::Table;

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// What `nearest` makes of a solvable 39×39 board in which six cells have been switched.
fn changes_within_a_second(solver: &Solver, seed: u64) -> String {
    let solvable = random(39, 2, seed);
    let mut board = solvable.board().to_vec();
    for cell in Rng::with_seed(seed).choose_multiple(0..board.len(), 6) {
        board[cell] ^= 1;
    }
    let puzzle =
        Puzzle::new(solvable.rules().clone(), board, solvable.goal().clone()).expect("it fits");
    let solver = solver.clone().time_limit(Duration::from_secs(1));
    let outcome = solver
        .find_nearest(true)
        .solve(&puzzle)
        .expect("it answers");
    let nearest = outcome.nearest().expect("it is unsolvable");
    format!(
        "{} changes, at least {}",
        nearest.changes, nearest.lower_bound
    )
}

/// Random lights to turn off, whether or not that can be done.
fn any_board(rules: &Rules, seed: u64) -> Puzzle {
    let mut rng = Rng::with_seed(seed);
    Puzzle::new(
        rules.clone(),
        (0..rules.cells()).map(|_| rng.u8(..2)).collect(),
        Goal::State(0),
    )
    .expect("it fits")
}

pub fn run() {
    let (table, solver, off) = (
        Table::new(),
        Solver::new().threads(2).time_limit(HOUR / 60),
        Goal::State(0),
    );
    let recipe = Recipe::new(plain(5, 2), off.clone())
        .expect("it fits")
        .count(200)
        .moves_between(3, 12);
    let pack = |seed| {
        timed(|| {
            drop(
                solver
                    .generate(
                        &recipe
                            .clone()
                            .unique(true)
                            .distinct_up_to_symmetry(true)
                            .seed(seed),
                    )
                    .expect("they exist"),
            )
        })
    };
    table.row(
        "200 unique, distinct 5×5 levels of 3 to 12 moves",
        1000.0,
        None,
        || median(9, pack),
    );

    let choosy = recipe.clone().unique(true).distinct_up_to_symmetry(true);
    let others = solver.generate(&choosy.clone().count(1000).seed(99));
    let others = others.expect("they exist").into_iter();
    let excluding = choosy.exclude(others.map(|made| made.board));
    let next_pack = |seed| {
        let recipe = excluding.clone().seed(seed);
        timed(|| drop(solver.generate(&recipe).expect("they exist")))
    };
    table.row("… that exclude 1,000 others", 1000.0, None, || {
        median(9, next_pack)
    });

    let lines = (0..10).flat_map(|line| {
        [
            Vec::from_iter(10 * line..10 * line + 10),
            (line..100).step_by(10).collect(),
        ]
    });
    let repairs = [
        ("9×9", plain(9, 2), 1000.0),
        ("19×19", plain(19, 2), 1000.0),
        (
            "10×10, by rows and columns",
            plain(10, 2).with_buttons(lines).expect("they fit"),
            100.0,
        ),
    ];
    for (name, rules, divisor) in repairs {
        let repair = |seed| {
            let puzzle = any_board(&rules, seed);
            timed(|| {
                assert!(
                    solver
                        .clone()
                        .find_nearest(true)
                        .solve(&puzzle)
                        .is_ok_and(|outcome| outcome
                            .nearest()
                            .is_none_or(|nearest| nearest.is_optimal()))
                )
            })
        };
        table.row(&format!("`nearest` on {name}"), divisor, None, || {
            median(9, repair)
        });
    }

    let changes = (0..6).map(|seed| changes_within_a_second(&solver, seed));
    println!(
        "| `nearest` on six 39×39 boards, each 6 cells from a solvable one | 1 s | {} | | |",
        Vec::from_iter(changes).join("; ")
    );

    let strip = scrambled(dominoes(200, 6, 3), usize::MAX, 0);
    let counter = solver.clone().list_optima(1);
    let count = |_| timed(|| drop(counter.solve(&strip).expect("it answers")));
    table.row(
        "Counting the optima of dominoes on 200×6, with 3 states",
        100.0,
        None,
        || median(5, count),
    );

    let inspections = [
        ("5×5, with all distances", plain(5, 2), 15, 1000.0),
        ("17×17, the proven hardest board", plain(17, 2), 199, 100.0),
        ("77×77, the proven hardest board", plain(77, 2), 4239, 100.0),
        (
            "lit-only 5×5, with all distances",
            plain(5, 2).with_mode(Mode::Lit).expect("it is small"),
            20,
            2.0,
        ),
        (
            "5×5 with 3 states, with all distances",
            plain(5, 3),
            24,
            2.0,
        ),
        (
            "the cube, with all distances",
            Rules::cube(3, 2).expect("it is small"),
            30,
            2.0,
        ),
    ];
    for (name, rules, moves, divisor) in inspections {
        let hardest = || {
            solver
                .inspect(&rules, &off, 16)
                .ok()
                .and_then(|found| found.hardest)
                .map(|hardest| (hardest.moves, hardest.upper_bound))
        };
        table.row(&format!("Inspect {name}"), divisor, None, || {
            timed(|| assert_eq!(hardest(), Some((moves, Some(moves))), "{name}"))
        });
    }
}
