//! Accepts connections, within `--max-connections` and the system's limit on open files.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use metrics::gauge;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::warn;

use super::connection::{self, Admission};
use super::slots::Slots;
use super::{App, router};

/// How many connections the system holds until they are accepted.
const BACKLOG: u32 = 4096;
/// The most connections beyond the limit that are being refused at one time.
const MOST_REFUSED: usize = 64;
/// The files that the process needs beside its connections, with some to spare.
const OWN_FILES: usize = 24;
/// How often a new connection tries again, while there is no slot even to refuse it in.
const SLOT_RETRY: Duration = Duration::from_millis(2);
/// How long to wait after the system fails to accept a connection.
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// How many connections may be open at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub served: usize,
    /// Those beyond the limit, which are open only to be told so.
    refused: usize,
}

impl Room {
    /// Raises the limit on open files as far as `max_connections` needs, or else takes what fits.
    pub fn for_connections(max_connections: usize) -> Self {
        let wanted = (max_connections + MOST_REFUSED + OWN_FILES) as u64;
        // A sandbox may forbid raising the limit, or even reading it. Asking for 0 only reads it.
        let allowed = rlimit::increase_nofile_limit(wanted)
            .or_else(|_| rlimit::increase_nofile_limit(0))
            .unwrap_or(wanted);
        Self::within(max_connections, allowed.min(wanted) as usize)
    }

    fn within(max_connections: usize, files: usize) -> Self {
        let sockets = files.saturating_sub(OWN_FILES);
        if sockets >= max_connections + MOST_REFUSED {
            return Self {
                served: max_connections,
                refused: MOST_REFUSED,
            };
        }
        // When sockets are short, up to a quarter of them are kept for refusals.
        let refused = (sockets / 4).clamp(1, MOST_REFUSED);
        let served = sockets.saturating_sub(refused).clamp(1, max_connections);
        Self { served, refused }
    }
}

pub async fn listen(host: &str, port: u16) -> io::Result<TcpListener> {
    // An IPv6 address may be written in brackets, as it is in a URL.
    let host = host.trim_matches(['[', ']']);
    let mut addresses = lookup_host((host, port)).await?;
    let address = addresses.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let is_everywhere = address.ip() == Ipv6Addr::UNSPECIFIED;
    match listen_at(address) {
        // `::` stands for every address, and a system without IPv6 has only those of IPv4.
        Err(error) if is_everywhere && error.kind() != io::ErrorKind::AddrInUse => {
            listen_at((Ipv4Addr::UNSPECIFIED, port).into())
        }
        listening => listening,
    }
}

fn listen_at(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        let socket = TcpSocket::new_v6()?;
        // Systems differ on whether such a socket takes IPv4 too.
        SockRef::from(&socket).set_only_v6(false)?;
        socket
    };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves each new connection in a task of `connections`, until this future is dropped.
pub async fn accept(
    listener: TcpListener,
    room: Room,
    app: Arc<App>,
    connections: TaskTracker,
    closing: CancellationToken,
) {
    let router = router(&app);
    let served = Slots::new(room.served);
    let refused = Slots::new(room.refused);
    let open = gauge!("flipflop_connections");
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // Most likely the system is out of file descriptors, which time may cure.
                warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_RETRY).await;
                continue;
            }
        };
        let admission = admit(peer, &served, &refused).await;
        let serve = connection::serve(
            stream,
            admission,
            app.clone(),
            router.clone(),
            closing.child_token(),
        );
        let open = open.clone();
        connections.spawn(async move {
            open.increment(1);
            serve.await;
            open.decrement(1);
        });
    }
}

/// Waits for a slot in which to serve a connection, or failing that, one in which to refuse it.
async fn admit(peer: SocketAddr, served: &Arc<Slots>, refused: &Arc<Slots>) -> Admission {
    loop {
        if let Some(slot) = served.take().await {
            return Admission {
                peer,
                slot,
                is_over_limit: false,
            };
        }
        if let Some(slot) = refused.take().await {
            return Admission {
                peer,
                slot,
                is_over_limit: true,
            };
        }
        sleep(SLOT_RETRY).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connections_fit_the_limit_on_files() {
        let room = |served, refused| Room { served, refused };
        assert_eq!(Room::within(900, 1024), room(900, 64));
        assert_eq!(Room::within(900, 512), room(424, 64));
        assert_eq!(Room::within(900, 64), room(30, 10));
        assert_eq!(Room::within(900, 16), room(1, 1));
    }
}
