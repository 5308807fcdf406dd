//! Every method agrees with breadth-first search, under rules of every kind.
#![no_main]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/oracle.rs"]
mod oracle;

use std::time::Duration;

use fastrand::Rng;
use flipflop::Goal;
use flipflop::Outcome;
use flipflop::internal::Budget;
use flipflop::internal::{self, Method, Tuning};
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
        true => game
            .uniform(1)
            .iter()
            .zip(cells)
            .map(|(present, cell)| present * (cell % states))
            .collect(),
        false => game.scrambled(rng, &goal, 30),
    };

    let puzzle = game.puzzle(board.clone(), Goal::Board(goal.clone()));
    // Reduction stands for the solver's own choice. A forced method may not apply, or not end in a proof.
    let forced = Some(Method::ALL[usize::from(method) % Method::ALL.len()])
        .filter(|&method| method != Method::Reduction);
    let (tuning, may_stop) = (
        Tuning {
            method: forced,
            ..Tuning::default()
        },
        forced.is_some(),
    );
    let plan = flipflop::internal::plan(puzzle.rules(), &Budget::alone(1, Duration::from_secs(60)))
        .expect("there is time");
    let minimum = game.distances(&goal).get(&board).copied();
    let budget = Budget::alone(1, Duration::from_millis(if may_stop { 50 } else { 60_000 }));
    let Ok(outcome) = internal::solve(&plan, &board, puzzle.goal(), &tuning, &budget) else {
        return assert!(may_stop);
    };
    match outcome {
        Outcome::Solved(solution) => {
            assert_eq!(game.play(&board, solution.grid()), goal, "{game:?}");
            assert!(
                (solution.lower_bound()..=solution.moves())
                    .contains(&minimum.expect("it is solvable")),
                "{game:?}"
            );
            assert!(may_stop || solution.is_optimal(), "{game:?}");
        }
        Outcome::Unsolvable { certificate, .. } => {
            assert_eq!(minimum, None, "{game:?}");
            game.assert_certificate(&certificate.expect("a goal board has one"), &board, &goal);
        }
        _ => unreachable!("there are two outcomes"),
    }
});
