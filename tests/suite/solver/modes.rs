//! The modes in which order matters, against breadth-first search.

use std::time::Duration;

use fastrand::Rng;
use flipflop::internal::{self, Method};
use flipflop::{Cancel, ErrorKind, Goal, Mode, Puzzle, Recipe, Rules, Solver, Stopped};

use super::{by, used};
use crate::support::ample;
use crate::support::oracle::{Game, Reach};
use crate::support::ordered::MODES;

/// Solves each of `boards`, with no heed to the `ignored` cells. Each is solved as usual, and by
/// the meeting search alone.
fn agree(game: &Game, mode: Mode, goal: &Goal, ignored: &[usize], boards: &[Vec<u8>]) {
    let rules = game
        .rules()
        .with_mode(mode)
        .unwrap()
        .with_ignored(ignored.iter().copied())
        .unwrap();
    let states = if let Goal::State(state) = goal {
        *state..state + 1
    } else {
        0..game.states
    };
    let targets = Vec::from_iter(states.map(|state| game.uniform(state)));
    let is_goal = |board: &Vec<u8>| {
        targets.iter().any(|target| {
            (0..board.len()).all(|cell| board[cell] == target[cell] || ignored.contains(&cell))
        })
    };
    let goals = if ignored.is_empty() {
        targets.clone()
    } else {
        game.boards().into_iter().filter(is_goal).collect()
    };
    let (known, solver) = (game.ordered_distances(mode, &goals), Solver::new());
    let plan = solver.plan(&rules).unwrap();
    let outcomes = |board| {
        let as_usual = solver.solve_with(&plan, board, goal).unwrap();
        let met = internal::solve(&plan, board, goal, &by(Method::Meeting), &ample(1)).unwrap();
        assert!(
            met.solution()
                .is_none_or(|found| used(found, Method::Meeting))
        );
        [(board, as_usual), (board, met)]
    };
    for (board, outcome) in boards.iter().flat_map(|board| outcomes(board.as_slice())) {
        assert_eq!(
            outcome.moves(),
            known.get(board).copied(),
            "{game:?} {mode:?} {goal:?} {ignored:?} {board:?}"
        );
        if let Some(solution) = outcome.solution() {
            assert!(solution.is_optimal() && solution.presses().count() as u64 == solution.moves());
            assert!(is_goal(&game.play_in_order(
                mode,
                board,
                solution.presses().map(|press| press.button)
            )));
        }
    }
}

#[test]
fn every_board_of_small_rules_in_each_mode() {
    let games = [
        Game::plain(3, 3, 2),
        Game::plain(2, 5, 2),
        Game::plain(2, 3, 3),
        Game {
            wrap: true,
            ..Game::plain(3, 3, 2)
        },
        Game {
            holes: vec![1, 11],
            ..Game::plain(3, 4, 2)
        },
        Game {
            reach: Reach::Offsets(vec![(0, 1), (1, 0), (0, -1), (-1, 0)]),
            ..Game::plain(3, 3, 2)
        },
    ];
    for (game, mode) in games.iter().flat_map(|game| MODES.map(|mode| (game, mode))) {
        for state in [0, game.states - 1] {
            agree(game, mode, &Goal::State(state), &[], &game.boards());
        }
    }
}

#[test]
fn boards_with_many_clusters() {
    let rng = &mut Rng::with_seed(1);
    for (game, mode) in [
        Game::plain(2, 7, 2),
        Game::plain(3, 5, 2),
        Game::plain(4, 4, 2),
    ]
    .iter()
    .flat_map(|game| MODES.map(|mode| (game, mode)))
    {
        let goal = u8::from(mode == Mode::Unlit);
        let boards = Vec::from_iter(
            (0..300).map(|presses| game.scrambled(rng, &game.uniform(goal), presses % 20)),
        );
        agree(game, mode, &Goal::State(goal), &[], &boards);
    }
}

#[test]
fn seeded_rules_of_every_kind() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..400 {
        let (states, cells) = [(2, 10), (2, 10), (3, 6), (4, 5), (6, 4)][rng.usize(..5)];
        let mut game = Game::random(rng, states, cells);
        let cells = game.cells();
        if let Reach::Lists(lists) = &mut game.reach {
            lists.truncate(cells);
        }
        let goal = if rng.u8(..4) == 0 {
            Goal::Any
        } else {
            Goal::State(rng.u8(..states))
        };
        let ignored = Vec::from_iter((0..cells).filter(|_| rng.u8(..12) == 0));
        let boards = Vec::from_iter((0..20).map(|_| game.random_board(rng)));
        agree(&game, MODES[rng.usize(..5)], &goal, &ignored, &boards);
    }
}

