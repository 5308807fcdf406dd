//! The life of the server: starting, and stopping cleanly.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::config::Address;
use super::listener::{Room, accept, listen};
use super::signals::Signals;
use super::{App, Config, telemetry};
use crate::service::Service;

/// The end of the grace period that is kept for sending the answers of searches that were cut off.
const FOR_ANSWERS: Duration = Duration::from_millis(500);

pub fn serve(config: Config) -> io::Result<()> {
    if config
        .api_key
        .as_ref()
        .is_some_and(|key| key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()))
    {
        return Err(io::Error::other(
            "--api-key needs one or more visible ASCII characters, and no spaces",
        ));
    }
    let _log = telemetry::start_log(&config);
    let service = Arc::new(Service::new(config.resources.clone(), config.queue));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(service.blocking_threads() + 1)
        .enable_all()
        .build()?;
    let app = Arc::new(App {
        service,
        config,
        metrics: telemetry::start_metrics(),
        draining: CancellationToken::new(),
    });
    let outcome = runtime.block_on(run(app));
    runtime.shutdown_background();
    outcome
}

async fn run(app: Arc<App>) -> io::Result<()> {
    let mut signals = Signals::new()?;
    let Address { host, port } = &app.config.address;
    let listener = listen(host, *port)
        .await
        .map_err(|error| io::Error::other(format!("cannot listen on {host}:{port}: {error}")))?;
    let room = Room::for_connections(app.config.max_connections)?;
    let about = app.service.info();
    info!(
        version = about.version,
        threads = about.threads,
        memory_budget_mb = app.config.resources.memory_budget_mb,
        max_connections = room.served,
        api_key_required = app.config.api_key.is_some(),
        vectors = about.vector_instructions,
        "listening on http://{}",
        listener.local_addr()?
    );
    if room.served < app.config.max_connections {
        warn!(
            "the limit on open files (ulimit -n) leaves room for only {} connections",
            room.served
        );
    }

    let connections = TaskTracker::new();
    let closing = CancellationToken::new();
    let accepting = tokio::spawn(accept(
        listener,
        room,
        app.clone(),
        connections.clone(),
        closing.clone(),
    ));
    let metrics = app.metrics.clone();
    tokio::spawn(async move {
        // Samples of latency pile up until this sorts them into buckets.
        loop {
            sleep(Duration::from_secs(1)).await;
            metrics.run_upkeep();
        }
    });

    signals.next().await;
    info!("stopping");
    app.draining.cancel();
    let Config {
        drain_ms, grace_ms, ..
    } = app.config;
    let close_listener = || {
        accepting.abort();
        closing.cancel();
        connections.close();
    };
    let drain = async {
        sleep(drain_ms).await;
        close_listener();
        let _ = timeout(grace_ms - FOR_ANSWERS.min(grace_ms / 2), connections.wait()).await;
    };
    tokio::select! {
        () = drain => {}
        _ = signals.next() => close_listener(),
    }
    app.service.engine.capacity.close();
    if timeout(FOR_ANSWERS, connections.wait()).await.is_err() {
        warn!(
            connections = connections.len(),
            "the grace period ended with connections open"
        );
    }
    info!("stopped");
    Ok(())
}
