//! Boards too large for an oracle, and budgets too small for them.

use fastrand::Rng;
use flipflop::budget::{Budget, Capacity, Stop};
use flipflop::puzzle::Goal;
use flipflop::solver::{Method, Outcome, Plan, Tuning};

use super::{by, minimum, run};
use crate::support::ample;
use crate::support::oracle::{Game, Reach};

#[test]
fn large_boards_get_a_solution_or_a_certificate() {
    let rng = &mut Rng::with_seed(1);
    let holes: Vec<u32> = (0..60 * 60).filter(|_| rng.u8(..10) == 0).collect();
    // With fewer buttons than cells, some boards have no solution.
    let locked = vec![(0..).find(|cell| !holes.contains(cell)).unwrap()];
    let games = [
        Game::plain(639, 319, 2),
        Game::plain(323, 323, 3),
        Game::plain(2, 2047, 2),
        Game { holes: holes.clone(), locked: locked.clone(), ..Game::plain(60, 60, 2) },
        Game { holes, locked, ..Game::plain(60, 60, 12) },
        Game { wrap: true, ..Game::plain(96, 96, 4) },
        Game { reach: Reach::Named("row_column"), ..Game::plain(21, 21, 6) },
        Game { reach: Reach::Offsets(vec![(0, 1), (1, 0), (2, -1)]), ..Game::plain(50, 70, 9) },
    ];
    for game in games {
        let (goal, tuning) = (game.uniform(0), by(Method::First));
        let board = game.scrambled(rng, &goal, game.cells());
        let outcome = run(&game.puzzle(board.clone(), Goal::State(0)), &tuning, &ample(1));
        assert_eq!(game.play(&board, &outcome.solution().unwrap().grid), goal);
        let mut refuted = (0..20).map(|_| game.random_board(rng)).filter_map(|board| {
            match run(&game.puzzle(board.clone(), Goal::State(0)), &tuning, &ample(1)) {
                Outcome::Unsolvable { certificate } => Some((certificate.unwrap(), board)),
                Outcome::Solved(_) => None,
            }
        });
        let (weights, board) = refuted.next().unwrap_or_else(|| panic!("{game:?} solves everything"));
        game.assert_certificate(&weights, &board, &goal);
    }
}

#[test]
fn a_nearly_done_board_is_proven_whatever_its_nullity() {
    let game = Game::plain(1024, 1024, 2);
    let mut grid = game.uniform(0);
    (0..50).for_each(|press| grid[press * 20_011] = 1);
    assert_eq!(minimum(&game.puzzle(game.play(&game.uniform(0), &grid), Goal::State(0))), Some(50));
}

#[test]
fn a_search_over_the_memory_budget_is_feasible() {
    let game = Game::plain(79, 79, 2);
    let capacity = Capacity::new(2, 0, 2 << 20);
    let budget = Budget::new(&capacity);
    let outcome = run(&game.puzzle(game.uniform(0), Goal::State(1)), &Tuning::default(), &budget);
    assert!(outcome.solution().unwrap().stopped.is_some_and(Stop::is_memory));
    assert_eq!(capacity.memory.reserved(), 0);
}

#[test]
fn a_cancelled_budget_stops_plans_and_searches() {
    let budget = ample(2);
    budget.cancel();
    for game in [Game::plain(1024, 1024, 2), Game { wrap: true, ..Game::plain(100, 100, 2) }] {
        assert_eq!(Plan::new(&game.puzzle(vec![], Goal::Any).rules, &budget).err(), Some(Stop::Cancelled));
    }
    let game = Game::plain(53, 53, 3);
    let puzzle = game.puzzle(game.scrambled(&mut Rng::with_seed(1), &game.uniform(0), 5000), Goal::State(0));
    assert!(!run(&puzzle, &Tuning::default(), &budget).solution().unwrap().is_optimal());
}

#[test]
fn the_replay_notices_a_wrong_press_in_any_row() {
    let game = Game::plain(130, 3, 3);
    let grid = game.random_board(&mut Rng::with_seed(1));
    let undone: Vec<u8> = grid.iter().map(|times| (3 - times) % 3).collect();
    let puzzle = game.puzzle(game.play(&game.uniform(2), &undone), Goal::State(2));
    assert!(puzzle.is_solved_by(&grid, 2) && !puzzle.is_solved_by(&grid, 1));
    for cell in 0..game.cells() {
        let (mut wrong, mut other) = (grid.clone(), puzzle.clone());
        (wrong[cell], other.board[cell]) = ((grid[cell] + 1) % 3, (puzzle.board[cell] + 1) % 3);
        assert!(!puzzle.is_solved_by(&wrong, 2) && !other.is_solved_by(&grid, 2), "{cell}");
    }
}
