//! The one hook through which a job shares the cores. The solver's threads report to it, and it may
//! have them give way.

use std::fmt::Debug;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::time::Instant;

use super::{Budget, Stopped};

/// The cores as one job sees them. Each of its threads occupies one, the first from the start.
///
/// The default methods are for a job that has them to itself.
pub trait Cores: Debug + Send + Sync {
    /// Takes a core for a helper thread, if one is idle.
    fn occupy_if_idle(&self) -> bool;

    /// Takes a core, idle or not.
    fn occupy(&self);

    fn vacate(&self);

    /// Called at each poll. The thread may be kept here until it is its turn.
    fn give_way(&self, _: &Budget, _now: Instant) -> Result<(), Stopped> {
        Ok(())
    }

    /// Whether other jobs wait for a core, so that helpers should leave.
    fn are_wanted(&self) -> bool {
        false
    }

    /// Called on a helper's thread, with all that it is to do.
    fn help(&self, work: &mut dyn FnMut()) {
        work();
    }
}

/// Cores that no other job uses.
#[derive(Debug)]
pub(super) struct OwnCores {
    idle: AtomicIsize,
}

impl OwnCores {
    pub fn new(count: usize) -> Self {
        let idle = AtomicIsize::new(count as isize - 1);
        Self { idle }
    }
}

impl Cores for OwnCores {
    fn occupy_if_idle(&self) -> bool {
        let one_fewer = |idle: isize| (idle > 0).then_some(idle - 1);
        self.idle.fetch_update(Relaxed, Relaxed, one_fewer).is_ok()
    }

    fn occupy(&self) {
        self.idle.fetch_sub(1, Relaxed);
    }

    fn vacate(&self) {
        self.idle.fetch_add(1, Relaxed);
    }
}

/// A core that is held for a helper. Dropping it frees the core, as a panic does too.
pub(super) struct Spare<'a>(&'a dyn Cores);

impl<'a> Spare<'a> {
    pub fn among(cores: &'a dyn Cores) -> Option<Self> {
        cores.occupy_if_idle().then(|| Self(cores))
    }

    pub fn run(self, mut work: impl FnMut()) {
        self.0.help(&mut work);
    }
}

impl Drop for Spare<'_> {
    fn drop(&mut self) {
        self.0.vacate();
    }
}

/// A thread's own core, which others may use until this is dropped.
pub(super) struct Loan<'a>(&'a dyn Cores);

impl<'a> Loan<'a> {
    pub fn to(cores: &'a dyn Cores) -> Self {
        cores.vacate();
        Self(cores)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.occupy();
    }
}
