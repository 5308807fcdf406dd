//! Makes rules, one change at a time. Each change is checked, and leaves equal rules in one form,
//! so that they compare and hash alike.

use std::mem;
use std::sync::Arc;

use super::{Buttons, CellList, Rules};
use crate::error::{Error, ErrorKind};
use crate::puzzle::effect::{Touch, effect_of};
use crate::puzzle::layout::Layout;
use crate::puzzle::mode::Mode;
use crate::puzzle::pattern::Pattern;

const TWO_KINDS_OF_BUTTON: &str =
    "Listed buttons cannot go with a pattern, wrapping or locked cells.";

/// Buttons that follow a pattern, while they are being changed. `plus` is here like any other.
struct Patterned {
    pattern: Pattern,
    wrap: bool,
    locked: Vec<u32>,
}

impl Rules {
    /// A full rectangle with the `plus` pattern. It has 2 to 16 states, and 1 to 2²⁶ cells.
    pub fn grid(rows: usize, cols: usize, states: u8) -> Result<Self, Error> {
        let cells = rows.saturating_mul(cols);
        if cells == 0 {
            return Err(ErrorKind::Empty.because("The board has no cells."));
        }
        if cells > Self::MOST_CELLS {
            return Err(ErrorKind::TooLarge.because(format!(
                "The board is {rows}×{cols}, and the limit is {} cells.",
                Self::MOST_CELLS
            )));
        }
        Self::check_states(states)?;
        Ok(Self {
            rows,
            cols,
            states,
            holes: CellList::default(),
            buttons: Buttons::Plus,
            layout: Layout::Grid,
            mode: Mode::Free,
            is_reversible: false,
            ignored: CellList::default(),
            extension: None,
        })
    }

    pub(crate) fn with_states(self, states: u8) -> Result<Self, Error> {
        Self::check_states(states)?;
        Ok(Self { states, ..self })
    }

    /// Takes these cells out, with their buttons. Fails on a cell that is off the board or that a
    /// listed button moves, and if no cell would be left.
    pub fn with_holes(mut self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let earlier = mem::take(&mut self.holes.0);
        self.holes.0 = self.union(earlier, cells)?;
        if self.playing_cells() == 0 {
            return Err(ErrorKind::Empty.because("The board has nothing but holes."));
        }
        self.ignored
            .0
            .retain(|cell| self.holes.binary_search(cell).is_err());

        // Setting the buttons again holds them to the new holes.
        let buttons = mem::replace(&mut self.buttons, Buttons::Plus);
        match buttons {
            Buttons::Plus => Ok(self),
            Buttons::Pattern {
                pattern,
                wrap,
                locked,
            } => self.with_patterned(Patterned {
                pattern,
                wrap,
                locked,
            }),
            Buttons::Listed { effects, on_cells } => self.listed(effects, on_cells),
        }
    }

    /// Lets these cells end in any state, whatever the goal says. Fails on a cell that is off the
    /// board.
    pub fn with_ignored(mut self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let earlier = mem::take(&mut self.ignored.0);
        let lights = cells.into_iter().filter(|&cell| !self.is_hole(cell));
        self.ignored.0 = self.union(earlier, lights)?;
        Ok(self)
    }

    /// Sets what a press touches. Fails if the buttons are listed. Off the grid, only `plus` and
    /// `neighbours` have a meaning.
    pub fn with_pattern(self, pattern: Pattern) -> Result<Self, Error> {
        let mut buttons = self.patterned()?;
        buttons.pattern = pattern;
        self.with_patterned(buttons)
    }

    /// Joins opposite edges. A press that reaches a cell twice moves it once. Fails if the buttons
    /// are listed, and off the grid.
    pub fn with_wrap(self) -> Result<Self, Error> {
        let mut buttons = self.patterned()?;
        buttons.wrap = true;
        self.with_patterned(buttons)
    }

    /// Keeps these cells from being pressed, though they still change. Fails on a cell that is off
    /// the board, or if the buttons are listed.
    pub fn with_locked(self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let mut buttons = self.patterned()?;
        buttons.locked = self.union(buttons.locked, cells)?;
        self.with_patterned(buttons)
    }

    /// Replaces the buttons with these, each a list of the cells that it moves. A cell that is
    /// listed twice moves twice. Fails on no buttons, on a hole or a cell off the board, and after
    /// a pattern, wrapping or locks.
    pub fn with_buttons<B: IntoIterator<Item = usize>>(
        self,
        buttons: impl IntoIterator<Item = B>,
    ) -> Result<Self, Error> {
        let mut effects = Vec::new();
        for button in buttons {
            let mut cells = Vec::new();
            for cell in button {
                cells.push(self.check_cell(cell)?);
            }
            effects.push(effect_of(&cells));
        }
        self.listed(Arc::new(effects), false)
    }

