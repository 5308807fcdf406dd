//! The request of analyze.

use std::time::Duration;

use super::sizes::{BoardSize, Sides, read_sizes};
use crate::api::puzzle::{
    GameFields, OutlineFields, ParsedPuzzle, PuzzleFields, RectangleFields, SeedField, read_puzzle,
    read_rectangle, recipe_for,
};
use crate::api::read::{
    Count, Field, FromInput, Given, Input, List, Place, Quota, READING_GRACE, count_or, fields,
    given,
};
use crate::api::{Code, Problem, shapes};
use crate::endpoints::compare::{RaceFields, check_raceable};
use crate::play::Recipe;
use crate::race::{MAX_SIDE, RaceOptions};

const USUAL_COUNT: usize = 30;
const USUAL_TIMEOUT_MS: u64 = 200;

fields! {
    pub struct AnalyzeFields<'a> for AnalyzeRequest {
        #[heading = "Puzzle"]
        pub game: GameFields<'a>,
        #[heading = "Puzzle"]
        pub rectangle: RectangleFields<'a>,
        /// The sides of square boards to race on, for the answer's `growth`. It cannot go with `rows`
        /// or `cols`.
        #[heading = "Boards"]
        #[flag = "Analyse each of these sizes, such as 2-6 or 3,4x5, and print how the times grow"]
        pub sizes: Given<'a, Sides>,
        /// How many boards to make. By default 30. With `sizes` it is so many of each size, or all
        /// if there are fewer.
        #[heading = "Boards"]
        #[flag = "How many boards of each size, or all if there are fewer [default: 30]"]
        pub count: Given<'a, Count>,
        #[heading = "Boards"]
        pub seed: SeedField<'a>,
        /// The boards to race on. It cannot go with `rows`, `cols`, `sizes`, `count` or `seed`.
        pub boards: Given<'a, List<shapes::Board, 1>>,
        #[heading = "Race"]
        pub race: RaceFields<'a>,
        /// Each algorithm's time for a board, repeats included.
        #[by_default = USUAL_TIMEOUT_MS]
        #[heading = "Race"]
        #[flag = "The time for each algorithm on each board"]
        pub timeout_ms: Given<'a, Count>,
    }
}

pub enum Boards {
    Given(Vec<ParsedPuzzle>),
    /// The boards that generate gives for this recipe, written like this puzzle.
    Drawn {
        like: Box<ParsedPuzzle>,
        recipe: Box<Recipe>,
        /// Whether it takes fewer boards where no more exist. So it does with `sizes`, and in the
        /// command.
        may_be_fewer: bool,
    },
}

pub struct AnalyzeRequest {
    /// One set of boards, or with `sizes` one for each.
    pub sets: Vec<Boards>,
    pub shows_growth: bool,
    pub options: RaceOptions,
}

impl FromInput for AnalyzeRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let fields: AnalyzeFields = input.fields(quota.budget)?;
        let usual = RaceOptions::default().time_limit(Duration::from_millis(USUAL_TIMEOUT_MS));
        let options = fields.race.read_over(usual, fields.timeout_ms, quota)?;
        let puzzle = PuzzleFields {
            game: fields.game,
            ..PuzzleFields::default()
        };
        let rows = given(fields.rectangle.rows);
        let cols = given(fields.rectangle.cols);
        let sets = if let Some(list) = fields.boards {
            let seed = given(fields.seed.seed);
            list.refuse_beside(&[rows, cols, given(fields.sizes), given(fields.count), seed])?;
            vec![read_given(list, &puzzle, quota)?]
        } else if let Some(sizes) = fields.sizes {
            sizes.refuse_beside(&[rows, cols])?;
            read_series(sizes, &fields, &puzzle, quota)?
        } else {
            vec![read_drawn(&fields, &puzzle, fields.seed.read()?, quota)?]
        };
        Ok(Self {
            sets,
            shows_growth: fields.sizes.is_some(),
            options,
        })
    }
}

/// Reads the request once for each size, as if that were its `rows` and `cols`.
fn read_series(
    field: Field<Sides>,
    fields: &AnalyzeFields,
    puzzle: &PuzzleFields,
    quota: &mut Quota,
) -> Result<Vec<Boards>, Problem> {
    let sizes = read_sizes(field)?;
    let limit = quota.limits.max_analyze();
    let boards = sizes.len() * count_or(fields.count, USUAL_COUNT, limit)?;
    if boards > limit.most {
        let rest = format_args!("and `count` make {boards} boards, and the limit is {limit}");
        return Err(field.place.refuse(Code::LimitExceeded, rest));
    }

    let seed = fields.seed.read()?;
    let mut sets = Vec::new();
    for BoardSize { rows, cols } in sizes {
        let rows = rows.to_string();
        let cols = cols.to_string();
        let mut sized = *fields;
        sized.rectangle = RectangleFields {
            rows: Some(field.part(&rows).typed()),
            cols: Some(field.part(&cols).typed()),
        };
        sets.push(read_drawn(&sized, puzzle, seed, quota)?);
    }
    Ok(sets)
}

fn read_drawn(
    fields: &AnalyzeFields,
    puzzle: &PuzzleFields,
    seed: u64,
    quota: &mut Quota,
) -> Result<Boards, Problem> {
    let outline = OutlineFields {
        game: fields.game,
        rectangle: fields.rectangle,
        ..OutlineFields::default()
    };
    let like = read_rectangle(&outline, MAX_SIDE.into(), quota)?;
    check_raceable(like.puzzle.rules(), puzzle, Place::default())?;
    let count = count_or(fields.count, USUAL_COUNT, quota.limits.max_analyze())?;
    let recipe = recipe_for(&like, count, seed, quota)?;
    Ok(Boards::Drawn {
        like: Box::new(like),
        recipe: Box::new(recipe),
        may_be_fewer: fields.sizes.is_some(),
    })
}

fn read_given(
    list: Field<List<shapes::Board, 1>>,
    fields: &PuzzleFields,
    quota: &mut Quota,
) -> Result<Boards, Problem> {
    let limits = quota.limits;
    let time_limit = limits.max_analyze_ms();
    let reading_time = Duration::from_millis(time_limit.most as u64) + READING_GRACE;
    let puzzles = list.read_each(limits.max_analyze(), |board| {
        // The shared fields are read anew for each board, so this work can outgrow the body.
        if quota.budget.elapsed() > reading_time {
            let rest = format_args!("could not all be read within the limit of {time_limit}");
            return Err(list.place.refuse(Code::LimitExceeded, rest));
        }
        let parsed = read_puzzle(*board, fields, limits)?;
        check_raceable(parsed.puzzle.rules(), fields, board.place)?;
        parsed.charge(quota, 1)?;
        Ok(parsed)
    })?;
    Ok(Boards::Given(puzzles))
}
