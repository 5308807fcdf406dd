//! The cells that a press touches.

use std::str::FromStr;

use crate::error::{Error, ErrorKind};

/// The cells that a press touches, relative to the pressed cell.
///
/// It can be parsed from a name: `plus`, `diagonal`, `square` (3×3), `knight` or `row_column`. Each
/// of those includes the cell itself, and `neighbours` is `plus` without it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(Reach);

/// How many rows down and columns to the right of the pressed cell.
pub(super) type Offset = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// Sorted, distinct offsets.
    Offsets(Vec<Offset>),
    /// The cell's whole row and whole column.
    RowColumn,
    /// The cell's neighbours in any layout, and never the cell itself.
    Neighbours,
}

pub(super) const PLUS: [Offset; 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];
pub(super) const AROUND: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

impl Pattern {
    pub(crate) const NAMES: [&str; 6] = [
        "plus",
        "diagonal",
        "square",
        "knight",
        "row_column",
        "neighbours",
    ];

    /// The cell and its four neighbours, as in Lights Out and FlipFlop.
    pub fn plus() -> Self {
        Self::offsets(PLUS)
    }

    /// The cells at these `(row, col)` offsets. One that is listed twice counts once.
    pub fn offsets(offsets: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let mut offsets = Vec::from_iter(offsets);
        offsets.sort_unstable();
        offsets.dedup();
        Self(Reach::Offsets(offsets))
    }

    /// The cell itself, and these offsets mirrored into all four quarters around it.
    fn mirrored(quarter: &[Offset]) -> Self {
        let mut offsets = vec![(0, 0)];
        for &(row, col) in quarter {
            offsets.extend([(row, col), (row, -col), (-row, col), (-row, -col)]);
        }
        Self::offsets(offsets)
    }

    pub(crate) fn reach(&self) -> &Reach {
        &self.0
    }

    pub(super) fn is_plus(&self) -> bool {
        matches!(self.reach(), Reach::Offsets(offsets) if *offsets == PLUS)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "plus" => Ok(Self::plus()),
            "diagonal" => Ok(Self::mirrored(&[(1, 1)])),
            "square" => Ok(Self::mirrored(&[(0, 1), (1, 0), (1, 1)])),
            "knight" => Ok(Self::mirrored(&[(1, 2), (2, 1)])),
            "row_column" => Ok(Self(Reach::RowColumn)),
            "neighbours" | "neighbors" => Ok(Self(Reach::Neighbours)),
            _ => {
                let names = Self::NAMES.join(", ");
                Err(ErrorKind::Invalid.because(format!("A pattern's name is one of {names}.")))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_quarter_gives_a_whole_pattern() {
        assert!(Pattern::mirrored(&[(0, 1), (1, 0)]).is_plus());
        let saltire = Pattern::offsets([(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)]);
        assert_eq!("diagonal".parse(), Ok(saltire));
    }
}
