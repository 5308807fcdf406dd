//! The methods that use structure, against exhaustive search and against known minima.

use fastrand::Rng;
use flipflop::internal::{Cpu, Method, Tuning};
use flipflop::{Goal, Puzzle};

use super::{by, minimum, plan, presses, prove, run, used};
use crate::support::oracle::{Game, Reach, digits};
use crate::support::{ample, cases};

fn random_puzzle(game: &Game, rng: &mut Rng) -> Puzzle {
    let presses = if rng.u8(..4) == 0 {
        3
    } else {
        9 * game.cells()
    };
    game.puzzle(
        game.scrambled(rng, &game.uniform(0), presses),
        Goal::State(0),
    )
}

fn listed(cells: u32, states: u8, lists: Vec<Vec<u32>>) -> Game {
    Game {
        reach: Reach::Lists(lists),
        ..Game::plain(1, cells as usize, states)
    }
}

fn named(name: &'static str, rows: usize, cols: usize, states: u8) -> Game {
    Game {
        reach: Reach::Named(name),
        ..Game::plain(rows, cols, states)
    }
}

/// Has `method` alone solve the puzzle, and tells whether it had anything to do and did it.
#[track_caller]
fn gives(method: Method, game: &Game, puzzle: &Puzzle, moves: u64) -> bool {
    let solution = run(puzzle, &by(method), &ample(2))
        .solution()
        .cloned()
        .unwrap();
    assert_eq!(
        game.play(puzzle.board(), solution.grid().unwrap()),
        game.uniform(0),
        "{method:?} {game:?}"
    );
    assert!(
        (solution.lower_bound()..=solution.moves()).contains(&moves),
        "{method:?} {game:?} {solution:?}"
    );
    solution.is_optimal() && used(&solution, method)
}

#[test]
fn each_method_agrees_with_breadth_first_search() {
    let rng = &mut Rng::with_seed(1);
    for states in [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16] {
        let mut proofs =
            [Method::Transform, Method::Elimination, Method::Sweep].map(|method| (method, 0));
        for _ in 0..150 {
            let game = Game::random(rng, states, 5000u32.ilog(states.into()) as usize);
            let puzzle = random_puzzle(&game, rng);
            let moves = game.distances(&game.uniform(0))[puzzle.board()];
            proofs.iter_mut().for_each(|(method, count)| {
                *count += usize::from(gives(*method, &game, &puzzle, moves))
            });
        }
        assert!(
            proofs.iter().all(|&(_, count)| count >= 30),
            "{states} states: {proofs:?}"
        );
    }
}

#[test]
fn larger_kernels_agree_with_the_gray_code_on_every_instruction_set() {
    let rng = &mut Rng::with_seed(2);
    for states in [2u8, 3, 4, 5, 6, 8, 9, 12, 16] {
        let mut proofs =
            [Method::Transform, Method::Elimination, Method::Sweep].map(|method| (method, 0));
        for _ in 0..12 {
            let (cells, spare) = (
                rng.u32(4..=100_000u32.ilog(states.into())),
                500_000u32.ilog(states.into()),
            );
            let list = |at: u32| {
                (0..rng.usize(1..4))
                    .map(|_| rng.u32(..cells))
                    .chain([at % cells])
                    .collect()
            };
            let game = listed(cells, states, (0..cells + spare).map(list).collect());
            let puzzle = random_puzzle(&game, rng);
            let moves = prove(&puzzle, &by(Method::GrayCode), 2).unwrap().moves();
            for (method, count) in &mut proofs {
                *count += usize::from(
                    Cpu::available()
                        .into_iter()
                        .all(|cpu| cpu.only(|| gives(*method, &game, &puzzle, moves))),
                );
            }
        }
        assert!(
            proofs.iter().all(|&(_, count)| count >= 6),
            "{states} states: {proofs:?}"
        );
    }
}

#[test]
fn conditioning_agrees_with_the_transform_on_any_thread_count() {
    let rng = &mut Rng::with_seed(3);
    for game in [
        named("square", 14, 14, 2),
        named("square", 8, 8, 3),
        named("square", 5, 8, 4),
        named("row_column", 13, 13, 2),
        named("row_column", 7, 10, 3),
        named("row_column", 5, 9, 4),
        named("row_column", 6, 6, 5),
        named("row_column", 7, 7, 4),
        named("row_column", 3, 7, 6),
        Game {
            wrap: true,
            ..named("square", 12, 12, 2)
        },
    ] {
        let puzzle = game.puzzle(game.scrambled(rng, &game.uniform(0), 999), Goal::State(0));
        if plan(puzzle.rules()).solution_count().len() < 10 {
            let moves = prove(&puzzle, &by(Method::Transform), 2).unwrap().moves();
            assert!(
                gives(Method::Elimination, &game, &puzzle, moves),
                "{game:?}"
            );
        }
        assert_eq!(
            presses(&puzzle, &by(Method::Elimination), 1),
            presses(&puzzle, &by(Method::Elimination), 3)
        );
    }
}

