//! Branch and bound, on puzzles that are large enough to need its cuts and its forks.

use fastrand::Rng;
use flipflop::internal::{Cpu, Method, Tuning};
use flipflop::{Goal, Puzzle};

use super::{after_work, by, presses, prove, used};
use crate::support::cases;
use crate::support::dials::Dials;
use crate::support::oracle::{Game, digits};

/// A button for each two neighbours of a grid, which moves each of them by `steps()`.
fn dominoes(rows: usize, cols: usize, states: u8, mut steps: impl FnMut() -> i32) -> Dials {
    let cells = rows * cols;
    let across = (0..cells).filter(|cell| cell % cols > 0);
    let across = across.map(|cell| [cell - 1, cell]);
    let down = (cols..cells).map(|cell| [cell - cols, cell]);
    let mut masks = Vec::new();
    for pair in across.chain(down) {
        let mut mask = vec![0; cells];
        for cell in pair {
            mask[cell] = steps();
        }
        masks.push(mask);
    }
    Dials {
        states,
        masks,
        is_reversible: false,
        is_bounded: false,
    }
}

fn puzzle_of(case: &serde_json::Value) -> Puzzle {
    let request = &case["request"];
    Game::of_request(request).puzzle(digits(&request["board"]), Goal::State(0))
}

#[test]
fn it_agrees_with_breadth_first_search_on_any_steps() {
    let rng = &mut Rng::with_seed(1);
    for states in 2..=16u8 {
        let mut proofs = 0;
        for round in 0..6 {
            let cells = 5000u32.ilog(states.into()).min(8) as usize;
            let mut dials = Dials::random(rng, states, cells, 2 * cells);
            dials.is_reversible = round % 2 == 0;
            dials.is_bounded = false;
            let goal = dials.random_board(rng);
            let minima = dials.distances(&goal);
            for _ in 0..10 {
                let board = dials.scrambled(rng, &goal, 99);
                let puzzle = dials.puzzle(&board, &goal);
                let solution = after_work(&puzzle, Some(Method::BranchAndBound), 1e9, 1);
                assert_eq!(dials.play(&board, solution.presses()).0, goal);
                assert!((solution.lower_bound()..=solution.moves()).contains(&minima[&board]));
                let is_proven = solution.is_optimal() && used(&solution, Method::BranchAndBound);
                proofs += usize::from(is_proven);
            }
        }
        assert!(proofs >= 30, "{states} states: {proofs}");
    }
}

#[test]
fn it_agrees_with_a_sweep_on_dominoes() {
    let rng = &mut Rng::with_seed(2);
    for (states, cols) in [(2, 10), (3, 8), (4, 6), (5, 6), (6, 5), (9, 4), (16, 3)] {
        for round in 0..12 {
            // In the later rounds, some cells go backwards.
            let steps = || {
                if round >= 6 && rng.u8(..4) == 0 {
                    -1
                } else {
                    1
                }
            };
            let mut dials = dominoes(12, cols, states, steps);
            dials.is_reversible = round % 2 == 0;
            let goal = vec![0; dials.cells()];
            let board = dials.scrambled(rng, &goal, 9999);
            let puzzle = dials.puzzle(&board, &goal);
            let least = prove(&puzzle, &by(Method::Sweep), 1).unwrap().moves();
            let solution = prove(&puzzle, &by(Method::BranchAndBound), 1).unwrap();
            assert_eq!(dials.play(&board, solution.presses()), (goal, least));
            assert!(used(&solution, Method::BranchAndBound));
        }
    }
}

#[test]
fn it_agrees_with_general_solvers() {
    let cases = cases("pairs");
    assert_eq!(cases.len(), 8);
    for case in cases {
        let puzzle = puzzle_of(&case);
        let solution = prove(&puzzle, &Tuning::default(), 2).unwrap();
        assert_eq!(Some(solution.moves()), case["moves"].as_u64());
        assert!(puzzle.after(solution.presses()).unwrap().is_solved());
        assert!(used(&solution, Method::BranchAndBound));
    }
}

#[test]
fn it_gives_the_same_presses_on_every_instruction_set_and_thread_count() {
    for case in cases("pairs").iter().step_by(3) {
        let puzzle = puzzle_of(case);
        let usual = presses(&puzzle, &by(Method::BranchAndBound), 2);
        for cpu in Cpu::available() {
            let own = cpu.only(|| presses(&puzzle, &by(Method::BranchAndBound), 1));
            assert_eq!(own, usual, "{}", cpu.name());
        }
    }
}

#[test]
fn a_search_that_is_cut_off_leaves_a_solution_near_its_bound() {
    let dials = dominoes(24, 24, 6, || 1);
    let goal = vec![0; dials.cells()];
    let board = dials.scrambled(&mut Rng::with_seed(3), &goal, 99_999);
    let puzzle = dials.puzzle(&board, &goal);
    let solution = after_work(&puzzle, Some(Method::BranchAndBound), 1e8, 1);
    assert!(!solution.is_optimal());
    assert_eq!(dials.play(&board, solution.presses()).0, goal);
    // The first solution is about twice the bound.
    assert!(
        4 * solution.moves() < 5 * solution.lower_bound(),
        "{solution:?}"
    );
}
