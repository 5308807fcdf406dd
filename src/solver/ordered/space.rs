//! What a breadth-first search needs to know of some rules, however their boards are held.

use std::hash::Hash;

use crate::budget::{Budget, Stopped};
use crate::puzzle::Mode;

/// A board, and the settled mode of its next press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<B> {
    pub board: B,
    pub mode: Mode,
}

/// Which way a search goes through a game. It has nothing to do with the way a button is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the states that a legal press leads to.
    Later,
    /// To the states from which a legal press leads here.
    Earlier,
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::Later => Self::Earlier,
            Self::Earlier => Self::Later,
        }
    }
}

/// A set of states. It is a hash table, [`Visited`](super::visited::Visited), unless the boards are
/// few enough for a table with a bit for each.
pub trait Marks<B> {
    fn has(&self, state: &State<B>) -> bool;

    /// Adds a state that it does not have. The search got there in so many `moves`, of which the
    /// last was `press`. A set need not keep those two.
    fn mark(&mut self, state: &State<B>, press: usize, moves: u32) -> Result<(), Stopped>;
}

/// The states of some rules, and the presses that lead from one to another.
pub trait Space {
    type Board: Clone + Eq + Hash;
    type Marks: Marks<Self::Board>;

    /// The board that has these states, with 0 at the holes.
    fn pack(&self, cells: &[u8]) -> Self::Board;

    fn unpack(&self, board: &Self::Board) -> Vec<u8>;

    /// A set with no states in it. A search holds at most two of these at a time.
    fn marks(&self, budget: &Budget) -> Self::Marks;

    /// Calls `visit` with each state that is one legal press away, and with the place of that press
    /// among the rules' [single presses](crate::Rules::single_presses), in their order.
    fn neighbours(
        &self,
        state: &State<Self::Board>,
        direction: Direction,
        visit: impl FnMut(State<Self::Board>, usize) -> Result<(), Stopped>,
    ) -> Result<(), Stopped>;

    /// The nanoseconds that a search is to spend for each state whose neighbours it visits.
    fn step_ns(&self) -> usize;

    /// The bytes that a board and its clones together hold on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}
