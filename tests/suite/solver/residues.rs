//! The bound from residue classes, on boards whose minimum can be proven.

use fastrand::Rng;
use flipflop::internal::{Method, Tuning};
use flipflop::{Goal, Puzzle, Solution};

use super::{after_work, prove, used};
use crate::support::oracle::Game;

/// What the bound alone gives, after so much counted work.
fn bounded(puzzle: &Puzzle, work_ns: f64, threads: usize) -> Solution {
    after_work(puzzle, Some(Method::Residues), work_ns, threads)
}

#[test]
fn it_never_passes_the_minimum() {
    let rng = &mut Rng::with_seed(1);
    let two_states = [
        (4, 4),
        (5, 5),
        (9, 9),
        (11, 23),
        (19, 19),
        (30, 30),
        (39, 39),
        (47, 47),
        (61, 61),
        (65, 65),
    ];
    let three_states = [
        (2, 2),
        (5, 5),
        (8, 8),
        (8, 17),
        (14, 14),
        (17, 17),
        (26, 26),
    ];
    let mut raised = 0;
    for (states, sizes) in [(2, &two_states[..]), (3, &three_states[..])] {
        for &(rows, cols) in sizes {
            let game = Game::plain(rows, cols, states);
            for presses in [3, game.cells() / 8, 9 * game.cells()] {
                let board = game.scrambled(rng, &game.uniform(0), presses);
                for rules in [game.rules(), game.rules().with_reversible().unwrap()] {
                    let puzzle = Puzzle::new(rules, board.clone(), Goal::State(0)).unwrap();
                    let minimum = prove(&puzzle, &Tuning::default(), 2).unwrap().moves();
                    let solution = bounded(&puzzle, 2e7, 1);
                    assert!(solution.lower_bound() <= minimum, "{game:?} {board:?}");
                    raised += usize::from(used(&solution, Method::Residues));
                }
            }
        }
    }
    assert!(raised > 60, "{raised}");
}

#[test]
fn beyond_proof_it_is_half_of_a_solution_and_rises_with_the_work() {
    let rng = &mut Rng::with_seed(2);
    for game in [Game::plain(239, 239, 2), Game::plain(80, 80, 3)] {
        let board = game.scrambled(rng, &game.uniform(0), 9 * game.cells());
        let puzzle = game.puzzle(board, Goal::State(0));
        let early = bounded(&puzzle, 3e7, 1);
        let late = bounded(&puzzle, 6e8, 1);
        assert!(early.lower_bound() < late.lower_bound());
        assert!(2 * late.lower_bound() > late.moves());
        assert_eq!(bounded(&puzzle, 6e8, 2), late);
    }
}
