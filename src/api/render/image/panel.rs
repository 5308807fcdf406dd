//! Where the cells of a board lie in an image, and which pixels each covers.
//!
//! Each cell has a box, in which it is a square or a hexagon with a point at the top. A regular
//! hexagon is 2/√3 times as high as it is wide, which is close to 8/7. Its rows interlock, and so
//! are only √3/2 of its width apart, which is close to 7/8.

use std::ops::Range;

use crate::puzzle::Rules;

/// The gap between two cells is their width divided by this.
const GAP_DIVISOR: usize = 12;
/// Narrower cells have no pixel to spare for a gap.
const LEAST_WIDTH_WITH_GAP: usize = 4;

/// A pixel, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

/// A width and a height, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn area(self) -> usize {
        self.width * self.height
    }
}

/// The cells of one board, at some scale.
pub struct Panel<'a> {
    pub rules: &'a Rules,
    /// The box of each cell.
    pub cell: Size,
    /// How far each row lies below the one before.
    row_step: usize,
    /// The width of a cell less its gap, which is also how many half pixels it reaches to each side
    /// of its centre.
    reach: usize,
    is_hex: bool,
}

impl<'a> Panel<'a> {
    pub fn new(rules: &'a Rules, cell_width: usize) -> Self {
        let gap = if cell_width >= LEAST_WIDTH_WITH_GAP {
            cell_width.div_ceil(GAP_DIVISOR)
        } else {
            0
        };
        let mut panel = Self {
            rules,
            cell: Size {
                width: cell_width,
                height: cell_width,
            },
            row_step: cell_width,
            reach: cell_width - gap,
            is_hex: rules.is_hex(),
        };
        if panel.is_hex {
            panel.cell.height = cell_width * 8 / 7;
            panel.row_step = (cell_width * 7).div_ceil(8);
        }
        panel
    }

    pub fn size(&self) -> Size {
        let rules = self.rules;
        // Rows are indented by half cells, so that is the unit in which they end.
        let row_ends = (0..rules.rows()).map(|row| rules.indent(row) + 2 * rules.row_len(row));
        let half_cells = row_ends.max().unwrap_or(0);
        Size {
            width: (half_cells * self.cell.width).div_ceil(2),
            height: (rules.rows() - 1) * self.row_step + self.cell.height,
        }
    }

    /// The top left of a cell's box.
    pub fn corner(&self, cell: usize) -> Point {
        let row = cell / self.rules.cols();
        let col = cell % self.rules.cols();
        let indent = self.rules.indent(row) * self.cell.width / 2;
        Point {
            x: indent + col * self.cell.width,
            y: row * self.row_step,
        }
    }

    /// The pixels in row `y` of a cell's box that are in its square or hexagon.
    pub fn span(&self, y: usize) -> Range<usize> {
        // In half pixels, the way from the box's centre to a pixel's is a whole number.
        let down = (2 * y + 1).abs_diff(self.cell.height);
        let reach_across = if self.is_hex {
            // A slanted side runs from the point, at 8/7 of the reach, to half that height at the
            // edge.
            let to_the_side = (8 * self.reach).saturating_sub(7 * down).div_ceil(4);
            to_the_side.min(self.reach)
        } else if down < self.reach {
            self.reach
        } else {
            0
        };
        let margin = (self.cell.width - reach_across).div_ceil(2);
        margin..margin.max(self.cell.width - margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(panel: &Panel) -> Vec<String> {
        let symbol = |x, y| {
            if panel.span(y).contains(&x) { '#' } else { '.' }
        };
        let row = |y| (0..panel.cell.width).map(|x| symbol(x, y)).collect();
        (0..panel.cell.height).map(row).collect()
    }

    #[test]
    fn squares_stand_in_rows_and_keep_a_gap() {
        let rules = Rules::grid(2, 3, 2).unwrap();
        let panel = Panel::new(&rules, 4);
        assert_eq!(
            panel.size(),
            Size {
                width: 12,
                height: 8
            }
        );
        assert_eq!(panel.corner(5), Point { x: 8, y: 4 });
        assert_eq!(outline(&panel), ["....", ".##.", ".##.", "...."]);
    }

    #[test]
    fn a_hexagon_narrows_to_a_point() {
        let rules = Rules::grid(1, 1, 2).unwrap();
        let panel = Panel {
            rules: &rules,
            cell: Size {
                width: 7,
                height: 8,
            },
            row_step: 7,
            reach: 7,
            is_hex: true,
        };
        // The top row is 7 half pixels up, which leaves 56 - 49 for four times the way across. The
        // next is 5 up, which leaves 21.
        let top_half = ["...#...", ".#####.", "#######", "#######"];
        assert_eq!(outline(&panel)[..4], top_half);
    }
}
