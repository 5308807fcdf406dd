//! Ctrl-C and SIGTERM. The first ends a running job with its best so far, and a second ends the
//! program at once. Either way the program dies of the signal, since only that stops a shell's loop.

use std::ffi::c_int;
use std::io;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::budget::Capacity;
use crate::http::Signals;

/// A shell reports a program that a signal ended as this plus the signal's number.
const SIGNALLED: i32 = 128;

#[derive(Default)]
pub struct Interrupt {
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    is_awaiting_input: bool,
    /// The first signal, once one has come.
    signal: Option<c_int>,
}

impl Interrupt {
    /// Starts a thread that waits for signals, and stops the jobs of `capacity` at the first.
    pub fn watch(capacity: Arc<Capacity>) -> io::Result<Arc<Self>> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let mut signals = runtime.block_on(async { Signals::new() })?;
        let interrupt = Arc::new(Self::default());
        let shared = interrupt.clone();
        std::thread::Builder::new().spawn(move || {
            let first = runtime.block_on(signals.next());
            shared.update(|state| state.signal = Some(first));
            capacity.close();
            let second = runtime.block_on(signals.next());
            die_of(second)
        })?;
        Ok(interrupt)
    }

    pub fn has_come(&self) -> bool {
        self.state().signal.is_some()
    }

    /// Runs `read`, which may wait for input for ever. A signal meanwhile ends the program at once.
    pub fn awaiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.update(|state| state.is_awaiting_input = true);
        let result = read();
        self.update(|state| state.is_awaiting_input = false);
        result
    }

    /// Ends the program by the signal that came, if one did.
    pub fn die_if_it_came(&self) {
        if let Some(signal) = self.state().signal {
            die_of(signal);
        }
    }

    /// Changes the state. A program that waits for input has no best so far to print, so it ends
    /// here, whether the signal or the wait came first.
    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state();
        change(&mut state);
        if let Some(signal) = state.signal
            && state.is_awaiting_input
        {
            die_of(signal);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no code panics under this lock")
    }
}

fn die_of(signal: c_int) -> ! {
    // The first process of a container is immune to its own signals, so it can only exit.
    if process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(SIGNALLED + signal)
}
