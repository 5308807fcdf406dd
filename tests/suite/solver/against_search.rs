//! The solver against breadth-first search.

use fastrand::Rng;
use flipflop::Goal;
use flipflop::internal::{Method, most_moves};
use flipflop::{Outcome, Solver};
use proptest::prelude::*;

use super::{by, minimum, plan, prove};
use crate::support::oracle::Game;
use crate::support::{ample, seeded};

fn every_board_of_every_shape(states: u8, most_cells: usize) {
    let solver = Solver::new();
    for (rows, cols) in
        (1..=most_cells).flat_map(|rows| (1..=most_cells / rows).map(move |cols| (rows, cols)))
    {
        let game = Game::plain(rows, cols, states);
        let goal = game.uniform(states - 1);
        let distances = game.distances(&goal);
        let plan = plan(&game.rules());
        let boards = usize::from(states).pow(game.cells() as u32);
        assert_eq!(
            plan.solution_count(),
            (boards / distances.len()).to_string()
        );
        assert!(most_moves(&plan, &ample(1)).unwrap() >= *distances.values().max().unwrap());
        for number in 0..boards {
            let board: Vec<u8> = (0..game.cells() as u32)
                .map(|cell| (number / usize::from(states).pow(cell)) % usize::from(states))
                .map(|state| state as u8)
                .collect();
            let outcome = solver
                .solve_with(&plan, &board, &Goal::State(states - 1))
                .unwrap();
            let found = outcome
                .solution()
                .map(|solution| (solution.moves(), solution.lower_bound()));
            assert_eq!(
                found,
                distances.get(&board).map(|&moves| (moves, moves)),
                "{game:?} {board:?}"
            );
        }
    }
}

#[test]
fn every_two_state_board_to_16_cells() {
    every_board_of_every_shape(2, 16);
}

#[test]
fn every_three_state_board_to_9_cells() {
    every_board_of_every_shape(3, 9);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn random_rules(seed: u64, states in prop::sample::select(vec![2u8, 3, 4, 5, 6, 8, 9, 12, 16])) {
        let rng = &mut Rng::with_seed(seed);
        let game = Game::random(rng, states, 25_000u32.ilog(states.into()) as usize);
        let goal = game.random_board(rng);
        let distances = game.distances(&goal);
        let plan = plan(&game.rules());
        let grids = u128::from(states).pow(game.buttons().iter().flatten().count() as u32);
        prop_assert_eq!(plan.solution_count(), (grids / distances.len() as u128).to_string());
        prop_assert!(most_moves(&plan, &ample(1)).unwrap() >= *distances.values().max().unwrap());

        for board in [game.random_board(rng), game.random_board(rng), game.scrambled(rng, &goal, 3), game.scrambled(rng, &goal, 200)] {
            let puzzle = game.puzzle(board.clone(), Goal::Board(goal.clone()));
            match Solver::new().solve_with(&plan, &board, puzzle.goal()).unwrap() {
                Outcome::Solved(solution) => {
                    prop_assert_eq!(&game.play(&board, solution.grid().unwrap()), &goal);
                    prop_assert_eq!((solution.moves(), solution.lower_bound()), (distances[&board], distances[&board]));
                    prop_assert_eq!(prove(&puzzle, &by(Method::InformationSets), 1).unwrap().moves(), solution.moves());
                }
                Outcome::Unsolvable { certificate, .. } => game.assert_certificate(&certificate.unwrap(), &board, &goal),
                _ => unreachable!(),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn goal_any_takes_the_cheapest_state(seed: u64, states in 2u8..=6) {
        let rng = &mut Rng::with_seed(seed);
        let game = Game::random(rng, states, 3000u32.ilog(states.into()) as usize);
        let goal = game.uniform(rng.u8(..states));
        let board = if rng.bool() { game.random_board(rng) } else { game.scrambled(rng, &goal, 50) };
        let cheapest = (0..states).filter_map(|state| game.distances(&game.uniform(state)).get(&board).copied()).min();
        prop_assert_eq!(minimum(&game.puzzle(board, Goal::Any)), cheapest);
    }

    #[test]
    fn turning_or_mirroring_a_board_keeps_its_minimum(seed: u64, rows in 1usize..=24, cols in 1usize..=70, states in 2u8..=3) {
        let game = Game::plain(rows, cols, states);
        let board = game.scrambled(&mut Rng::with_seed(seed), &game.uniform(0), 3 * rows * cols);
        let turned = (0..rows * cols).map(|cell| board[(rows - 1 - cell % rows) * cols + cell / rows]).collect();
        let mirrored = board.chunks(cols).flat_map(|row| row.iter().rev().copied()).collect();
        let moves = minimum(&game.puzzle(board, Goal::State(0)));
        prop_assert!(moves.is_some());
        prop_assert_eq!(minimum(&Game::plain(cols, rows, states).puzzle(turned, Goal::State(0))), moves);
        prop_assert_eq!(minimum(&game.puzzle(mirrored, Goal::State(0))), moves);
    }
}
