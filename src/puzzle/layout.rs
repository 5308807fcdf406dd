//! Which cells are neighbours, on boards that are not grids.

use std::sync::Arc;

use super::net::Net;
use super::{Buttons, Pattern, Reach, Rules};
use crate::error::{Error, ErrorKind};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Grid,
    /// Rows of these lengths, each centred on the next. Holes fill them up to a rectangle.
    Hex(Arc<[u32]>),
    /// A rectangle whose odd, or even, rows stand half a cell to the right.
    HexOddRows,
    HexEvenRows,
    Cube(Arc<Net>),
    /// Each edge in both directions, sorted.
    Graph(Arc<[[u32; 2]]>),
}

impl Rules {
    /// Hexagonal cells in rows of these lengths, each centred on the next, as in 3, 4, 5, 4, 3.
    ///
    /// A board is still a rectangle: holes fill each row up to the longest. Fails unless each row is one
    /// cell longer or shorter than the last.
    ///
    /// ```
    /// let rules = flipflop::Rules::hex([2, 3, 2], 2)?;
    /// assert!(rules.cols() == 3 && rules.is_hole(2) && rules.is_hole(8));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn hex(lengths: impl IntoIterator<Item = usize>, states: u8) -> Result<Self, Error> {
        let lengths = Vec::from_iter(lengths);
        if let Some(row) =
            (1..lengths.len()).find(|&row| lengths[row].abs_diff(lengths[row - 1]) != 1)
        {
            return Err(ErrorKind::Ragged.because(format!(
                "In the layout `hex`, each row has one cell more or fewer than the last, but row {row} has {} and row \
                 {} has {}. Write `_` for a missing tile. For rows of one length, use `hex_odd_rows` or `hex_even_rows`.",
                lengths[row],
                row - 1,
                lengths[row - 1]
            )));
        }
        if let Some(row) = lengths.iter().position(|&len| len == 0) {
            return Err(ErrorKind::Empty.because(format!("Row {row} has no cells. Remove it.")));
        }
        let cols = lengths.iter().copied().max().unwrap_or(0);
        let padding = lengths
            .iter()
            .enumerate()
            .flat_map(|(row, len)| row * cols + len..(row + 1) * cols);
        let rules = Self::grid(lengths.len(), cols, states)?.with_holes(padding)?;
        rules.laid_out(Layout::Hex(lengths.iter().map(|&len| len as u32).collect()))
    }

    /// A cube with faces of `side` by `side`, as the net that has four faces in its middle row, and one
    /// above and one below the second of them.
    pub fn cube(side: usize, states: u8) -> Result<Self, Error> {
        let rules = Self::grid(side.saturating_mul(3), side.saturating_mul(4), states)?;
        let is_around =
            |&cell: &usize| cell / (4 * side) / side != 1 && cell % (4 * side) / side != 1;
        rules
            .with_holes((0..12 * side * side).filter(is_around))?
            .with_cube_net()
    }

    /// Makes the cells hexagons, with rows 1, 3, 5… half a cell to the right.
    pub fn with_hex_odd_rows(self) -> Result<Self, Error> {
        self.laid_out(Layout::HexOddRows)
    }

    /// Makes the cells hexagons, with rows 0, 2, 4… half a cell to the right.
    pub fn with_hex_even_rows(self) -> Result<Self, Error> {
        self.laid_out(Layout::HexEvenRows)
    }

    /// Folds the board into a cube. Fails unless the cells between its holes are a net of six square faces.
    pub fn with_cube_net(self) -> Result<Self, Error> {
        let net = Net::fold(&self)?;
        self.laid_out(Layout::Cube(net.into()))
    }

    /// Makes the board a graph, whose neighbours are these pairs of cells. A pair counts once, however
    /// often it is listed. Fails on a hole, a cell off the board, or a cell that is paired with itself.
    pub fn with_edges(self, edges: impl IntoIterator<Item = [usize; 2]>) -> Result<Self, Error> {
        let mut arcs = Vec::new();
        for [a, b] in edges {
            let (from, to) = (self.index(a)?, self.index(b)?);
            let is_edge = a != b && !self.is_hole(a) && !self.is_hole(b);
            ErrorKind::Invalid.unless(
                is_edge,
                format_args!("The edge [{a}, {b}] must join two cells, and no hole."),
            )?;
            arcs.extend([[from, to], [to, from]]);
        }
        arcs.sort_unstable();
        arcs.dedup();
        self.laid_out(Layout::Graph(arcs.into()))
    }

    fn laid_out(self, layout: Layout) -> Result<Self, Error> {
        ErrorKind::Invalid.unless(
            self.layout == Layout::Grid,
            format_args!("The board has a layout already."),
        )?;
        Self { layout, ..self }.checked()
    }

    /// Off the grid there are no rows and columns for a pattern to follow.
    pub(super) fn check_layout(&self) -> Result<(), Error> {
        let fits = match &self.buttons {
            Buttons::Plus => true,
            Buttons::Pattern { pattern, wrap, .. } => {
                !wrap && (pattern.0 == Reach::Neighbours || *pattern == Pattern::plus())
            }
            Buttons::Listed { .. } => false,
        };
        ErrorKind::Invalid.unless(
            fits || self.layout == Layout::Grid,
            format_args!("Hexagons, cubes and graphs take just the patterns `plus` and `neighbours`, and do not wrap."),
        )
    }

    pub(crate) fn is_hex(&self) -> bool {
        matches!(
            self.layout,
            Layout::Hex(_) | Layout::HexOddRows | Layout::HexEvenRows
        )
    }

    /// The cells of a row as it is written, without the holes that fill a `hex` board up.
    pub(crate) fn row_len(&self, row: usize) -> usize {
        if let Layout::Hex(lengths) = &self.layout {
            lengths[row] as usize
        } else {
            self.cols
        }
    }

    /// How many half cells a row stands to the right.
    pub(crate) fn indent(&self, row: usize) -> usize {
        match self.layout {
            Layout::Hex(_) => self.cols - self.row_len(row),
            Layout::HexOddRows => row % 2,
            Layout::HexEvenRows => 1 - row % 2,
            _ => 0,
        }
    }

    /// Adds a cell's neighbours, off the grid. Some may be holes.
    pub(super) fn neighbours(&self, cell: usize, found: &mut Vec<u32>) {
        let (row, col) = (cell / self.cols, cell % self.cols);
        match &self.layout {
            Layout::Grid => unreachable!("a grid follows its pattern"),
            Layout::Cube(net) => found.extend(
                net.neighbours(row, col)
                    .map(|(row, col)| (row * self.cols + col) as u32),
            ),
            Layout::Graph(arcs) => {
                let own = &arcs[arcs.partition_point(|arc| (arc[0] as usize) < cell)..];
                found.extend(
                    own.iter()
                        .take_while(|arc| arc[0] as usize == cell)
                        .map(|arc| arc[1]),
                );
            }
            Layout::Hex(_) | Layout::HexOddRows | Layout::HexEvenRows => {
                let half_cells = 2 * col + self.indent(row);
                let step = |(down, right): (isize, isize)| {
                    let row = row
                        .checked_add_signed(down)
                        .filter(|&row| row < self.rows)?;
                    let col = half_cells
                        .checked_add_signed(right)?
                        .checked_sub(self.indent(row))?
                        / 2;
                    (col < self.cols).then_some((row * self.cols + col) as u32)
                };
                found.extend(
                    [(-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)]
                        .into_iter()
                        .filter_map(step),
                );
            }
        }
    }
}

impl Layout {
    /// The most neighbours that a cell has.
    pub(super) fn degree(&self) -> usize {
        match self {
            Self::Grid | Self::Cube(_) => 4,
            Self::Hex(_) | Self::HexOddRows | Self::HexEvenRows => 6,
            Self::Graph(arcs) => arcs
                .chunk_by(|a, b| a[0] == b[0])
                .map(<[_]>::len)
                .max()
                .unwrap_or(0),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Hex(lengths) => size_of_val(&**lengths),
            Self::Cube(_) => size_of::<Net>(),
            Self::Graph(arcs) => size_of_val(&**arcs),
            _ => 0,
        }
    }
}
