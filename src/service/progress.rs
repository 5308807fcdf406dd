//! Turns a job's gauge into lines of progress. It runs beside the job, so that a long step is never silent.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use bytes::Bytes;

use crate::api::answer::{Progress, ProgressLine};
use crate::api::render;
use crate::budget::{Budget, Gauge};

const TICK: Duration = Duration::from_millis(100);
/// The longest silences while the share that is done moves, and while nothing does.
const WHILE_MOVING: Duration = Duration::from_secs(1);
const WHILE_STILL: Duration = Duration::from_secs(4);

/// Sends lines until it is dropped.
pub async fn report(budget: Budget, send: impl Fn(Bytes)) -> Infallible {
    let (start, mut last, mut shown) = (Instant::now(), Instant::now(), Gauge::default());
    loop {
        tokio::time::sleep(TICK).await;
        let now = *budget.gauge();
        if now.moves != shown.moves || last.elapsed() >= if now == shown { WHILE_STILL } else { WHILE_MOVING } {
            let (moves, lower_bound) = now.moves.unzip();
            let progress =
                Progress { moves, lower_bound, done: now.done, elapsed_us: start.elapsed().as_micros() as u64 };
            send(render::json_bytes(&ProgressLine { progress }));
            (last, shown) = (Instant::now(), now);
        }
    }
}
