//! The life of the server: starting, and stopping cleanly.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use metrics_exporter_prometheus::PrometheusHandle;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::config::Address;
use super::keys::Keys;
use super::listener::{Room, accept, listen};
use super::signals::Signals;
use super::{App, Config, export, log, prometheus};
use crate::budget::Cpu;
use crate::service::Service;

/// The end of the grace period that is kept for sending the answers of searches that were cut off.
const FOR_ANSWERS: Duration = Duration::from_millis(500);
/// How often the samples of latency are sorted into buckets.
const UPKEEP_EVERY: Duration = Duration::from_secs(1);

/// Runs the service until a signal stops it.
pub fn serve(config: Config) -> io::Result<()> {
    let _log = log::start(&config)?;
    let keys = Keys::of(&config)?;
    let service = Arc::new(Service::new(
        config.resources.clone(),
        config.queue,
        config.body_timeout_ms,
    ));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(service.blocking_threads() + 1)
        .enable_all()
        .build()?;
    let app = Arc::new(App {
        service,
        config,
        keys,
        metrics: prometheus::start(),
        draining: CancellationToken::new(),
    });
    let outcome = runtime.block_on(run(app));
    runtime.shutdown_background();
    export::finish();
    outcome
}

async fn run(app: Arc<App>) -> io::Result<()> {
    let mut signals = Signals::new()?;
    let Address { host, port } = &app.config.address;
    let listener = listen(host, *port)
        .await
        .map_err(|error| io::Error::other(format!("cannot listen on {host}:{port}: {error}")))?;
    let room = Room::for_connections(app.config.max_connections);
    log_start(&app, listener.local_addr()?, room);

    let server = Server::start(listener, room, &app);
    tokio::spawn(keep_up_metrics(app.metrics.clone()));

    signals.next().await;
    info!("stopping");
    server.stop(&app, &mut signals).await;
    info!("stopped");
    Ok(())
}

fn log_start(app: &App, address: SocketAddr, room: Room) {
    info!(
        version = env!("CARGO_PKG_VERSION"),
        threads = app.config.resources.threads,
        memory_budget_mb = app.config.resources.memory_budget_mb,
        max_connections = room.served,
        api_key_required = app.keys.is_some(),
        exports_traces = export::is_on(),
        vectors = Cpu::current().name(),
        "listening on http://{address}"
    );
    if room.served < app.config.max_connections {
        warn!(
            "the limit on open files (ulimit -n) leaves room for only {} connections",
            room.served
        );
    }
}

/// Samples of latency pile up until this sorts them into buckets.
async fn keep_up_metrics(metrics: PrometheusHandle) {
    loop {
        sleep(UPKEEP_EVERY).await;
        metrics.run_upkeep();
    }
}

/// The tasks that accept and serve connections.
struct Server {
    accepting: JoinHandle<()>,
    connections: TaskTracker,
    /// Once this is cancelled, no connection takes another request.
    closing: CancellationToken,
}

impl Server {
    fn start(listener: TcpListener, room: Room, app: &Arc<App>) -> Self {
        let connections = TaskTracker::new();
        let closing = CancellationToken::new();
        let accepting = tokio::spawn(accept(
            listener,
            room,
            app.clone(),
            connections.clone(),
            closing.clone(),
        ));
        Self {
            accepting,
            connections,
            closing,
        }
    }

    /// Lets the work in hand end by itself, until its time is up or a second signal comes. Then
    /// stops the jobs that are left, and gives them a moment to answer.
    async fn stop(&self, app: &App, signals: &mut Signals) {
        app.draining.cancel();
        tokio::select! {
            () = self.drain(&app.config) => {}
            () = signals.next() => self.close_listener(),
        }

        app.service.engine.capacity.close();
        let all_closed = timeout(FOR_ANSWERS, self.connections.wait()).await;
        if all_closed.is_err() {
            warn!(
                connections = self.connections.len(),
                "the grace period ended with connections open"
            );
        }
    }

    /// Goes on serving while a load balancer notices, and then waits for the running jobs.
    async fn drain(&self, config: &Config) {
        sleep(config.drain_ms).await;
        self.close_listener();
        let for_answers = FOR_ANSWERS.min(config.grace_ms / 2);
        let _ = timeout(config.grace_ms - for_answers, self.connections.wait()).await;
    }

    fn close_listener(&self) {
        self.accepting.abort();
        self.closing.cancel();
        self.connections.close();
    }
}
