//! Reads the size, rules and goal of a request that has no board.

use super::board::{self, Size};
use super::boards::refuse_beside;
use super::field::{Count, count_or, given};
use super::object::{Object, fields};
use super::rulebook::Rulebook;
use super::rules::{GameFields, PressFields};
use super::{ParsedPuzzle, Quota};
use crate::api::shapes::Layout;
use crate::api::{Limit, Problem, shapes};
use crate::puzzle::Rules;
use crate::puzzle::notation::Alphabet;

const USUAL_SIDE: usize = 6;
const USUAL_CELLS: usize = USUAL_SIDE * USUAL_SIDE;

fields!(OutlineFields {
    /// By default 6. With `buttons`, `masks` or `edges` and no size, the board is one row that is just
    /// long enough, unless that is 36 cells.
    rows: Count,
    /// By default 6.
    cols: Count,
});

impl OutlineFields<'_> {
    /// An empty puzzle of `rows` by `cols`, neither above `most`.
    pub fn blank(
        &self,
        object: &Object,
        most: Limit,
        quota: &Quota,
    ) -> Result<ParsedPuzzle, Problem> {
        let game = GameFields::of(object);
        let alphabet = game.alphabet(quota.limits)?.unwrap_or(Alphabet::Digits(2));
        let wired = self.rows.or(self.cols).map_or_else(
            || PressFields::of(object).cells_reached(quota.limits),
            |_| Ok(None),
        )?;
        let (rows, cols) = match (wired, game.goal.filter(|goal| goal.opens_with('['))) {
            (None | Some(USUAL_CELLS), None) | (None, _) => (
                count_or(self.rows, USUAL_SIDE, most)?,
                count_or(self.cols, USUAL_SIDE, most)?,
            ),
            (Some(cells), None) => (1, cells),
            (Some(_), Some(goal)) => {
                board::sheet(*goal, Some(&alphabet), &Size::default(), quota.limits)
                    .map(|goal| (goal.rows, goal.cols))?
            }
        };
        quota
            .check_cells(rows.saturating_mul(cols))
            .map_err(|problem| problem.at(if rows >= cols { "/rows" } else { "/cols" }))?;
        let longer = object
            .place
            .field(if rows >= cols { "rows" } else { "cols" });
        let rules = PressFields::of(object).apply(
            Rules::grid(rows, cols, alphabet.states()).map_err(|error| longer.blame(error))?,
            longer,
            quota.limits,
        )?;
        let blank = rules.uniform(0);
        ParsedPuzzle::with_goal(rules, blank, alphabet, game.goal, quota.limits)
    }
}

fields!(ShapeFields {
    /// In place of `rows` and `cols`: a board whose size and holes are kept.
    shape: shapes::Board,
    /// In their place too: the cells along each side of a `hex` board (by default 4) or a `cube` (3).
    side: Count,
});

impl ShapeFields<'_> {
    /// A puzzle with the size, rules and goal that a request without a board describes.
    pub fn like(self, object: &Object, quota: &Quota) -> Result<ParsedPuzzle, Problem> {
        let (outline, presses, limits) = (
            OutlineFields::of(object),
            PressFields::of(object),
            quota.limits,
        );
        let sizes = [outline.rows, outline.cols].map(given);
        if let Some(shape) = self.shape {
            refuse_beside(*shape, &[sizes[0], sizes[1], given(self.side)])?;
            return ParsedPuzzle::with_board(*shape, object, &mut Rulebook::default(), limits);
        }
        let layout = presses.layout()?;
        if !matches!(layout, Layout::Hex | Layout::Cube) {
            if let Some(side) = self.side {
                return Err(
                    side.invalid("goes with the layouts `hex` and `cube`. Give `rows` and `cols`")
                );
            }
            let longest = limits
                .max_general_side()
                .derived(limits.max_general_side.pow(2));
            return outline.blank(
                object,
                if longest.most < limits.max_plain_side {
                    limits.max_plain_side()
                } else {
                    longest
                },
                quota,
            );
        }
        if let Some(size) = sizes.into_iter().flatten().next() {
            return Err(size.invalid("cannot go with this `layout`. Give its `side`, or a `shape`"));
        }
        let (game, place) = (GameFields::of(object), object.place.field("side"));
        let alphabet = game.alphabet(limits)?.unwrap_or(Alphabet::Digits(2));
        let side = count_or(
            self.side,
            if layout == Layout::Hex { 4 } else { 3 },
            limits.max_general_side(),
        )?;
        let shape = match layout {
            Layout::Hex => Rules::hex(
                (side..2 * side).chain((side..2 * side - 1).rev()),
                alphabet.states(),
            ),
            _ => Rules::cube(side, alphabet.states()),
        };
        let rules = presses.apply(shape.map_err(|error| place.blame(error))?, place, limits)?;
        let blank = rules.uniform(0);
        ParsedPuzzle::with_goal(rules, blank, alphabet, game.goal, limits)
    }
}
