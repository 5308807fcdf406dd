//! The requests of compare and analyze.

use std::time::Duration;

use super::board::SizeFields;
use super::boards::{DrawFields, refuse_beside};
use super::field::{Count, Field, List, count_or, flag_or, given};
use super::object::{Object, fields, made_of};
use super::outline::OutlineFields;
use super::puzzle::BoardField;
use super::rulebook::Rulebook;
use super::rules::{GameFields, PressFields};
use super::value::{Place, Source, Value};
use super::{Input, ParsedPuzzle, Quota, READING_GRACE, Request};
use crate::api::{Code, Problem, shapes};
use crate::play::Recipe;
use crate::puzzle::{Buttons, Rules};
use crate::race::{self, Algorithm, MAX_SIDE, RaceOptions};

fields!(RaceFields {
    /// Which algorithms race. By default all four.
    algorithms: List<Algorithm, 1>,
    /// Each algorithm's time for a board, repeats included. By default 10,000 for compare, but
    /// 5,000 for `bfs`; and 200 for analyze.
    timeout_ms: Count,
    /// The most states that `bfs` may hold. By default 1,000,000.
    state_cap: Count,
    /// How many timed runs to make, as far as the time allows. By default 5.
    repeats: Count,
    /// Whether greedy's answer stands in for an algorithm that hit a limit. By default true.
    fallback: bool,
    /// Whether backtracking prunes, `bfs` meets in the middle, and repeated presses cancel.
    improved: bool,
});

impl RaceFields<'_> {
    fn read(self, mut options: RaceOptions, quota: &Quota) -> Result<RaceOptions, Problem> {
        if let Some(list) = self.algorithms {
            let named = |name| {
                Value {
                    source: Source::Text(name),
                    ..*list
                }
                .typed::<Algorithm>()
                .variant()
            };
            options = options.algorithms(match list.source {
                // A query string or a flag has no lists.
                Source::Text(names) => {
                    names.split(',').map(named).collect::<Result<Vec<_>, _>>()?
                }
                _ => list.map(64, Field::variant)?,
            });
        }
        options.time_limit = quota.timeout(self.timeout_ms, options.time_limit)?;
        options.bfs_time_limit = quota.timeout(self.timeout_ms, options.bfs_time_limit)?;
        let state_cap = count_or(
            self.state_cap,
            options.state_cap,
            quota.limits.max_state_cap(),
        )?;
        let repeats = count_or(self.repeats, options.repeats, quota.limits.max_repeats())?;
        let (fallback, improved) = (
            flag_or(self.fallback, options.fallback)?,
            flag_or(self.improved, options.improved)?,
        );
        Ok(options
            .state_cap(state_cap)
            .repeats(repeats)
            .fallback(fallback)
            .improved(improved))
    }
}

fn check_raceable(rules: &Rules, object: &Object, board: Place) -> Result<(), Problem> {
    let Err(error) = race::check(rules) else {
        return Ok(());
    };
    let (game, presses) = (GameFields::of(object), PressFields::of(object));
    let field = match rules.states() {
        4.. => given(game.states).or(given(game.symbols)),
        _ if rules.is_ordered() => given(presses.mode),
        _ if !rules.ignored().is_empty() => given(game.goal),
        _ if *rules.buttons() == Buttons::Plus => presses.off_grid()?,
        _ => presses.first_given()?,
    };
    let code = if rules.is_plain() && !rules.is_ordered() {
        Code::LimitExceeded
    } else {
        Code::InvalidField
    };
    Err(field
        .map_or(board, |field| field.place)
        .blame(code.because(error.to_string())))
}

pub struct CompareRequest {
    pub parsed: ParsedPuzzle,
    pub options: RaceOptions,
}
made_of!(CompareRequest = BoardField and SizeFields and GameFields and PressFields and RaceFields);

impl CompareRequest {
    /// How long the algorithms may take, one after another.
    pub fn racing_time(&self) -> Duration {
        self.options
            .algorithms
            .iter()
            .map(|&algorithm| self.options.limit_of(algorithm))
            .sum()
    }
}

impl Request for CompareRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES, quota.budget)?;
        let options = RaceFields::of(&object).read(RaceOptions::default(), quota)?;
        let parsed = ParsedPuzzle::of_body(input, &object, quota)?;
        check_raceable(parsed.puzzle.rules(), &object, object.place.field("board"))?;
        Ok(Self { parsed, options })
    }
}

fields!(BoardsField {
    /// In place of `rows`, `cols`, `count` and `seed`: the boards to race on.
    boards: List<shapes::Board, 1>,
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
made_of!(AnalyzeRequest = GameFields and OutlineFields and DrawFields and BoardsField and RaceFields);

impl Request for AnalyzeRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (object, limits) = (input.object(Self::NAMES, quota.budget)?, quota.limits);
        let defaults = RaceOptions::default().time_limit(Duration::from_millis(200));
        let (options, draw) = (
            RaceFields::of(&object).read(defaults, quota)?,
            DrawFields::of(&object),
        );
        let outline = OutlineFields::of(&object);
        let Some(list) = BoardsField::of(&object).boards else {
            let like = outline.blank(&object, MAX_SIDE.into(), quota)?;
            check_raceable(like.puzzle.rules(), &object, object.place)?;
            let recipe = draw.recipe(&like, 30, limits.max_analyze(), quota)?;
            return Ok(Self {
                boards: Boards::Drawn {
                    like: like.into(),
                    recipe: recipe.into(),
                    may_be_fewer: false,
                },
                options,
            });
        };
        refuse_beside(
            *list,
            &[
                given(outline.rows),
                given(outline.cols),
                given(draw.count),
                given(draw.seed),
            ],
        )?;
        let reading_time = Duration::from_millis(limits.max_analyze_ms as u64) + READING_GRACE;
        let puzzles = list.map(limits.max_analyze(), |board| {
            // The shared fields are read anew for each board, so this work can outgrow the body.
            if quota.budget.elapsed() > reading_time {
                let rest = format!(
                    "could not all be read within the limit of {}",
                    limits.max_analyze_ms()
                );
                return Err(list.place.refuse(Code::LimitExceeded, rest));
            }
            let parsed =
                ParsedPuzzle::with_board(*board, &object, &mut Rulebook::default(), limits)?;
            check_raceable(parsed.puzzle.rules(), &object, board.place)?;
            quota.admit(&parsed, 1).map(|()| parsed)
        })?;
        Ok(Self {
            boards: Boards::Given(puzzles),
            options,
        })
    }
}
