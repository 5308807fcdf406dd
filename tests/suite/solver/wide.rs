//! Puzzles with many more buttons than cells.

use fastrand::Rng;
use flipflop::internal::{Method, Tuning};
use flipflop::{Goal, Puzzle, Rules};
use serde_json::Value;

use super::{after_work, by, first, prove, used};
use crate::support::cases;
use crate::support::dials::Dials;
use crate::support::oracle::digits;

/// A button for each interval of a row.
fn intervals(cells: usize, states: u8, is_reversible: bool) -> Dials {
    let mut masks = Vec::new();
    for first in 0..cells {
        for last in first..cells {
            let steps = |cell| i32::from((first..=last).contains(&cell));
            masks.push((0..cells).map(steps).collect());
        }
    }
    Dials {
        states,
        masks,
        is_reversible,
        is_bounded: false,
    }
}

fn puzzle_of(request: &Value) -> Puzzle {
    let board = digits(&request["board"]);
    let rows = request["board"].as_array().unwrap().len();
    let states = request["states"].as_u64().unwrap() as u8;
    let buttons: Vec<Vec<usize>> = serde_json::from_value(request["buttons"].clone()).unwrap();
    let grid = Rules::grid(rows, board.len() / rows, states).unwrap();
    Puzzle::new(grid.with_buttons(buttons).unwrap(), board, Goal::State(0)).unwrap()
}

/// Matching takes buttons of two cells at most, so it proves these only in their differences.
#[test]
fn intervals_are_solved_in_their_differences_as_breadth_first_search_solves_them() {
    let rng = &mut Rng::with_seed(1);
    for (cells, states) in [(13, 2), (11, 3)] {
        for is_reversible in [false, true] {
            let dials = intervals(cells, states, is_reversible);
            let goal = vec![0; cells];
            let method = if states == 2 {
                Method::Matching
            } else {
                Method::BranchAndBound
            };
            // A search of all boards would take long, so the boards are a few presses from the goal.
            for presses in [2, 3, 3] {
                let needs_a_method = |board: &Vec<u8>| {
                    let first = first(&dials.puzzle(board, &goal));
                    !first.solution().unwrap().is_optimal()
                };
                let mut boards = std::iter::repeat_with(|| dials.scrambled(rng, &goal, presses));
                let board = boards.find(needs_a_method).unwrap();
                let solution = prove(&dials.puzzle(&board, &goal), &by(method), 1).unwrap();
                let least = dials.least_cost(&board, |other| other == goal).unwrap();
                assert_eq!(
                    dials.play(&board, solution.presses()),
                    (goal.clone(), least.moves)
                );
                assert!(used(&solution, method));
            }
        }
    }
}

#[test]
fn beliefs_find_the_minimum_of_small_wide_puzzles() {
    let rng = &mut Rng::with_seed(2);
    for states in [2, 3, 4, 6, 9] {
        let mut found = 0;
        for round in 0..4 {
            let cells = 7000u32.ilog(states.into()).min(8) as usize;
            let mut dials = intervals(cells, states, round % 2 == 0);
            // Other steps leave the intervals no differences to speak of.
            for step in dials.masks.iter_mut().flatten() {
                *step += i32::from(rng.u8(..3) == 0);
            }
            let goal = dials.random_board(rng);
            let minima = dials.distances(&goal);
            for _ in 0..8 {
                let board = dials.scrambled(rng, &goal, 99);
                let puzzle = dials.puzzle(&board, &goal);
                let solution = after_work(&puzzle, Some(Method::Beliefs), 1e9, 1);
                assert_eq!(dials.play(&board, solution.presses()).0, goal);
                assert!((solution.lower_bound()..=solution.moves()).contains(&minima[&board]));
                let is_least = solution.moves() == minima[&board];
                found += usize::from(is_least && used(&solution, Method::Beliefs));
            }
        }
        assert!(found >= 15, "{states} states: {found}");
    }
}

#[test]
fn every_case_keeps_within_what_is_known_of_it() {
    for case in cases("wide") {
        let puzzle = puzzle_of(&case["request"]);
        let name = case["name"].as_str().unwrap();
        if let Some(minimum) = case["moves"].as_u64() {
            let solution = prove(&puzzle, &Tuning::default(), 2).unwrap();
            assert_eq!(solution.moves(), minimum, "{name}");
            assert!(puzzle.after(solution.presses()).unwrap().is_solved());
        } else {
            let solution = after_work(&puzzle, Some(Method::Beliefs), 1e9, 2);
            assert!(
                solution.moves() <= case["at_most"].as_u64().unwrap(),
                "{name}"
            );
            assert!(puzzle.after(solution.presses()).unwrap().is_solved());
        }
    }
}

#[test]
fn beliefs_give_the_same_presses_on_any_number_of_threads() {
    let case = cases("wide").remove(10);
    let puzzle = puzzle_of(&case["request"]);
    let on = |threads| after_work(&puzzle, Some(Method::Beliefs), 2e8, threads);
    assert_eq!(on(1), on(2));
}
