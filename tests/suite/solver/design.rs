//! Counts of optimal solutions, nearest boards, distances and packs of levels, against brute force.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use flipflop::internal::{self, Method, Tuning};
use flipflop::{ErrorKind, Goal, Mode, Optima, Puzzle, Recipe, Rules, Solver};

use crate::support::ample;
use crate::support::oracle::{Game, Reach};
use crate::support::ordered::MODES;

const EXHAUSTIVE: [Method; 5] = [
    Method::GrayCode,
    Method::Transform,
    Method::Quarters,
    Method::Elimination,
    Method::Sweep,
];

/// Rules with few enough grids to try them all.
fn small(rng: &mut Rng) -> Game {
    loop {
        let (states, cells) = [
            (2, 12),
            (2, 6),
            (3, 6),
            (4, 5),
            (5, 3),
            (6, 4),
            (8, 2),
            (12, 2),
        ][rng.usize(..8)];
        let game = Game::random(rng, states, cells);
        let buttons = game.buttons().iter().flatten().count();
        if libm::pow(states.into(), buttons as f64) <= 5000.0 {
            return game;
        }
    }
}

/// Every optimal grid that brings `board` to one of the `goals`.
fn optimal_grids(game: &Game, board: &[u8], goals: &[Vec<u8>]) -> BTreeSet<Vec<u8>> {
    let grids = game.buttons().iter().fold(vec![vec![]], |grids, button| {
        let times = 0..if button.is_some() { game.states } else { 1 };
        grids
            .iter()
            .flat_map(|grid| {
                times
                    .clone()
                    .map(move |times| [grid.as_slice(), &[times]].concat())
            })
            .collect()
    });
    let weight = |grid: &Vec<u8>| grid.iter().map(|&times| u32::from(times)).sum::<u32>();
    let solving = Vec::from_iter(
        grids
            .into_iter()
            .filter(|grid| goals.contains(&game.play(board, grid))),
    );
    let least = solving.iter().map(weight).min();
    solving
        .into_iter()
        .filter(|grid| Some(weight(grid)) == least)
        .collect()
}

pub fn optima(
    puzzle: &Puzzle,
    method: Option<Method>,
    most: usize,
    threads: usize,
) -> Option<Optima> {
    let (budget, tuning) = (
        ample(threads),
        Tuning {
            method,
            solutions: Some(most),
            ..Tuning::default()
        },
    );
    let plan = internal::plan(puzzle.rules(), &budget).unwrap();
    internal::solve(&plan, puzzle.board(), puzzle.goal(), &tuning, &budget)
        .unwrap()
        .solution()
        .unwrap()
        .optima()
        .cloned()
}

#[test]
fn each_exhaustive_method_counts_as_brute_force_does() {
    let (rng, mut tied) = (&mut Rng::with_seed(1), HashMap::new());
    for round in 0..500 {
        let game = small(rng);
        let (goal, states) = if round % 4 == 0 {
            (Goal::Any, 0..game.states)
        } else {
            (Goal::State(0), 0..1)
        };
        let board = game.scrambled(rng, &game.uniform(0), 20);
        let all = optimal_grids(
            &game,
            &board,
            &Vec::from_iter(states.map(|state| game.uniform(state))),
        );
        for method in EXHAUSTIVE.map(Some).into_iter().chain([None]) {
            let most = [0, 2, 1000][round % 3];
            let Some(found) = optima(&game.puzzle(board.clone(), goal.clone()), method, most, 1)
            else {
                assert!(method.is_some(), "{game:?}");
                continue;
            };
            assert_eq!(
                (found.count, found.grids.len()),
                (all.len().to_string(), most.min(all.len())),
                "{game:?} {board:?} {method:?}"
            );
            assert!(
                found.grids.is_sorted_by(|a, b| a < b)
                    && found.grids.iter().all(|grid| all.contains(grid))
            );
            *tied.entry(method.map(Method::name)).or_insert(0) += usize::from(all.len() > 1);
        }
    }
    assert!(
        ["gray_code", "transform", "elimination", "sweep"]
            .iter()
            .all(|&name| tied[&Some(name)] > 30),
        "{tied:?}"
    );
}

#[test]
fn the_methods_agree_on_larger_boards_and_on_any_number_of_threads() {
    let named = |name, side, states| Game {
        reach: Reach::Named(name),
        ..Game::plain(side, side, states)
    };
    let games = [
        (Method::Quarters, Game::plain(19, 19, 2)),
        (Method::Quarters, Game::plain(30, 30, 2)),
        (Method::Quarters, Game::plain(9, 9, 2)),
        (Method::Elimination, named("square", 11, 2)),
        (Method::Elimination, named("row_column", 9, 2)),
        (Method::Elimination, named("square", 5, 4)),
        (Method::Sweep, named("square", 5, 3)),
    ];
    let rng = &mut Rng::with_seed(2);
    for (method, game) in games {
        // A symmetric board has many ties.
        let boards = (0..8)
            .map(|_| game.scrambled(rng, &game.uniform(0), 500))
            .chain([game.uniform(1)]);
        for puzzle in Vec::from_iter(boards)
            .into_iter()
            .map(|board| game.puzzle(board, Goal::State(0)))
        {
            if flipflop::solve(&puzzle).unwrap().moves().is_some() {
                let expected = optima(&puzzle, Some(Method::Transform), 100_000, 1).unwrap();
                assert_eq!(
                    optima(&puzzle, Some(method), 100_000, 2).unwrap(),
                    expected,
                    "{method:?} {game:?}"
                );
                assert_eq!(
                    optima(&puzzle, Some(method), 1, 1),
                    optima(&puzzle, Some(method), 1, 3)
                );
            }
        }
    }
}

