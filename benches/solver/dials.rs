//! Locks, presses both ways and the search from both ends, against their targets.

use std::time::Duration;

use fastrand::Rng;
use flipflop::internal::{self, Budget, Tuning};
use flipflop::{Goal, Mode, Puzzle, Rules, Solution};

use crate::measure::*;
use crate::targets::Table;

const POSITIONS: u8 = 7;

pub fn run() {
    let table = Table::new();
    locks(&table);
    reversible();
    unlit(&table);
    larger_locks();
}

/// Each plate has a button, which drags each other plate along or against it one time in four. The
/// plates start anywhere, and must all end in the middle.
fn random_lock(rng: &mut Rng, plates: usize) -> Puzzle {
    let mut masks = vec![vec![0; plates]; plates];
    for (button, mask) in masks.iter_mut().enumerate() {
        mask.fill_with(|| [1, -1, 0, 0, 0, 0, 0, 0][rng.usize(..8)]);
        mask[button] = 1;
    }
    let rules = Rules::grid(1, plates, POSITIONS)
        .and_then(|rules| rules.with_masks(masks))
        .and_then(Rules::with_reversible)
        .and_then(|rules| rules.with_mode(Mode::Bounded))
        .expect("they go together");
    let board = (0..plates).map(|_| rng.u8(..POSITIONS)).collect();
    Puzzle::new(rules, board, Goal::State(POSITIONS / 2)).expect("it fits")
}

/// The seconds to a proof on one thread, and whether there is a solution. The lesser of two runs
/// leaves out the machine's own pauses.
fn settle(puzzle: &Puzzle) -> (f64, bool) {
    let run = || solve(puzzle, &Tuning::default(), 1, Duration::from_secs(60));
    let (seconds, outcome) = run();
    assert!(outcome.solution().is_none_or(Solution::is_optimal));
    (seconds.min(run().0), outcome.solution().is_some())
}

fn locks(table: &Table) {
    let mut rng = Rng::with_seed(1);
    let mut times = Vec::new();
    while times.len() < 1000 {
        let (seconds, is_solvable) = settle(&random_lock(&mut rng, 7));
        if is_solvable {
            times.push(seconds);
        }
    }
    times.sort_by(f64::total_cmp);
    let work = "1,000 solvable locks of seven plates with seven positions";
    table.row(&format!("{work}: the median"), 5000.0, None, || times[499]);
    table.row("… the slowest", 500.0, None, || times[999]);
}

fn reversible() {
    let seconds = |rules: Rules| {
        median(5, |seed| {
            prove(&scrambled(rules.clone(), usize::MAX, seed)).0
        })
    };
    let forwards = seconds(plain(38, 3));
    let both_ways = seconds(plain(38, 3).with_reversible().expect("the mode is free"));
    let ratio = both_ways / forwards;
    println!(
        "| 38×38, 3 states, `reversible`, against the same without | {} | {ratio:.2}× | 2× | {} |",
        show(both_ways),
        verdict(ratio <= 2.0)
    );
}

fn unlit(table: &Table) {
    let slowest = || {
        let boards = (0..20).map(|seed| three_state_board(4, Mode::Unlit, seed));
        boards.map(|puzzle| settle(&puzzle).0).fold(0.0, f64::max)
    };
    let work = "4×4, 3 states, `unlit`: the slowest of 20 boards, to a proof either way";
    table.row(work, 50.0, None, slowest);
}

/// Each lock is three hundred legal presses from open, so it has a solution.
fn larger_locks() {
    println!("\n| Plates | Proven within a second, of 20 locks |\n|---|---|");
    let mut rng = Rng::with_seed(2);
    for plates in 8..=12 {
        let mut proven = 0;
        for _ in 0..20 {
            let lock = jumbled(&random_lock(&mut rng, plates), 300, &mut rng);
            let budget = Budget::alone(1, Duration::from_secs(1));
            let plan = internal::plan(lock.rules(), &budget).expect("it is small");
            let tuning = Tuning::default();
            let outcome = internal::solve(&plan, lock.board(), lock.goal(), &tuning, &budget);
            proven += usize::from(outcome.is_ok());
        }
        println!("| {plates} | {proven} |");
    }
}

/// A lock with the same rules, which so many random presses have taken from open.
fn jumbled(lock: &Puzzle, presses: usize, rng: &mut Rng) -> Puzzle {
    let plates = lock.board().len();
    let open = vec![POSITIONS / 2; plates];
    let mut lock = Puzzle::new(lock.rules().clone(), open, lock.goal().clone()).expect("it fits");
    let mut made = 0;
    while made < presses {
        let times = if rng.bool() { 1 } else { -1 };
        if let Ok(next) = lock.after([(rng.usize(..plates), times)]) {
            lock = next;
            made += 1;
        }
    }
    lock
}