#[test]
fn the_meeting_search_takes_over_where_the_bound_is_weak() {
    let game = Game::plain(3, 4, 3);
    let rules = game.rules().with_mode(Mode::Unlit).unwrap();
    let known = game.ordered_distances(Mode::Unlit, &[game.uniform(1)]);
    let rng = &mut Rng::with_seed(5);
    let mut taken_over = 0;
    for _ in 0..30 {
        let board = game.scrambled(rng, &game.uniform(1), 99);
        let puzzle = Puzzle::new(rules.clone(), board.clone(), Goal::State(1)).unwrap();
        let outcome = flipflop::solve(&puzzle).unwrap();
        assert_eq!(outcome.moves(), known.get(&board).copied());
        if let Some(solution) = outcome.solution() {
            assert!(solution.is_optimal());
            taken_over += usize::from(used(solution, Method::Meeting));
        }
    }
    assert!(taken_over > 5, "{taken_over}");
}

#[test]
fn too_many_routes_to_list() {
    // Twenty buttons with four effects have 2^16 routes.
    let game = Game {
        reach: Reach::Lists(
            (0..20)
                .map(|button| vec![button % 4, button % 4 + 1])
                .collect(),
        ),
        ..Game::plain(1, 20, 2)
    };
    let rng = &mut Rng::with_seed(3);
    let boards =
        Vec::from_iter((0..30).map(|presses| game.scrambled(rng, &game.uniform(0), presses)));
    MODES
        .into_iter()
        .for_each(|mode| agree(&game, mode, &Goal::State(0), &[], &boards));
}

#[test]
fn a_stop_leaves_a_legal_solution_and_a_true_bound() {
    let (game, rng) = (Game::plain(8, 8, 3), &mut Rng::with_seed(4));
    let mut stopped = 0;
    for _ in 0..10 {
        let board = game.scrambled(rng, &game.uniform(0), 130);
        let free = flipflop::solve(&game.puzzle(board.clone(), Goal::State(0)))
            .unwrap()
            .moves()
            .unwrap();
        let puzzle = Puzzle::new(
            game.rules().with_mode(Mode::Lit).unwrap(),
            board.clone(),
            Goal::State(0),
        )
        .unwrap();
        let cancel = Cancel::new();
        let solver = Solver::new()
            .cancel_on(&cancel)
            .on_progress(move |_| cancel.cancel());
        let outcome = solver.solve(&puzzle).unwrap();
        let early = outcome.solution().unwrap();
        assert!((free..=early.moves()).contains(&early.lower_bound()));
        assert_eq!(
            game.play_in_order(Mode::Lit, &board, early.presses().map(|press| press.button)),
            game.uniform(0)
        );
        stopped += usize::from(
            early.stopped() == Some(Stopped::Cancelled) && early.lower_bound() < early.moves(),
        );
    }
    assert!(stopped > 0);
}

#[test]
fn the_tables_count_against_the_memory_limit() {
    let rules = Rules::grid(8, 8, 5)
        .unwrap()
        .with_mode(Mode::Unlit)
        .unwrap();
    let puzzle = Puzzle::new(rules, vec![0; 64], Goal::State(1)).unwrap();
    let solver = Solver::new()
        .memory_limit(20_000)
        .time_limit(Duration::from_secs(20));
    assert_eq!(
        solver.solve(&puzzle).unwrap_err().kind(),
        ErrorKind::Stopped(Stopped::Memory)
    );
}

#[test]
fn generated_boards_have_the_modes_minimum() {
    for (game, mode) in [Game::plain(3, 3, 2), Game::plain(2, 3, 3)]
        .iter()
        .flat_map(|game| MODES.map(|mode| (game, mode)))
    {
        let goal = u8::from(mode == Mode::Unlit);
        let known = game.ordered_distances(mode, &[game.uniform(goal)]);
        let recipe = Recipe::new(game.rules().with_mode(mode).unwrap(), Goal::State(goal)).unwrap();
        let all = Solver::new()
            .generate(&recipe.clone().count(known.len() - 1))
            .unwrap();
        assert!(all.iter().all(|made| known[&made.board] == made.moves));
        assert_eq!(
            Solver::new()
                .generate(&recipe.clone().count(known.len()))
                .unwrap_err()
                .kind(),
            ErrorKind::NotGenerated
        );
        let deepest = *known.values().max().unwrap();
        for moves in [1, 2, deepest / 2 + 1, deepest]
            .into_iter()
            .filter(|moves| *moves > 0 && known.values().any(|known| known == moves))
        {
            assert_eq!(
                known[&Solver::new()
                    .generate(&recipe.clone().moves(moves))
                    .unwrap()[0]
                    .board],
                moves
            );
        }
        assert_eq!(
            Solver::new()
                .generate(&recipe.moves(deepest + 1))
                .unwrap_err()
                .kind(),
            ErrorKind::NotGenerated
        );
    }
}