#[test]
fn a_count_needs_no_list() {
    // Each of 100 lights has three switches of its own.
    let rules = Rules::grid(1, 100, 2)
        .unwrap()
        .with_buttons((0..300).map(|button| [button / 3]))
        .unwrap();
    let found = optima(
        &Puzzle::new(rules, vec![1; 100], Goal::State(0)).unwrap(),
        None,
        3,
        1,
    )
    .unwrap();
    assert_eq!(
        (found.count.as_str(), found.grids.len()),
        ("515377520732011331036461129765621272702107522001", 3)
    );
}

#[test]
fn the_nearest_board_is_as_brute_force_finds_it() {
    let (rng, solver, mut far) = (&mut Rng::with_seed(3), Solver::new().find_nearest(true), 0);
    for round in 0..600 {
        // Few buttons on many cells leave boards far from any that can be solved.
        let lists = (0..4)
            .map(|_| (0..8).map(|_| rng.u32(..14)).collect())
            .collect();
        let sparse = Game {
            reach: Reach::Lists(lists),
            ..Game::plain(2, 7, 2 + (round % 7 / 2) as u8)
        };
        let game = if round % 6 == 0 { sparse } else { small(rng) };
        let (goal, states) = if round % 4 == 0 {
            (Goal::Any, 0..game.states)
        } else {
            (Goal::State(1), 1..2)
        };
        let ignored = (round % 5 == 0).then(|| rng.usize(..game.cells()));
        let solvable = Vec::from_iter(
            states.flat_map(|state| game.distances(&game.uniform(state)).into_keys()),
        );
        let board = game.random_board(rng);
        let apart = |a: &[u8], b: &[u8]| {
            (0..a.len())
                .filter(|&cell| a[cell] != b[cell] && Some(cell) != ignored)
                .count() as u64
        };
        let changes = |board: &[u8]| {
            solvable
                .iter()
                .map(|other| apart(board, other))
                .min()
                .unwrap()
        };
        let outcome = solver
            .solve(
                &Puzzle::new(
                    game.rules().with_ignored(ignored).unwrap(),
                    board.clone(),
                    goal,
                )
                .unwrap(),
            )
            .unwrap();
        assert_eq!(
            outcome.nearest().map_or(0, |nearest| nearest.changes),
            changes(&board),
            "{game:?} {board:?}"
        );
        if let Some(nearest) = outcome.nearest() {
            assert!(nearest.is_optimal() && nearest.lower_bound == nearest.changes);
            assert_eq!(
                (changes(&nearest.board), apart(&board, &nearest.board)),
                (0, nearest.changes)
            );
            far += usize::from(nearest.changes > 3);
        }
    }
    assert!(far > 50);
}

#[test]
fn with_no_memory_for_a_search_the_nearest_board_still_differs_in_one_row() {
    for game in [Game::plain(79, 79, 2), Game::plain(71, 71, 3)] {
        let puzzle = game.puzzle(game.random_board(&mut Rng::with_seed(1)), Goal::State(0));
        let outcome = Solver::new()
            .find_nearest(true)
            .memory_limit(200_000)
            .solve(&puzzle)
            .unwrap();
        let nearest = outcome.nearest().unwrap();
        assert!(!nearest.is_optimal() && nearest.changes <= game.cols as u64);
        let (cancel, mended) = (
            flipflop::Cancel::new(),
            game.puzzle(nearest.board.clone(), Goal::State(0)),
        );
        let first = Solver::new()
            .cancel_on(&cancel)
            .on_progress(move |_| cancel.cancel())
            .solve(&mended)
            .unwrap();
        assert_eq!(
            game.play(&nearest.board, first.solution().unwrap().grid().unwrap()),
            game.uniform(0)
        );
    }
}

pub fn assert_inspection(rules: &Rules, goal: u8, known: &HashMap<Vec<u8>, u64>) {
    let found = Solver::new()
        .inspect(rules, &Goal::State(goal), 1000)
        .unwrap();
    let (deepest, hardest) = (
        *known.values().max().unwrap(),
        found.hardest.clone().unwrap(),
    );
    let counts = (0..=deepest).map(|moves| {
        known
            .values()
            .filter(|&&known| known == moves)
            .count()
            .to_string()
    });
    assert_eq!(
        (found.stopped(), found.distances),
        (None, Some(counts.collect())),
        "{rules:?}"
    );
    assert_eq!(
        (hardest.moves, hardest.upper_bound, known[&hardest.board]),
        (deepest, Some(deepest), deepest)
    );
    assert_eq!(found.solvable_count, Some(known.len().to_string()));
}

