//! The request of check: a puzzle, and a player's presses.

use super::board::SizeFields;
use super::field::{Field, Index, List, count_or};
use super::object::{Object, fields, made_of};
use super::puzzle::BoardField;
use super::rules::{self, GameFields, PressFields};
use super::solve::SolveOptions;
use super::{Input, ParsedPuzzle, Quota, Request, SolveRequest};
use crate::api::{Limits, Problem, shapes};
use crate::puzzle::Rules;

fields!(PressesField {
    /// The presses so far. By default none.
    presses: List<shapes::Press>,
});

pub struct CheckRequest {
    /// The puzzle before the presses.
    pub start: SolveRequest,
    /// How often each button was pressed, modulo the states.
    pub grid: Vec<u8>,
    pub moves_used: u64,
}
made_of!(CheckRequest = BoardField and SizeFields and GameFields and PressFields and PressesField and SolveOptions);

impl Request for CheckRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object(Self::NAMES)?;
        let (timeout, compact) = SolveOptions::of(&object).read(quota)?;
        let parsed = ParsedPuzzle::of_body(input, &object, quota)?;
        let rules = parsed.puzzle.rules();
        let (mut grid, mut moves_used) = (vec![0; rules.button_count()], 0);
        if let Some(presses) = PressesField::of(&object).presses {
            presses.each(quota.limits.max_presses(), |value| {
                let (button, times) = press(value, rules, quota.limits)?;
                grid[button] = ((usize::from(grid[button]) + times) % usize::from(rules.states())) as u8;
                moves_used += times as u64;
                Ok(())
            })?;
        }
        Ok(Self { start: SolveRequest { parsed, timeout, compact }, grid, moves_used })
    }
}

fn press(value: Field<shapes::Press>, rules: &Rules, limits: &Limits) -> Result<(usize, usize), Problem> {
    let on_cells = rules.buttons_on_cells();
    let object = Object::within(*value, if on_cells { &[&["row", "col", "times"]] } else { &[&["button", "times"]] })?;
    let button = match on_cells {
        true => rules::cell(&object, rules)?,
        false => object.require::<Index>("button")?.below(rules.button_count())?,
    };
    if !rules.is_pressable(button) {
        let (row, col, what) =
            (button / rules.cols(), button % rules.cols(), if rules.is_hole(button) { "a hole" } else { "locked" });
        return Err(value.invalid(format_args!("is at row {row}, column {col}, which is {what} and cannot be pressed")));
    }
    Ok((button, count_or(object.get("times").map(|times| times.typed()), 1, limits.max_times())?))
}
