//! Every method agrees with breadth-first search, under rules of every kind.
#![no_main]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/oracle.rs"]
mod oracle;

use std::time::Duration;

use fastrand::Rng;
use flipflop::budget::Budget;
use flipflop::puzzle::Goal;
use flipflop::solver::{self, Method, Outcome, Plan, Tuning};
use oracle::Game;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, u64, &[u8])| {
    let (kind, method, seed, cells) = input;
    let (states, rng) = (2 + kind % 15, &mut Rng::with_seed(seed));
    let most_cells = 4096u32.ilog(states.into()) as usize;
    let rows = rng.usize(1..=3);
    let game = match kind {
        ..120 => Game::plain(rows, rng.usize(1..=most_cells / rows), states),
        _ => Game::random(rng, states, most_cells),
    };
    let goal = game.random_board(rng);
    let board: Vec<u8> = match cells.len() >= game.cells() {
        true => game.uniform(1).iter().zip(cells).map(|(present, cell)| present * (cell % states)).collect(),
        false => game.scrambled(rng, &goal, 30),
    };

    let puzzle = game.puzzle(board.clone(), Goal::Board(goal.clone()));
    let methods = [Method::Gray, Method::Transform, Method::Quarters, Method::InformationSets];
    let tuning = Tuning { method: methods.get(usize::from(method % 5)).copied(), ..Tuning::default() };
    // Information sets need not end in a proof.
    let may_stop = tuning.method == Some(Method::InformationSets);
    let plan = Plan::new(&puzzle.rules, &Budget::alone(1, Duration::from_secs(60))).expect("there is time");
    let minimum = game.distances(&goal).get(&board).copied();
    let budget = Budget::alone(1, Duration::from_millis(if may_stop { 5 } else { 60_000 }));
    match solver::solve_with(&puzzle, &plan, &tuning, &budget).expect("there is an answer") {
        Outcome::Solved(solution) => {
            assert_eq!(game.play(&board, &solution.grid), goal, "{game:?}");
            assert!((solution.lower_bound..=solution.moves).contains(&minimum.expect("it is solvable")), "{game:?}");
            assert!(may_stop || solution.is_optimal(), "{game:?}");
        }
        Outcome::Unsolvable { certificate } => {
            assert_eq!(minimum, None, "{game:?}");
            game.assert_certificate(&certificate.expect("a goal board has one"), &board, &goal);
        }
    }
});
