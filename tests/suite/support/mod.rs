#[cfg(all(feature = "server", unix))]
pub mod collector;
#[cfg(feature = "server")]
pub mod console;
pub mod dials;
pub mod machine;
pub mod oracle;
pub mod ordered;
#[cfg(feature = "server")]
mod program;
#[cfg(feature = "server")]
pub mod server;
#[cfg(all(feature = "server", unix))]
pub mod shell;

use std::time::{Duration, Instant};

use flipflop::internal::Budget;
#[cfg(all(feature = "server", unix))]
pub use program::signal;
#[cfg(feature = "server")]
pub use program::{program, run};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!(
        "{}/tests/cases/{name}.jsonl",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A budget that no passing test comes near.
pub fn ample(threads: usize) -> Budget {
    Budget::alone(threads, Duration::from_secs(600))
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Waits for something that is bound to happen. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn eventually(mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !happened() {
        assert!(Instant::now() < deadline, "it did not happen");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// `base` with the fields of `more`.
pub fn with(base: &Value, more: Value) -> Value {
    let mut merged = base.clone();
    merged
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    merged
}

/// The all-off board of n×n, whose goal is all on.
pub fn dark(n: usize) -> Value {
    json!({"board": vec!["0".repeat(n); n]})
}
