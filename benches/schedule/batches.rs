//! Company does no harm.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::corpus;
use crate::measure::{median, show};
use crate::oracle::Game;
use crate::requests::run_batch;
use crate::timing::{LIMIT, Run};

const AMPLE_MS: u64 = 30_000;

fn random_request(side: usize, states: u8, rng: &mut Rng) -> Value {
    let game = Game::plain(side, side, states);
    let goal = game.uniform(0);
    game.request(&game.scrambled(rng, &goal, 20 * game.cells()), &goal)
}

fn batch(puzzles: &[Value], timeout_ms: u64) -> (f64, Vec<Value>) {
    run_batch(&json!({"puzzles": puzzles, "timeout_ms": timeout_ms, "compact": true}))
}

/// The seconds that they take one after another.
fn alone(puzzles: &[Value]) -> f64 {
    puzzles.chunks(1).map(|one| batch(one, AMPLE_MS).0).sum()
}

fn print_row(name: &str, puzzles: &[Value], provable: &[Value], share_of_time: f64) {
    let alone = median(3, |_| alone(provable));
    let timeout_ms = (share_of_time * alone * 1e3) as u64;
    let (seconds, results) = batch(puzzles, timeout_ms.min(AMPLE_MS));
    let count = |status: &str| {
        results
            .iter()
            .filter(|result| result["status"] == status)
            .count()
    };
    println!(
        "| {name} | {} | {} | {} | {} | {} | {} |",
        show(alone),
        show(timeout_ms.min(AMPLE_MS) as f64 / 1e3),
        show(seconds),
        count("optimal"),
        count("feasible"),
        count("unknown")
    );
}

pub fn run(seed: u64) {
    println!("| Batch | Its proofs alone | Given | Took | `optimal` | `feasible` | `unknown` |");
    println!("|---|---|---|---|---|---|---|");
    let rng = &mut Rng::with_seed(seed);
    let mut middling = Vec::new();
    for entry in corpus::all(seed) {
        let run = Run::usual(&entry.puzzle, LIMIT / 10.0);
        if run.is_proven() && run.seconds > 1e-3 {
            middling.push(entry.request);
        }
    }
    let name = format!("The corpus's {} puzzles of 1 to 100 ms", middling.len());
    print_row(&name, &middling, &middling, f64::INFINITY);
    print_row("… short of time", &middling, &middling, 0.5);

    let twelve = Vec::from_iter((0..12).map(|_| random_request(38, 3, rng)));
    print_row("Twelve FlipFlop 38×38", &twelve, &twelve, 3.0);
    print_row("… a little short of time", &twelve, &twelve, 10.0 / 12.0);
    print_row("… very short of it", &twelve, &twelve, 3.0 / 12.0);

    let mut mixed = Vec::from_iter((0..10).map(|_| random_request(123, 2, rng)));
    mixed.extend_from_slice(&twelve);
    print_row("… after ten 123×123", &mixed, &twelve, 1.5);
}
