//! The name of the request that a thread works for. It goes with the work from thread to thread, so
//! that a panic on any of them can be traced to its request.

use std::cell::RefCell;
use std::sync::Arc;

thread_local! {
    static CURRENT: RefCell<Label> = const { RefCell::new(Label(None)) };
}

/// A request's name, or none outside any request.
#[derive(Clone, Default)]
pub struct Label(Option<Arc<str>>);

impl Label {
    pub fn new(name: &str) -> Self {
        Self(Some(name.into()))
    }

    /// That of this thread. A thread that is ending has none.
    pub fn current() -> Self {
        let current = CURRENT.try_with(|label| label.borrow().clone());
        current.unwrap_or_default()
    }

    pub fn name(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// Has this thread bear the label while it runs `work`.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = Restore(CURRENT.replace(self.clone()));
        work()
    }
}

/// Puts a thread's earlier label back when it is dropped, as it is in a panic too.
struct Restore(Label);

impl Drop for Restore {
    fn drop(&mut self) {
        CURRENT.set(std::mem::take(&mut self.0));
    }
}
