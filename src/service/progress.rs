//! Turns a job's gauge into lines of progress. It runs beside the job, so that a long step is never
//! silent.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use bytes::Bytes;
use serde::Serialize;
use utoipa::ToSchema;

use super::job::Lines;
use crate::api::render::json_bytes;
use crate::budget::{Budget, Gauge};

const TICK: Duration = Duration::from_millis(100);
/// The longest silences while the share that is done moves, and while nothing does.
const WHILE_MOVING: Duration = Duration::from_secs(1);
const WHILE_STILL: Duration = Duration::from_secs(4);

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
    /// With `costs`: what those presses cost. `lower_bound` is then a bound on this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cost: Option<u64>,
    #[schema(required)]
    pub lower_bound: Option<u64>,
    /// How much of the proof is done, from 0 to 1, where the search knows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub done: Option<f64>,
    pub elapsed_us: u64,
}

/// Sends lines until it is dropped.
pub async fn report(budget: Budget, lines: &Lines) -> Infallible {
    let start = Instant::now();
    let mut last_sent = start;
    let mut shown = Gauge::default();
    loop {
        tokio::time::sleep(TICK).await;
        let gauge = *budget.gauge();
        let longest_silence = if gauge == shown {
            WHILE_STILL
        } else {
            WHILE_MOVING
        };
        let is_better = gauge.moves != shown.moves || gauge.cost != shown.cost;
        let has_improved = is_better || gauge.lower_bound != shown.lower_bound;
        if has_improved || last_sent.elapsed() >= longest_silence {
            lines.send(Ok(vec![line(gauge, start.elapsed())]));
            last_sent = Instant::now();
            shown = gauge;
        }
    }
}

fn line(gauge: Gauge, elapsed: Duration) -> Bytes {
    let progress = Progress {
        moves: gauge.moves,
        cost: gauge.cost,
        lower_bound: gauge.lower_bound,
        done: gauge.done,
        elapsed_us: elapsed.as_micros() as u64,
    };
    json_bytes(&ProgressLine { progress })
}
