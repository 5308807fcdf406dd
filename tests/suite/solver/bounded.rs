//! Cells with end stops, against Dijkstra's search.

use std::time::Duration;

use fastrand::Rng;
use flipflop::internal::{self, Method, Tuning};
use flipflop::{Cause, ErrorKind, Goal, Mode, Outcome, Puzzle, Rules, Solver, Stopped};

use super::design::assert_inspection;
use super::plan;
use crate::support::ample;
use crate::support::dials::{Cost, Dials};

fn lock(rng: &mut Rng, states: u8, cells: usize, buttons: usize) -> Dials {
    Dials {
        is_bounded: true,
        ..Dials::random(rng, states, cells, buttons)
    }
}

/// A lock with at most so many boards. Two in three are reversible.
fn small_lock(rng: &mut Rng, most_boards: u32) -> Dials {
    let states = rng.u8(2..=9);
    let most_cells = most_boards.ilog(states.into()) as usize;
    let cells = rng.usize(most_cells.div_ceil(2)..=most_cells);
    let buttons = rng.usize(cells..=cells + 2);
    Dials {
        is_reversible: rng.u8(..3) > 0,
        ..lock(rng, states, cells, buttons)
    }
}

/// What the solver's answer costs. It is played on the oracle's own rules.
fn cost_of(dials: &Dials, puzzle: &Puzzle, is_goal: impl Fn(&[u8]) -> bool) -> Option<Cost> {
    let outcome = flipflop::solve(puzzle).unwrap();
    let solution = outcome.solution()?;
    let (board, moves) = dials.play(puzzle.board(), solution.presses());
    assert!(is_goal(&board) && solution.is_optimal());
    assert_eq!((solution.moves(), solution.lower_bound()), (moves, moves));
    assert!(puzzle.after(solution.presses()).unwrap().is_solved());
    assert_eq!(solution.grid(), None);
    if let Some(hint) = solution.hint() {
        let rest = flipflop::solve(&puzzle.after([hint]).unwrap()).unwrap();
        assert_eq!(rest.moves(), Some(moves - 1));
    }
    let turns = solution.presses().count();
    Some(Cost { moves, turns })
}

#[test]
fn seeded_locks_get_the_fewest_presses_and_then_the_fewest_turns() {
    let rng = &mut Rng::with_seed(1);
    let mut unsolvable = 0;
    let mut with_a_button_twice = 0;
    for round in 0..600 {
        let dials = small_lock(rng, 1500);
        let goal = dials.random_board(rng);
        let board = match round % 4 {
            0 => dials.random_board(rng),
            _ => dials.scrambled(rng, &goal, 300),
        };
        let is_goal = |board: &[u8]| board == goal;
        let found = cost_of(&dials, &dials.puzzle(&board, &goal), is_goal);
        assert_eq!(
            found,
            dials.least_cost(&board, is_goal),
            "{dials:?} {board:?} {goal:?}"
        );
        unsolvable += usize::from(found.is_none());
        with_a_button_twice +=
            usize::from(found.is_some_and(|cost| cost.turns > dials.masks.len()));
    }
    assert!(unsolvable > 50, "{unsolvable}");
    assert!(with_a_button_twice > 10, "{with_a_button_twice}");
}

#[test]
fn any_state_may_be_the_goal_and_some_cells_need_not_count() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let dials = small_lock(rng, 1500);
        let ignored = Vec::from_iter((1..dials.cells()).filter(|_| rng.u8(..3) == 0));
        let rules = dials.rules().with_ignored(ignored.clone()).unwrap();
        let board = dials.random_board(rng);
        let is_goal = |board: &[u8]| {
            (0..board.len()).all(|cell| board[cell] == board[0] || ignored.contains(&cell))
        };
        let puzzle = Puzzle::new(rules, board.clone(), Goal::Any).unwrap();
        let expected = dials.least_cost(&board, is_goal);
        assert_eq!(
            cost_of(&dials, &puzzle, is_goal),
            expected,
            "{dials:?} {board:?}"
        );
    }
}

#[test]
fn a_lock_that_is_too_large_for_a_table_is_solved_if_its_way_is_short() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..20 {
        let dials = lock(rng, 16, 20, 4);
        let goal = vec![8; 20];
        let board = dials.scrambled(rng, &goal, 8);
        let is_goal = |board: &[u8]| board == goal;
        let found = cost_of(&dials, &dials.puzzle(&board, &goal), is_goal);
        assert_eq!(found, dials.least_cost(&board, is_goal));
    }
}

