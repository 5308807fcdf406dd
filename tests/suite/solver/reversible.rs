//! Buttons that can be pressed backwards, against exhaustive search.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use flipflop::internal::{self, Cpu, Method, Tuning};
use flipflop::{ErrorKind, Goal, Puzzle, Recipe, Solver};

use super::design::{assert_inspection, optima};
use super::{by, plan, presses, prove, run, used};
use crate::support::ample;
use crate::support::dials::Dials;
use crate::support::oracle::Game;

/// All the methods that apply to three or more states.
const METHODS: [Method; 6] = [
    Method::GrayCode,
    Method::Transform,
    Method::Elimination,
    Method::Sweep,
    Method::BranchAndBound,
    Method::InformationSets,
];
const STATES: [u8; 10] = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16];

/// Dials with at most so many boards, and up to so many more buttons than dials.
fn small(rng: &mut Rng, states: u8, most_boards: u32, most_spare: usize) -> Dials {
    let cells = rng.usize(1..=most_boards.ilog(states.into()) as usize);
    let buttons = rng.usize(cells..=cells + most_spare);
    Dials::random(rng, states, cells, buttons)
}

#[test]
fn each_method_agrees_with_breadth_first_search() {
    let rng = &mut Rng::with_seed(1);
    for states in STATES {
        let mut proofs = METHODS.map(|method| (method, 0));
        for _ in 0..60 {
            let dials = small(rng, states, 2000, 3);
            let goal = dials.random_board(rng);
            let board = dials.scrambled(rng, &goal, 99);
            let minimum = dials.distances(&goal)[&board];
            for (method, count) in &mut proofs {
                let outcome = run(&dials.puzzle(&board, &goal), &by(*method), &ample(1));
                let solution = outcome.solution().unwrap();
                let played = dials.play(&board, solution.presses());
                assert_eq!(played, (goal.clone(), solution.moves()));
                let claimed = solution.lower_bound()..=solution.moves();
                assert!(claimed.contains(&minimum), "{method:?} {dials:?} {board:?}");
                *count += usize::from(solution.is_optimal() && used(solution, *method));
            }
        }
        let each_proved_some = proofs.iter().all(|&(_, count)| count >= 15);
        assert!(each_proved_some, "{states} states: {proofs:?}");
    }
}

#[test]
fn larger_kernels_agree_with_the_gray_code_on_every_instruction_set() {
    // With this seed no button's presses are a part of their own, which branch and bound declines.
    let rng = &mut Rng::with_seed(12);
    for states in STATES {
        let cells = 100_000u32.ilog(states.into()) as usize;
        let spare = 100_000u32.ilog(states.into()) as usize;
        let dials = Dials::random(rng, states, cells, cells + spare);
        let goal = vec![0; cells];
        let puzzle = dials.puzzle(&dials.scrambled(rng, &goal, 999), &goal);
        let minimum = prove(&puzzle, &by(Method::GrayCode), 2).unwrap().moves();
        for method in METHODS {
            for cpu in Cpu::available() {
                let solution = cpu.only(|| prove(&puzzle, &by(method), 2)).unwrap();
                assert_eq!(solution.moves(), minimum, "{method:?} {dials:?}");
                assert!(used(&solution, method));
            }
        }
    }
}

#[test]
fn on_a_plain_board_the_methods_give_the_same_presses() {
    let rng = &mut Rng::with_seed(3);
    for side in [5, 8, 11, 14, 17] {
        let game = Game::plain(side, side, 3);
        let rules = game.rules().with_reversible().unwrap();
        for scramble in [4, 9999] {
            let board = game.scrambled(rng, &game.uniform(0), scramble);
            let puzzle = Puzzle::new(rules.clone(), board, Goal::State(0)).unwrap();
            let expected = presses(&puzzle, &by(Method::GrayCode), 2);
            assert_eq!(presses(&puzzle, &by(Method::Transform), 2), expected);
            assert_eq!(presses(&puzzle, &Tuning::default(), 2), expected);
            if scramble == 4 {
                assert_eq!(presses(&puzzle, &by(Method::InformationSets), 2), expected);
            }
        }
    }
}

