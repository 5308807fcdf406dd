//! The request of analyze.

use std::time::Duration;

use crate::api::puzzle::{
    GameFields, OutlineFields, ParsedPuzzle, Rulebook, SeedField, read_puzzle_on, read_recipe,
    read_rectangle,
};
use crate::api::read::{
    Count, Field, Input, List, Object, Quota, READING_GRACE, Request, count_or, fields, made_of,
};
use crate::api::{Code, Problem, shapes};
use crate::endpoints::compare::{RaceFields, check_raceable};
use crate::play::Recipe;
use crate::race::{MAX_SIDE, RaceOptions};

const USUAL_COUNT: usize = 30;
const USUAL_TIME_LIMIT: Duration = Duration::from_millis(200);

fields!(CountField under "Boards" {
    /// How many boards to make. By default 30.
    #[flag = "How many boards of each size, or all if there are fewer [default: 30]"]
    count: Count,
});

fields!(BoardsField under "Boards" {
    /// In place of `rows`, `cols`, `count` and `seed`: the boards to race on.
    #[clashes(rows, cols, count, seed)]
    boards: List<shapes::Board, 1>,
});

fields!(TimeoutField under "Race" {
    /// Each algorithm's time for a board, repeats included. By default 200.
    #[flag = "The time for each algorithm on each board [default: 200]"]
    timeout_ms: Count,
});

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
made_of!(AnalyzeRequest:
    GameFields, OutlineFields, CountField, SeedField, BoardsField, RaceFields, TimeoutField
);

impl Request for AnalyzeRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object(Self::NAMES, quota.budget)?;
        let usual = RaceOptions::default().time_limit(USUAL_TIME_LIMIT);
        let timeout_ms = TimeoutField::of(&object).timeout_ms;
        let options = RaceFields::of(&object).read_over(usual, timeout_ms, quota)?;
        let boards = match BoardsField::of(&object).boards {
            Some(list) => read_given(list, &object, quota)?,
            None => read_drawn(&object, quota)?,
        };
        Ok(Self { boards, options })
    }
}

fn read_drawn(object: &Object, quota: &mut Quota) -> Result<Boards, Problem> {
    let like = read_rectangle(object, MAX_SIDE.into(), quota)?;
    check_raceable(like.puzzle.rules(), object, object.place)?;
    let count = CountField::of(object).count;
    let count = count_or(count, USUAL_COUNT, quota.limits.max_analyze())?;
    let recipe = read_recipe(object, &like, count, quota)?;
    Ok(Boards::Drawn {
        like: Box::new(like),
        recipe: Box::new(recipe),
        may_be_fewer: false,
    })
}

fn read_given(
    list: Field<List<shapes::Board, 1>>,
    object: &Object,
    quota: &mut Quota,
) -> Result<Boards, Problem> {
    BoardsField::GROUP.refuse_beside("boards", object)?;
    let limits = quota.limits;
    let time_limit = limits.max_analyze_ms();
    let reading_time = Duration::from_millis(time_limit.most as u64) + READING_GRACE;
    let puzzles = list.read_each(limits.max_analyze(), |board| {
        // The shared fields are read anew for each board, so this work can outgrow the body.
        if quota.budget.elapsed() > reading_time {
            let rest = format_args!("could not all be read within the limit of {time_limit}");
            return Err(list.place.refuse(Code::LimitExceeded, rest));
        }
        let parsed = read_puzzle_on(*board, object, &mut Rulebook::default(), limits)?;
        check_raceable(parsed.puzzle.rules(), object, board.place)?;
        parsed.charge(quota, 1)?;
        Ok(parsed)
    })?;
    Ok(Boards::Given(puzzles))
}