#[test]
fn with_no_memory_for_a_table_the_turns_are_the_same() {
    let rng = &mut Rng::with_seed(4);
    // A table for nine dials takes 16 MiB.
    let sparing = Solver::new().memory_limit(8 << 20);
    for _ in 0..10 {
        let dials = lock(rng, 7, 9, 9);
        let goal = vec![3; 9];
        let puzzle = dials.puzzle(&dials.scrambled(rng, &goal, 7), &goal);
        assert_eq!(sparing.solve(&puzzle), flipflop::solve(&puzzle));
    }
}

#[test]
fn a_search_that_cannot_end_says_which_limit_it_met() {
    // One press of each of the last two buttons would set the last two plates, but an end stop is in
    // the way of either. The other plates make the boards too many to search.
    let mut masks = vec![vec![0; 20]; 18];
    for (button, mask) in masks.iter_mut().enumerate() {
        mask[button] = 1;
    }
    masks.push([vec![0; 18], vec![2, 1]].concat());
    masks.push([vec![0; 18], vec![-1, -1]].concat());
    let rules = Rules::grid(1, 20, 16).unwrap().with_masks(masks).unwrap();
    let rules = rules.with_mode(Mode::Bounded).unwrap();
    let board = [vec![0; 18], vec![14, 0]].concat();
    let goal = [vec![15; 18], vec![15, 0]].concat();
    let puzzle = Puzzle::new(rules, board, Goal::Board(goal)).unwrap();
    let stop = |solver: Solver| solver.solve(&puzzle).unwrap_err().kind();
    let short_of_memory = Solver::new().memory_limit(1 << 20);
    assert_eq!(stop(short_of_memory), ErrorKind::Stopped(Stopped::Memory));
    let short_of_time = Solver::new().time_limit(Duration::from_millis(20));
    assert_eq!(stop(short_of_time), ErrorKind::Stopped(Stopped::Time));
}

#[test]
fn twenty_plates_that_each_go_from_end_to_end_take_twenty_turns() {
    let rules = Rules::grid(1, 20, 16).unwrap();
    let rules = rules.with_buttons((0..20).map(|cell| [cell])).unwrap();
    let rules = rules.with_mode(Mode::Bounded).unwrap();
    let outcome =
        flipflop::solve(&Puzzle::new(rules, vec![0; 20], Goal::State(15)).unwrap()).unwrap();
    let solution = outcome.solution().unwrap();
    assert!(solution.is_optimal());
    assert_eq!((solution.moves(), solution.presses().count()), (300, 20));
}

#[test]
fn locks_too_large_for_the_oracle_agree_with_the_search_of_the_boards() {
    let rng = &mut Rng::with_seed(6);
    let by_boards = Tuning {
        method: Some(Method::Meeting),
        ..Tuning::default()
    };
    let cost = |outcome: Outcome| {
        outcome
            .solution()
            .map(|found| (found.moves(), found.presses().count()))
    };
    for _ in 0..150 {
        let dials = small_lock(rng, 200_000);
        let goal = dials.random_board(rng);
        let board = dials.scrambled(rng, &goal, 400);
        let puzzle = dials.puzzle(&board, &goal);
        let met = internal::solve(
            &plan(puzzle.rules()),
            &board,
            puzzle.goal(),
            &by_boards,
            &ample(1),
        );
        assert_eq!(
            cost(flipflop::solve(&puzzle).unwrap()),
            cost(met.unwrap()),
            "{dials:?}"
        );
    }
}

#[test]
fn distances_are_those_of_breadth_first_search() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..150 {
        // Some have too many cells for a table, but few buttons.
        let dials = match round % 10 {
            0 => lock(rng, 5, 20, 3),
            _ => small_lock(rng, 1000),
        };
        let known = dials.distances(&vec![1; dials.cells()]);
        assert_inspection(&dials.rules(), 1, &known);
    }
}

#[test]
fn six_steps_on_are_not_one_step_back() {
    let moves = |steps| {
        let rules = Rules::grid(1, 1, 7).unwrap().with_masks([[steps]]).unwrap();
        let rules = rules.with_mode(Mode::Bounded).unwrap();
        let puzzle = Puzzle::new(rules, vec![3], Goal::State(0)).unwrap();
        let cause = puzzle.after([(0, 4)]).unwrap_err().cause();
        assert_eq!(cause, Some(Cause::IllegalPress));
        flipflop::solve(&puzzle).unwrap().moves()
    };
    assert_eq!((moves(-1), moves(6)), (Some(3), None));
}
