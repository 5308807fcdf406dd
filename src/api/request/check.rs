//! The request of check: a puzzle, and a player's presses.

use super::Request;
use super::board::SizeFields;
use super::declare::{fields, made_of};
use super::field::{Field, Index, List, count_or};
use super::game::GameFields;
use super::input::Input;
use super::names::Names;
use super::object::Object;
use super::puzzle::BoardField;
use super::quota::Quota;
use super::rules::{PressFields, read_cell};
use super::solve::{SolveOptions, SolveRequest};
use super::value::{Source, Value};
use crate::api::{Limits, Problem, shapes};
use crate::error::Cause;
use crate::puzzle::{Played, Player, Press, Refusal, Rules};

fields!(PressesField under "Play" {
    /// The presses so far. By default none.
    #[flag = "The presses so far, as '0,0 1,2' for rows and columns, or as the numbers of buttons"]
    presses: List<shapes::PlayedPress>,
});

pub struct CheckRequest {
    /// The puzzle before the presses.
    pub start: SolveRequest,
    pub played: Played,
}
made_of!(CheckRequest:
    BoardField, SizeFields, GameFields, PressFields, PressesField, SolveOptions
);

impl Request for CheckRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES, quota.budget)?;
        let start = SolveRequest::of(input, &object, quota)?;
        let parsed = &start.parsed;
        let rules = parsed.puzzle.rules();
        let mut player = Player::new(&parsed.puzzle);
        if let Some(presses) = PressesField::of(&object).presses {
            let listed = presses
                .string()
                .filter(|_| !presses.is_json())
                .map(|text| as_json(*presses, &text))
                .transpose()?;
            let presses = listed.as_ref().map_or(presses, |json| {
                Value {
                    source: Source::Json(json),
                    ..*presses
                }
                .typed()
            });
            presses.each(quota.limits.max_presses(), |value| {
                let press = press(value, rules, quota.limits)?;
                player
                    .press(press)
                    .map_err(|refusal| refused(value, refusal, press.button, rules))
            })?;
        }
        quota.hold(6 * rules.cells() + rules.bytes())?;
        let played = player.finish();
        Ok(Self { start, played })
    }
}

/// A query string or a flag has presses such as `0,0 1,2`, or the numbers of buttons.
fn as_json(field: Value, text: &str) -> Result<String, Problem> {
    let press = |word: &str| match word
        .split(',')
        .map(str::parse)
        .collect::<Result<Vec<u32>, _>>()
        .as_deref()
    {
        Ok([row, col]) => Ok(format!(r#"{{"row":{row},"col":{col}}}"#)),
        Ok([button]) => Ok(format!(r#"{{"button":{button}}}"#)),
        _ => Err(field.expected(
            "a row and a column for each press, such as `0,0 1,2`, or the numbers of buttons",
        )),
    };
    Ok(format!(
        "[{}]",
        text.split_whitespace()
            .map(press)
            .collect::<Result<Vec<_>, _>>()?
            .join(",")
    ))
}

/// The problem for a press of `button` that the rules refuse.
fn refused(
    press: Field<shapes::PlayedPress>,
    refusal: Refusal,
    button: usize,
    rules: &Rules,
) -> Problem {
    match refusal {
        Refusal::NotPressable => {
            let row = button / rules.cols();
            let col = button % rules.cols();
            let what = if rules.is_hole(button) {
                "a hole"
            } else {
                "locked"
            };
            press.invalid(format_args!(
                "is at row {row}, column {col}, which is {what} and cannot be pressed"
            ))
        }
        Refusal::Forbidden { is_lit } => {
            let found = if is_lit { "a lit" } else { "an unlit" };
            let wanted = if is_lit { "an unlit" } else { "a lit" };
            let problem = press.invalid(format_args!(
                "falls on {found} cell, and at that point the mode allows only {wanted} one. Check the presses before it"
            ));
            problem.caused_by(Cause::IllegalPress)
        }
    }
}

fn press(
    value: Field<shapes::PlayedPress>,
    rules: &Rules,
    limits: &Limits,
) -> Result<Press, Problem> {
    let on_cells = rules.buttons_on_cells();
    let object = Object::within(
        *value,
        if on_cells {
            Names(&[&["row", "col", "times"]])
        } else {
            Names(&[&["button", "times"]])
        },
    )?;
    let button = match on_cells {
        true => read_cell(&object, rules)?,
        false => object
            .require::<Index>("button")?
            .below(rules.button_count())?,
    };
    let times = count_or::<1>(
        object.get("times").map(|times| times.typed()),
        1,
        limits.max_times(),
    )?;
    Ok(Press {
        button,
        times: times as u32,
    })
}