#[test]
fn distances_are_those_of_breadth_first_search() {
    let rng = &mut Rng::with_seed(4);
    for round in 0..400 {
        let mut game = if round % 2 == 0 {
            small(rng)
        } else {
            Game::random(rng, 2 + (round % 3) as u8, 7)
        };
        assert_inspection(&game.rules(), 1, &game.distances(&game.uniform(1)));
        let quiet = Solver::new()
            .inspect(&game.rules(), &Goal::State(0), 1000)
            .unwrap();
        assert_eq!(quiet.quiet_patterns.as_ref().map(Vec::len), quiet.nullity);
        assert!(
            quiet
                .quiet_patterns
                .unwrap()
                .iter()
                .all(|grid| game.play(&game.uniform(0), grid) == game.uniform(0))
        );

        let (mode, cells) = (MODES[round % 5], game.cells());
        if let Reach::Lists(lists) = &mut game.reach {
            lists.truncate(cells);
        }
        let goal = u8::from(mode == Mode::Unlit);
        assert_inspection(
            &game.rules().with_mode(mode).unwrap(),
            goal,
            &game.ordered_distances(mode, &[game.uniform(goal)]),
        );
    }
}

#[test]
fn a_cell_that_may_end_in_any_state_multiplies_the_boards() {
    let game = Game::plain(2, 3, 3);
    let mut known = HashMap::new();
    for (board, moves) in (0..3).flat_map(|state| game.distances(&[state, 0, 0, 0, 0, 0])) {
        known
            .entry(board)
            .and_modify(|least: &mut u64| *least = moves.min(*least))
            .or_insert(moves);
    }
    assert_inspection(&game.rules().with_ignored([0]).unwrap(), 0, &known);
}

#[test]
fn a_pack_rises_evenly_and_is_unique_and_distinct() {
    let game = Game::plain(5, 5, 2);
    let recipe = Recipe::new(game.rules(), Goal::State(0))
        .unwrap()
        .unique(true)
        .distinct_up_to_symmetry(true);
    let pack = Solver::new()
        .generate(&recipe.clone().count(200).moves_between(3, 12))
        .unwrap();
    assert!(
        pack.iter()
            .map(|level| level.moves)
            .eq((3..=12).flat_map(|moves| [moves; 20]))
    );
    let mut images = BTreeSet::new();
    for level in &pack {
        assert_eq!(
            optima(
                &game.puzzle(level.board.clone(), Goal::State(0)),
                None,
                0,
                1
            )
            .unwrap()
            .count,
            "1"
        );
        let image = |way: usize| {
            let place = |cell: usize| {
                [
                    [cell / 5, 4 - cell / 5][way & 1],
                    [cell % 5, 4 - cell % 5][way >> 1 & 1],
                ]
            };
            Vec::from_iter((0..25).map(place).map(|[row, col]| {
                level.board[if way < 4 {
                    5 * row + col
                } else {
                    5 * col + row
                }]
            }))
        };
        assert!(images.insert((0..8).map(image).min()));
    }
    let few = Solver::new()
        .generate(&recipe.count(3).moves_between(2, 10))
        .unwrap();
    assert!(few.iter().map(|level| level.moves).eq([2, 6, 10]));
}

#[test]
fn only_symmetries_of_the_rules_and_the_goal_count() {
    // The boards of one move are as many as the kinds of cell.
    let (grid, off) = (|| Rules::grid(5, 5, 2).unwrap(), || Goal::State(0));
    let corner = Goal::Board((0..25).map(|cell| u8::from(cell == 0)).collect());
    let cases = [
        (grid(), off(), 6),
        (grid(), corner, 15),
        (grid().with_locked([1]).unwrap(), off(), 24),
        (Rules::grid(3, 4, 2).unwrap(), off(), 4),
        (Rules::hex([3, 4, 5, 4, 3], 2).unwrap(), off(), 4),
        (Rules::hex([1, 2, 3, 4], 2).unwrap(), off(), 3),
        (Rules::cube(3, 2).unwrap(), off(), 3),
    ];
    for (rules, goal, kinds) in cases {
        let recipe = Recipe::new(rules, goal)
            .unwrap()
            .moves(1)
            .distinct_up_to_symmetry(true);
        assert_eq!(
            Solver::new()
                .generate(&recipe.clone().count(kinds))
                .unwrap()
                .len(),
            kinds
        );
        let error = Solver::new()
            .generate(&recipe.count(kinds + 1))
            .unwrap_err();
        assert!(
            error.kind() == ErrorKind::NotGenerated
                && error.to_string().contains(&format!("Only {kinds} ")),
            "{error}"
        );
    }
}
