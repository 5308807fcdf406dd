//! A solve answer as a PNG: the board, and beside it the presses or the certificate.

mod canvas;
mod label;
mod panel;

use std::io::{self, Write};

use crate::api::answer::{PressList, SolveAnswer};
use crate::puzzle::{Press, Puzzle, Rules};
use canvas::{BACKWARDS, BLANK, Canvas, FIRST_STATE, LIT, Look, PRESS, WEIGHT};
use label::Label;
use panel::{Panel, Point, Size};

/// A cell is this many pixels wide, or fewer if a panel would pass `PANEL_SIDE`, but at least 1.
const CELL_WIDTH: usize = 48;
const PANEL_SIDE: usize = 1024;
/// The pixels around each of the two panels.
const MARGIN: usize = 16;

pub struct Image<'a> {
    puzzle: &'a Puzzle,
    /// Where the buttons are drawn, if they sit on no cells.
    button_square: Option<Rules>,
}

impl<'a> Image<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let rules = puzzle.rules();
        let button_square = if rules.buttons_on_cells() {
            None
        } else {
            square_of(rules.button_count())
        };
        Self {
            puzzle,
            button_square,
        }
    }

    /// The most memory that drawing takes, whichever the answer turns out to be.
    pub fn bytes(&self) -> usize {
        let for_weights = Canvas::bytes(self.sheet_for_weights().size());
        let for_presses = Canvas::bytes(self.sheet_for_presses().size());
        for_weights.max(for_presses)
    }

    pub fn write(&self, answer: &SolveAnswer, out: &mut impl Write) -> io::Result<()> {
        let sheet = if answer.certificate.is_some() {
            self.sheet_for_weights()
        } else {
            self.sheet_for_presses()
        };
        let mut canvas = Canvas::new(sheet.size());
        canvas.paint(&sheet.left, Sheet::LEFT_ORIGIN, |cell| {
            self.state_look(cell)
        });
        canvas.paint(&sheet.right, sheet.right_origin(), |index| {
            self.answer_look(answer, index)
        });
        canvas.write_png(out)
    }

    fn sheet_for_weights(&self) -> Sheet<'_> {
        let board = self.puzzle.rules();
        Sheet::new(board, board)
    }

    fn sheet_for_presses(&self) -> Sheet<'_> {
        let board = self.puzzle.rules();
        Sheet::new(board, self.button_square.as_ref().unwrap_or(board))
    }

    /// A light is on or off. With more states, a cell has its state's colour and digit.
    fn state_look(&self, cell: usize) -> Look {
        let state = self.puzzle.board()[cell];
        let mut label = Label::default();
        if self.puzzle.rules().states() == 2 {
            let colour = if state == 0 { BLANK } else { LIT };
            return Look { colour, label };
        }
        label.push_digit(state);
        Look {
            colour: FIRST_STATE + state,
            label,
        }
    }

    /// The weight of a cell, or the presses of a button.
    fn answer_look(&self, answer: &SolveAnswer, index: usize) -> Look {
        if let Some(weights) = &answer.certificate {
            return weight_look(weights.at(index));
        }
        if let Some(grid) = answer.grid.value() {
            let rules = self.puzzle.rules();
            return times_look(rules.pricing().times(grid.at(index)), rules);
        }
        let order = answer.presses.as_ref().map_or(&[][..], PressList::order);
        steps_look(order, index)
    }
}

fn weight_look(weight: u8) -> Look {
    let mut look = Look::blank();
    if weight > 0 {
        look.colour = WEIGHT;
        look.label.push_digit(weight);
    }
    look
}

/// So many presses of a button. If the rules give a choice, they have a sign and the colour of
/// their way.
fn times_look(times: i32, rules: &Rules) -> Look {
    let mut look = Look::blank();
    if times == 0 {
        return look;
    }
    look.colour = if times < 0 { BACKWARDS } else { PRESS };
    if rules.is_reversible() {
        look.label.push_signed(times);
    } else {
        look.label.push_digit(times as u8);
    }
    look
}

/// Where order matters, a button shows the number of each of its presses.
fn steps_look(order: &[Press], button: usize) -> Look {
    let mut look = Look::blank();
    for (step, press) in (1..).zip(order) {
        if press.button == button {
            look.colour = PRESS;
            look.label.push_number(step);
        }
    }
    look
}

/// A board with a cell for each of so many buttons, in reading order. It is as wide as the smallest
/// square that holds them, and holes fill up its last row.
fn square_of(buttons: usize) -> Option<Rules> {
    let cols = (buttons - 1).isqrt() + 1;
    let rows = buttons.div_ceil(cols);
    let grid = Rules::grid(rows, cols, 2).ok()?;
    grid.with_holes(buttons..rows * cols).ok()
}

/// Two panels side by side, at one scale.
struct Sheet<'a> {
    left: Panel<'a>,
    right: Panel<'a>,
}

impl<'a> Sheet<'a> {
    const LEFT_ORIGIN: Point = Point {
        x: MARGIN,
        y: MARGIN,
    };

    fn new(left: &'a Rules, right: &'a Rules) -> Self {
        let longer_side = |rules: &Rules| rules.rows().max(rules.cols());
        let most_cells = longer_side(left).max(longer_side(right));
        let cell_width = (PANEL_SIDE / most_cells).clamp(1, CELL_WIDTH);
        Self {
            left: Panel::new(left, cell_width),
            right: Panel::new(right, cell_width),
        }
    }

    fn right_origin(&self) -> Point {
        Point {
            x: self.left.size().width + 3 * MARGIN,
            y: MARGIN,
        }
    }

    fn size(&self) -> Size {
        let left = self.left.size();
        let right = self.right.size();
        Size {
            width: left.width + right.width + 4 * MARGIN,
            height: left.height.max(right.height) + 2 * MARGIN,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_buttons_take_two_rows_of_three() {
        let square = square_of(5).unwrap();
        assert_eq!(square.rows(), 2);
        assert_eq!(square.cols(), 3);
        assert_eq!(square.holes(), [5]);
    }
}
