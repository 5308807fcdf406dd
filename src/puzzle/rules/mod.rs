//! The shape of a board and what each press does to it.
//!
//! This file has the type, and the questions that it answers. `build` and `shapes` make rules,
//! `extension` adds counters, costs and limits, `check` says what they refuse, and `size` counts the
//! work and the memory that they take.

mod build;
mod check;
mod extension;
mod shapes;
mod size;

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use extension::Extension;
pub use extension::States;

use super::effect::Touch;
use super::layout::Layout;
use super::mode::Mode;
use super::pattern::Pattern;
use super::press::Press;
use super::pricing::Pricing;

/// What can be pressed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Buttons {
    /// Every cell is a button with the `plus` pattern.
    Plus,
    /// Every cell is a button but the `locked` ones, whose indices are sorted.
    Pattern {
        pattern: Pattern,
        wrap: bool,
        locked: Vec<u32>,
    },
    /// Each button has an effect of its own. With `on_cells`, button i sits on cell i.
    /// The effects may be far larger than a board, so copies of the rules share them.
    Listed {
        effects: Arc<Vec<Vec<Touch>>>,
        on_cells: bool,
    },
}

/// Everything about a puzzle but its board and goal.
///
/// Cells count from 0 in reading order. A press moves each cell that it touches to its next state,
/// and from the last to 0. Unless buttons are [listed](Self::with_buttons), button i sits on
/// cell i.
///
/// ```
/// let torus = flipflop::Rules::grid(4, 4, 3)?
///     .with_pattern("square".parse()?)?
///     .with_wrap()?
///     .with_holes([5])?;
/// assert!(torus.is_pressable(4) && !torus.is_pressable(5));
/// # Ok::<(), flipflop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// It is 0 if the extension has a size for each cell.
    pub(super) states: u8,
    /// Sorted indices of the missing cells.
    pub(super) holes: CellList,
    pub(super) buttons: Buttons,
    pub(super) layout: Layout,
    pub(super) mode: Mode,
    pub(super) is_reversible: bool,
    /// Sorted indices of the cells that may end in any state.
    pub(super) ignored: CellList,
    pub(super) extension: Option<Arc<Extension>>,
}

/// A list of cells that is most often empty.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct CellList(pub Vec<u32>);

impl Deref for CellList {
    type Target = Vec<u32>;

    fn deref(&self) -> &Vec<u32> {
        &self.0
    }
}

/// Two empty `Vec`s are compared by `memcmp` on addresses that are not mapped. With AVX-512 that
/// takes as long as solving a small board.
impl PartialEq for CellList {
    fn eq(&self, other: &Self) -> bool {
        (self.is_empty() && other.is_empty()) || self.0 == other.0
    }
}

impl Hash for CellList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Rules {
    /// This keeps every index within 32 bits.
    pub(crate) const MOST_CELLS: usize = 1 << 26;

    /// So many states are one hex digit, and the product of two of them fits a byte.
    pub(crate) const MOST_STATES: u8 = 16;

    /// A mask moves a cell at most so far either way.
    pub(crate) fn most_steps(&self) -> i64 {
        if self.has_sizes() {
            Self::LARGEST_NUMBER
        } else {
            i64::from(Self::MOST_STATES) - 1
        }
    }

    /// The board's rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The board's columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// How many states a cell has. It is 0 if they have [sizes](Self::with_sizes) that differ or pass
    /// 16; [`Self::states_of`] gives those.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// The length of a board: its cells and its holes.
    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// How many cells are not holes.
    pub(crate) fn playing_cells(&self) -> usize {
        self.cells() - self.holes.len()
    }

    pub(crate) fn holes(&self) -> &[u32] {
        &self.holes
    }

    /// Whether this cell has been taken out.
    pub fn is_hole(&self, cell: usize) -> bool {
        u32::try_from(cell).is_ok_and(|cell| self.holes.binary_search(&cell).is_ok())
    }

    pub(crate) fn ignored(&self) -> &[u32] {
        &self.ignored
    }

    /// Whether the goal asks anything of this cell.
    pub(crate) fn counts(&self, cell: usize) -> bool {
        !self.is_hole(cell) && self.ignored.binary_search(&(cell as u32)).is_err()
    }

