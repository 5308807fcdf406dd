//! Lets only a few large bodies be read at a time.
//!
//! Checking a body's syntax cannot give way to other jobs. So a crowd of large bodies would take
//! every thread, and stand before the small requests.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The right to read one large body. Dropping it lets the next in.
pub type Permit = OwnedSemaphorePermit;

pub struct Readers {
    permits: Arc<Semaphore>,
    waiting: AtomicUsize,
}

impl Readers {
    pub fn new(count: usize) -> Self {
        Self {
            permits: Arc::new(Semaphore::new(count)),
            waiting: AtomicUsize::new(0),
        }
    }

    pub async fn admit(&self) -> Permit {
        let _counted = Counted::among(&self.waiting);
        self.permits
            .clone()
            .acquire_owned()
            .await
            .expect("the semaphore is never closed")
    }

    /// How many bodies wait for a permit.
    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }
}

/// Counts as one until it is dropped, so that a client who hangs up while it waits is counted off
/// too.
struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn among(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Relaxed);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
