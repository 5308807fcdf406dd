//! The answer of analyze.

use serde::Serialize;
use utoipa::ToSchema;

use super::race::Timing;
use super::{RaceResult, SolveAnswer};
use crate::race::{Algorithm, RaceOutcome};

#[derive(Debug, Serialize, ToSchema)]
pub struct AnalyzeAnswer {
    pub boards: Vec<AnalyzedBoard>,
    #[serde(flatten)]
    pub conclusion: Conclusion,
}

/// One board's race. In a stream, every line but the last.
#[derive(Debug, Serialize, ToSchema)]
pub struct AnalyzedBoard {
    pub board: Vec<String>,
    pub reference: SolveAnswer,
    pub results: Vec<RaceResult>,
}

/// What an analysis found. In a stream, the last line.
#[derive(Debug, Serialize, ToSchema)]
pub struct Conclusion {
    /// Null for the caller's own boards.
    #[schema(required)]
    pub seed: Option<u64>,
    pub summary: Vec<Summary>,
    /// Whether time ran out before the last board ended.
    pub truncated: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Summary {
    pub algorithm: Algorithm,
    pub outcomes: Outcomes,
    /// The boards on which greedy's answer stands in.
    pub fallbacks: usize,
    /// Over the boards that this algorithm solved itself. Null if there are none.
    #[schema(required)]
    pub mean_moves: Option<f64>,
    /// Over those, and the boards that a fallback solved.
    #[schema(required)]
    pub mean_moves_with_fallbacks: Option<f64>,
    /// Over each board's mean time, with `runs` counting boards. A board that hit a limit counts
    /// with its time until then.
    #[schema(required)]
    pub time: Option<Timing>,
    /// The same, over just the boards on which it hit no limit.
    #[schema(required)]
    pub time_finished: Option<Timing>,
    /// The median over the boards of each one's median time, which no slow run can skew. A board that hit a
    /// limit counts with its time until then.
    #[schema(required)]
    pub median_us: Option<f64>,
    /// The patterns, nodes or states visited on a board, counted likewise.
    #[schema(required)]
    pub median_work: Option<f64>,
    #[schema(required)]
    pub mean_work: Option<f64>,
}

/// How many boards ended in each way.
#[derive(Debug, Serialize, ToSchema)]
pub struct Outcomes {
    pub solved: usize,
    pub unsolvable: usize,
    pub timeout: usize,
    pub state_cap: usize,
}

impl Conclusion {
    pub fn new(
        algorithms: &[Algorithm],
        boards: &[AnalyzedBoard],
        seed: Option<u64>,
        truncated: bool,
    ) -> Self {
        let summary = |(at, &algorithm): (usize, &Algorithm)| {
            let all = || boards.iter().map(|board| &board.results[at]);
            let finished = || {
                all().filter(|result| {
                    matches!(
                        result.outcome,
                        RaceOutcome::Solved | RaceOutcome::Unsolvable
                    )
                })
            };
            let count = |outcome| all().filter(|result| result.outcome == outcome).count();
            let times = |result: &RaceResult| (result.time.mean_us, result.time.cpu_us);
            Summary {
                algorithm,
                outcomes: Outcomes {
                    solved: count(RaceOutcome::Solved),
                    unsolvable: count(RaceOutcome::Unsolvable),
                    timeout: count(RaceOutcome::Timeout),
                    state_cap: count(RaceOutcome::StateCap),
                },
                fallbacks: all().filter(|result| result.fallback.is_some()).count(),
                mean_moves: mean_moves(finished()),
                mean_moves_with_fallbacks: mean_moves(all()),
                time: Timing::of(all().map(times)),
                time_finished: Timing::of(finished().map(times)),
                median_us: median(all().map(|result| result.time.median_us)),
                median_work: median(all().map(|result| result.work as f64)),
                mean_work: (!boards.is_empty()).then(|| {
                    all().map(|result| result.work as f64).sum::<f64>() / boards.len() as f64
                }),
            }
        };
        Self {
            seed,
            summary: algorithms.iter().enumerate().map(summary).collect(),
            truncated,
        }
    }
}

pub fn median(figures: impl Iterator<Item = f64>) -> Option<f64> {
    Timing::of(figures.map(|figure| (figure, 0.0))).map(|timing| timing.median_us)
}

fn mean_moves<'a>(results: impl Iterator<Item = &'a RaceResult>) -> Option<f64> {
    let moves: Vec<i64> = results
        .filter_map(|result| result.moves)
        .filter(|&moves| moves >= 0)
        .collect();
    (!moves.is_empty()).then(|| moves.iter().sum::<i64>() as f64 / moves.len() as f64)
}
