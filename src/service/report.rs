//! What is found out about a request while it is served, for its line in the log and its span.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::api::answer::Status;
use crate::api::{Named, Problem};
use crate::budget::Stopped;
use crate::puzzle::{Rules, States};

/// The target of the spans within a request's. They are made only while traces are exported.
pub const PHASES: &str = "phase";

/// It goes with a request as an extension. Clones share the facts, so any thread may add to them.
#[derive(Clone, Default)]
pub struct Report(Arc<Shared>);

#[derive(Default)]
struct Shared {
    facts: Mutex<Facts>,
    reader: Mutex<Option<Reader>>,
}

type Reader = Box<dyn FnOnce(&Facts) + Send>;

impl Report {
    pub fn facts(&self) -> MutexGuard<'_, Facts> {
        locked(&self.0.facts)
    }

    /// Has `read` called once the last clone is dropped. A job outlasts a client that hangs up, and
    /// only then knows what it cost.
    pub fn when_complete(&self, read: impl FnOnce(&Facts) + Send + 'static) {
        *locked(&self.0.reader) = Some(Box::new(read));
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        if let Some(read) = locked(&self.reader).take() {
            read(&locked(&self.facts));
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no code panics under this lock")
}

/// Each is there only where it applies.
#[derive(Default)]
pub struct Facts {
    /// The fingerprint of the API key.
    pub key: Option<String>,
    /// Its `detail` may quote the caller, and must never be logged.
    pub problem: Option<Problem>,
    pub outcome: Option<Status>,
    pub stopped: Option<Stopped>,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub states: Option<u32>,
    pub puzzles: Option<usize>,
    pub waited_us: Option<u64>,
    pub cpu_us: Option<u64>,
}

impl Facts {
    pub fn code(&self) -> Option<&'static str> {
        Some(self.problem.as_ref()?.code.name())
    }

    /// What a 503 lacked.
    pub fn resource(&self) -> Option<&'static str> {
        self.problem.as_ref()?.resource
    }

    pub fn set_size(&mut self, rules: &Rules) {
        self.rows = Some(rules.rows());
        self.cols = Some(rules.cols());
        self.states = rules.common_size().and_then(States::count);
    }

    /// The size is that of the largest of them.
    pub fn set_puzzles<'a>(&mut self, count: usize, rules: impl IntoIterator<Item = &'a Rules>) {
        self.puzzles = Some(count);
        if let Some(largest) = rules.into_iter().max_by_key(|rules| rules.cells()) {
            self.set_size(largest);
        }
    }
}
