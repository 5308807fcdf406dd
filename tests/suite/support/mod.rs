pub mod oracle;

use std::time::Duration;

use flipflop::budget::Budget;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{}/tests/cases/{name}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A budget that no passing test comes near.
pub fn ample(threads: usize) -> Budget {
    Budget::alone(threads, Duration::from_secs(600))
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
