//! Sets up the log and the metrics of the process.

use std::io;
use std::panic::PanicHookInfo;

use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::config::{Config, LogFormat};
use crate::api::Named;
use crate::api::answer::Status;
use crate::budget::Label;
use crate::endpoints::solve::count_solves;
use crate::terminal::shows_colour;

/// The target of the log's lines about panics.
const PANICS: &str = "panic";
/// The most lines that wait to be written. Any more are dropped.
const MOST_WAITING_LINES: usize = 16_384;
/// The upper bounds of the histogram of durations, in seconds.
const BUCKETS: [f64; 12] = [
    0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0,
];

/// Lines are written by a thread of their own, and dropped if their reader stalls, so that logging
/// never holds up a request. Dropping the guard writes those that are left.
pub fn start_log(config: &Config) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MOST_WAITING_LINES)
        .finish(io::stderr());
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_target(false);
    let log = tracing_subscriber::registry().with(what_is_logged(config.log_level));
    match config.log_format {
        LogFormat::Text => log.with(lines.with_ansi(shows_colour(io::stderr()))).init(),
        LogFormat::Json => log.with(lines.json().flatten_event(true)).init(),
    }
    std::panic::set_hook(Box::new(log_panic));
    guard
}

/// A panic is a bug, and is logged at every level.
fn what_is_logged(level: LevelFilter) -> Targets {
    Targets::new()
        .with_default(level)
        .with_target(PANICS, LevelFilter::ERROR)
}

fn log_panic(panic: &PanicHookInfo) {
    let label = Label::current();
    // As a string it is quoted, which keeps its line breaks out of the log.
    let panic = panic.to_string();
    tracing::error!(target: PANICS, request_id = label.name(), panic, "panic");
}

pub fn start_metrics() -> PrometheusHandle {
    let handle = PrometheusBuilder::new()
        .set_buckets(&BUCKETS)
        .and_then(PrometheusBuilder::install_recorder)
        .expect("the buckets are not empty, and this is the only recorder");
    describe_metrics();
    start_counters_at_zero();
    gauge!("flipflop_build_info", "version" => env!("CARGO_PKG_VERSION")).set(1);
    handle
}

/// The service's metrics, and on Linux those of the process too.
pub fn render_metrics(handle: &PrometheusHandle) -> String {
    let text = handle.render();
    #[cfg(target_os = "linux")]
    let text = text + &super::process::render();
    text
}

fn describe_metrics() {
    describe_gauge!(
        "flipflop_build_info",
        "Always 1, with the version as its label"
    );
    describe_counter!(
        "flipflop_requests_total",
        "Requests by route and status; 499 is a client that hung up"
    );
    describe_histogram!(
        "flipflop_request_duration_seconds",
        "Time from a request's headers to the answer's"
    );
    describe_counter!(
        "flipflop_solves_total",
        "Puzzles by the status of their answer"
    );
    describe_counter!(
        "flipflop_rejections_total",
        "Refusals by the resource that ran out"
    );
    describe_counter!("flipflop_plan_cache_hits_total", "Plans found in the cache");
    describe_counter!(
        "flipflop_plan_cache_misses_total",
        "Plans that had to be made"
    );
    describe_gauge!("flipflop_plan_cache_bytes", "Memory of the cached plans");
    describe_gauge!(
        "flipflop_queue_depth",
        "Jobs that wait: new ones (small), long ones beyond the threads, large bodies (bulk)"
    );
    describe_gauge!("flipflop_jobs_running", "Long jobs that are running");
    describe_gauge!(
        "flipflop_memory_reserved_bytes",
        "Memory held for bodies, searches and answers"
    );
    describe_gauge!("flipflop_connections", "Open connections");
    describe_gauge!(
        "flipflop_api_keys",
        "API keys in force; with 0, nobody is let in"
    );
}

/// A series that starts at 0 shows its first rise.
fn start_counters_at_zero() {
    for resource in ["queue", "memory", "connections", "time", "shutdown"] {
        counter!("flipflop_rejections_total", "resource" => resource).absolute(0);
    }
    for &status in Status::ALL {
        count_solves(status, 0);
    }
    counter!("flipflop_plan_cache_hits_total").absolute(0);
    counter!("flipflop_plan_cache_misses_total").absolute(0);
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek};
    use std::sync::{Arc, Barrier};
    use std::time::Duration;
    use std::{panic, thread};

    use axum::body::Body;
    use axum::extract::Request;
    use axum::routing::get;
    use axum::{Router, middleware};
    use tower_http::catch_panic::CatchPanicLayer;
    use tower_service::Service;

    use super::*;
    use crate::budget::Budget;
    use crate::http::observe::{REQUEST_ID, observe};
    use crate::service::queue::Queue;

    fn panic_here() {
        panic!("a planted bug");
    }

    fn panic_on_a_helper() {
        let leader = thread::current().id();
        let both_at_work = Barrier::new(2);
        let _ = Budget::alone(2, Duration::MAX).map(2, f64::INFINITY, |_| {
            both_at_work.wait();
            if thread::current().id() != leader {
                panic_here();
            }
            Ok(())
        });
    }

    #[tokio::test]
    async fn a_panic_on_any_thread_is_logged_with_its_request_even_if_the_log_is_off() {
        let mut file = tempfile::tempfile().unwrap();
        let lines = tracing_subscriber::fmt::layer().with_writer(file.try_clone().unwrap());
        tracing_subscriber::registry()
            .with(what_is_logged(LevelFilter::OFF))
            .with(lines.with_ansi(false))
            .init();
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            log_panic(panic);
            usual_hook(panic);
        }));

        let as_job = |job: fn()| get(async move || Arc::new(Queue::default()).run(job).await);
        let mut router = Router::new()
            .route("/handler", get(async || panic_here()))
            .route("/job", as_job(panic_here))
            .route("/helper", as_job(panic_on_a_helper))
            .layer(CatchPanicLayer::new())
            .layer(middleware::from_fn(observe));
        for id in ["handler", "job", "helper"] {
            let request = Request::get(format!("/{id}")).header(REQUEST_ID, id);
            let response = router.call(request.body(Body::empty()).unwrap()).await;
            assert_eq!(response.unwrap().status(), 500);

            let mut log = String::new();
            file.rewind().unwrap();
            file.read_to_string(&mut log).unwrap();
            let field = format!("request_id=\"{id}\"");
            let lines = Vec::from_iter(log.lines().filter(|line| line.contains(&field)));
            assert_eq!(lines.len(), 1, "{log}");
            assert!(lines[0].contains("a planted bug"), "{log}");
        }
    }
}
