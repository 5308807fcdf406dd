//! A connection's socket, shared between the HTTP library and a watch for the client's hang-up.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;

use super::slots::Slot;

/// How often a connection looks for a hang-up.
const WATCH_EVERY: Duration = Duration::from_millis(50);
/// The socket is writable while the system holds fewer unsent bytes than this.
#[cfg(target_os = "linux")]
const MOST_UNSENT: u32 = 64 << 10;

pub struct Socket {
    stream: Mutex<TcpStream>,
    slot: Arc<Slot>,
}

impl Socket {
    pub fn new(stream: TcpStream, slot: Arc<Slot>) -> Self {
        let _ = stream.set_nodelay(true);
        // Linux calls a socket writable only when a third of its buffer is free, which may be
        // megabytes. A slow, steady reader would then seem to have stalled.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(MOST_UNSENT);
        Self {
            stream: Mutex::new(stream),
            slot,
        }
    }

    fn stream(&self) -> MutexGuard<'_, TcpStream> {
        self.stream.lock().expect("no code panics under this lock")
    }

    /// Ends once the client has closed its side. hyper sees that only if no byte follows the
    /// request.
    pub async fn hung_up(&self) {
        loop {
            tokio::time::sleep(WATCH_EVERY).await;
            if self.is_read_closed() {
                return;
            }
        }
    }

    fn is_read_closed(&self) -> bool {
        let readiness = self.stream().ready(Interest::READABLE).now_or_never();
        matches!(readiness, Some(Ok(ready)) if ready.is_read_closed())
    }
}

impl AsyncRead for &Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream()).poll_read(context, bytes)
    }
}

impl AsyncWrite for &Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.stream()).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.stream()).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        // hyper flushes the socket only when it has written all that it had in its buffer.
        self.slot.flushed();
        Pin::new(&mut *self.stream()).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream()).poll_shutdown(context)
    }
}
