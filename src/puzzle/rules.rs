//! The shape of a board and what each press does to it.

use std::sync::Arc;

use super::pattern::PLUS;
use super::{Layout, Mode, Pattern, Reach, Touch, effect_of};
use crate::budget::heap;
use crate::error::{Error, ErrorKind};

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
/// Cells count from 0 in reading order. A press moves each cell that it touches to its next state, and
/// from the last to 0. Unless buttons are [listed](Self::with_buttons), button i sits on cell i.
///
/// ```
/// let torus = flipflop::Rules::grid(4, 4, 3)?.with_pattern("square".parse()?)?.with_wrap()?.with_holes([5])?;
/// assert!(torus.is_pressable(4) && !torus.is_pressable(5));
/// # Ok::<(), flipflop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) states: u8,
    /// Sorted indices of the missing cells.
    pub(super) holes: Vec<u32>,
    pub(super) buttons: Buttons,
    pub(super) layout: Layout,
    pub(super) mode: Mode,
    /// Sorted indices of the cells that may end in any state.
    pub(super) ignored: Vec<u32>,
}

impl Rules {
    /// This keeps every index within 32 bits.
    pub(crate) const MOST_CELLS: usize = 1 << 26;

    /// A full rectangle with the `plus` pattern. It has 2 to 16 states, and 1 to 2²⁶ cells.
    pub fn grid(rows: usize, cols: usize, states: u8) -> Result<Self, Error> {
        let (cells, most) = (rows.saturating_mul(cols), Self::MOST_CELLS);
        ErrorKind::Empty.unless(cells > 0, format_args!("The board has no cells."))?;
        ErrorKind::TooLarge.unless(
            cells <= most,
            format_args!("The board is {rows}×{cols}, and the limit is {most} cells."),
        )?;
        let (holes, ignored, mode) = Default::default();
        Self {
            rows,
            cols,
            states,
            holes,
            buttons: Buttons::Plus,
            layout: Layout::Grid,
            mode,
            ignored,
        }
        .with_states(states)
    }

    pub(crate) fn with_states(self, states: u8) -> Result<Self, Error> {
        ErrorKind::Invalid.unless(
            (2..=16).contains(&states),
            format_args!("There must be 2 to 16 states, not {states}."),
        )?;
        Ok(Self { states, ..self })
    }

    /// Takes these cells out, with their buttons. Fails on a cell that is off the board or that a
    /// listed button moves, and if no cell would be left.
    pub fn with_holes(mut self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let earlier = std::mem::take(&mut self.holes);
        self.holes = self.joined(earlier, cells)?;
        ErrorKind::Empty.unless(
            self.holes.len() < self.cells(),
            format_args!("The board has nothing but holes."),
        )?;
        self.ignored
            .retain(|cell| self.holes.binary_search(cell).is_err());
        match std::mem::replace(&mut self.buttons, Buttons::Plus) {
            Buttons::Plus => Ok(self),
            Buttons::Pattern {
                pattern,
                wrap,
                locked,
            } => self.patterned(pattern, wrap, locked),
            Buttons::Listed { effects, on_cells } => self.listed(effects, on_cells),
        }
    }

    /// Lets these cells end in any state, whatever the goal says. Fails on a cell that is off the board.
    pub fn with_ignored(mut self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let earlier = std::mem::take(&mut self.ignored);
        let ignored = self.joined(
            earlier,
            cells.into_iter().filter(|&cell| !self.is_hole(cell)),
        )?;
        Ok(Self { ignored, ..self })
    }

    /// Sets what a press touches. Fails if the buttons are listed. Off the grid, only `plus` and
    /// `neighbours` have a meaning.
    pub fn with_pattern(self, pattern: Pattern) -> Result<Self, Error> {
        let (_, wrap, locked) = self.pattern()?;
        self.patterned(pattern, wrap, locked)
    }

    /// Joins opposite edges. A press that reaches a cell twice moves it once. Fails if the buttons are listed,
    /// and off the grid.
    pub fn with_wrap(self) -> Result<Self, Error> {
        let (pattern, _, locked) = self.pattern()?;
        self.patterned(pattern, true, locked)
    }

    /// Keeps these cells from being pressed, though they still change. Fails on a cell that is off
    /// the board, or if the buttons are listed.
    pub fn with_locked(self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let (pattern, wrap, locked) = self.pattern()?;
        let locked = self.joined(locked, cells)?;
        self.patterned(pattern, wrap, locked)
    }

