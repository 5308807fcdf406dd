//! Locks, against their targets and against a search of the boards alone.

use std::time::Duration;

use fastrand::Rng;
use flipflop::internal::{Method, Tuning};
use flipflop::{Goal, Mode, Puzzle, Rules, Solver};
use serde_json::Value;

use crate::measure::*;
use crate::oracle::digits;
use crate::targets::Table;

const POSITIONS: u8 = 7;

pub fn run() {
    let table = Table::new();
    seven_plates();
    table.row("The slowest of `locks.jsonl`", 100.0, None, slowest_case);
    larger_locks();
}

fn lock_rules(masks: Vec<Vec<i64>>) -> Rules {
    Rules::grid(1, masks.len(), POSITIONS)
        .and_then(|rules| rules.with_masks(masks))
        .and_then(Rules::with_reversible)
        .and_then(|rules| rules.with_mode(Mode::Bounded))
        .expect("they go together")
}

/// Each plate has a button, which drags each other plate along or against it one time in `odds`. The
/// plates start anywhere, and must all end in the middle.
fn random_lock(rng: &mut Rng, plates: usize, odds: usize) -> Puzzle {
    let mut masks = vec![vec![0; plates]; plates];
    for (button, mask) in masks.iter_mut().enumerate() {
        mask.fill_with(|| match rng.usize(..2 * odds) {
            0 => 1,
            1 => -1,
            _ => 0,
        });
        mask[button] = 1;
    }
    let board = (0..plates).map(|_| rng.u8(..POSITIONS)).collect();
    Puzzle::new(lock_rules(masks), board, Goal::State(POSITIONS / 2)).expect("it fits")
}

fn seven_plates() {
    let mut rng = Rng::with_seed(seed());
    let mut times = Vec::new();
    let mut by_boards = Vec::new();
    while times.len() < 1000 {
        let lock = random_lock(&mut rng, 7, 4);
        let (seconds, is_solvable) = settle(&lock, &Tuning::default());
        if is_solvable {
            times.push(seconds);
            by_boards.push(settle(&lock, &by(Method::Meeting)).0);
        }
    }
    times.sort_by(f64::total_cmp);
    by_boards.sort_by(f64::total_cmp);
    let rows = [
        ("The median", 499, 30.0),
        ("The tenth slowest", 990, 10.0),
        ("The slowest", 999, 10.0),
    ];
    for (name, rank, target) in rows {
        let ratio = by_boards[rank] / times[rank];
        println!(
            "| {name} of 1,000 locks of seven plates that can be opened | {} | {ratio:.1}× as fast as \
             `meeting` ({}) | {target}× | {} |",
            show(times[rank]),
            show(by_boards[rank]),
            verdict(ratio >= target)
        );
    }
}

/// Set `SEED` for locks that nothing was tuned on.
fn seed() -> u64 {
    std::env::var("SEED").map_or(1, |seed| seed.parse().expect("it is a number"))
}

fn slowest_case() -> f64 {
    let mut slowest = 0.0f64;
    for line in include_str!("../../tests/cases/locks.jsonl").lines() {
        let case: Value = serde_json::from_str(line).expect("it is JSON");
        let request = &case["request"];
        let masks = serde_json::from_value(request["masks"].clone()).expect("they are numbers");
        let goal = Goal::State(POSITIONS / 2);
        let lock = Puzzle::new(lock_rules(masks), digits(&request["board"]), goal);
        slowest = slowest.max(settle(&lock.expect("it fits"), &Tuning::default()).0);
    }
    slowest
}

/// Each lock is some legal presses from open, so it has a solution. Those with few drags get furthest.
fn larger_locks() {
    println!("\nOf 20 locks in a second: with the fewest presses / and the fewest turns too.\n");
    println!(
        "| Plates | A drag in four, 300 presses | Two drags a button, 300 | Two drags, 5,000 |"
    );
    println!("|---|---|---|---|");
    let mut rng = Rng::with_seed(seed() + 1);
    for plates in [8, 12, 16, 24, 32, 64] {
        let kinds = [(4, 300), (plates / 2, 300), (plates / 2, 5000)];
        let counts = kinds.map(|(odds, presses)| {
            let lock = || jumbled(&random_lock(&mut rng, plates, odds), presses, &mut rng);
            count_proven(std::iter::repeat_with(lock).take(20))
        });
        println!("| {plates} | {} |", counts.join(" | "));
    }
}

fn count_proven(locks: impl Iterator<Item = Puzzle>) -> String {
    let solver = Solver::new().threads(1).time_limit(Duration::from_secs(1));
    let mut with_presses = 0;
    let mut with_turns = 0;
    for outcome in locks.flat_map(|lock| solver.solve(&lock)) {
        let solution = outcome.solution().expect("it can be opened");
        with_presses += usize::from(solution.lower_bound() == solution.moves());
        with_turns += usize::from(solution.is_optimal());
    }
    format!("{with_presses} / {with_turns}")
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
