//! The answer of compare.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::SolveAnswer;
use crate::api::shapes::Press;
use crate::puzzle::Rules;
use crate::race::{Algorithm, Finish, Lap, RaceOutcome};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CompareAnswer {
    /// The exact solver's answer.
    pub reference: SolveAnswer,
    pub results: Vec<RaceResult>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RaceResult {
    pub algorithm: Algorithm,
    pub outcome: RaceOutcome,
    /// `greedy` if this algorithm hit a limit and greedy's answer stands in. Else null.
    #[schema(required)]
    pub fallback: Option<Algorithm>,
    /// -1 if unsolvable, and null without an answer.
    #[schema(required)]
    pub moves: Option<i64>,
    /// In the order played.
    pub presses: Vec<Press>,
    /// Whether `moves` equals the reference's. Null for a fallback, and without an answer.
    #[schema(required)]
    pub optimal: Option<bool>,
    /// Patterns, nodes or states visited in one run.
    pub work: u64,
    /// This algorithm's own time, never the fallback's.
    pub time: Timing,
}

/// Wall times in microseconds.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Timing {
    pub runs: usize,
    pub min_us: f64,
    pub median_us: f64,
    pub mean_us: f64,
    pub max_us: f64,
    /// The thread's mean CPU time.
    pub cpu_us: f64,
}

impl Timing {
    /// Of samples of wall time and CPU time, in microseconds.
    pub(super) fn of(samples: impl Iterator<Item = (f64, f64)>) -> Option<Self> {
        let (mut walls, cpus): (Vec<f64>, Vec<f64>) = samples.unzip();
        walls.sort_by(f64::total_cmp);
        let runs = walls.len();
        let mean =
            |times: &[f64]| (times.iter().sum::<f64>() / times.len() as f64 * 1e3).round() / 1e3;
        Some(Self {
            runs,
            min_us: *walls.first()?,
            median_us: mean(&walls[(runs - 1) / 2..=runs / 2]),
            mean_us: mean(&walls),
            max_us: *walls.last()?,
            cpu_us: mean(&cpus),
        })
    }
}

impl CompareAnswer {
    pub fn new(rules: &Rules, reference: SolveAnswer, finishes: Vec<Finish>) -> Self {
        let result = |finish: Finish| {
            let outcome = finish.outcome();
            let is_own = matches!(outcome, RaceOutcome::Solved | RaceOutcome::Unsolvable);
            let moves = (is_own || finish.fell_back())
                .then(|| finish.moves().map_or(-1, |moves| moves as i64));
            let presses = finish.presses().unwrap_or_default().iter();
            let micros = |time: Duration| time.as_nanos() as f64 / 1e3;
            RaceResult {
                algorithm: finish.algorithm(),
                outcome,
                fallback: finish.fell_back().then_some(Algorithm::Greedy),
                moves,
                presses: presses
                    .map(|&(cell, times)| Press::new(rules, cell, times))
                    .collect(),
                optimal: (is_own && reference.moves.is_some()).then_some(moves == reference.moves),
                work: finish.work(),
                time: Timing::of(
                    finish
                        .laps()
                        .iter()
                        .map(|&Lap { wall, cpu }| (micros(wall), micros(cpu))),
                )
                .expect("it ran once"),
            }
        };
        let results = finishes.into_iter().map(result).collect();
        Self { reference, results }
    }
}
