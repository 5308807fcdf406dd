//! Measures wall time on one thread, less the time that it waits for its turn on a core.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    /// How long this thread has waited for turns, ever.
    static WAITED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Must be read on the thread that started it.
#[derive(Clone, Copy)]
pub struct Stopwatch {
    start: Instant,
    waited_before: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            waited_before: WAITED.get(),
        }
    }

    /// Leaves `wait` out of every stopwatch that runs on this thread.
    pub fn leave_out(wait: Duration) {
        WAITED.set(WAITED.get() + wait);
    }

    pub fn elapsed(self) -> Duration {
        let waited = WAITED.get() - self.waited_before;
        self.start.elapsed().saturating_sub(waited)
    }
}
