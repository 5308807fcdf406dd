//! The answer of analyze.

use serde::Serialize;
use utoipa::ToSchema;

use crate::endpoints::compare::{RaceResult, Timing, is_finished, median};
use crate::endpoints::solve::SolveAnswer;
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
    pub reference_time: Timing,
    pub results: Vec<RaceResult>,
}

/// What an analysis found. In a stream, the last line.
#[derive(Debug, Serialize, ToSchema)]
pub struct Conclusion {
    /// Null for the caller's own boards.
    #[schema(required)]
    pub seed: Option<u64>,
    /// Over all the boards.
    pub summary: Vec<Summary>,
    /// With `sizes`: each size that was reached, in their order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub growth: Option<Vec<Growth>>,
    /// Whether time ran out before the last board ended.
    pub truncated: bool,
}

/// The races on the boards of one size.
#[derive(Debug, Serialize, ToSchema)]
pub struct Growth {
    /// Null unless they are square.
    #[schema(required)]
    pub side: Option<usize>,
    pub rows: usize,
    pub cols: usize,
    /// How many boards were raced.
    pub count: usize,
    pub summary: Vec<Summary>,
    /// The exact solver's time, taken as a summary's `median_us` is.
    pub exact_us: f64,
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
    /// The median over the boards of each one's median time, which no slow run can skew. A board
    /// that hit a limit counts with its time until then.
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
    /// Each board must have a result for each of the `algorithms`, in their order.
    pub fn new(
        algorithms: &[Algorithm],
        boards: &[AnalyzedBoard],
        seed: Option<u64>,
        truncated: bool,
    ) -> Self {
        Self {
            seed,
            summary: Summary::of_each(algorithms, boards),
            growth: None,
            truncated,
        }
    }
}

impl Growth {
    /// The `boards` are those of one size after another, which were to have so many each.
    pub fn of_each(
        algorithms: &[Algorithm],
        mut boards: &[AnalyzedBoard],
        counts: &[usize],
    ) -> Vec<Self> {
        let mut growth = Vec::new();
        for &count in counts {
            let (own, later) = boards.split_at(count.min(boards.len()));
            growth.extend(Self::new(algorithms, own));
            boards = later;
        }
        growth
    }

    /// `None` if there are no boards.
    fn new(algorithms: &[Algorithm], boards: &[AnalyzedBoard]) -> Option<Self> {
        let SolveAnswer { rows, cols, .. } = boards.first()?.reference;
        Some(Self {
            side: (rows == cols).then_some(rows),
            rows,
            cols,
            count: boards.len(),
            summary: Summary::of_each(algorithms, boards),
            exact_us: median(boards.iter().map(|board| board.reference_time.median_us))?,
        })
    }
}

impl Summary {
    fn of_each(algorithms: &[Algorithm], boards: &[AnalyzedBoard]) -> Vec<Self> {
        let mut summary = Vec::with_capacity(algorithms.len());
        for (index, &algorithm) in algorithms.iter().enumerate() {
            let results: Vec<_> = boards.iter().map(|board| &board.results[index]).collect();
            summary.push(Self::new(algorithm, &results));
        }
        summary
    }

    /// Sums up one algorithm's result on each board.
    fn new(algorithm: Algorithm, results: &[&RaceResult]) -> Self {
        debug_assert!(results.iter().all(|result| result.algorithm == algorithm));
        let all = || results.iter().copied();
        let finished = || all().filter(|result| is_finished(result.outcome));
        let work = || all().map(|result| result.work as f64);
        Self {
            algorithm,
            outcomes: Outcomes::count(results),
            fallbacks: all().filter(|result| result.fallback.is_some()).count(),
            mean_moves: mean_moves(finished()),
            mean_moves_with_fallbacks: mean_moves(all()),
            time: Timing::of(all().map(|result| result.time.mean())),
            time_finished: Timing::of(finished().map(|result| result.time.mean())),
            median_us: median(all().map(|result| result.time.median_us)),
            median_work: median(work()),
            mean_work: mean(work()),
        }
    }
}

impl Outcomes {
    fn count(results: &[&RaceResult]) -> Self {
        let ended = |outcome| {
            results
                .iter()
                .filter(|result| result.outcome == outcome)
                .count()
        };
        Self {
            solved: ended(RaceOutcome::Solved),
            unsolvable: ended(RaceOutcome::Unsolvable),
            timeout: ended(RaceOutcome::Timeout),
            state_cap: ended(RaceOutcome::StateCap),
        }
    }

    /// On how many boards the algorithm hit either limit.
    pub fn at_a_limit(&self) -> usize {
        self.timeout + self.state_cap
    }
}

/// The mean over the results that have a solution.
fn mean_moves<'a>(results: impl Iterator<Item = &'a RaceResult>) -> Option<f64> {
    let moves = results.filter_map(RaceResult::solution_moves);
    mean(moves.map(|moves| moves as f64))
}

fn mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let figures: Vec<f64> = figures.collect();
    if figures.is_empty() {
        return None;
    }
    Some(figures.iter().sum::<f64>() / figures.len() as f64)
}
