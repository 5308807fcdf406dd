//! Decides where events and spans go: to the log on stderr, and to the export.

use std::io;
use std::panic::PanicHookInfo;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::config::{Config, LogFormat};
use super::export;
use crate::service::PHASES;
use crate::solver::STEPS;
use crate::terminal::shows_colour;

/// The target of a request's span.
pub const REQUESTS: &str = "request";
/// The target of the log's lines about panics.
const PANICS: &str = "panic";
/// The most lines that wait to be written. Any more are dropped.
const MOST_WAITING_LINES: usize = 16_384;

/// Lines are written by a thread of their own, and dropped if their reader stalls, so that logging
/// never holds up a request. Dropping the guard writes those that are left.
pub fn start(config: &Config) -> io::Result<WorkerGuard> {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MOST_WAITING_LINES)
        .finish(io::stderr());
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_target(false);
    let lines = match config.log_format {
        LogFormat::Text => lines.with_ansi(shows_colour(io::stderr())).boxed(),
        LogFormat::Json => lines
            .json()
            .flatten_event(true)
            .with_span_list(false)
            .boxed(),
    };
    let mut layers = vec![lines.with_filter(what_is_logged(config.log_level)).boxed()];

    if let Some(tracer) = export::start()? {
        let spans = tracing_opentelemetry::layer()
            .with_tracer(tracer)
            .with_location(false)
            .with_threads(false)
            .with_target(false)
            .with_tracked_inactivity(false);
        let exported = [REQUESTS, PHASES, PANICS].map(|target| (target, LevelFilter::INFO));
        let exported = Targets::from_iter(exported).with_target(STEPS, config.log_level);
        layers.push(spans.with_filter(exported).boxed());
    }
    tracing_subscriber::registry().with(layers).init();
    std::panic::set_hook(Box::new(log_panic));
    Ok(guard)
}

/// A panic is a bug, and is logged at every level, in the span that names its request. Other crates
/// say only what goes wrong, as the export does if its collector is gone.
fn what_is_logged(level: LevelFilter) -> Targets {
    Targets::new()
        .with_default(level.min(LevelFilter::WARN))
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_target(REQUESTS, LevelFilter::INFO)
        .with_target(PANICS, LevelFilter::ERROR)
}

fn log_panic(panic: &PanicHookInfo) {
    // As a string it is quoted, which keeps its line breaks out of the log.
    let panic = panic.to_string();
    tracing::error!(target: PANICS, panic, "panic");
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek};
    use std::sync::{Arc, Barrier};
    use std::{panic, thread};

    use axum::body::Body;
    use axum::extract::Request;
    use axum::routing::get;
    use axum::{Router, middleware};
    use tower_http::catch_panic::CatchPanicLayer;
    use tower_service::Service;

    use super::*;
    use crate::api::Problem;
    use crate::budget::{Budget, Capacity};
    use crate::http::ids::REQUEST_ID;
    use crate::http::observe::observe;
    use crate::service::queue::Queue;
    use crate::service::sharing::{JobKind, Seat, SharedCores};

    /// Runs `work` as the service runs a job.
    async fn as_job(work: fn(&Budget)) -> Result<(), Problem> {
        let seat = Seat::new(&Arc::new(SharedCores::new(2, 0)), JobKind::Other);
        let budget = Budget::sharing(&Capacity::new(2, 0), seat.clone());
        let job = move || {
            seat.run(|| {
                work(&budget);
                Ok(())
            })
        };
        Arc::new(Queue::default()).run(job).await?
    }

    fn panic_here() {
        panic!("a planted bug");
    }

    fn panic_on_a_helper(budget: &Budget) {
        let leader = thread::current().id();
        let both_at_work = Barrier::new(2);
        let _ = budget.map(2, f64::INFINITY, |_| {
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

        let mut router = Router::new()
            .route("/handler", get(async || panic_here()))
            .route("/job", get(|| as_job(|_| panic_here())))
            .route("/helper", get(|| as_job(panic_on_a_helper)))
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
