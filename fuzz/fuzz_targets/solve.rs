//! Every method agrees with breadth-first search, under rules of every kind.
#![no_main]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/oracle.rs"]
mod oracle;

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/dials.rs"]
mod dials;

#[path = "../../tests/suite/support/machine.rs"]
mod machine;

use std::time::Duration;

use dials::Dials;
use fastrand::Rng;
use flipflop::internal::{self, Budget, Method, Tuning};
use flipflop::{Goal, Outcome, Puzzle, Solution};
use machine::Machine;
use oracle::Game;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, u64, &[u8])| {
    let (kind, method, seed, cells) = input;
    let rng = &mut Rng::with_seed(seed);
    // Reduction stands for the solver's own choice.
    let method = Method::ALL[usize::from(method) % Method::ALL.len()];
    let forced = (method != Method::Reduction).then_some(method);
    match kind {
        ..180 => solve_game(kind, forced, cells, rng),
        180..225 => solve_dials(2 + kind % 15, forced, rng),
        225.. => solve_machine(&Machine::random(rng)),
    }
});

/// `None` if it was stopped. A forced method may not apply, or not end in a proof.
fn solve(puzzle: &Puzzle, forced: Option<Method>) -> Option<Outcome> {
    let ample = Duration::from_secs(60);
    let plan = internal::plan(puzzle.rules(), &Budget::alone(1, ample)).expect("there is time");
    let tuning = Tuning {
        method: forced,
        ..Tuning::default()
    };
    let allowed = forced.map_or(ample, |_| Duration::from_millis(50));
    let budget = Budget::alone(1, allowed);
    let outcome = internal::solve(&plan, puzzle.board(), puzzle.goal(), &tuning, &budget).ok();
    let is_proven = |outcome: &Outcome| outcome.solution().is_none_or(Solution::is_optimal);
    assert!(forced.is_some() || outcome.as_ref().is_some_and(is_proven));
    outcome
}

/// Counters and dials of any size, with costs and limits.
fn solve_machine(machine: &Machine) {
    let outcome = flipflop::solve(&machine.puzzle()).expect("there is no limit");
    let price = outcome
        .solution()
        .map(|solution| machine.replay(solution.presses()));
    assert_eq!(price, machine.least_price(), "{machine:?}");
}

/// Dials with steps either way. They may be reversible, and may have end stops.
fn solve_dials(states: u8, forced: Option<Method>, rng: &mut Rng) {
    let cells = rng.usize(1..=1024u32.ilog(states.into()) as usize);
    let buttons = rng.usize(1..=cells + 3);
    let dials = Dials {
        is_reversible: rng.bool(),
        is_bounded: rng.bool(),
        ..Dials::random(rng, states, cells, buttons)
    };
    let goal = dials.random_board(rng);
    let board = match rng.bool() {
        true => dials.random_board(rng),
        false => dials.scrambled(rng, &goal, 100),
    };
    let Some(outcome) = solve(&dials.puzzle(&board, &goal), forced) else {
        return;
    };
    let least = dials.least_cost(&board, |board| board == goal);
    let Some(solution) = outcome.solution() else {
        return assert_eq!(least, None, "{dials:?}");
    };
    let least = least.expect("it is solvable");
    let played = dials.play(&board, solution.presses());
    assert_eq!(played, (goal, solution.moves()), "{dials:?}");
    let claimed = solution.lower_bound()..=solution.moves();
    assert!(claimed.contains(&least.moves), "{dials:?}");
    if dials.is_bounded {
        assert_eq!(solution.presses().count(), least.turns, "{dials:?}");
    }
}

fn solve_game(kind: u8, forced: Option<Method>, cells: &[u8], rng: &mut Rng) {
    let states = 2 + kind % 15;
    let most_cells = 4096u32.ilog(states.into()) as usize;
    let rows = rng.usize(1..=3);
    let game = match kind {
        ..90 => Game::plain(rows, rng.usize(1..=most_cells / rows), states),
        _ => Game::random(rng, states, most_cells),
    };
    let goal = game.random_board(rng);
    let board: Vec<u8> = match cells.len() >= game.cells() {
        true => game
            .uniform(1)
            .iter()
            .zip(cells)
            .map(|(present, cell)| present * (cell % states))
            .collect(),
        false => game.scrambled(rng, &goal, 30),
    };

    let puzzle = game.puzzle(board.clone(), Goal::Board(goal.clone()));
    let Some(outcome) = solve(&puzzle, forced) else {
        return;
    };
    let minimum = game.distances(&goal).get(&board).copied();
    match outcome {
        Outcome::Solved(solution) => {
            assert_eq!(
                game.play(&board, solution.grid().unwrap()),
                goal,
                "{game:?}"
            );
            assert!(
                (solution.lower_bound()..=solution.moves())
                    .contains(&minimum.expect("it is solvable")),
                "{game:?}"
            );
        }
        Outcome::Unsolvable { certificate, .. } => {
            assert_eq!(minimum, None, "{game:?}");
            game.assert_certificate(&certificate.expect("a goal board has one"), &board, &goal);
        }
        _ => unreachable!("there are two outcomes"),
    }
}
