//! Works out which cells each button touches.

use super::effect::Touch;
use super::layout::Layout;
use super::net::{Net, Spot};
use super::pattern::{AROUND, Offset, PLUS, Reach};
use super::rules::{Buttons, Rules};

/// From a hexagon to each of its neighbours: rows down, and half cells to the right.
const HEX_STEPS: [(isize, isize); 6] = [(-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)];

/// Lists what each button touches. It reuses its lists, so that a button costs no allocation.
pub struct Wiring<'a> {
    rules: &'a Rules,
    is_hole: Vec<bool>,
    /// The places that the last button reached, holes included.
    reached: Vec<u32>,
    effect: Vec<Touch>,
}

/// What lies beyond the edges of a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edges {
    /// Nothing.
    Open,
    /// The opposite edge.
    Joined,
}

impl Edges {
    /// Where a step leads along a row or a column that has `len` cells.
    fn step(self, from: usize, by: i32, len: usize) -> Option<usize> {
        let to = from as isize + by as isize;
        let len = len as isize;
        if (0..len).contains(&to) {
            return Some(to as usize);
        }
        match self {
            Self::Open => None,
            Self::Joined => Some(to.rem_euclid(len) as usize),
        }
    }
}

impl<'a> Wiring<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut is_hole = vec![false; rules.cells()];
        for &hole in rules.holes() {
            is_hole[hole as usize] = true;
        }
        Self {
            rules,
            is_hole,
            reached: Vec::new(),
            effect: Vec::new(),
        }
    }

    /// The cells that one press of `button` moves, each with its steps.
    pub fn effect(&mut self, button: usize) -> &[Touch] {
        let rules = self.rules;
        if let Buttons::Listed { effects, .. } = &rules.buttons {
            return &effects[button];
        }

        self.reached.clear();
        match &rules.layout {
            Layout::Grid => self.reach_on_grid(button),
            Layout::Hex(_) | Layout::HexOddRows | Layout::HexEvenRows => self.reach_on_hex(button),
            Layout::Cube(net) => self.reach_on_cube(button, net),
            Layout::Graph(arcs) => self.reach_on_graph(button, arcs),
        }
        // Off the grid, that gave just the neighbours.
        if rules.layout != Layout::Grid && !self.spares_own_cell() {
            self.reached.push(button as u32);
        }

        self.effect.clear();
        for &cell in &self.reached {
            if !self.is_hole[cell as usize] {
                self.effect.push(Touch::single(cell));
            }
        }
        &self.effect
    }

    fn spares_own_cell(&self) -> bool {
        match &self.rules.buttons {
            Buttons::Pattern { pattern, .. } => matches!(pattern.reach(), Reach::Neighbours),
            Buttons::Plus | Buttons::Listed { .. } => false,
        }
    }

    fn spot_of(&self, cell: usize) -> Spot {
        Spot {
            row: cell / self.rules.cols,
            col: cell % self.rules.cols,
        }
    }

    fn reach(&mut self, row: usize, col: usize) {
        self.reached.push((row * self.rules.cols + col) as u32);
    }

    fn reach_on_grid(&mut self, button: usize) {
        let from = self.spot_of(button);
        let Buttons::Pattern { pattern, wrap, .. } = &self.rules.buttons else {
            self.reach_offsets(from, &PLUS, Edges::Open);
            return;
        };
        let edges = if *wrap { Edges::Joined } else { Edges::Open };
        match pattern.reach() {
            Reach::Offsets(offsets) => self.reach_offsets(from, offsets, edges),
            Reach::RowColumn => self.reach_row_and_column(from),
            Reach::Neighbours => {
                self.reach_offsets(from, &AROUND, edges);
                // A board that is one cell wide wraps onto the cell itself.
                self.reached.retain(|&cell| cell as usize != button);
            }
        }
    }

    fn reach_offsets(&mut self, from: Spot, offsets: &[Offset], edges: Edges) {
        let Rules { rows, cols, .. } = *self.rules;
        for &(down, right) in offsets {
            if let Some(row) = edges.step(from.row, down, rows)
                && let Some(col) = edges.step(from.col, right, cols)
            {
                self.reached.push((row * cols + col) as u32);
            }
        }
        // On a small torus two offsets may lead to one cell, which still moves only once.
        if edges == Edges::Joined {
            self.reached.sort_unstable();
            self.reached.dedup();
        }
    }

    fn reach_row_and_column(&mut self, from: Spot) {
        let Rules { rows, cols, .. } = *self.rules;
        let cell_at = |row: usize, col: usize| (row * cols + col) as u32;
        let whole_row = (0..cols).map(|col| cell_at(from.row, col));
        let above = (0..from.row).map(|row| cell_at(row, from.col));
        let below = (from.row + 1..rows).map(|row| cell_at(row, from.col));
        self.reached.extend(whole_row);
        self.reached.extend(above);
        self.reached.extend(below);
    }

    fn reach_on_hex(&mut self, button: usize) {
        let rules = self.rules;
        let from = self.spot_of(button);
        // Measured in half cells from the left edge, neighbours are the same steps away in any row.
        let half_cells = (2 * from.col + rules.indent(from.row)) as isize;
        for (down, right) in HEX_STEPS {
            let row = from.row as isize + down;
            if !(0..rules.rows as isize).contains(&row) {
                continue;
            }
            let into_row = half_cells + right - rules.indent(row as usize) as isize;
            debug_assert_eq!(into_row % 2, 0, "rows are half a cell apart");
            if (0..2 * rules.cols as isize).contains(&into_row) {
                self.reach(row as usize, into_row as usize / 2);
            }
        }
    }

    fn reach_on_cube(&mut self, button: usize, net: &Net) {
        let Some(neighbours) = net.neighbours(self.spot_of(button)) else {
            return;
        };
        for Spot { row, col } in neighbours {
            self.reach(row, col);
        }
    }

    fn reach_on_graph(&mut self, button: usize, arcs: &[[u32; 2]]) {
        // The arcs are sorted, so those from one cell stand together.
        let first = arcs.partition_point(|&[from, _]| (from as usize) < button);
        for &[from, to] in &arcs[first..] {
            if from as usize != button {
                break;
            }
            self.reached.push(to);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    fn cells(rules: &Rules, button: usize) -> Vec<u32> {
        let mut wiring = Wiring::new(rules);
        Vec::from_iter(wiring.effect(button).iter().map(|touch| touch.cell))
    }

    #[test]
    fn a_corner_of_a_grid_reaches_further_on_a_torus() -> Result<(), Error> {
        // 0 1 2
        // 3 4 5
        let grid = Rules::grid(2, 3, 2)?;
        assert_eq!(cells(&grid, 0), [0, 1, 3]);
        // Up and down both lead to cell 3.
        assert_eq!(cells(&grid.with_wrap()?, 0), [0, 1, 2, 3]);
        Ok(())
    }

    #[test]
    fn a_hexagon_has_two_neighbours_in_each_row() -> Result<(), Error> {
        //  0 1
        // 3 4 5
        //  6 7
        let hex = Rules::hex([2, 3, 2], 2)?;
        assert_eq!(cells(&hex, 4), [0, 1, 3, 5, 6, 7, 4]);
        assert_eq!(cells(&hex, 1), [0, 4, 5, 1]);
        Ok(())
    }
}
