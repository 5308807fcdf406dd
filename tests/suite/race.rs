//! The four classic algorithms, against the oracle and the exact solver.

use std::time::Duration;

use fastrand::Rng;
use flipflop::{Algorithm, Finish, Press, RaceOptions, RaceOutcome, Solver};
use flipflop::{Goal, Puzzle};

use crate::solver::minimum;
use crate::support::oracle::Game;

type Presses = Vec<Press>;

fn race(puzzle: &Puzzle, algorithms: &[Algorithm], improved: bool) -> Vec<Finish> {
    let options = RaceOptions::default()
        .algorithms(algorithms.to_vec())
        .improved(improved)
        .repeats(1);
    Solver::new()
        .race(puzzle, &options.time_limit(Duration::from_secs(300)))
        .unwrap()
}

fn replay(game: &Game, board: &[u8], presses: &[Press]) -> Vec<u8> {
    let mut grid = vec![0; board.len()];
    for press in presses {
        let times = u8::try_from(press.times).unwrap();
        grid[press.button] = (grid[press.button] + times) % game.states;
    }
    game.play(board, &grid)
}

#[test]
fn all_four_reach_the_goal_and_three_are_minimal() {
    let rng = &mut Rng::with_seed(1);
    for (states, most_cells) in [(2, 16), (3, 10)] {
        let shapes = (1..=10).flat_map(|rows| (1..=10).map(move |cols| (rows, cols)));
        for (rows, cols) in shapes.filter(|(rows, cols)| rows * cols <= most_cells) {
            let game = Game::plain(rows, cols, states);
            let goal = game.random_board(rng);
            let distances = game.distances(&goal);
            for board in [
                game.random_board(rng),
                game.random_board(rng),
                game.scrambled(rng, &goal, 40),
                goal.clone(),
            ] {
                let puzzle = game.puzzle(board.clone(), Goal::Board(goal.clone()));
                for finish in [false, true]
                    .into_iter()
                    .flat_map(|improved| race(&puzzle, Algorithm::ALL, improved))
                {
                    assert!(matches!(
                        finish.outcome(),
                        RaceOutcome::Solved | RaceOutcome::Unsolvable
                    ));
                    let presses = finish.presses();
                    assert_eq!(
                        presses.is_some(),
                        distances.contains_key(&board),
                        "{puzzle:?} {finish:?}"
                    );
                    let Some(presses) = presses else { continue };
                    assert_eq!(
                        replay(&game, &board, presses),
                        goal,
                        "{puzzle:?} {finish:?}"
                    );
                    assert!(
                        finish.algorithm() == Algorithm::DivideAndConquer
                            || finish.moves() == Some(distances[&board])
                    );
                }
            }
        }
    }
}

#[test]
fn the_largest_boards_and_the_goal_any_match_the_solver() {
    let rng = &mut Rng::with_seed(2);
    for (rows, cols, states) in [
        (10, 10, 2),
        (10, 10, 3),
        (9, 9, 2),
        (8, 8, 3),
        (10, 7, 3),
        (5, 10, 2),
    ] {
        let game = Game::plain(rows, cols, states);
        let puzzle = game.puzzle(game.scrambled(rng, &game.uniform(1), 300), Goal::Any);
        for finish in race(&puzzle, &[Algorithm::Greedy, Algorithm::Backtracking], true) {
            assert_eq!(
                (!finish.fell_back()).then(|| finish.moves()).unwrap(),
                minimum(&puzzle)
            );
        }
    }
}

#[test]
fn improved_all_four_finish_on_six_by_six() {
    let (game, rng) = (Game::plain(6, 6, 2), &mut Rng::with_seed(3));
    for _ in 0..10 {
        let puzzle = game.puzzle(game.random_board(rng), Goal::State(1));
        let finishes = race(&puzzle, Algorithm::ALL, true);
        assert_eq!(finishes[3].work(), 2 << 18);
        // The solution is unique, so cancelling repeats makes divide and conquer minimal too.
        assert!(finishes.into_iter().all(|finish| {
            (!finish.fell_back()).then(|| finish.moves()).unwrap() == minimum(&puzzle)
        }));
    }
}

/// Divide and conquer as the contract words it, a cell at a time, for the goal all 0.
fn divide_by_hand(game: &Game, mut board: Vec<u8>) -> Presses {
    let Game {
        rows, cols, states, ..
    } = *game;
    let (top, bottom, left, right, all) = (
        0..rows / 2,
        rows / 2..rows,
        0..cols / 2,
        cols / 2..cols,
        0..cols,
    );
    let mut played = Vec::new();
    for (down, across) in [
        (&top, &left),
        (&top, &right),
        (&bottom, &left),
        (&bottom, &right),
        (&top, &all),
        (&bottom, &all),
        (&(0..rows), &all),
    ] {
        let cells: Vec<usize> = down
            .clone()
            .flat_map(|row| across.clone().map(move |col| row * cols + col))
            .collect();
        let chase = |pattern: usize| {
            let (mut presses, mut after) = (Vec::new(), board.clone());
            for (at, &cell) in cells.iter().enumerate() {
                let digit =
                    || (pattern / usize::from(states).pow(at as u32) % usize::from(states)) as u8;
                presses.push(Press::from((
                    cell,
                    if at < across.len() {
                        digit()
                    } else {
                        (states - after[cell - cols]) % states
                    },
                )));
                after = replay(game, &board, &presses);
            }
            cells
                .iter()
                .all(|&cell| after[cell] == 0)
                .then_some((presses, after))
        };
        if let Some((presses, after)) =
            (0..usize::from(states).pow(across.len() as u32)).find_map(chase)
        {
            played.extend(presses.into_iter().filter(|press| press.times > 0));
            board = after;
        }
    }
    played
}

#[test]
fn divide_and_conquer_plays_the_contracts_presses_and_is_not_minimal() {
    let rng = &mut Rng::with_seed(4);
    for (rows, cols, states) in [(6, 6, 2), (5, 5, 2), (4, 7, 2), (5, 3, 3), (4, 4, 3)] {
        let game = Game::plain(rows, cols, states);
        let puzzle = game.puzzle(game.scrambled(rng, &game.uniform(0), 99), Goal::State(0));
        let finish = race(&puzzle, &[Algorithm::DivideAndConquer], false).remove(0);
        assert_eq!(
            finish.presses().unwrap(),
            divide_by_hand(&game, puzzle.board().to_vec())
        );
        assert!(
            finish.moves().unwrap() > minimum(&puzzle).unwrap(),
            "{puzzle:?}"
        );
    }
}

#[test]
fn classic_bfs_fills_its_million_states_on_six_by_six() {
    let game = Game::plain(6, 6, 2);
    let finish = race(
        &game.puzzle(game.uniform(0), Goal::State(1)),
        &[Algorithm::Bfs],
        false,
    )
    .remove(0);
    assert_eq!(
        (finish.outcome(), finish.work()),
        (RaceOutcome::StateCap, 1_000_000)
    );
    assert_eq!((finish.fell_back(), finish.moves()), (true, Some(28)));
}
