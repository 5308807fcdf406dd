//! SIGTERM and Ctrl-C. A process that is PID 1 gets neither unless it asks.

use std::io;

pub struct Signals {
    #[cfg(unix)]
    heeded: Vec<tokio::signal::unix::Signal>,
}

#[cfg(unix)]
impl Signals {
    pub fn new() -> io::Result<Self> {
        let mut heeded = Vec::new();
        for number in crate::signals::stopping_signals() {
            heeded.push(tokio::signal::unix::signal(number.into())?);
        }
        Ok(Self { heeded })
    }

    /// Waits for a signal.
    pub async fn next(&mut self) {
        use std::task::Poll;
        let any_has_come = std::future::poll_fn(|context| {
            for signal in &mut self.heeded {
                if signal.poll_recv(context).is_ready() {
                    return Poll::Ready(());
                }
            }
            Poll::Pending
        });
        any_has_come.await;
    }
}

#[cfg(not(unix))]
impl Signals {
    pub fn new() -> io::Result<Self> {
        Ok(Self {})
    }

    /// Waits for a signal.
    pub async fn next(&mut self) {
        let _ = tokio::signal::ctrl_c().await;
    }
}
