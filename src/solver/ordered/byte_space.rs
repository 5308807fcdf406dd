//! Boards with a byte for each cell. This is the slowest [`Space`], but it serves any size
//! and any mode.

use std::rc::Rc;

use super::space::{Direction, Space, State};
use super::visited::Visited;
use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::{Position, Press, Rules};

/// The counts of a shared board, and the allocator's share.
const ALLOCATION_BYTES: usize = 32;
/// The nanoseconds of making a board and looking it up, beside one for each cell.
pub const BOARD_NS: usize = 100;

pub struct ByteSpace<'a> {
    rules: &'a Rules,
    presses: Vec<Press>,
    /// Visiting the neighbours of a large board is too long to go without a poll.
    budget: &'a Budget,
    _lease: Lease,
}

impl<'a> ByteSpace<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stopped> {
        let lease = budget.reserve(rules.most_single_presses() * size_of::<Press>())?;
        Ok(Self {
            rules,
            presses: rules.single_presses(),
            budget,
            _lease: lease,
        })
    }
}

impl Space for ByteSpace<'_> {
    type Board = Rc<[u8]>;
    type Marks = Visited<Rc<[u8]>>;

    fn pack(&self, cells: &[u8]) -> Rc<[u8]> {
        cells.into()
    }

    fn unpack(&self, board: &Rc<[u8]>) -> Vec<u8> {
        board.to_vec()
    }

    fn marks(&self, budget: &Budget) -> Self::Marks {
        Visited::new(self.heap_bytes(), budget)
    }

    fn neighbours(
        &self,
        state: &State<Rc<[u8]>>,
        direction: Direction,
        mut visit: impl FnMut(State<Rc<[u8]>>, usize) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut position = Position::new(self.rules, state.board.to_vec(), state.mode);
        for (place, &press) in self.presses.iter().enumerate() {
            self.budget.spend(self.step_ns())?;
            // A press that is not legal leaves the position as it was.
            let is_legal = match direction {
                Direction::Later => position.press(press).is_ok(),
                Direction::Earlier => position.take_back(press),
            };
            if !is_legal {
                continue;
            }
            let neighbour = State {
                board: self.pack(&position.board),
                mode: position.mode,
            };
            visit(neighbour, place)?;
            position.board.copy_from_slice(&state.board);
            position.mode = state.mode;
        }
        Ok(())
    }

    fn step_ns(&self) -> usize {
        BOARD_NS + self.rules.cells()
    }

    fn heap_bytes(&self) -> usize {
        ALLOCATION_BYTES + self.rules.cells()
    }
}
