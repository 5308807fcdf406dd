//! The minimisers against each other.

use std::ops::RangeInclusive;
use std::sync::Once;
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use flipflop::internal::{Cpu, Method, Tuning};
use flipflop::{Goal, Puzzle, Rules, Solution};
use proptest::prelude::*;

use super::{by, minimum, plan, presses, prove, run, used};
use crate::support::oracle::{Game, Reach};
use crate::support::{ample, seeded};

fn shapes(states: u8, longest: usize, nullities: RangeInclusive<usize>) -> Vec<Game> {
    let all = (1..=longest).flat_map(|rows| (1..=longest).map(move |cols| (rows, cols)));
    let nullity = |rows, cols| plan(&Rules::grid(rows, cols, states).unwrap()).nullity();
    all.filter(|&(rows, cols)| nullities.contains(&nullity(rows, cols)))
        .map(|(rows, cols)| Game::plain(rows, cols, states))
        .collect()
}

/// A random board, the all-on board, a symmetric one with many ties, and one that is nearly done.
fn boards(game: &Game, rng: &mut Rng) -> [Puzzle; 4] {
    let (off, cols) = (game.uniform(0), game.cols);
    let noise = game.random_board(rng);
    let folded = |cell: usize| {
        noise[(cell / cols).min(game.rows - 1 - cell / cols) * cols
            + (cell % cols).min(cols - 1 - cell % cols)]
    };
    let symmetric = game.play(&off, &(0..game.cells()).map(folded).collect::<Vec<_>>());
    [
        game.play(&off, &noise),
        game.uniform(1),
        symmetric,
        game.scrambled(rng, &off, 7),
    ]
    .map(|board| game.puzzle(board, Goal::State(0)))
}

fn quarters_agree_with_the_transform(
    longest: usize,
    nullities: RangeInclusive<usize>,
    short_list: usize,
) {
    let (games, rng) = (shapes(2, longest, nullities), &mut Rng::with_seed(1));
    assert!(games.len() > 50);
    for game in games {
        for puzzle in boards(&game, rng) {
            let expected = presses(&puzzle, &by(Method::Transform), 2);
            assert!(expected.is_some());
            for list_len in [None, Some(short_list)] {
                assert_eq!(
                    presses(
                        &puzzle,
                        &Tuning {
                            list_len,
                            ..by(Method::Quarters)
                        },
                        2
                    ),
                    expected,
                    "{game:?} {list_len:?}"
                );
            }
        }
    }
}

#[test]
fn quarters_on_every_rectangle_to_48() {
    quarters_agree_with_the_transform(48, 8..=24, 1);
}

#[test]
#[ignore = "a slow sweep"]
fn quarters_on_every_rectangle_to_128() {
    quarters_agree_with_the_transform(128, 1..=32, 16);
}

