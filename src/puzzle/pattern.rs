//! The cells that a press touches.

use std::str::FromStr;

use crate::error::{Error, ErrorKind};

/// The cells that a press touches, relative to the pressed cell.
///
/// It can be parsed from a name: `plus`, `diagonal`, `square` (3×3), `knight` or `row_column`. Each of
/// those includes the cell itself, and `neighbours` is `plus` without it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(pub(super) Reach);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// Sorted, distinct `(row, col)` offsets.
    Offsets(Vec<(i8, i8)>),
    RowColumn,
    Neighbours,
}

pub(super) const PLUS: [(i8, i8); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];
pub(super) const AROUND: [(i8, i8); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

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
    pub fn offsets(offsets: impl IntoIterator<Item = (i8, i8)>) -> Self {
        let mut offsets = Vec::from_iter(offsets);
        offsets.sort_unstable();
        offsets.dedup();
        Self(Reach::Offsets(offsets))
    }

    pub(crate) fn reach(&self) -> &Reach {
        &self.0
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let reaches: fn(i8, i8) -> bool = match name {
            "plus" => |r, c| r + c == 1,
            "diagonal" => |r, c| r * c == 1,
            "square" => |r, c| r < 2 && c < 2,
            "knight" => |r, c| r * c == 2,
            "row_column" => return Ok(Self(Reach::RowColumn)),
            "neighbours" | "neighbors" => return Ok(Self(Reach::Neighbours)),
            _ => {
                return Err(ErrorKind::Invalid.because(format!(
                    "A pattern's name is one of {}.",
                    Self::NAMES.join(", ")
                )));
            }
        };
        let near = (-2i8..=2).flat_map(|r| (-2i8..=2).map(move |c| (r, c)));
        Ok(Self::offsets(near.filter(|&(r, c)| {
            (r, c) == (0, 0) || reaches(r.abs(), c.abs())
        })))
    }
}
