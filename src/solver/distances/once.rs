//! Counts each board once, though in the mode `alternate` it has two states.

use crate::budget::{Budget, Stopped};
use crate::puzzle::Mode;
use crate::solver::ordered::space::{Marks, Space, State};

/// A filter that picks one state for each board. It must see every state of a search from the goal,
/// the nearest first.
pub struct OncePerBoard<S: Space> {
    /// The modes in which a game may begin.
    starts: &'static [Mode],
    /// If those are two, the boards that have been picked, all marked with the first.
    picked: Option<S::Marks>,
}

impl<S: Space> OncePerBoard<S> {
    pub fn new(space: &S, mode: Mode, budget: &Budget) -> Self {
        let starts = mode.starts();
        let picked = (starts.len() > 1).then(|| space.marks(budget));
        Self { starts, picked }
    }

    /// Whether this is the nearest state of its board in which a game may begin.
    #[inline]
    pub fn picks(&mut self, state: &State<S::Board>) -> Result<bool, Stopped> {
        let Some(picked) = &mut self.picked else {
            return Ok(state.mode == self.starts[0]);
        };
        let board = State {
            board: state.board.clone(),
            mode: self.starts[0],
        };
        if picked.has(&board) {
            return Ok(false);
        }
        picked.mark(&board, 0, 0)?;
        Ok(true)
    }
}