    /// Replaces the buttons with these, each a list of the cells that it moves. A cell that is listed
    /// twice moves twice. Fails on no buttons, on a hole or a cell off the board, and after a pattern,
    /// wrapping or locks.
    pub fn with_buttons<B: IntoIterator<Item = usize>>(
        self,
        buttons: impl IntoIterator<Item = B>,
    ) -> Result<Self, Error> {
        let has_pattern = matches!(self.buttons, Buttons::Pattern { .. });
        ErrorKind::Invalid.unless(!has_pattern, format_args!("{}", Self::ONE_KIND))?;
        let mut effects = Vec::new();
        for button in buttons {
            let cells: Result<Vec<u32>, Error> =
                button.into_iter().map(|cell| self.index(cell)).collect();
            effects.push(effect_of(&cells?));
        }
        self.listed(Arc::new(effects), false)
    }

    const ONE_KIND: &str = "Listed buttons cannot go with a pattern, wrapping or locked cells.";

    pub(crate) fn listed(
        self,
        effects: Arc<Vec<Vec<Touch>>>,
        on_cells: bool,
    ) -> Result<Self, Error> {
        ErrorKind::Invalid.unless(
            !effects.is_empty(),
            format_args!("There must be at least one button."),
        )?;
        for (button, effect) in effects.iter().enumerate() {
            let moves_hole = effect.iter().any(|touch| {
                touch.cell as usize >= self.cells() || self.is_hole(touch.cell as usize)
            });
            ErrorKind::Invalid.unless(
                !moves_hole,
                format_args!("Button {button} moves a cell that is not there."),
            )?;
        }
        Self {
            buttons: Buttons::Listed { effects, on_cells },
            ..self
        }
        .checked()
    }

    /// Fails if the parts of the rules do not go together.
    pub(super) fn checked(self) -> Result<Self, Error> {
        self.check_layout().and(self.check_mode()).map(|()| self)
    }

    fn pattern(&self) -> Result<(Pattern, bool, Vec<u32>), Error> {
        match &self.buttons {
            Buttons::Plus => Ok((Pattern::plus(), false, Vec::new())),
            Buttons::Pattern {
                pattern,
                wrap,
                locked,
            } => Ok((pattern.clone(), *wrap, locked.clone())),
            Buttons::Listed { .. } => Err(ErrorKind::Invalid.because(Self::ONE_KIND)),
        }
    }

    /// Gives equal rules one form.
    fn patterned(self, pattern: Pattern, wrap: bool, mut locked: Vec<u32>) -> Result<Self, Error> {
        locked.retain(|&cell| !self.is_hole(cell as usize));
        let is_usual = !wrap && locked.is_empty() && pattern == Pattern::plus();
        Self {
            buttons: if is_usual {
                Buttons::Plus
            } else {
                Buttons::Pattern {
                    pattern,
                    wrap,
                    locked,
                }
            },
            ..self
        }
        .checked()
    }

    pub(super) fn index(&self, cell: usize) -> Result<u32, Error> {
        let cells = self.cells();
        ErrorKind::Invalid.unless(
            cell < cells,
            format_args!("There is no cell {cell}: the board has {cells}."),
        )?;
        Ok(cell as u32)
    }

