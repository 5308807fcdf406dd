//! A plain board with a few cells that do not count, against the same rules as listed buttons.

use fastrand::Rng;
use flipflop::internal::Tuning;
use flipflop::{Goal, Outcome, Puzzle, Rules, Solver};

use super::{plan, run};
use crate::support::ample;
use crate::support::oracle::{Game, Reach};

/// The rules of a plain game with these wildcards, and their twin that takes the general reduction.
fn twins(game: &Game, wildcards: &[usize], is_reversible: bool) -> [Rules; 2] {
    let listed = Game {
        reach: Reach::Lists(game.buttons().into_iter().flatten().collect()),
        ..game.clone()
    };
    [game, &listed].map(|game| {
        let rules = game
            .rules()
            .with_ignored(wildcards.iter().copied())
            .unwrap();
        if is_reversible {
            rules.with_reversible().unwrap()
        } else {
            rules
        }
    })
}

fn games() -> [Game; 7] {
    [
        (10, 10, 2),
        (11, 11, 2),
        (14, 14, 2),
        (16, 16, 2),
        (3, 71, 2),
        (10, 10, 3),
        (11, 11, 3),
    ]
    .map(|(rows, cols, states)| Game::plain(rows, cols, states))
}

#[test]
fn minima_counts_and_certificates_agree() {
    let rng = &mut Rng::with_seed(1);
    let tuning = Tuning {
        solutions: Some(0),
        ..Tuning::default()
    };
    let mut solved = 0;
    let mut refuted = 0;
    for game in games() {
        for round in 0..24 {
            let wildcards = rng.choose_multiple(0..game.cells(), 1 + round % 4);
            let mut board = game.scrambled(rng, &game.uniform(0), 5 << (round % 7));
            for &cell in &wildcards {
                board[cell] = rng.u8(..game.states);
            }
            if round % 3 == 0 {
                board = game.random_board(rng);
            }
            let goal = if round % 5 == 4 {
                Goal::Any
            } else {
                Goal::State(0)
            };
            let [ours, general] = twins(&game, &wildcards, rng.bool()).map(|rules| {
                let puzzle = Puzzle::new(rules, board.clone(), goal.clone()).unwrap();
                run(&puzzle, &tuning, &ample(1))
            });
            assert_eq!(ours.moves(), general.moves(), "{game:?} {wildcards:?}");

            if let (Some(ours), Some(general)) = (ours.solution(), general.solution()) {
                solved += 1;
                assert!(ours.is_optimal());
                assert_eq!(ours.solution_count(), general.solution_count());
                assert_eq!(
                    ours.optima().unwrap().count,
                    general.optima().unwrap().count
                );
                let played = game.play(&board, ours.grid().unwrap());
                let is_right = |cell| played[cell] == ours.target() || wildcards.contains(&cell);
                assert!((0..game.cells()).all(is_right));
            }
            if let Outcome::Unsolvable {
                certificate: Some(weights),
                ..
            } = ours
            {
                refuted += 1;
                game.assert_certificate(&weights, &board, &game.uniform(0));
                assert!(wildcards.iter().all(|&cell| weights[cell] == 0));
            }
        }
    }
    assert!(solved > 100 && refuted > 10, "{solved} {refuted}");
}

#[test]
fn quiet_patterns_move_only_the_wildcards() {
    let rng = &mut Rng::with_seed(2);
    for game in games() {
        let wildcards = rng.choose_multiple(0..game.cells(), 4);
        let [ours, general] = twins(&game, &wildcards, false);
        let solver = Solver::new().time_limit(std::time::Duration::from_millis(200));
        let inspection = solver.inspect(&ours, &Goal::State(0), 100).unwrap();
        let patterns = inspection.quiet_patterns.unwrap();
        assert_eq!(patterns.len(), plan(&general).nullity());
        for pattern in patterns {
            let played = game.play(&game.uniform(0), &pattern);
            assert!(pattern.iter().any(|&times| times > 0));
            assert!((0..game.cells()).all(|cell| played[cell] == 0 || wildcards.contains(&cell)));
        }
    }
}
