//! Wherever a search is cut off, the known minimum lies between its bound and its solution.

use flipflop::internal::Method;
use flipflop::{Goal, Puzzle};

use super::after_work;
use crate::support::cases;
use crate::support::oracle::{Game, digits};

/// Cuts off the usual search, and each method that gives a bound, at several places. Returns how
/// many of those answers were unproven.
fn check(puzzle: &Puzzle, minimum: u64, name: &str) -> usize {
    let methods = [
        None,
        Some(Method::BranchAndBound),
        Some(Method::InformationSets),
        Some(Method::Residues),
    ];
    let mut unproven = 0;
    for method in methods {
        for work_ns in [1e5, 3e6, 2e7] {
            let solution = after_work(puzzle, method, work_ns, 1);
            assert!(
                (solution.lower_bound()..=solution.moves()).contains(&minimum),
                "{name}, by {method:?} after {work_ns} ns"
            );
            unproven += usize::from(!solution.is_optimal());
        }
    }
    unproven
}

#[test]
fn on_puzzles_with_structure() {
    for file in ["structured", "wide", "pairs"] {
        let mut unproven = 0;
        for case in cases(file) {
            let Some(minimum) = case["moves"].as_u64() else {
                continue;
            };
            let request = &case["request"];
            let board = digits(&request["board"]);
            let puzzle = Game::of_request(request).puzzle(board, Goal::State(0));
            unproven += check(&puzzle, minimum, case["name"].as_str().unwrap());
        }
        assert!(unproven > 50, "{file}: {unproven}");
    }
}

#[test]
fn on_the_published_all_on_boards() {
    let mut unproven = 0;
    for case in cases("all-on") {
        let side = case["n"].as_u64().unwrap() as usize;
        let game = Game::plain(side, side, 2);
        let puzzle = game.puzzle(game.uniform(1), Goal::State(0));
        unproven += check(&puzzle, case["moves"].as_u64().unwrap(), &side.to_string());
    }
    assert!(unproven > 50, "{unproven}");
}
