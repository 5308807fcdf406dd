//! The lines that a streamed solve sends before its answer.

use serde::Serialize;
use utoipa::ToSchema;

/// Sent when a figure improves: at most ten times a second, and at least every 5 s.
#[derive(Debug, Serialize, ToSchema)]
pub struct ProgressLine {
    pub progress: Progress,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Progress {
    /// The fewest presses found so far. Null before the first solution.
    #[schema(required)]
    pub moves: Option<u64>,
    #[schema(required)]
    pub lower_bound: Option<u64>,
    /// How much of the proof is done, from 0 to 1, where the search knows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub done: Option<f64>,
    pub elapsed_us: u64,
}