    /// Replaces the buttons with these, each as the steps by which it moves each cell in reading
    /// order. A negative step moves the cell back. Fails on a step beyond 15 either way unless the
    /// cells have [sizes](Self::with_sizes) of their own, on a mask
    /// that is not as long as the board, and as [`Self::with_buttons`] does.
    ///
    /// ```
    /// use flipflop::{Goal, Puzzle, Rules};
    ///
    /// let gears = Rules::grid(1, 2, 10)?.with_masks([[1, -1], [0, 1]])?;
    /// let turned = Puzzle::new(gears, vec![0, 0], Goal::State(0))?.after([(0, 3)])?;
    /// assert_eq!(turned.board(), [3, 7]);
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn with_masks<M: IntoIterator<Item: Into<i64>>>(
        self,
        masks: impl IntoIterator<Item = M>,
    ) -> Result<Self, Error> {
        let mut effects = Vec::new();
        for (button, mask) in masks.into_iter().enumerate() {
            let mask = Vec::from_iter(mask.into_iter().map(Into::into));
            self.check_mask(button, &mask)?;
            let touches = (0..).zip(mask).map(|(cell, steps)| Touch { cell, steps });
            effects.push(touches.filter(|touch| touch.steps != 0).collect());
        }
        self.listed(Arc::new(effects), false)
    }

    /// Replaces the buttons with [`Buttons::Listed`].
    pub(crate) fn listed(
        mut self,
        effects: Arc<Vec<Vec<Touch>>>,
        on_cells: bool,
    ) -> Result<Self, Error> {
        if matches!(self.buttons, Buttons::Pattern { .. }) {
            return Err(ErrorKind::Invalid.because(TWO_KINDS_OF_BUTTON));
        }
        self.check_effects(&effects)?;
        self.buttons = Buttons::Listed { effects, on_cells };
        self.checked()
    }

    /// Lets each button also be pressed backwards, which undoes one press and counts as one move.
    /// Such a [`Press`](crate::Press) has a negative `times`. Fails in a mode that goes by lit
    /// cells.
    ///
    /// ```
    /// use flipflop::{Goal, Press, Puzzle, Rules};
    ///
    /// let masks = [[1, -1, 0], [0, 1, -1], [0, 0, 1]];
    /// let dials = Rules::grid(1, 3, 10)?.with_masks(masks)?.with_reversible()?;
    /// let outcome = flipflop::solve(&Puzzle::new(dials, vec![3, 7, 1], Goal::State(0))?)?;
    /// let solution = outcome.solution().expect("every board can be solved");
    /// assert!(solution.presses().eq([(0, -3), (2, -1)].map(Press::from)));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn with_reversible(mut self) -> Result<Self, Error> {
        self.is_reversible = true;
        self.checked()
    }

    /// Sets which presses may be made. Outside [`Mode::Free`], it fails on more than 64 cells that
    /// are not holes.
    ///
    /// In a mode that goes by lit cells, listed button i sits on cell i. So that also fails on more
    /// buttons than cells, and on reversible ones.
    ///
    /// ```
    /// use flipflop::{Goal, Mode, Puzzle, Rules};
    ///
    /// let rules = Rules::grid(1, 4, 2)?.with_mode(Mode::Lit)?;
    /// let outcome = flipflop::solve(&Puzzle::new(rules, vec![1, 0, 0, 1], Goal::State(0))?)?;
    /// assert!(outcome.solution().is_some_and(|solution| solution.presses().count() == 4));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn with_mode(mut self, mode: Mode) -> Result<Self, Error> {
        self.mode = mode;
        self.checked()
    }

    /// A copy of the buttons, to change. Fails if they are listed.
    fn patterned(&self) -> Result<Patterned, Error> {
        match &self.buttons {
            Buttons::Plus => Ok(Patterned {
                pattern: Pattern::plus(),
                wrap: false,
                locked: Vec::new(),
            }),
            Buttons::Pattern {
                pattern,
                wrap,
                locked,
            } => Ok(Patterned {
                pattern: pattern.clone(),
                wrap: *wrap,
                locked: locked.clone(),
            }),
            Buttons::Listed { .. } => Err(ErrorKind::Invalid.because(TWO_KINDS_OF_BUTTON)),
        }
    }

    /// Sets the buttons, in their one form: no hole is locked, and the usual buttons are
    /// [`Buttons::Plus`].
    fn with_patterned(mut self, buttons: Patterned) -> Result<Self, Error> {
        let Patterned {
            pattern,
            wrap,
            mut locked,
        } = buttons;
        locked.retain(|&cell| !self.is_hole(cell as usize));
        let is_usual = !wrap && locked.is_empty() && pattern.is_plus();
        self.buttons = if is_usual {
            Buttons::Plus
        } else {
            Buttons::Pattern {
                pattern,
                wrap,
                locked,
            }
        };
        self.checked()
    }

    /// A sorted set of cells, with more. Fails on a cell that is off the board.
    fn union(
        &self,
        mut set: Vec<u32>,
        more: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<u32>, Error> {
        for cell in more {
            set.push(self.check_cell(cell)?);
        }
        set.sort_unstable();
        set.dedup();
        Ok(set)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_rules_have_one_form() -> Result<(), Error> {
        let holed = Rules::grid(2, 2, 2)?.with_holes([0, 3])?;
        let roundabout = Rules::grid(2, 2, 2)?
            .with_pattern("plus".parse()?)?
            .with_locked([3])?
            .with_ignored([0])?
            .with_holes([3, 0, 3])?;
        assert_eq!(roundabout, holed);
        Ok(())
    }
}
