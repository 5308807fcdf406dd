//! Ctrl-C: the first ends a running job with its best so far, and a second ends the program at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::budget::Capacity;
use crate::http::Signals;

/// What a shell reports for a program that SIGINT ended.
const INTERRUPTED: i32 = 130;

#[derive(Default)]
pub struct Interrupt {
    is_awaiting_input: AtomicBool,
    has_come: AtomicBool,
}

impl Interrupt {
    pub fn watch(capacity: Arc<Capacity>) -> io::Result<Arc<Self>> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let (mut signals, interrupt) = (runtime.block_on(async { Signals::new() })?, Arc::new(Self::default()));
        let shared = interrupt.clone();
        std::thread::Builder::new().spawn(move || {
            runtime.block_on(signals.next());
            if !shared.is_awaiting_input.load(Relaxed) {
                shared.has_come.store(true, Relaxed);
                capacity.close();
                runtime.block_on(signals.next());
            }
            std::process::exit(INTERRUPTED)
        })?;
        Ok(interrupt)
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }

    /// While `read` waits there is nothing to save, so the first Ctrl-C ends the program.
    pub fn awaiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.is_awaiting_input.store(true, Relaxed);
        let result = read();
        self.is_awaiting_input.store(false, Relaxed);
        result
    }
}
