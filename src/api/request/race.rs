//! The requests of compare and analyze.

use std::time::Duration;

use super::board::SizeFields;
use super::boards::{DrawFields, refuse_beside};
use super::object::{Object, fields, made_of};
use super::puzzle::BoardField;
use super::rules::{GameFields, PressFields};
use super::value::{Place, count_or, flag_or};
use super::{Input, ParsedPuzzle, Quota, Request};
use crate::api::{Code, Problem, shapes};
use crate::play::Recipe;
use crate::puzzle::{Buttons, Rules};
use crate::race::{Algorithm, MAX_SIDE, Options};

fields!(RaceOptions {
    /// Which algorithms race. By default all four.
    #[schema(value_type = Option<Vec<shapes::Algorithm>>, min_items = 1)]
    algorithms,
    /// Each algorithm's time for a board, repeats included. By default 10,000 for compare, but
    /// 5,000 for `bfs`; and 200 for analyze.
    #[schema(value_type = Option<u32>, minimum = 1)]
    timeout_ms,
    /// The most states that `bfs` may hold. By default 1,000,000.
    #[schema(value_type = Option<u32>, minimum = 1)]
    state_cap,
    /// How many timed runs to make, as far as the time allows. By default 5.
    #[schema(value_type = Option<u32>, minimum = 1)]
    repeats,
    /// Whether greedy's answer stands in for an algorithm that hit a limit. By default true.
    #[schema(value_type = Option<bool>)]
    fallback,
    /// Whether backtracking prunes, `bfs` meets in the middle, and repeated presses cancel.
    #[schema(value_type = Option<bool>)]
    improved,
});

impl RaceOptions<'_> {
    fn read(self, mut options: Options, quota: &Quota) -> Result<Options, Problem> {
        if let Some(list) = self.algorithms {
            let chosen = list.some(64, |name| name.named(&Algorithm::NAMES))?;
            options.algorithms.retain(|&algorithm| chosen.contains(&(algorithm as usize)));
            options.algorithms.sort_by_key(|&algorithm| chosen.iter().position(|&index| index == algorithm as usize));
        }
        for timeout in &mut options.timeouts {
            *timeout = quota.timeout(self.timeout_ms, *timeout)?;
        }
        Ok(Options {
            state_cap: count_or(self.state_cap, options.state_cap, quota.limits.max_state_cap())?,
            repeats: count_or(self.repeats, options.repeats, quota.limits.max_repeats())?,
            fallback: flag_or(self.fallback, options.fallback)?,
            improved: flag_or(self.improved, options.improved)?,
            ..options
        })
    }
}

fn check_raceable(rules: &Rules, object: &Object, board: Place) -> Result<(), Problem> {
    if !rules.is_plain() {
        let (game, presses) = (GameFields::of(object), PressFields::of(object));
        let field = match rules.states {
            4.. => game.states.or(game.symbols),
            _ if rules.buttons == Buttons::Plus => None,
            _ => presses.first_given()?,
        };
        let rest = "cannot be raced: a race needs a full rectangle, 2 or 3 states and the plain `plus` rules";
        return Err(field.map_or(board, |field| field.place).refuse(Code::InvalidField, rest));
    }
    if rules.rows.max(rules.cols) > MAX_SIDE {
        let rest = format!("is {}×{}, and the limit for a race is {MAX_SIDE}×{MAX_SIDE}", rules.rows, rules.cols);
        return Err(board.refuse(Code::LimitExceeded, rest));
    }
    Ok(())
}

pub struct CompareRequest {
    pub parsed: ParsedPuzzle,
    pub options: Options,
}
made_of!(CompareRequest = BoardField and SizeFields and GameFields and PressFields and RaceOptions);

impl Request for CompareRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES)?;
        let options = RaceOptions::of(&object).read(Options::default(), quota)?;
        let parsed = ParsedPuzzle::of_body(input, &object, quota)?;
        check_raceable(&parsed.puzzle.rules, &object, object.place.field("board"))?;
        Ok(Self { parsed, options })
    }
}

fields!(BoardsField {
    /// In place of `rows`, `cols`, `count` and `seed`: the boards to race on.
    #[schema(value_type = Option<Vec<shapes::Board>>, min_items = 1)]
    boards,
});

pub enum Boards {
    Given(Vec<ParsedPuzzle>),
    /// The boards that generate gives for this recipe, written like this puzzle.
    Drawn(Box<(ParsedPuzzle, Recipe)>),
}

pub struct AnalyzeRequest {
    pub boards: Boards,
    pub options: Options,
}
made_of!(AnalyzeRequest = GameFields and DrawFields and BoardsField and RaceOptions);

impl Request for AnalyzeRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (object, limits) = (input.object(Self::NAMES)?, quota.limits);
        let defaults = Options { timeouts: [Duration::from_millis(200); 4], ..Options::default() };
        let (options, draw) = (RaceOptions::of(&object).read(defaults, quota)?, DrawFields::of(&object));
        let Some(list) = BoardsField::of(&object).boards else {
            let like = draw.blank(&object, MAX_SIDE.into(), quota)?;
            check_raceable(&like.puzzle.rules, &object, object.place)?;
            let recipe = draw.recipe(&like, 30, limits.max_analyze(), quota)?;
            return Ok(Self { boards: Boards::Drawn(Box::new((like, recipe))), options });
        };
        refuse_beside(list, &[draw.rows, draw.cols, draw.count, draw.seed])?;
        let given = list.some(limits.max_analyze(), |board| {
            let parsed = ParsedPuzzle::with_board(board, &object, limits)?;
            check_raceable(&parsed.puzzle.rules, &object, board.place)?;
            quota.admit(&parsed, 1).map(|()| parsed)
        })?;
        Ok(Self { boards: Boards::Given(given), options })
    }
}
