//! The life of the server: listening, accepting within the limit, and stopping cleanly.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use metrics::gauge;
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::config::Address;
use super::signals::Signals;
use super::{App, Config, connection, router, telemetry};
use crate::service::Service;

/// How many connections beyond the limit are being refused at one time. More wait to be accepted.
const REFUSING: usize = 64;
/// The end of the grace period that is kept for sending the answers of searches that were cut off.
const FOR_ANSWERS: Duration = Duration::from_millis(500);

pub fn serve(config: Config) -> io::Result<()> {
    if config.api_key.as_ref().is_some_and(|key| key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic())) {
        return Err(io::Error::other("--api-key needs one or more visible ASCII characters, and no spaces"));
    }
    let _log = telemetry::start_log(&config);
    let service = Arc::new(Service::new(config.resources.clone(), config.queue));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(service.blocking_threads() + 1)
        .enable_all()
        .build()?;
    let app =
        Arc::new(App { service, config, metrics: telemetry::start_metrics(), draining: CancellationToken::new() });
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
    let about = app.service.info();
    info!(
        version = about.version,
        threads = about.threads,
        vectors = about.vector_instructions,
        "listening on http://{}",
        listener.local_addr()?
    );

    let (connections, closing) = (TaskTracker::new(), CancellationToken::new());
    let accepting = tokio::spawn(accept(listener, app.clone(), connections.clone(), closing.clone()));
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
    let Config { drain_ms, grace_ms, .. } = app.config;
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
        () = signals.next() => close_listener(),
    }
    app.service.engine.capacity.close();
    if timeout(FOR_ANSWERS, connections.wait()).await.is_err() {
        warn!(connections = connections.len(), "the grace period ended with connections open");
    }
    info!("stopped");
    Ok(())
}

async fn listen(host: &str, port: u16) -> io::Result<TcpListener> {
    let address =
        lookup_host((host.trim_matches(['[', ']']), port)).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

async fn accept(listener: TcpListener, app: Arc<App>, connections: TaskTracker, closing: CancellationToken) {
    let router = router(&app);
    let most = app.config.max_connections;
    let (sockets, served) = (Arc::new(Semaphore::new(most + REFUSING)), Arc::new(Semaphore::new(most)));
    let open = gauge!("flipflop_connections");
    while let Ok(socket) = sockets.clone().acquire_owned().await {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                // Most likely the process is out of file descriptors, which time may cure.
                warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let (place, open) = (served.clone().try_acquire_owned(), open.clone());
        let serve = connection::serve(stream, app.clone(), router.clone(), place.is_err(), closing.child_token());
        connections.spawn(async move {
            open.increment(1);
            serve.await;
            open.decrement(1);
            drop((place, socket));
        });
    }
}
