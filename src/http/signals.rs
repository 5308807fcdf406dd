//! SIGTERM and Ctrl-C. A process that is PID 1 gets neither unless it asks.

use std::ffi::c_int;
use std::io;

use signal_hook::consts::SIGINT;

pub struct Signals {
    #[cfg(unix)]
    terminate: tokio::signal::unix::Signal,
    #[cfg(unix)]
    interrupt: tokio::signal::unix::Signal,
}

#[cfg(unix)]
impl Signals {
    pub fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self { terminate: signal(SignalKind::terminate())?, interrupt: signal(SignalKind::interrupt())? })
    }

    /// Waits for a signal, and gives its number.
    pub async fn next(&mut self) -> c_int {
        tokio::select! {
            _ = self.terminate.recv() => signal_hook::consts::SIGTERM,
            _ = self.interrupt.recv() => SIGINT,
        }
    }
}

#[cfg(not(unix))]
impl Signals {
    pub fn new() -> io::Result<Self> {
        Ok(Self {})
    }

    /// Waits for a signal, and gives its number.
    pub async fn next(&mut self) -> c_int {
        let _ = tokio::signal::ctrl_c().await;
        SIGINT
    }
}