#[test]
fn every_method_and_instruction_set_gives_the_same_presses() {
    let rng = &mut Rng::with_seed(2);
    for game in [shapes(2, 20, 1..=16), shapes(3, 18, 1..=12)].concat() {
        for puzzle in boards(&game, rng) {
            let expected = Cpu::Portable.only(|| presses(&puzzle, &by(Method::GrayCode), 1));
            let methods = [Method::GrayCode, Method::Transform, Method::Quarters];
            for &method in &methods[..if game.states == 2 { 3 } else { 2 }] {
                for cpu in Cpu::available() {
                    assert_eq!(
                        cpu.only(|| presses(&puzzle, &by(method), 2)),
                        expected,
                        "{game:?} {cpu:?} {method:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_forced_method_that_does_not_apply_proves_nothing() {
    let game = Game::plain(5, 5, 3);
    let puzzle = game.puzzle(
        game.scrambled(&mut Rng::with_seed(1), &game.uniform(0), 99),
        Goal::State(0),
    );
    assert!(
        !super::run(&puzzle, &by(Method::Quarters), &crate::support::ample(1))
            .solution()
            .unwrap()
            .is_optimal()
    );
}

#[test]
fn scores_beyond_16_bits_do_not_overflow() {
    for game in [Game::plain(299, 294, 2), Game::plain(302, 302, 3)] {
        let board = game.scrambled(&mut Rng::with_seed(3), &game.uniform(0), 500);
        let puzzle = game.puzzle(board, Goal::State(0));
        let expected = presses(&puzzle, &by(Method::GrayCode), 2);
        let methods = [Method::Transform, Method::Quarters];
        for &method in &methods[..if game.states == 2 { 2 } else { 1 }] {
            assert!(used(&prove(&puzzle, &by(method), 2).unwrap(), method));
            assert_eq!(presses(&puzzle, &by(method), 2), expected, "{method:?}");
        }
    }
}

#[test]
fn ties_break_the_same_way_on_any_thread_count() {
    let rng = &mut Rng::with_seed(4);
    for game in [
        Game::plain(30, 30, 2),
        Game::plain(39, 39, 2),
        Game::plain(65, 65, 2),
        Game::plain(26, 26, 3),
    ] {
        for puzzle in boards(&game, rng) {
            let expected = presses(&puzzle, &Tuning::default(), 1);
            for threads in [2, 3, 8] {
                assert_eq!(
                    presses(&puzzle, &Tuning::default(), threads),
                    expected,
                    "{game:?}"
                );
            }
        }
    }
}

#[test]
fn general_reduction_agrees_with_plain() {
    let rng = &mut Rng::with_seed(5);
    for game in [
        shapes(2, 17, 0..=16),
        shapes(3, 12, 0..=12),
        vec![Game::plain(70, 131, 2), Game::plain(129, 66, 3)],
    ]
    .concat()
    {
        let [plain, ..] = boards(&game, rng);
        let lists = Game {
            reach: Reach::Lists(game.buttons().into_iter().flatten().collect()),
            ..game.clone()
        };
        let listed = lists.puzzle(plain.board().to_vec(), Goal::State(0));
        assert_eq!(
            presses(&listed, &by(Method::GrayCode), 1),
            presses(&plain, &by(Method::GrayCode), 1),
            "{game:?}"
        );
    }
}

/// The best that a search has when it is cut off, `delay` after its first solution. So there always is one.
fn cut_off(puzzle: &Puzzle, tuning: Tuning, delay: Duration) -> Solution {
    let budget = ample(2);
    let timer = Once::new();
    let outcome = thread::scope(|scope| {
        let cancel_later = || {
            thread::sleep(delay);
            budget.cancel();
        };
        let start_timer = |_| timer.call_once(|| drop(scope.spawn(cancel_later)));
        run(
            puzzle,
            &Tuning {
                observer: Some(&start_timer),
                ..tuning
            },
            &budget,
        )
    });
    outcome.solution().unwrap().clone()
}

#[test]
fn a_bound_never_exceeds_the_minimum() {
    let rng = &mut Rng::with_seed(6);
    let games = [
        Game::plain(19, 19, 2),
        Game::plain(39, 39, 2),
        Game::plain(61, 61, 2),
        Game::plain(17, 17, 3),
    ];
    let cuts = [
        (by(Method::InformationSets), 30_000),
        (Tuning::default(), 300),
        (Tuning::default(), 3000),
    ];
    let mut solvable = 0;
    let mut unproven = 0;
    for game in games {
        for puzzle in boards(&game, rng) {
            let Some(minimum) = minimum(&puzzle) else {
                continue;
            };
            solvable += 1;
            for (tuning, micros) in cuts {
                let solution = cut_off(&puzzle, tuning, Duration::from_micros(micros));
                assert!(
                    (solution.lower_bound()..=solution.moves()).contains(&minimum),
                    "{game:?}"
                );
                unproven += usize::from(solution.lower_bound() < solution.moves());
            }
        }
    }
    // A proven answer's bound is right by definition, so only the others test anything.
    assert!(solvable >= 15, "{solvable}");
    assert!(unproven >= 6, "{unproven}");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The kernels here have many generators for their length, and of every order.
    #[test]
    fn information_sets_prove_the_same_minimum(seed: u64, states in prop::sample::select(vec![2u8, 3, 4, 6, 8, 9, 12])) {
        let rng = &mut Rng::with_seed(seed);
        let (cells, spare) = (rng.u32(3..14), 20_000u32.ilog(states.into()));
        let lists = (0..cells + spare).map(|at| (0..rng.usize(1..9)).map(|_| rng.u32(..cells)).chain([at % cells]).collect()).collect();
        let game = Game { reach: Reach::Lists(lists), ..Game::plain(1, cells as usize, states) };
        let count = rng.usize(1..12);
        let puzzle = game.puzzle(game.scrambled(rng, &game.uniform(0), count), Goal::State(0));
        let (sets, gray) = (prove(&puzzle, &by(Method::InformationSets), 1), prove(&puzzle, &by(Method::GrayCode), 2));
        prop_assert_eq!(sets.as_ref().unwrap().moves(), gray.as_ref().unwrap().moves());
        prop_assert_eq!(prove(&puzzle, &by(Method::InformationSets), 3), sets);
    }
}