#[test]
fn matching_agrees_with_a_sweep() {
    let (rng, mut proofs) = (&mut Rng::with_seed(4), 0);
    for round in 0..1500 {
        // Edges are short in the order of the cells, so that a sweep can follow. Some have one end.
        let cells = rng.u32(2..if round % 10 == 0 { 200 } else { 30 });
        let (count, reach) = (cells + rng.u32(..cells), rng.u32(2..9));
        let edge = |_| {
            let (from, by) = (rng.u32(..cells), rng.u32(1..reach));
            if rng.u8(..30) == 0 {
                vec![from]
            } else {
                vec![from, (from + by) % cells]
            }
        };
        let game = listed(cells, 2, (0..count).map(edge).collect());
        let presses = rng.usize(..3 * cells as usize);
        let puzzle = game.puzzle(
            game.scrambled(rng, &game.uniform(0), presses),
            Goal::State(0),
        );
        proofs += usize::from(gives(
            Method::Matching,
            &game,
            &puzzle,
            prove(&puzzle, &by(Method::Sweep), 1).unwrap().moves(),
        ));
    }
    assert!(proofs > 1000, "{proofs}");
}

#[test]
fn branch_and_bound_agrees_with_a_sweep() {
    let rng = &mut Rng::with_seed(7);
    for states in [2, 3, 4, 5, 6, 9, 16] {
        let mut proofs = 0;
        for _ in 0..40 {
            // A button has one to three indices, which may repeat.
            let cells = rng.u32(4..=8 + 100_000u32.ilog(states.into()));
            let list = |_| {
                (0..[1, 2, 2, 2, 3][rng.usize(..5)])
                    .map(|_| rng.u32(..cells))
                    .collect()
            };
            let game = listed(cells, states, (0..cells + cells / 3).map(list).collect());
            let puzzle = random_puzzle(&game, rng);
            let moves = prove(&puzzle, &by(Method::Sweep), 1).unwrap().moves();
            proofs += usize::from(gives(Method::BranchAndBound, &game, &puzzle, moves));
        }
        assert!(proofs >= 20, "{states} states: {proofs}");
    }
}

#[test]
fn quarters_are_found_on_tori_and_among_shuffled_buttons() {
    let rng = &mut Rng::with_seed(5);
    let torus = |rows, cols| Game {
        wrap: true,
        ..Game::plain(rows, cols, 2)
    };
    for game in [
        torus(10, 10),
        torus(12, 12),
        torus(10, 20),
        torus(18, 18),
        torus(30, 30),
        Game::plain(19, 19, 2),
        Game::plain(30, 30, 2),
    ] {
        for _ in 0..4 {
            let (shuffled, board) =
                game.shuffled(&game.scrambled(rng, &game.uniform(0), 9999), rng);
            let puzzle = shuffled.puzzle(board, Goal::State(0));
            if plan(puzzle.rules()).nullity() <= 28 {
                let solution = prove(&puzzle, &by(Method::Quarters), 2).unwrap();
                assert!(used(&solution, Method::Quarters), "{game:?}");
                assert_eq!(
                    Some(solution.grid().unwrap().to_vec()),
                    presses(&puzzle, &by(Method::Transform), 2),
                    "{game:?}"
                );
            }
        }
    }
}

#[test]
fn structured_puzzles_get_their_minima_in_any_order() {
    let (cases, rng) = (cases("structured"), &mut Rng::with_seed(6));
    assert_eq!(cases.len(), 28);
    for case in cases {
        let (game, board) = (
            Game::of_request(&case["request"]),
            digits(&case["request"]["board"]),
        );
        let solution = prove(
            &game.puzzle(board.clone(), Goal::State(0)),
            &Tuning::default(),
            2,
        )
        .unwrap();
        assert_eq!(
            Some(solution.moves()),
            case["moves"].as_u64(),
            "{}",
            case["name"]
        );
        assert_eq!(game.play(&board, solution.grid().unwrap()), game.uniform(0));
        let (shuffled, board) = game.shuffled(&board, rng);
        assert_eq!(
            minimum(&shuffled.puzzle(board, Goal::State(0))),
            case["moves"].as_u64(),
            "{}",
            case["name"]
        );
    }
}
