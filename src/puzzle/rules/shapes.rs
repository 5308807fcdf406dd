//! Makes the rules of boards that are not grids: hexagons, cubes and graphs.

use super::Rules;
use crate::error::{Error, ErrorKind};
use crate::puzzle::layout::Layout;
use crate::puzzle::net::{Net, Outline};

impl Rules {
    /// Hexagonal cells in rows of these lengths, each centred on the next, as in 3, 4, 5, 4, 3.
    ///
    /// A board is still a rectangle: holes fill each row up to the longest. Fails unless each row
    /// is one cell longer or shorter than the last.
    ///
    /// ```
    /// let rules = flipflop::Rules::hex([2, 3, 2], 2)?;
    /// assert!(rules.cols() == 3 && rules.is_hole(2) && rules.is_hole(8));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn hex(lengths: impl IntoIterator<Item = usize>, states: u8) -> Result<Self, Error> {
        let lengths = Vec::from_iter(lengths);
        check_hex_rows(&lengths)?;

        let cols = lengths.iter().copied().max().unwrap_or(0);
        let padding = lengths
            .iter()
            .enumerate()
            .flat_map(|(row, len)| row * cols + len..(row + 1) * cols);
        let rules = Self::grid(lengths.len(), cols, states)?.with_holes(padding)?;
        let lengths = lengths.iter().map(|&len| len as u32).collect();
        rules.with_layout(Layout::Hex(lengths))
    }

    /// A cube with faces of `side` by `side`, as the net that has four faces in its middle row, and
    /// one above and one below the second of them.
    pub fn cube(side: usize, states: u8) -> Result<Self, Error> {
        let rectangle = Self::grid(side.saturating_mul(3), side.saturating_mul(4), states)?;
        let cols = rectangle.cols;
        // The net is a cross, of the second row of faces and the second column of them.
        let is_on_net = |cell: usize| (cell / cols) / side == 1 || (cell % cols) / side == 1;
        let around_net = (0..rectangle.cells()).filter(|&cell| !is_on_net(cell));
        rectangle.with_holes(around_net)?.with_cube_net()
    }

    /// Makes the cells hexagons, with rows 1, 3, 5… half a cell to the right.
    pub fn with_hex_odd_rows(self) -> Result<Self, Error> {
        self.with_layout(Layout::HexOddRows)
    }

    /// Makes the cells hexagons, with rows 0, 2, 4… half a cell to the right.
    pub fn with_hex_even_rows(self) -> Result<Self, Error> {
        self.with_layout(Layout::HexEvenRows)
    }

    /// Folds the board into a cube. Fails unless the cells between its holes are a net of six
    /// square faces.
    pub fn with_cube_net(self) -> Result<Self, Error> {
        let net = Net::fold(Outline {
            rows: self.rows,
            cols: self.cols,
            holes: &self.holes,
        })?;
        self.with_layout(Layout::Cube(net.into()))
    }

    /// Makes the board a graph, whose neighbours are these pairs of cells. A pair counts once,
    /// however often it is listed. Fails on a hole, a cell off the board, or a cell that is paired
    /// with itself.
    pub fn with_edges(self, edges: impl IntoIterator<Item = [usize; 2]>) -> Result<Self, Error> {
        let mut arcs = Vec::new();
        for [one, other] in edges {
            let from = self.check_cell(one)?;
            let to = self.check_cell(other)?;
            if one == other || self.is_hole(one) || self.is_hole(other) {
                let detail = format!("The edge [{one}, {other}] must join two cells, and no hole.");
                return Err(ErrorKind::Invalid.because(detail));
            }
            arcs.push([from, to]);
            arcs.push([to, from]);
        }
        arcs.sort_unstable();
        arcs.dedup();
        self.with_layout(Layout::Graph(arcs.into()))
    }

    fn with_layout(mut self, layout: Layout) -> Result<Self, Error> {
        if self.layout != Layout::Grid {
            return Err(ErrorKind::Invalid.because("The board has a layout already."));
        }
        self.layout = layout;
        self.checked()
    }
}

/// Fails unless rows of these lengths interlock when each is centred on the next.
fn check_hex_rows(lengths: &[usize]) -> Result<(), Error> {
    for row in 1..lengths.len() {
        let above = row - 1;
        if lengths[row].abs_diff(lengths[above]) != 1 {
            return Err(ErrorKind::Ragged.because(format!(
                "In the layout `hex`, each row has one cell more or fewer than the last, but row \
                 {row} has {} and row {above} has {}. Write `_` for a missing tile. For rows of \
                 one length, use `hex_odd_rows` or `hex_even_rows`.",
                lengths[row], lengths[above]
            )));
        }
    }
    if let Some(row) = lengths.iter().position(|&len| len == 0) {
        return Err(ErrorKind::Empty.because(format!("Row {row} has no cells. Remove it.")));
    }
    Ok(())
}