    /// Whether this is Lights Out or FlipFlop on a full rectangle, in any mode.
    pub(crate) fn is_plain(&self) -> bool {
        self.has_plain_presses() && self.ignored.is_empty()
    }

    /// Whether it is so but for any cells that do not count.
    pub(crate) fn has_plain_presses(&self) -> bool {
        let is_whole = self.holes.is_empty() && self.layout == Layout::Grid;
        matches!(self.states, 2 | 3) && is_whole && self.buttons == Buttons::Plus
    }

    /// A board with every cell in `state`, and 0 at the holes.
    pub(crate) fn uniform(&self, state: u8) -> Vec<u8> {
        let mut board = vec![state; self.cells()];
        for &hole in self.holes() {
            board[hole as usize] = 0;
        }
        board
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn is_hex(&self) -> bool {
        matches!(
            self.layout,
            Layout::Hex(_) | Layout::HexOddRows | Layout::HexEvenRows
        )
    }

    /// The cells of a row as it is written, without the holes that fill a `hex` board up.
    pub(crate) fn row_len(&self, row: usize) -> usize {
        match &self.layout {
            Layout::Hex(lengths) => lengths[row] as usize,
            _ => self.cols,
        }
    }

    /// The places that a board is written with, in reading order. Holes are among them, but not those
    /// that fill a `hex` board up.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        let first_of = |row| row * self.cols;
        (0..self.rows).flat_map(move |row| first_of(row)..first_of(row) + self.row_len(row))
    }

    /// How many half cells a row stands to the right.
    pub(crate) fn indent(&self, row: usize) -> usize {
        match self.layout {
            Layout::Hex(_) => self.cols - self.row_len(row),
            Layout::HexOddRows => row % 2,
            Layout::HexEvenRows => 1 - row % 2,
            Layout::Grid | Layout::Cube(_) | Layout::Graph(_) => 0,
        }
    }

    pub(crate) fn buttons(&self) -> &Buttons {
        &self.buttons
    }

    /// Whether button i sits on cell i, so that a press has a row and a column.
    pub(crate) fn buttons_on_cells(&self) -> bool {
        match self.buttons {
            Buttons::Plus | Buttons::Pattern { .. } => true,
            Buttons::Listed { on_cells, .. } => on_cells,
        }
    }

    /// The length of a grid of presses. Holes and locked cells have a place in it too.
    pub fn button_count(&self) -> usize {
        match &self.buttons {
            Buttons::Plus | Buttons::Pattern { .. } => self.cells(),
            Buttons::Listed { effects, .. } => effects.len(),
        }
    }

    /// Whether this button exists, and is neither locked nor on a hole.
    pub fn is_pressable(&self, button: usize) -> bool {
        if button >= self.button_count() {
            return false;
        }
        match &self.buttons {
            Buttons::Plus => !self.is_hole(button),
            Buttons::Pattern { locked, .. } => {
                !self.is_hole(button) && locked.binary_search(&(button as u32)).is_err()
            }
            Buttons::Listed { .. } => true,
        }
    }

    /// Whether each button can also be [pressed backwards](Self::with_reversible).
    pub fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    /// What each digit of a grid of presses costs.
    pub(crate) fn pricing(&self) -> Pricing {
        if self.is_reversible {
            Pricing::both_ways(self.states)
        } else {
            Pricing::FORWARDS
        }
    }

    /// Whether this button can ever be pressed in the mode. In one that goes by lit cells, even a
    /// listed button sits on a cell, which may be a hole.
    pub(crate) fn is_in_play(&self, button: usize) -> bool {
        let sits_on_a_hole = self.mode.goes_by_lit_cells() && self.is_hole(button);
        self.is_pressable(button) && !sits_on_a_hole
    }

    /// All that a player can do in one move: each button forwards, and then backwards if it goes
    /// that way. Searches name these by their places in the list.
    pub(crate) fn single_presses(&self) -> Vec<Press> {
        let mut presses = Vec::with_capacity(self.most_single_presses());
        for button in (0..self.button_count()).filter(|&button| self.is_in_play(button)) {
            presses.push(Press { button, times: 1 });
            if self.is_reversible {
                presses.push(Press { button, times: -1 });
            }
        }
        presses
    }

    /// Which presses may be made next.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the order of the presses matters.
    pub(crate) fn is_ordered(&self) -> bool {
        self.mode != Mode::Free
    }
}
