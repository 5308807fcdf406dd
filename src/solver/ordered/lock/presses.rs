//! A lock's single presses, in the form that a search makes them quickest in.

use crate::puzzle::{Mode, Rules, Wiring};

/// A cell's state takes so many bits of a [`Board`].
const CELL_BITS: usize = 4;
const CELLS_IN_A_WORD: usize = u64::BITS as usize / CELL_BITS;
const WORDS: usize = Mode::MOST_CELLS / CELLS_IN_A_WORD;

/// The states of the cells that are not holes, side by side.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board([u64; WORDS]);

impl Board {
    #[inline(always)]
    fn state(&self, plate: usize) -> i32 {
        let word = self.0[plate / CELLS_IN_A_WORD % WORDS];
        (word >> (CELL_BITS * (plate % CELLS_IN_A_WORD))) as i32 & 0xf
    }

    /// Moves one cell. If it goes below 0 it borrows from the next, which a later move pays back.
    fn add(&mut self, plate: usize, steps: i64) {
        let word = &mut self.0[plate / CELLS_IN_A_WORD];
        let shifted = steps << (CELL_BITS * (plate % CELLS_IN_A_WORD));
        *word = word.wrapping_add_signed(shifted);
    }
}

/// One button, in one direction.
pub struct LockPress {
    pub button: usize,
    /// 1 for forwards, and -1 for backwards.
    pub way: i32,
    /// The most often that any board allows it in a row.
    pub longest: i32,
    touches: Vec<PlateTouch>,
    /// What it adds to a board.
    change: Board,
}

struct PlateTouch {
    /// The cell's place in a [`Board`].
    plate: usize,
    steps: i32,
}

pub struct LockPresses {
    /// In the order of the rules' single presses.
    pub all: Vec<LockPress>,
    pub is_reversible: bool,
    /// The cells that are not holes.
    cells: Vec<usize>,
    last_state: i32,
}

impl LockPresses {
    pub fn new(rules: &Rules) -> Self {
        let cells = Vec::from_iter((0..rules.cells()).filter(|&cell| !rules.is_hole(cell)));
        let last_state = i32::from(rules.states()) - 1;
        let mut wiring = Wiring::new(rules);
        let mut all = Vec::new();
        for single in rules.single_presses() {
            let mut press = LockPress {
                button: single.button,
                way: single.times as i32,
                longest: last_state,
                touches: Vec::new(),
                change: Board::default(),
            };
            for touch in wiring.effect(single.button) {
                let plate = cells.partition_point(|&cell| cell < touch.cell as usize);
                // Any step beyond the last state is as impossible as the first such.
                let too_far = i64::from(rules.states());
                let steps = (touch.steps * single.times).clamp(-too_far, too_far);
                press.change.add(plate, steps);
                let steps = steps as i32;
                press.longest = press.longest.min(last_state / steps.abs());
                press.touches.push(PlateTouch { plate, steps });
            }
            all.push(press);
        }
        Self {
            all,
            is_reversible: rules.is_reversible(),
            cells,
            last_state,
        }
    }

    pub fn pack(&self, board: &[u8]) -> Board {
        let mut packed = Board::default();
        for (plate, &cell) in self.cells.iter().enumerate() {
            packed.add(plate, board[cell].into());
        }
        packed
    }

    /// How often in a row the end stops allow a press on this board.
    #[inline]
    pub fn room(&self, press: &LockPress, board: &Board) -> i32 {
        let mut room = press.longest;
        for touch in &press.touches {
            let state = board.state(touch.plate);
            let gap = if touch.steps > 0 {
                self.last_state - state
            } else {
                state
            };
            if gap < room * touch.steps.abs() {
                room = gap / touch.steps.abs();
            }
        }
        room
    }

    /// How much further from their middles so many presses take the cells, as a sum of squares.
    #[inline]
    pub fn strain(&self, press: &LockPress, board: &Board, times: i32) -> i32 {
        let mut strain = 0;
        for touch in &press.touches {
            // In half steps, since the middle may lie between two states.
            let before = 2 * board.state(touch.plate) - self.last_state;
            let after = before + 2 * times * touch.steps;
            strain += after * after - before * before;
        }
        strain
    }
}

impl LockPress {
    /// The board after so many of it, which there must be room for.
    #[inline]
    pub fn after(&self, board: &Board, times: i32) -> Board {
        let word =
            |at: usize| board.0[at].wrapping_add(self.change.0[at].wrapping_mul(times as u64));
        Board(std::array::from_fn(word))
    }
}
