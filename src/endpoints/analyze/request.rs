//! The request of analyze.

use std::time::Duration;

use crate::api::puzzle::{
    GameFields, OutlineFields, ParsedPuzzle, PuzzleFields, RectangleFields, SeedField, read_puzzle,
    read_recipe, read_rectangle,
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
        /// How many boards to make. By default 30.
        #[heading = "Boards"]
        #[flag = "How many boards of each size, or all if there are fewer [default: 30]"]
        pub count: Given<'a, Count>,
        #[heading = "Boards"]
        pub seed: SeedField<'a>,
        /// The boards to race on. It cannot go with `rows`, `cols`, `count` or `seed`.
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
    /// The command takes fewer where no more exist, so that a series can begin at 2×2.
    Drawn {
        like: Box<ParsedPuzzle>,
        recipe: Box<Recipe>,
        may_be_fewer: bool,
    },
}

pub struct AnalyzeRequest {
    pub boards: Boards,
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
        let boards = match fields.boards {
            Some(list) => {
                let RectangleFields { rows, cols } = fields.rectangle;
                let seed = given(fields.seed.seed);
                list.refuse_beside(&[given(rows), given(cols), given(fields.count), seed])?;
                read_given(list, &puzzle, quota)?
            }
            None => read_drawn(&fields, &puzzle, quota)?,
        };
        Ok(Self { boards, options })
    }
}

fn read_drawn(
    fields: &AnalyzeFields,
    puzzle: &PuzzleFields,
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
    let recipe = read_recipe(fields.seed, &like, count, quota)?;
    Ok(Boards::Drawn {
        like: Box::new(like),
        recipe: Box::new(recipe),
        may_be_fewer: false,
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
