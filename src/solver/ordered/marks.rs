//! The set of the states that a search has seen.

use super::space::State;
use crate::budget::Stop;

/// A set of states. It is a hash table, [`Visited`](super::visited::Visited), unless the boards are
/// few enough for a table with a bit for each.
pub trait Marks<B> {
    fn has(&self, state: &State<B>) -> bool;

    /// Adds a state that it does not have. The search got there in so many `moves`, of which the
    /// last was `press`. A set need not keep those two.
    fn mark(&mut self, state: &State<B>, press: usize, moves: u32) -> Result<(), Stop>;
}
