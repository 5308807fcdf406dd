//! The answer of compare.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::timing::{Sample, Timing};
use crate::api::answer::ParVerdict;
use crate::api::shapes::Press;
use crate::endpoints::solve::{SolveAnswer, UNSOLVABLE_MOVES};
use crate::puzzle::Rules;
use crate::race::{Algorithm, Finish, RaceOutcome};

#[derive(Debug, Serialize, ToSchema)]
pub struct CompareAnswer {
    /// The puzzle's own string or number, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    /// With `par`: whether that is the minimum. Null while the bounds leave it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<bool>)]
    pub par_holds: Option<ParVerdict>,
    /// The exact solver's answer. Its `elapsed_us` is the median of `reference_time`, rounded up.
    pub reference: SolveAnswer,
    /// The exact solver's time, taken as that of the algorithms is.
    pub reference_time: Timing,
    pub results: Vec<RaceResult>,
}

#[derive(Debug, Serialize, ToSchema)]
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

impl CompareAnswer {
    pub fn new(
        rules: &Rules,
        reference: SolveAnswer,
        reference_time: Timing,
        finishes: Vec<Finish>,
    ) -> Self {
        let results = finishes
            .iter()
            .map(|finish| RaceResult::new(rules, finish, &reference))
            .collect();
        Self {
            id: reference.id.clone(),
            par_holds: reference.par_holds,
            reference,
            reference_time,
            results,
        }
    }
}

impl RaceResult {
    fn new(rules: &Rules, finish: &Finish, reference: &SolveAnswer) -> Self {
        let has_own_answer = is_finished(finish.outcome());
        let moves = match finish.moves() {
            Some(moves) => Some(moves as i64),
            None if has_own_answer || finish.fell_back() => Some(UNSOLVABLE_MOVES),
            None => None,
        };
        let can_be_judged = has_own_answer && reference.moves.is_some();
        let presses = finish.presses().unwrap_or_default();
        let samples = finish.laps().iter().map(Sample::from);
        Self {
            algorithm: finish.algorithm(),
            outcome: finish.outcome(),
            fallback: finish.fell_back().then_some(Algorithm::Greedy),
            moves,
            presses: presses
                .iter()
                .map(|&press| Press::new(rules, press))
                .collect(),
            optimal: can_be_judged.then_some(moves == reference.moves),
            work: finish.work(),
            time: Timing::of(samples).expect("it ran once"),
        }
    }

    /// The moves of its solution, or of the fallback's, if there is one.
    pub fn solution_moves(&self) -> Option<i64> {
        self.moves.filter(|&moves| moves != UNSOLVABLE_MOVES)
    }
}

/// Whether an algorithm came to an answer of its own, and hit no limit.
pub fn is_finished(outcome: RaceOutcome) -> bool {
    matches!(outcome, RaceOutcome::Solved | RaceOutcome::Unsolvable)
}