    /// A sorted set of cells, with more.
    fn joined(
        &self,
        mut set: Vec<u32>,
        more: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<u32>, Error> {
        more.into_iter()
            .try_for_each(|cell| self.index(cell).map(|cell| set.push(cell)))?;
        set.sort_unstable();
        set.dedup();
        Ok(set)
    }

    /// `what` names the board in an error.
    pub(crate) fn check_board(&self, what: &str, board: &[u8]) -> Result<(), Error> {
        let (len, cells, states) = (board.len(), self.cells(), self.states);
        ErrorKind::Invalid.unless(
            len == cells,
            format_args!("The {what} has {len} cells, but the rules have {cells}."),
        )?;
        // Only the first look is at the speed of vectors.
        let has_fault = board.iter().fold(0, |highest, &state| state.max(highest)) >= states;
        let high = has_fault
            .then(|| board.iter().position(|&state| state >= states))
            .flatten();
        let Some(cell) = high.or(self
            .holes
            .iter()
            .map(|&hole| hole as usize)
            .find(|&hole| board[hole] != 0))
        else {
            return Ok(());
        };
        let most = if self.is_hole(cell) { 0 } else { states - 1 };
        Err(ErrorKind::Invalid.because(format!(
            "Cell {cell} of the {what} is {}, but can be at most {most}.",
            board[cell]
        )))
    }

    /// The board's rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The board's columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// How many states a cell has.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// How many cells are not holes.
    pub(crate) fn lights(&self) -> usize {
        self.cells() - self.holes.len()
    }

    pub(crate) fn holes(&self) -> &[u32] {
        &self.holes
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn ignored(&self) -> &[u32] {
        &self.ignored
    }

    /// Whether the goal asks anything of this cell.
    pub(crate) fn counts(&self, cell: usize) -> bool {
        !self.is_hole(cell) && self.ignored.binary_search(&(cell as u32)).is_err()
    }

    pub(crate) fn buttons(&self) -> &Buttons {
        &self.buttons
    }

    /// Whether this is Lights Out or FlipFlop on a full rectangle, in any mode.
    pub(crate) fn is_plain(&self) -> bool {
        let is_whole =
            self.holes.is_empty() && self.ignored.is_empty() && self.layout == Layout::Grid;
        self.states <= 3 && is_whole && self.buttons == Buttons::Plus
    }

    /// The length of a board: its cells and its holes.
    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// Whether this cell has been taken out.
    pub fn is_hole(&self, cell: usize) -> bool {
        u32::try_from(cell).is_ok_and(|cell| self.holes.binary_search(&cell).is_ok())
    }

    /// Whether button i sits on cell i, so that a press has a row and a column.
    pub(crate) fn buttons_on_cells(&self) -> bool {
        !matches!(
            self.buttons,
            Buttons::Listed {
                on_cells: false,
                ..
            }
        )
    }

    /// The length of a grid of presses. Holes and locked cells have a place in it too.
    pub fn button_count(&self) -> usize {
        match &self.buttons {
            Buttons::Listed { effects, .. } => effects.len(),
            _ => self.cells(),
        }
    }

    /// Whether this button exists, and is neither locked nor on a hole.
    pub fn is_pressable(&self, button: usize) -> bool {
        match &self.buttons {
            _ if button >= self.button_count() => false,
            Buttons::Plus => !self.is_hole(button),
            Buttons::Pattern { locked, .. } => {
                !self.is_hole(button) && locked.binary_search(&(button as u32)).is_err()
            }
            Buttons::Listed { .. } => true,
        }
    }

    /// The most steps that one press makes, over all the cells that it touches.
    pub(crate) fn reach(&self) -> usize {
        match &self.buttons {
            _ if self.layout != Layout::Grid => self.layout.degree() + 1,
            Buttons::Plus
            | Buttons::Pattern {
                pattern: Pattern(Reach::Neighbours),
                ..
            } => PLUS.len(),
            Buttons::Pattern {
                pattern: Pattern(Reach::Offsets(offsets)),
                ..
            } => offsets.len(),
            Buttons::Pattern {
                pattern: Pattern(Reach::RowColumn),
                ..
            } => self.rows + self.cols - 1,
            Buttons::Listed { effects, .. } => {
                let all_steps =
                    |effect: &Vec<Touch>| effect.iter().map(|touch| touch.steps as usize).sum();
                effects.iter().map(all_steps).max().unwrap_or(0)
            }
        }
    }

    /// The number of (button, cell) pairs, or a little more.
    pub(crate) fn entries(&self) -> usize {
        match (&self.buttons, &self.layout) {
            (Buttons::Listed { effects, .. }, _) => effects.iter().map(Vec::len).sum(),
            (_, Layout::Graph(arcs)) => self.cells() + arcs.len(),
            _ => self.cells() * self.reach(),
        }
    }

    /// The heap memory that these rules hold, or a little more.
    pub(crate) fn bytes(&self) -> usize {
        let buttons = match &self.buttons {
            Buttons::Plus => 0,
            Buttons::Pattern { locked, .. } => heap(locked) + size_of::<(i8, i8)>() * self.reach(),
            Buttons::Listed { effects, .. } => effects
                .iter()
                .map(|effect| heap(effect) + 2 * size_of::<Vec<Touch>>())
                .sum(),
        };
        heap(&self.holes) + heap(&self.ignored) + self.layout.bytes() + buttons
    }

    /// The part of [`Self::bytes`] that no other copy of these rules shares.
    #[cfg(feature = "server")]
    pub(crate) fn unshared_bytes(&self) -> usize {
        let is_shared = match (&self.buttons, &self.layout) {
            (Buttons::Listed { effects, .. }, _) => Arc::strong_count(effects) > 1,
            (_, Layout::Graph(arcs)) => Arc::strong_count(arcs) > 1,
            _ => false,
        };
        if !is_shared {
            return self.bytes();
        }
        let locked = if let Buttons::Pattern { locked, .. } = &self.buttons {
            heap(locked)
        } else {
            0
        };
        heap(&self.holes) + heap(&self.ignored) + locked
    }

    /// A board with every cell in `state`, and 0 at the holes.
    pub(crate) fn uniform(&self, state: u8) -> Vec<u8> {
        let mut cells = vec![state; self.cells()];
        self.holes.iter().for_each(|&hole| cells[hole as usize] = 0);
        cells
    }
}
