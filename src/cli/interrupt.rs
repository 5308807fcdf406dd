//! Ctrl-C and SIGTERM. The first ends a running job with its best so far, and a second ends the
//! program at once. Either way the program dies of the signal, since only that stops a shell's
//! loop.
//!
//! The signal's handler itself sets the flags. Ctrl-C also ends a program that pipes its output
//! here, and the end of that input must not be seen before the signal is.

use std::ffi::c_int;
use std::io;
use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::flag;

use crate::signals::stopping_signals;

/// A shell reports a program that a signal ended as this plus the signal's number.
const SIGNALLED: i32 = 128;

pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    /// The number of the signal, once it has come.
    signal: Arc<AtomicUsize>,
    is_awaiting_input: Arc<AtomicBool>,
}

impl Interrupt {
    /// Has the first signal set `stop_jobs`.
    pub fn watch(stop_jobs: Arc<AtomicBool>) -> io::Result<Self> {
        let interrupt = Self {
            has_come: stop_jobs,
            signal: Arc::default(),
            is_awaiting_input: Arc::default(),
        };
        for signal in stopping_signals() {
            // A handler takes these steps in order, so its first step sees only an earlier signal.
            die_of_it_while(signal, &interrupt.has_come)?;
            flag::register_usize(signal, interrupt.signal.clone(), signal as usize)?;
            flag::register(signal, interrupt.has_come.clone())?;
            die_of_it_while(signal, &interrupt.is_awaiting_input)?;
        }
        Ok(interrupt)
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(SeqCst)
    }

    /// Runs `read`, which may wait for input for ever. There is then no best so far to print, so a
    /// signal ends the program at once, whether it or the wait came first.
    pub fn awaiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.is_awaiting_input.store(true, SeqCst);
        self.die_if_it_came();
        let result = read();
        self.is_awaiting_input.store(false, SeqCst);
        result
    }

    /// Ends the program by the signal that came, if one did.
    pub fn die_if_it_came(&self) {
        if !self.has_come() {
            return;
        }
        let signal = self.signal.load(SeqCst) as c_int;
        if !is_immune_to_own_signals() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        process::exit(SIGNALLED + signal)
    }
}

/// Has `signal` end the program whenever it comes while `condition` is set.
fn die_of_it_while(signal: c_int, condition: &Arc<AtomicBool>) -> io::Result<()> {
    if is_immune_to_own_signals() {
        flag::register_conditional_shutdown(signal, SIGNALLED + signal, condition.clone())?;
    } else {
        flag::register_conditional_default(signal, condition.clone())?;
    }
    Ok(())
}

/// The first process of a container cannot die of a signal that it sends itself, so it can only
/// exit.
fn is_immune_to_own_signals() -> bool {
    process::id() == 1
}
