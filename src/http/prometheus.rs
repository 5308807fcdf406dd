//! Sets up the metrics of the process.

use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::api::Named;
use crate::api::answer::Status;
use crate::endpoints::solve::count_solves;

/// The upper bounds of the histogram of durations, in seconds. Those around the default timeout of
/// 5 s tell the searches that ran out of time from those that overran it.
const BUCKETS: [f64; 17] = [
    0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 4.5, 5.0, 5.5, 7.5, 10.0,
    30.0, 60.0,
];

pub fn start() -> PrometheusHandle {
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
pub fn render(handle: &PrometheusHandle) -> String {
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
