//! The answer of solve as a PNG: the board, and beside it the presses, the turns or the certificate.

use std::io::{self, Write};

use super::answer::SolveAnswer;
use super::presses::PressList;
use crate::api::answer::Status;
use crate::api::puzzle::ParsedPuzzle;
use crate::api::render::image::{
    BACKWARDS, Canvas, Card, Label, Look, Minimum, PRESS, Panel, Point, Size, WEIGHT, state_look,
    write_png,
};
use crate::puzzle::notation::Alphabet;
use crate::puzzle::{Mode, Press, Puzzle, Rules};

/// A cell is this many pixels wide, or fewer if a panel would pass `PANEL_SIDE`, but at least 1.
const CELL_WIDTH: usize = 48;
const PANEL_SIDE: usize = 1024;
/// The pixels around each of the two panels.
const MARGIN: usize = 16;

pub struct Image<'a> {
    puzzle: &'a Puzzle,
    alphabet: &'a Alphabet,
    /// Where the buttons are drawn, if they sit on no cells.
    button_square: Option<Rules>,
}

impl<'a> Image<'a> {
    pub fn new(parsed: &'a ParsedPuzzle) -> Self {
        let puzzle = &parsed.puzzle;
        let rules = puzzle.rules();
        let button_square = if rules.buttons_on_cells() {
            None
        } else {
            square_of(rules.button_count())
        };
        Self {
            puzzle,
            alphabet: &parsed.alphabet,
            button_square,
        }
    }

    /// The most memory that drawing takes, whichever the answer turns out to be.
    pub fn bytes(&self) -> usize {
        let for_weights = Canvas::bytes(self.sheet_for_weights().size());
        let for_presses = Canvas::bytes(self.sheet_for_presses().size());
        let mut most = for_weights.max(for_presses);
        if self.puzzle.rules().mode() == Mode::Bounded {
            // There can be any number of turns, but their panel is scaled to fit its side.
            let board = self.sheet_for_weights().size();
            let for_turns = Size {
                width: board.width + PANEL_SIDE,
                height: board.height.max(PANEL_SIDE + 2 * MARGIN),
            };
            most = most.max(Canvas::bytes(for_turns));
        }
        most
    }

    pub fn write(&self, answer: &SolveAnswer, out: &mut impl Write) -> io::Result<()> {
        let rules = self.puzzle.rules();
        if let Some(weights) = &answer.certificate {
            let look_of = |cell| weight_look(weights.at(cell));
            return self.paint(&self.sheet_for_weights(), look_of, out);
        }
        if let Some(grid) = answer.grid.value() {
            let times = |button| rules.pricing().times(grid.at(button)).into();
            let look_of = |button| times_look(times(button), rules);
            return self.paint(&self.sheet_for_presses(), look_of, out);
        }
        let order = answer.presses.as_ref().map_or(&[][..], PressList::order);
        if rules.mode() == Mode::Bounded
            && let Some(tiles) = square_of(order.len())
        {
            let look_of = |turn: usize| turn_look(order[turn], rules);
            // The tiles have a scale of their own, so a long board does not crowd out their labels.
            let sheet = Sheet {
                left: Panel::new(rules, fitting_width(rules)),
                right: Panel::new(&tiles, fitting_width(&tiles)),
            };
            return self.paint(&sheet, look_of, out);
        }
        let look_of = |button| steps_look(order, button);
        self.paint(&self.sheet_for_presses(), look_of, out)
    }

    /// Paints the board on the left, and each cell on the right as `look_of` has it.
    fn paint(
        &self,
        sheet: &Sheet,
        look_of: impl Fn(usize) -> Look,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut canvas = Canvas::new(sheet.size());
        canvas.paint(&sheet.left, Sheet::LEFT_ORIGIN, |cell| {
            state_look(self.puzzle.board()[cell], self.alphabet)
        });
        canvas.paint(&sheet.right, sheet.right_origin(), look_of);
        write_png(sheet.size(), [canvas], out)
    }

    fn sheet_for_weights(&self) -> Sheet<'_> {
        let board = self.puzzle.rules();
        Sheet::new(board, board)
    }

    fn sheet_for_presses(&self) -> Sheet<'_> {
        let board = self.puzzle.rules();
        Sheet::new(board, self.button_square.as_ref().unwrap_or(board))
    }
}

/// A board under the rules of `like`, and its answer, for a contact sheet.
pub fn card<'a>(like: &'a ParsedPuzzle, board: &'a [u8], answer: &SolveAnswer) -> Card<'a> {
    Card::new(like, board, minimum_of(answer))
}

fn minimum_of(answer: &SolveAnswer) -> Minimum {
    let minimum = match (answer.status, answer.minimum()) {
        (Status::Unsolvable, _) => return Minimum::unsolvable(),
        (Status::Unknown, _) => return Minimum::unknown(),
        (_, Some(moves)) => Minimum::proven(moves),
        (_, None) => Minimum::unproven(answer.moves.unwrap_or(0) as u64),
    };
    match answer.par_holds {
        Some(verdict) if verdict.holds == Some(false) => minimum.beside_wrong_par(verdict.par),
        _ => minimum,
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
fn times_look(times: i64, rules: &Rules) -> Look {
    let mut look = Look::blank();
    if times == 0 {
        return look;
    }
    look.colour = way_colour(times);
    if rules.pricing().goes_backwards() {
        look.label.push_signed(times);
    } else {
        look.label.push_digit(times as u8);
    }
    look
}

/// A lock may need dozens of turns, too many to write on its buttons. So each has a tile of its own,
/// with the button's row and column or its number, and below that its presses.
fn turn_look(turn: Press, rules: &Rules) -> Look {
    let mut label = Label::default();
    if rules.buttons_on_cells() {
        label.push_pair(turn.button / rules.cols(), turn.button % rules.cols());
    } else {
        label.push_number(turn.button);
    }
    label.push_signed(turn.times);
    let colour = way_colour(turn.times);
    Look { colour, label }
}

fn way_colour(times: i64) -> u8 {
    if times < 0 { BACKWARDS } else { PRESS }
}

/// In a mode that goes by lit cells, a button shows the number of each of its presses.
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

/// A board with a cell for each of so many tiles, if there are any, in reading order. It is as wide
/// as the smallest square that holds them, and holes fill up its last row.
fn square_of(tiles: usize) -> Option<Rules> {
    let cols = tiles.checked_sub(1)?.isqrt() + 1;
    let rows = tiles.div_ceil(cols);
    let grid = Rules::grid(rows, cols, 2).ok()?;
    grid.with_holes(tiles..rows * cols).ok()
}

/// The width of a cell at which a board fits its panel.
fn fitting_width(rules: &Rules) -> usize {
    let longer_side = rules.rows().max(rules.cols());
    (PANEL_SIDE / longer_side).clamp(1, CELL_WIDTH)
}

/// Two panels side by side.
struct Sheet<'a> {
    left: Panel<'a>,
    right: Panel<'a>,
}

impl<'a> Sheet<'a> {
    const LEFT_ORIGIN: Point = Point {
        x: MARGIN,
        y: MARGIN,
    };

    /// Both panels at one scale.
    fn new(left: &'a Rules, right: &'a Rules) -> Self {
        let cell_width = fitting_width(left).min(fitting_width(right));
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
