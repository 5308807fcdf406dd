//! Modes, in which a cell's state decides whether it may be pressed.

use super::Rules;
use crate::error::{Error, ErrorKind};

/// Which cells may be pressed. A cell is lit in any state but 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Any, so that the order of the presses does not matter.
    #[default]
    Free,
    /// Only lit cells.
    Lit,
    /// Only unlit cells.
    Unlit,
    /// Lit and unlit cells in turn, starting with either.
    Alternate,
    /// The same, starting with a lit cell.
    AlternateFromLit,
    /// The same, starting with an unlit cell.
    AlternateFromUnlit,
}

impl Mode {
    /// A board must fit a word.
    pub(crate) const MOST_CELLS: usize = 64;

    /// Whether the next press may be on a cell that is lit, or unlit.
    pub(crate) fn allows(self, is_lit: bool) -> bool {
        match self {
            Self::Free | Self::Alternate => true,
            Self::Lit | Self::AlternateFromLit => is_lit,
            Self::Unlit | Self::AlternateFromUnlit => !is_lit,
        }
    }

    /// The modes that this one stands for, in each of which the kind of the next press is settled.
    pub(crate) fn starts(self) -> impl Iterator<Item = Self> + Clone {
        let (first, second) = match self {
            Self::Alternate => (Self::AlternateFromLit, Some(Self::AlternateFromUnlit)),
            settled => (settled, None),
        };
        std::iter::once(first).chain(second)
    }

    /// The settled modes in which a game may end.
    pub(crate) fn ends(self) -> impl Iterator<Item = Self> + Clone {
        match self {
            Self::AlternateFromLit | Self::AlternateFromUnlit => Self::Alternate.starts(),
            other => other.starts(),
        }
    }

    /// The mode after a press on a cell that `was_lit`, or was not.
    pub(super) fn after(self, was_lit: bool) -> Self {
        match self {
            Self::Alternate if was_lit => Self::AlternateFromUnlit,
            Self::Alternate => Self::AlternateFromLit,
            settled => settled.turned(),
        }
    }

    /// A settled mode one press later, or earlier.
    pub(crate) fn turned(self) -> Self {
        match self {
            Self::AlternateFromLit => Self::AlternateFromUnlit,
            Self::AlternateFromUnlit => Self::AlternateFromLit,
            steady => steady,
        }
    }
}

impl Rules {
    /// Sets which cells may be pressed. Listed button i then sits on cell i.
    ///
    /// Outside [`Mode::Free`], it fails on more than 64 cells that are not holes, and on more buttons than cells.
    ///
    /// ```
    /// use flipflop::{Goal, Mode, Puzzle, Rules};
    ///
    /// let rules = Rules::grid(1, 4, 2)?.with_mode(Mode::Lit)?;
    /// let outcome = flipflop::solve(&Puzzle::new(rules, vec![1, 0, 0, 1], Goal::State(0))?)?;
    /// assert!(outcome.solution().is_some_and(|solution| solution.presses().count() == 4));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn with_mode(self, mode: Mode) -> Result<Self, Error> {
        Self { mode, ..self }.checked()
    }

    /// Which cells may be pressed next.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the order of the presses matters.
    pub(crate) fn is_ordered(&self) -> bool {
        self.mode != Mode::Free
    }

    pub(super) fn check_mode(&self) -> Result<(), Error> {
        let (present, most, buttons) = (self.lights(), Mode::MOST_CELLS, self.button_count());
        ErrorKind::TooLarge.unless(
            !self.is_ordered() || present <= most,
            format_args!(
                "The board has {present} cells, and the limit outside the mode `free` is {most}."
            ),
        )?;
        ErrorKind::Invalid.unless(
            !self.is_ordered() || buttons <= self.cells(),
            format_args!(
                "In this mode button i sits on cell i, but there are {buttons} buttons and {} cells.",
                self.cells()
            ),
        )
    }
}
