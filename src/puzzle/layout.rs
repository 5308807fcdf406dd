//! The ways in which a board's cells can lie beside each other.

use std::sync::Arc;

use super::net::Net;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Grid,
    /// Rows of these lengths, each centred on the next. Holes fill them up to a rectangle.
    Hex(Arc<[u32]>),
    /// A rectangle of hexagons whose odd rows stand half a cell to the right.
    HexOddRows,
    /// The same, with the even rows to the right.
    HexEvenRows,
    Cube(Arc<Net>),
    /// Each edge in both directions, as `[from, to]`, sorted.
    Graph(Arc<[[u32; 2]]>),
}

impl Layout {
    /// The most neighbours that a cell has.
    pub(super) fn degree(&self) -> usize {
        match self {
            Self::Grid | Self::Cube(_) => 4,
            Self::Hex(_) | Self::HexOddRows | Self::HexEvenRows => 6,
            Self::Graph(arcs) => arcs
                .chunk_by(|[from, _], [next_from, _]| from == next_from)
                .map(|from_one_cell| from_one_cell.len())
                .max()
                .unwrap_or(0),
        }
    }

    /// The heap memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Grid | Self::HexOddRows | Self::HexEvenRows => 0,
            Self::Hex(lengths) => size_of_val(&**lengths),
            Self::Cube(_) => size_of::<Net>(),
            Self::Graph(arcs) => size_of_val(&**arcs),
        }
    }
}
