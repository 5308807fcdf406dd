//! What rules refuse: parts that do not go together, and cells and boards that do not fit them.

use super::{Buttons, Rules, States};
use crate::error::{Error, ErrorKind};
use crate::puzzle::effect::Touch;
use crate::puzzle::layout::Layout;
use crate::puzzle::mode::Mode;
use crate::puzzle::pattern::Reach;

impl Rules {
    /// Fails if the parts of the rules do not go together.
    pub(super) fn checked(self) -> Result<Self, Error> {
        self.check_layout()?;
        self.check_mode()?;
        self.check_extension()?;
        Ok(self)
    }

    /// Off the grid there are no rows and columns for a pattern to follow.
    fn check_layout(&self) -> Result<(), Error> {
        let needs_grid = match &self.buttons {
            Buttons::Plus => false,
            Buttons::Pattern { pattern, wrap, .. } => {
                let follows_neighbours = pattern.is_plus() || *pattern.reach() == Reach::Neighbours;
                *wrap || !follows_neighbours
            }
            Buttons::Listed { .. } => true,
        };
        if needs_grid && self.layout != Layout::Grid {
            return Err(ErrorKind::Invalid.because(
                "Hexagons, cubes and graphs take just the patterns `plus` and `neighbours`, and \
                 do not wrap.",
            ));
        }
        Ok(())
    }

    fn check_mode(&self) -> Result<(), Error> {
        if !self.is_ordered() {
            return Ok(());
        }
        if self.playing_cells() > Mode::MOST_CELLS {
            return Err(ErrorKind::TooLarge.because(format!(
                "The board has {} cells, and the limit outside the mode `free` is {}.",
                self.playing_cells(),
                Mode::MOST_CELLS
            )));
        }
        if !self.mode.goes_by_lit_cells() {
            return Ok(());
        }
        if self.is_reversible {
            return Err(ErrorKind::Invalid.because(
                "A press backwards has no meaning in a mode that goes by lit cells. Use the mode \
                 `free` or `bounded`, or buttons that are not reversible.",
            ));
        }
        if self.button_count() > self.cells() {
            return Err(ErrorKind::Invalid.because(format!(
                "In this mode button i sits on cell i, but there are {} buttons and {} cells.",
                self.button_count(),
                self.cells()
            )));
        }
        Ok(())
    }

    pub(super) fn check_states(states: u8) -> Result<(), Error> {
        if !(2..=Self::MOST_STATES).contains(&states) {
            return Err(ErrorKind::Invalid.because(format!(
                "There must be 2 to {} states, not {states}.",
                Self::MOST_STATES
            )));
        }
        Ok(())
    }

    /// A cell's index as the rules keep it. Fails if the cell is off the board.
    pub(super) fn check_cell(&self, cell: usize) -> Result<u32, Error> {
        let cells = self.cells();
        if cell >= cells {
            let detail = format!("There is no cell {cell}: the board has {cells}.");
            return Err(ErrorKind::Invalid.because(detail));
        }
        Ok(cell as u32)
    }

    /// Fails unless the mask of a button has a step for each cell, and none that is too long.
    pub(super) fn check_mask(&self, button: usize, mask: &[i64]) -> Result<(), Error> {
        if mask.len() != self.cells() {
            return Err(ErrorKind::Invalid.because(format!(
                "Mask {button} has {} cells, but the board has {}, holes included.",
                mask.len(),
                self.cells()
            )));
        }
        let most = self.most_steps();
        for (cell, steps) in mask.iter().enumerate() {
            if !(-most..=most).contains(steps) {
                return Err(ErrorKind::Invalid.because(format!(
                    "Mask {button} moves cell {cell} by {steps}, but a step must be from -{most} \
                     to {most}."
                )));
            }
        }
        Ok(())
    }

    /// Fails unless these can be the effects of the buttons.
    pub(super) fn check_effects(&self, effects: &[Vec<Touch>]) -> Result<(), Error> {
        if effects.is_empty() {
            return Err(ErrorKind::Invalid.because("There must be at least one button."));
        }
        let is_missing = |cell: usize| cell >= self.cells() || self.is_hole(cell);
        for (button, effect) in effects.iter().enumerate() {
            if effect.iter().any(|touch| is_missing(touch.cell as usize)) {
                let detail = format!("Button {button} moves a cell that is not there.");
                return Err(ErrorKind::Invalid.because(detail));
            }
        }
        Ok(())
    }

    /// Fails unless the board has a state for each cell, and 0 at each hole. `what` names it in the
    /// error.
    pub(crate) fn check_board(&self, what: &str, board: &[u8]) -> Result<(), Error> {
        self.check_len(what, board.len())?;
        if let Some(cell) = self.cell_out_of_range(board) {
            let most = if self.is_hole(cell) {
                0
            } else {
                self.states - 1
            };
            return Err(ErrorKind::Invalid.because(format!(
                "Cell {cell} of the {what} is {}, but can be at most {most}.",
                board[cell]
            )));
        }
        Ok(())
    }

    /// The same for a board of numbers.
    pub(crate) fn check_numbers(&self, what: &str, numbers: &[i64]) -> Result<(), Error> {
        self.check_len(what, numbers.len())?;
        for (cell, number) in numbers.iter().enumerate() {
            let range = match self.states_of(cell) {
                _ if self.is_hole(cell) => 0..=0,
                States::Dial(count) => 0..=i64::from(count) - 1,
                States::Infinite => -Self::LARGEST_NUMBER..=Self::LARGEST_NUMBER,
            };
            if !range.contains(number) {
                let kind = match self.states_of(cell) {
                    States::Infinite if !self.is_hole(cell) => ErrorKind::TooLarge,
                    _ => ErrorKind::Invalid,
                };
                return Err(kind.because(format!(
                    "The {what} has {number} at row {}, column {}, but that cell goes from {} to {}.",
                    cell / self.cols,
                    cell % self.cols,
                    range.start(),
                    range.end()
                )));
            }
        }
        Ok(())
    }

    fn check_len(&self, what: &str, len: usize) -> Result<(), Error> {
        let cells = self.cells();
        if len != cells {
            let detail = format!("The {what} has {len} cells, but the rules have {cells}.");
            return Err(ErrorKind::Invalid.because(detail));
        }
        Ok(())
    }

    /// The first cell in a state that does not exist, or else the first hole that is not 0.
    fn cell_out_of_range(&self, board: &[u8]) -> Option<usize> {
        // A maximum vectorises and a search does not, so only a faulty board is searched.
        let highest = board.iter().fold(0, |highest, &state| state.max(highest));
        if highest >= self.states {
            return board.iter().position(|&state| state >= self.states);
        }
        self.holes
            .iter()
            .map(|&hole| hole as usize)
            .find(|&hole| board[hole] != 0)
    }
}
