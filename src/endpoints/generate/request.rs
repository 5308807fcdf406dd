//! The request of generate.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::exclude::Excluded;
use crate::api::puzzle::{
    GameFields, OutlineFields, ParsedPuzzle, RuleFields, SeedField, ShapeFields, read_outline,
    read_recipe, require_free_mode,
};
use crate::api::read::{
    Count, DEFAULT_TIMEOUT, Field, Input, List, Object, Quota, Request, Whole, bool_or, count_or,
    fields, given_unless_false, made_of,
};
use crate::api::{Problem, shapes};
use crate::endpoints::batch::BatchPuzzle;
use crate::play::Recipe;

const USUAL_COUNT: usize = 1;

type Moves = Whole<1, { u32::MAX as i64 }>;

fields!(CountField under "Boards" {
    /// How many boards to make. By default 1.
    #[flag = "How many boards [default: 1]"]
    count: Count,
});

fields!(GenerateFields under "Boards" {
    /// The proven minimum that every board must have.
    #[flag = "The minimum that each must have"]
    #[clashes(min_moves, max_moves)]
    moves: Moves,
    /// With `max_moves`, in place of `moves`: minima are spread evenly over this range, in rising
    /// order. One that has too few boards gives its share to the others, and with `count` 1 the
    /// seed chooses. By default 1.
    #[flag = "With --max-moves: spread the minima evenly over this range [default: 1]"]
    min_moves: Moves,
    #[flag = "The highest minimum"]
    max_moves: Moves,
    /// Each board has exactly one optimal solution. Only in the mode `free`.
    #[flag = "Each board has exactly one optimal solution"]
    #[clashes(mode)]
    unique: bool,
    #[flag = "`symmetry`: no board is a rotation or reflection of another"]
    distinct: shapes::Distinct,
    /// Boards or puzzles that must not be made. With `distinct`, nor may their rotations and
    /// reflections. Only a puzzle's board counts.
    exclude: List<BatchPuzzle>,
    /// How long making and proving all the boards may take. By default 5,000.
    #[flag = "The time for them all [default: 5000]"]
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
made_of!(GenerateRequest:
    GameFields, RuleFields, OutlineFields, ShapeFields, CountField, SeedField, GenerateFields
);

impl Request for GenerateRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object(Self::NAMES, quota.budget)?;
        let like = read_outline(&object, quota)?;

        let fields = GenerateFields::of(&object);
        let is_unique = bool_or(fields.unique, false)?;
        let distinct = fields.distinct.map(Field::variant).transpose()?;
        require_free_mode(given_unless_false(fields.unique), like.puzzle.rules())?;

        let count = CountField::of(&object).count;
        let count = count_or(count, USUAL_COUNT, quota.limits.max_generate())?;
        let mut recipe = read_recipe(&object, &like, count, quota)?
            .unique(is_unique)
            .distinct_up_to_symmetry(distinct.is_some());
        if let Some(minima) = read_minima(&object, &fields)? {
            recipe = recipe.moves_between(*minima.start(), *minima.end());
        }

        let moves_pointer = match fields.moves {
            Some(_) => "/moves",
            None => "/max_moves",
        };
        let mut request = Self {
            like,
            recipe,
            timeout: quota.timeout(fields.timeout_ms, DEFAULT_TIMEOUT)?,
            moves_pointer,
        };
        if let Some(list) = fields.exclude {
            request.excluded().add_list(list, quota)?;
        }
        Ok(request)
    }
}

impl GenerateRequest {
    /// Also excludes the boards of a text that batch could read. Gives how many of them could have been
    /// made.
    pub fn exclude_pack(&mut self, text: &str, quota: &mut Quota) -> Result<usize, Problem> {
        let before = self.recipe.excluded.len();
        self.excluded().add_pack(text, quota)?;
        Ok(self.recipe.excluded.len() - before)
    }

    fn excluded(&mut self) -> Excluded<'_> {
        Excluded {
            like: &self.like,
            boards: &mut self.recipe.excluded,
        }
    }
}

/// The range that the boards' minima must lie in, if any is given.
fn read_minima(
    object: &Object,
    fields: &GenerateFields,
) -> Result<Option<RangeInclusive<u64>>, Problem> {
    if let Some(field) = fields.moves {
        GenerateFields::GROUP.refuse_beside("moves", object)?;
        let moves = field.get()? as u64;
        return Ok(Some(moves..=moves));
    }
    match (fields.min_moves, fields.max_moves) {
        (None, None) => Ok(None),
        (None, Some(max_moves)) => Ok(Some(1..=max_moves.get()? as u64)),
        (Some(min_moves), None) => Err(min_moves.invalid(
            "needs `max_moves` beside it. /v1/inspect gives the most that any board needs",
        )),
        (Some(min_moves), Some(max_moves)) => {
            let fewest = min_moves.get()? as u64;
            let most = max_moves.get()? as u64;
            if fewest > most {
                return Err(min_moves.invalid("is above `max_moves`. Exchange them"));
            }
            Ok(Some(fewest..=most))
        }
    }
}
