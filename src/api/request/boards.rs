//! Recipes for random boards, which generate and analyze share.

use std::time::Duration;

use super::field::{Count, Field, Whole, count_or, flag_or, given};
use super::object::{fields, made_of};
use super::outline::{OutlineFields, ShapeFields};
use super::rules::{GameFields, PressFields};
use super::solve::refuse_in_order;
use super::value::Value;
use super::{DEFAULT_TIMEOUT, Input, ParsedPuzzle, Quota, Request};
use crate::api::{Limit, Problem, shapes};
use crate::play::Recipe;

/// The largest whole number that JavaScript holds exactly.
const MAX_SEED: i64 = (1 << 53) - 1;

fields!(DrawFields {
    /// How many boards to make. By default 1 for generate, and 30 for analyze.
    count: Count,
    /// Fixes the boards. By default a random one, which the answer gives.
    seed: Whole<0, MAX_SEED>,
});

impl DrawFields<'_> {
    /// A recipe for boards like `parsed`: by default `usual` of them, and at most `most`.
    pub fn recipe(
        &self,
        parsed: &ParsedPuzzle,
        usual: usize,
        most: Limit,
        quota: &mut Quota,
    ) -> Result<Recipe, Problem> {
        let count = count_or(self.count, usual, most)?;
        let seed = self
            .seed
            .map_or_else(|| Ok(fastrand::i64(0..=MAX_SEED)), |seed| seed.get())?;
        quota
            .admit(parsed, count)
            .map_err(|problem| problem.at("/count"))?;
        Ok(
            Recipe::new(parsed.puzzle.rules().clone(), parsed.puzzle.goal().clone())?
                .count(count)
                .seed(seed as u64),
        )
    }
}

/// Refuses the first of `others` that is given, since `field` takes their place.
pub fn refuse_beside(field: Value, others: &[Option<Value>]) -> Result<(), Problem> {
    let other = others.iter().flatten().next();
    other.map_or(Ok(()), |other| {
        Err(other.invalid(format_args!("cannot go with {}. Keep one", field.place)))
    })
}

type Moves = Whole<1, { u32::MAX as i64 }>;

fields!(GenerateFields {
    /// The proven minimum that every board must have.
    moves: Moves,
    /// With `max_moves`, in place of `moves`: minima are spread evenly over this range, in rising order. By default 1.
    min_moves: Moves,
    max_moves: Moves,
    /// Each board has exactly one optimal solution. Only in the mode `free`.
    unique: bool,
    distinct: shapes::Distinct,
    /// How long making and proving all the boards may take. By default 5,000.
    timeout_ms: Count,
});

pub struct GenerateRequest {
    /// The rules and goal, and how to write boards.
    pub like: ParsedPuzzle,
    pub recipe: Recipe,
    pub timeout: Duration,
    /// The field that asked for a minimum.
    pub moves_pointer: &'static str,
}
made_of!(GenerateRequest = GameFields and PressFields and OutlineFields and ShapeFields and DrawFields and GenerateFields);

impl Request for GenerateRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (object, limits) = (input.object(Self::NAMES, quota.budget)?, quota.limits);
        let (draw, own) = (DrawFields::of(&object), GenerateFields::of(&object));
        let like = ShapeFields::of(&object).like(&object, quota)?;
        let (unique, distinct) = (
            flag_or(own.unique, false)?,
            own.distinct.map(Field::variant).transpose()?,
        );
        refuse_in_order(given(own.unique).filter(|_| unique), &like)?;
        let mut recipe = draw
            .recipe(&like, 1, limits.max_generate(), quota)?
            .unique(unique)
            .distinct_up_to_symmetry(distinct.is_some());
        if let Some((fewest, most)) = own.range()? {
            recipe = recipe.moves_between(fewest as u64, most as u64);
        }
        let moves_pointer = if own.moves.is_some() {
            "/moves"
        } else {
            "/max_moves"
        };
        Ok(Self {
            like,
            recipe,
            timeout: quota.timeout(own.timeout_ms, DEFAULT_TIMEOUT)?,
            moves_pointer,
        })
    }
}

impl GenerateFields<'_> {
    fn range(self) -> Result<Option<(i64, i64)>, Problem> {
        if let Some(moves) = self.moves {
            refuse_beside(*moves, &[self.min_moves, self.max_moves].map(given))?;
            return moves.get().map(|moves| Some((moves, moves)));
        }
        match (self.min_moves, self.max_moves) {
            (None, None) => Ok(None),
            (Some(fewest), None) => Err(fewest.invalid(
                "needs `max_moves` beside it. /v1/inspect gives the most that any board needs",
            )),
            (Some(fewest), Some(most)) if fewest.get()? > most.get()? => {
                Err(fewest.invalid("is above `max_moves`. Exchange them"))
            }
            (fewest, Some(most)) => Ok(Some((
                fewest.map_or(Ok(1), |fewest| fewest.get())?,
                most.get()?,
            ))),
        }
    }
}
