//! Modes, in which the board decides which presses may be made.
//!
//! [`Mode::Alternate`] depends on a choice that the first press has yet to make: whether to begin
//! with a lit cell or an unlit one. Every other mode is called *settled*.

/// Which presses may be made. A cell is lit in any state but 0.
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
    /// Those that take no cell past the first or the last state. Cells have end stops, and do not
    /// go round.
    Bounded,
}

impl Mode {
    /// In any mode but `Free`, a board must fit a word.
    pub(crate) const MOST_CELLS: usize = 64;

    /// Whether it looks at the cell under a button. Listed button i then sits on cell i.
    pub(crate) fn goes_by_lit_cells(self) -> bool {
        !matches!(self, Self::Free | Self::Bounded)
    }

    /// Whether the next press may be on a cell that is lit, or unlit.
    pub(crate) fn allows(self, is_lit: bool) -> bool {
        match self {
            Self::Free | Self::Alternate | Self::Bounded => true,
            Self::Lit | Self::AlternateFromLit => is_lit,
            Self::Unlit | Self::AlternateFromUnlit => !is_lit,
        }
    }

    /// The settled modes that this one stands for.
    pub(crate) fn starts(self) -> &'static [Self] {
        match self {
            Self::Free => &[Self::Free],
            Self::Lit => &[Self::Lit],
            Self::Unlit => &[Self::Unlit],
            Self::Alternate => &[Self::AlternateFromLit, Self::AlternateFromUnlit],
            Self::AlternateFromLit => &[Self::AlternateFromLit],
            Self::AlternateFromUnlit => &[Self::AlternateFromUnlit],
            Self::Bounded => &[Self::Bounded],
        }
    }

    /// The settled modes in which a game may end.
    pub(crate) fn ends(self) -> &'static [Self] {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_press_settles_an_alternation() {
        let mode = Mode::Alternate.after(true);
        assert!(mode.allows(false) && !mode.allows(true));
        assert_eq!(mode.after(false), Mode::AlternateFromLit);
        assert_eq!(Mode::Lit.after(true), Mode::Lit);
    }
}