#[test]
fn each_exhaustive_method_counts_as_brute_force_does() {
    let rng = &mut Rng::with_seed(4);
    let mut tied = 0;
    for _ in 0..300 {
        let states = [3, 4, 4, 5, 6, 8][rng.usize(..6)];
        let buttons = 2000u32.ilog(states.into()) as usize;
        let cells = rng.usize(1..buttons);
        let dials = Dials::random(rng, states, cells, buttons);
        let goal = dials.random_board(rng);
        let board = dials.scrambled(rng, &goal, 99);
        let all = dials.optimal_grids(&board, &goal);
        for &method in &METHODS[..4] {
            let found = optima(&dials.puzzle(&board, &goal), Some(method), 1000, 1).unwrap();
            assert_eq!(found.count, all.len().to_string(), "{method:?} {dials:?}");
            assert_eq!(BTreeSet::from_iter(found.grids), all);
        }
        tied += usize::from(all.len() > 1);
    }
    assert!(tied > 100, "{tied}");
}

#[test]
fn the_nearest_board_is_as_brute_force_finds_it() {
    let rng = &mut Rng::with_seed(5);
    let solver = Solver::new().find_nearest(true);
    let mut repaired = 0;
    for _ in 0..200 {
        let states = rng.u8(3..=6);
        let buttons = rng.usize(1..4);
        let dials = Dials::random(rng, states, 6, buttons);
        let goal = dials.random_board(rng);
        let board = dials.random_board(rng);
        let solvable = dials.distances(&goal);
        let apart =
            |other: &Vec<u8>| (0..6).filter(|&cell| other[cell] != board[cell]).count() as u64;
        let fewest = solvable.keys().map(apart).min().unwrap();
        let outcome = solver.solve(&dials.puzzle(&board, &goal)).unwrap();
        let Some(nearest) = outcome.nearest() else {
            assert_eq!(fewest, 0);
            continue;
        };
        assert_eq!((nearest.changes, apart(&nearest.board)), (fewest, fewest));
        assert!(solvable.contains_key(&nearest.board));
        repaired += 1;
    }
    assert!(repaired > 150, "{repaired}");
}

#[test]
fn distances_and_their_bound_are_those_of_breadth_first_search() {
    let rng = &mut Rng::with_seed(6);
    for round in 0..300 {
        // Few spare buttons are counted by cosets, and many by a search.
        let dials = small(rng, STATES[round % 10], 1000, [1, 9, 2][round % 3]);
        let known = dials.distances(&vec![1; dials.cells()]);
        assert_inspection(&dials.rules(), 1, &known);
        let bound = internal::most_moves(&plan(&dials.rules()), &ample(1)).unwrap();
        assert!(known.values().all(|&moves| moves <= bound), "{dials:?}");
    }
}

#[test]
fn boards_are_generated_at_every_distance() {
    let rng = &mut Rng::with_seed(7);
    for round in 0..60 {
        let mut dials = small(rng, STATES[round % 10], 500, 1);
        dials.is_bounded = round % 3 == 0;
        let known = dials.distances(&vec![1; dials.cells()]);
        let deepest = *known.values().max().unwrap();
        let recipe = Recipe::new(dials.rules(), Goal::State(1)).unwrap();
        for moves in 1..=deepest {
            let made = Solver::new().generate(&recipe.clone().moves(moves));
            assert_eq!(known[&made.unwrap()[0].board], moves, "{dials:?}");
        }
        let beyond = Solver::new().generate(&recipe.moves(deepest + 1));
        assert_eq!(beyond.unwrap_err().kind(), ErrorKind::NotGenerated);
    }
}

#[test]
fn unique_boards_are_generated_at_just_the_distances_that_have_some() {
    let rng = &mut Rng::with_seed(8);
    let mut refused = 0;
    for round in 0..150 {
        let mut dials = small(rng, [2, 2, 3, 4, 6][round % 5], 64, 2);
        dials.is_reversible = round % 2 == 0;
        let goal = vec![1; dials.cells()];
        let mut has_unique = BTreeMap::new();
        for (board, moves) in dials.distances(&goal) {
            *has_unique.entry(moves).or_insert(false) |=
                dials.optimal_grids(&board, &goal).len() == 1;
        }
        let recipe = Recipe::new(dials.rules(), Goal::State(1))
            .unwrap()
            .unique(true);
        for (moves, exists) in has_unique.into_iter().skip(1) {
            let made = Solver::new().generate(&recipe.clone().moves(moves));
            assert_eq!(made.is_ok(), exists, "{moves} moves, {dials:?}");
            refused += usize::from(!exists);
        }
    }
    assert!(refused > 50, "{refused}");
}
