//! Boards too large for an oracle, and budgets too small for them.

use std::time::Duration;

use fastrand::Rng;
use flipflop::Goal;
use flipflop::internal::{self, Tuning};
use flipflop::{Outcome, Solver, Stopped};

use super::{first, minimum, run};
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
        Game {
            holes: holes.clone(),
            locked: locked.clone(),
            ..Game::plain(60, 60, 2)
        },
        Game {
            holes,
            locked,
            ..Game::plain(60, 60, 12)
        },
        Game {
            wrap: true,
            ..Game::plain(96, 96, 4)
        },
        Game {
            reach: Reach::Named("row_column"),
            ..Game::plain(21, 21, 6)
        },
        Game {
            reach: Reach::Offsets(vec![(0, 1), (1, 0), (2, -1)]),
            ..Game::plain(50, 70, 9)
        },
    ];
    for game in games {
        let goal = game.uniform(0);
        let board = game.scrambled(rng, &goal, game.cells());
        let outcome = first(&game.puzzle(board.clone(), Goal::State(0)));
        assert_eq!(
            game.play(&board, outcome.solution().unwrap().grid().unwrap()),
            goal
        );
        let mut refuted = (0..20).map(|_| game.random_board(rng)).filter_map(|board| {
            match first(&game.puzzle(board.clone(), Goal::State(0))) {
                Outcome::Unsolvable { certificate, .. } => Some((certificate.unwrap(), board)),
                _ => None,
            }
        });
        let (weights, board) = refuted
            .next()
            .unwrap_or_else(|| panic!("{game:?} solves everything"));
        game.assert_certificate(&weights, &board, &goal);
    }
}

#[test]
fn a_nearly_done_board_is_proven_whatever_its_nullity() {
    let game = Game::plain(1024, 1024, 2);
    let mut grid = game.uniform(0);
    (0..50).for_each(|press| grid[press * 20_011] = 1);
    assert_eq!(
        minimum(&game.puzzle(game.play(&game.uniform(0), &grid), Goal::State(0))),
        Some(50)
    );
}

#[test]
fn a_search_over_the_memory_budget_is_feasible() {
    let game = Game::plain(79, 79, 2);
    let solver = Solver::new()
        .memory_limit(2 << 20)
        .time_limit(Duration::from_secs(5));
    let outcome = solver
        .solve(&game.puzzle(game.uniform(0), Goal::State(1)))
        .unwrap();
    assert_eq!(outcome.solution().unwrap().stopped(), Some(Stopped::Memory));
}

#[test]
fn a_method_without_memory_yields_to_the_next() {
    let game = Game::plain(39, 39, 2);
    let puzzle = game.puzzle(
        game.scrambled(&mut Rng::with_seed(1), &game.uniform(0), 5000),
        Goal::State(0),
    );
    let solve = |bytes| {
        Solver::new()
            .threads(1)
            .memory_limit(bytes)
            .solve(&puzzle)
            .unwrap()
            .solution()
            .cloned()
            .unwrap()
    };
    let (ample, tight) = (solve(1 << 30), solve(300 << 10));
    assert_eq!(
        [
            ample.methods().last(),
            tight.methods().find(|&name| name == "transform")
        ],
        [Some("quarters"), Some("transform")]
    );
    assert_eq!(
        (tight.is_optimal(), tight.grid().unwrap()),
        (true, ample.grid().unwrap())
    );
}

#[test]
fn a_cancelled_budget_stops_plans_and_searches() {
    let budget = ample(2);
    budget.cancel();
    for game in [
        Game::plain(1024, 1024, 2),
        Game {
            wrap: true,
            ..Game::plain(100, 100, 2)
        },
    ] {
        assert_eq!(
            internal::plan(&game.rules(), &budget).err(),
            Some(Stopped::Cancelled)
        );
    }
    let (game, later) = (Game::plain(53, 53, 3), ample(2));
    let puzzle = game.puzzle(
        game.scrambled(&mut Rng::with_seed(1), &game.uniform(0), 5000),
        Goal::State(0),
    );
    let outcome = run(
        &puzzle,
        &Tuning {
            observer: Some(&|_| later.cancel()),
            ..Tuning::default()
        },
        &later,
    );
    assert_eq!(
        outcome.solution().unwrap().stopped(),
        Some(Stopped::Cancelled)
    );
}

#[test]
fn a_search_that_is_cut_by_counted_work_ends_alike_under_any_load() {
    let game = Game::plain(123, 123, 2);
    let puzzle = game.puzzle(game.uniform(0), Goal::State(1));
    let counted = Tuning {
        most_work_ns: Some(5e6),
        ..Tuning::default()
    };
    let idle = run(&puzzle, &counted, &ample(2));

    let stall = |_| std::thread::sleep(Duration::from_millis(20));
    let loaded = run(
        &puzzle,
        &Tuning {
            observer: Some(&stall),
            ..counted
        },
        &ample(1),
    );
    assert!(!idle.solution().unwrap().is_optimal());
    assert_eq!(
        idle.solution().unwrap().grid().unwrap(),
        loaded.solution().unwrap().grid().unwrap()
    );
}

#[test]
fn the_replay_notices_a_wrong_press_in_any_row() {
    let game = Game::plain(130, 3, 3);
    let grid = game.random_board(&mut Rng::with_seed(1));
    let undone: Vec<u8> = grid.iter().map(|times| (3 - times) % 3).collect();
    let puzzle = game.puzzle(game.play(&game.uniform(2), &undone), Goal::State(2));
    assert!(internal::replays(&puzzle, &grid, 2) && !internal::replays(&puzzle, &grid, 1));
    for cell in 0..game.cells() {
        let (mut wrong, mut other) = (grid.clone(), puzzle.board().to_vec());
        (wrong[cell], other[cell]) = ((grid[cell] + 1) % 3, (puzzle.board()[cell] + 1) % 3);
        assert!(
            !internal::replays(&puzzle, &wrong, 2)
                && !internal::replays(&game.puzzle(other, Goal::State(2)), &grid, 2),
            "{cell}"
        );
    }
}
