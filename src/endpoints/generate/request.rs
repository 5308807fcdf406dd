//! The request of generate.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::exclude::Excluded;
use crate::api::puzzle::{
    OutlineFields, ParsedPuzzle, SeedField, read_outline, recipe_for, require_free_mode,
};
use crate::api::read::{
    Count, DEFAULT_TIMEOUT_MS, Field, FromInput, Given, Input, List, Quota, Whole, bool_or,
    count_or, fields, given, given_unless_false,
};
use crate::api::{Problem, shapes};
use crate::endpoints::batch::BatchPuzzle;
use crate::play::Recipe;

const USUAL_COUNT: usize = 1;

type Moves = Whole<1, { u32::MAX as i64 }>;

fields! {
    pub struct GenerateFields<'a> for GenerateRequest {
        #[heading = "Puzzle"]
        pub outline: OutlineFields<'a>,
        #[heading = "Boards"]
        pub boards: BoardsFields<'a>,
    }
}

fields! {
    /// Which boards to make.
    pub struct BoardsFields<'a> {
        /// How many boards to make.
        #[by_default = USUAL_COUNT]
        #[flag = "How many boards"]
        pub count: Given<'a, Count>,
        pub seed: SeedField<'a>,
        /// The proven minimum that every board must have. It cannot go with `min_moves` or
        /// `max_moves`.
        #[flag = "The minimum that each must have"]
        pub moves: Given<'a, Moves>,
        /// Only with `max_moves`, in place of `moves`: minima are spread evenly over this range, in rising
        /// order. One that has too few boards gives its share to the others, and with `count` 1 the
        /// seed chooses. By default 1.
        #[flag = "With --max-moves: spread the minima evenly over this range [default: 1]"]
        pub min_moves: Given<'a, Moves>,
        /// The highest minimum of that range.
        #[flag = "The highest minimum"]
        pub max_moves: Given<'a, Moves>,
        /// Each board has exactly one optimal solution. Only in the mode `free`.
        #[by_default = false]
        #[flag = "Each board has exactly one optimal solution"]
        pub unique: Given<'a, bool>,
        #[flag = "`symmetry`: no board is a rotation or reflection of another"]
        pub distinct: Given<'a, shapes::Distinct>,
        /// Boards or puzzles that must not be made. With `distinct`, nor may their rotations and
        /// reflections. Only a puzzle's board counts.
        pub exclude: Given<'a, List<BatchPuzzle>>,
        /// How long making and proving all the boards may take.
        #[by_default = DEFAULT_TIMEOUT_MS]
        #[flag = "The time for them all"]
        pub timeout_ms: Given<'a, Count>,
    }
}

pub struct GenerateRequest {
    /// The rules and goal, and how to write boards.
    pub like: ParsedPuzzle,
    pub recipe: Recipe,
    pub timeout: Duration,
    /// The field that asked for a minimum.
    pub moves_pointer: &'static str,
}

impl FromInput for GenerateRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let all: GenerateFields = input.fields(quota.budget)?;
        let like = read_outline(&all.outline, quota)?;

        let fields = all.boards;
        let is_unique = bool_or(fields.unique, false)?;
        let distinct = fields.distinct.map(Field::variant).transpose()?;
        require_free_mode(given_unless_false(fields.unique), like.puzzle.rules())?;

        let count = count_or(fields.count, USUAL_COUNT, quota.limits.max_generate())?;
        let mut recipe = recipe_for(&like, count, fields.seed.read()?, quota)?
            .unique(is_unique)
            .distinct_up_to_symmetry(distinct.is_some());
        if let Some(minima) = read_minima(&fields)? {
            recipe = recipe.moves_between(*minima.start(), *minima.end());
        }

        let moves_pointer = match fields.moves {
            Some(_) => "/moves",
            None => "/max_moves",
        };
        let mut request = Self {
            like,
            recipe,
            timeout: quota.timeout(fields.timeout_ms, DEFAULT_TIMEOUT_MS)?,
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
fn read_minima(fields: &BoardsFields) -> Result<Option<RangeInclusive<u64>>, Problem> {
    if let Some(field) = fields.moves {
        field.refuse_beside(&[given(fields.min_moves), given(fields.max_moves)])?;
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
