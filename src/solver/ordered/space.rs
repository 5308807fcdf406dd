//! What a search backwards from the goal needs to know of a puzzle, however its boards are held.

use std::hash::Hash;

use crate::budget::Stop;
use crate::puzzle::Mode;

/// A board, and the settled mode of its next press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<B> {
    pub board: B,
    pub mode: Mode,
}

/// The states of a puzzle, and the presses that lead from one to another.
pub trait Space {
    type Board: Clone + Eq + Hash;

    /// The mode of the rules, which need not be settled.
    fn mode(&self) -> Mode;

    /// How many boards meet the goal, or the largest number if there are more. Each target makes
    /// one for each way to fill the cells that do not count.
    fn goal_count(&self) -> u128;

    /// One of those boards, by a number below their count.
    fn goal(&self, number: u128) -> Self::Board;

    /// Calls `visit` with each state from which a legal press leads to this one, and with the
    /// button of that press, in the order of the buttons.
    fn step_back(
        &self,
        state: &State<Self::Board>,
        visit: impl FnMut(State<Self::Board>, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// The nanoseconds that the search is to spend for each goal, and for each step back.
    fn step_ns(&self) -> usize;

    /// The bytes that a board and its clones together hold on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// If [`Self::code`] tells all the states apart, how many bits that takes.
    fn code_bits(&self) -> Option<u32> {
        None
    }

    /// A state as a number, which means nothing unless there are [`Self::code_bits`].
    fn code(_state: &State<Self::Board>) -> usize {
        0
    }
}
