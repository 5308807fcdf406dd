//! Recipes for random boards, which generate and analyze share.

use std::time::Duration;

use super::board::{self, Size};
use super::field::{Count, Whole, count_or, given};
use super::object::{Object, fields, made_of};
use super::rules::{GameFields, PressFields};
use super::value::Value;
use super::{DEFAULT_TIMEOUT, Input, ParsedPuzzle, Quota, Request};
use crate::api::shapes::Layout;
use crate::api::{Limit, Problem, shapes};
use crate::play::Recipe;
use crate::puzzle::Rules;
use crate::puzzle::notation::Alphabet;

/// The largest whole number that JavaScript holds exactly.
const MAX_SEED: i64 = (1 << 53) - 1;

const USUAL_SIDE: usize = 6;
const USUAL_CELLS: usize = USUAL_SIDE * USUAL_SIDE;

fields!(DrawFields {
    /// By default 6. With `buttons`, `masks` or `edges` and no size, the board is one row that is just
    /// long enough, unless that is 36 cells.
    rows: Count,
    /// By default 6.
    cols: Count,
    /// How many boards to make. By default 1 for generate, and 30 for analyze.
    count: Count,
    /// Fixes the boards. By default a random one, which the answer gives.
    seed: Whole<0, MAX_SEED>,
});

impl DrawFields<'_> {
    /// An empty puzzle of `rows` by `cols`, neither above `most`.
    pub fn blank(&self, object: &Object, most: Limit, quota: &Quota) -> Result<ParsedPuzzle, Problem> {
        let game = GameFields::of(object);
        let alphabet = game.alphabet(quota.limits)?.unwrap_or(Alphabet::Digits(2));
        let wired = self
            .rows
            .or(self.cols)
            .map_or_else(|| PressFields::of(object).cells_reached(quota.limits), |_| Ok(None))?;
        let (rows, cols) = match (wired, game.goal.filter(|goal| goal.opens_with('['))) {
            (None | Some(USUAL_CELLS), None) | (None, _) => {
                (count_or(self.rows, USUAL_SIDE, most)?, count_or(self.cols, USUAL_SIDE, most)?)
            }
            (Some(cells), None) => (1, cells),
            (Some(_), Some(goal)) => board::sheet(*goal, Some(&alphabet), &Size::default(), quota.limits)
                .map(|goal| (goal.rows, goal.cols))?,
        };
        quota
            .check_cells(rows.saturating_mul(cols))
            .map_err(|problem| problem.at(if rows >= cols { "/rows" } else { "/cols" }))?;
        let longer = object.place.field(if rows >= cols { "rows" } else { "cols" });
        let rules = PressFields::of(object).apply(
            Rules::grid(rows, cols, alphabet.states()).map_err(|error| longer.blame(error))?,
            longer,
            quota.limits,
        )?;
        let blank = rules.uniform(0);
        ParsedPuzzle::with_goal(rules, blank, alphabet, game.goal, quota.limits)
    }

    /// A recipe for boards like `parsed`: by default `usual` of them, and at most `most`.
    pub fn recipe(
        &self,
        parsed: &ParsedPuzzle,
        usual: usize,
        most: Limit,
        quota: &mut Quota,
    ) -> Result<Recipe, Problem> {
        let count = count_or(self.count, usual, most)?;
        let seed = self.seed.map_or_else(|| Ok(fastrand::i64(0..=MAX_SEED)), |seed| seed.get())?;
        quota.admit(parsed, count).map_err(|problem| problem.at("/count"))?;
        Ok(Recipe::new(parsed.puzzle.rules().clone(), parsed.puzzle.goal().clone())?.count(count).seed(seed as u64))
    }
}

/// Refuses the first of `others` that is given, since `field` takes their place.
pub fn refuse_beside(field: Value, others: &[Option<Value>]) -> Result<(), Problem> {
    let other = others.iter().flatten().next();
    other.map_or(Ok(()), |other| Err(other.invalid(format_args!("cannot go with {}. Keep one", field.place))))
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
        let (draw, presses, limits) = (DrawFields::of(object), PressFields::of(object), quota.limits);
        let sizes = [draw.rows, draw.cols].map(given);
        if let Some(shape) = self.shape {
            refuse_beside(*shape, &[sizes[0], sizes[1], given(self.side)])?;
            return ParsedPuzzle::with_board(*shape, object, limits);
        }
        let layout = presses.layout()?;
        if !matches!(layout, Layout::Hex | Layout::Cube) {
            if let Some(side) = self.side {
                return Err(side.invalid("goes with the layouts `hex` and `cube`. Give `rows` and `cols`"));
            }
            let longest = limits.max_general_side().derived(limits.max_general_side.pow(2));
            return draw.blank(
                object,
                if longest.most < limits.max_plain_side { limits.max_plain_side() } else { longest },
                quota,
            );
        }
        if let Some(size) = sizes.into_iter().flatten().next() {
            return Err(size.invalid("cannot go with this `layout`. Give its `side`, or a `shape`"));
        }
        let (game, place) = (GameFields::of(object), object.place.field("side"));
        let alphabet = game.alphabet(limits)?.unwrap_or(Alphabet::Digits(2));
        let side = count_or(self.side, if layout == Layout::Hex { 4 } else { 3 }, limits.max_general_side())?;
        let outline = match layout {
            Layout::Hex => Rules::hex((side..2 * side).chain((side..2 * side - 1).rev()), alphabet.states()),
            _ => Rules::cube(side, alphabet.states()),
        };
        let rules = presses.apply(outline.map_err(|error| place.blame(error))?, place, limits)?;
        let blank = rules.uniform(0);
        ParsedPuzzle::with_goal(rules, blank, alphabet, game.goal, limits)
    }
}

fields!(GenerateFields {
    /// The proven minimum that every board must have.
    moves: Whole<1, { u32::MAX as i64 }>,
    /// How long making and proving all the boards may take. By default 5,000.
    timeout_ms: Count,
});

pub struct GenerateRequest {
    /// The rules and goal, and how to write boards.
    pub like: ParsedPuzzle,
    pub recipe: Recipe,
    pub timeout: Duration,
}
made_of!(GenerateRequest = GameFields and PressFields and DrawFields and ShapeFields and GenerateFields);

impl Request for GenerateRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (object, limits) = (input.object(Self::NAMES)?, quota.limits);
        let (draw, own) = (DrawFields::of(&object), GenerateFields::of(&object));
        let like = ShapeFields::of(&object).like(&object, quota)?;
        let moves = own.moves.map(|moves| moves.get()).transpose()?.map(|moves| moves as u64);
        let recipe = moves.into_iter().fold(draw.recipe(&like, 1, limits.max_generate(), quota)?, Recipe::moves);
        Ok(Self { like, recipe, timeout: quota.timeout(own.timeout_ms, DEFAULT_TIMEOUT)? })
    }
}
