//! The limit on connections. Each connection holds a *slot*, and when all are taken, the one that
//! has been idle longest gives up its slot to a newcomer.
//!
//! A connection is idle unless it is being answered. That runs from the end of a request's headers
//! until the system has taken the answer's last byte.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

/// A connection that has been idle for less than this keeps its slot, since its request is
/// probably on the way.
const GRACE: Duration = Duration::from_millis(100);

pub struct Slots {
    free: Arc<Semaphore>,
    idle: Mutex<IdleList>,
}

/// The idle connections, by tickets that rise in the order in which they fell idle.
#[derive(Default)]
struct IdleList {
    by_ticket: BTreeMap<u64, Idler>,
    next_ticket: u64,
}

struct Idler {
    since: Instant,
    eviction: CancellationToken,
}

impl Slots {
    pub fn new(count: usize) -> Arc<Self> {
        Arc::new(Self {
            free: Arc::new(Semaphore::new(count)),
            idle: Mutex::default(),
        })
    }

    /// Gives a free slot, or else that of an idle connection, as soon as that has closed.
    pub async fn take(self: &Arc<Self>) -> Option<Arc<Slot>> {
        if self.free.available_permits() == 0 && !self.evict_longest_idle() {
            return None;
        }
        let permit = self
            .free
            .clone()
            .acquire_owned()
            .await
            .expect("the semaphore is never closed");
        let eviction = CancellationToken::new();
        let ticket = self.list_as_idle(&eviction);
        Some(Arc::new(Slot {
            slots: self.clone(),
            phase: Mutex::new(Phase::Idle { ticket }),
            eviction,
            _permit: permit,
        }))
    }

    /// Says whether there was a connection to evict.
    fn evict_longest_idle(&self) -> bool {
        let mut idle = self.idle();
        let Some(longest) = idle.by_ticket.first_entry() else {
            return false;
        };
        if longest.get().since.elapsed() < GRACE {
            return false;
        }
        let idler = longest.remove();
        idler.eviction.cancel();
        true
    }

    /// Gives the connection's ticket.
    fn list_as_idle(&self, eviction: &CancellationToken) -> u64 {
        let mut idle = self.idle();
        let ticket = idle.next_ticket;
        idle.next_ticket += 1;
        let idler = Idler {
            since: Instant::now(),
            eviction: eviction.clone(),
        };
        idle.by_ticket.insert(ticket, idler);
        ticket
    }

    fn idle(&self) -> MutexGuard<'_, IdleList> {
        self.idle.lock().expect("no code panics under this lock")
    }
}

/// One connection's slot, which is free again once this is dropped.
pub struct Slot {
    slots: Arc<Slots>,
    phase: Mutex<Phase>,
    eviction: CancellationToken,
    _permit: OwnedSemaphorePermit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle {
        ticket: u64,
    },
    Answering,
    /// The answer is complete, but some of it may still be in the connection's buffer.
    Flushing,
}

impl Slot {
    /// Ends when the slot is wanted for another connection.
    pub async fn evicted(&self) {
        self.eviction.cancelled().await;
    }

    /// Notes that a request has come. The result must live as long as its answer's body.
    pub fn answer(self: &Arc<Self>) -> Answering {
        self.mark_busy();
        Answering(self.clone())
    }

    /// Notes that the connection's buffer is empty.
    pub fn flushed(&self) {
        let mut phase = self.phase();
        if *phase == Phase::Flushing {
            let ticket = self.slots.list_as_idle(&self.eviction);
            *phase = Phase::Idle { ticket };
        }
    }

    /// Takes the connection off the list of those that may be evicted.
    fn mark_busy(&self) {
        let before = std::mem::replace(&mut *self.phase(), Phase::Answering);
        if let Phase::Idle { ticket } = before {
            self.slots.idle().by_ticket.remove(&ticket);
        }
    }

    fn phase(&self) -> MutexGuard<'_, Phase> {
        self.phase.lock().expect("no code panics under this lock")
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.mark_busy();
    }
}

/// Keeps a connection from eviction while its answer is being made.
pub struct Answering(Arc<Slot>);

impl Drop for Answering {
    fn drop(&mut self) {
        *self.0.phase() = Phase::Flushing;
    }
}
