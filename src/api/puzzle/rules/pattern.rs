//! Reads `pattern`, `locked` and `wrap`, which say what a press on a cell does.

use super::fields::RuleFields;
use crate::api::read::{Field, Index, List, Names, Object, Value, bool_or, same_name};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::{Pattern, Rules};

const CELL_NAMES: Names = Names(&["row", "col"]);

/// A spelling that is read, but that no message lists.
const AMERICAN_NEIGHBOURS: &str = "neighbors";

pub fn with_pattern(
    mut rules: Rules,
    fields: &RuleFields,
    limits: &Limits,
) -> Result<Rules, Problem> {
    if let Some(field) = fields.pattern {
        let pattern = read_pattern(field, &rules, limits)?;
        rules = rules
            .with_pattern(pattern)
            .map_err(|error| field.place.blame(error))?;
    }
    if let Some(field) = fields.locked {
        let locked = field.read_each(limits.max_cells(), |cell| {
            read_cell(&Object::within(*cell, CELL_NAMES)?, &rules)
        })?;
        rules = rules.with_locked(locked)?;
    }
    if bool_or(fields.wrap, false)? {
        rules = rules.with_wrap()?;
    }
    Ok(rules)
}

/// The index of the cell at an object's `row` and `col`.
fn read_cell(object: &Object, rules: &Rules) -> Result<usize, Problem> {
    let row = object.require::<Index>("row")?.below(rules.rows())?;
    let col = object.require::<Index>("col")?.below(rules.row_len(row))?;
    Ok(row * rules.cols() + col)
}

fn read_pattern(
    field: Field<shapes::Pattern>,
    rules: &Rules,
    limits: &Limits,
) -> Result<Pattern, Problem> {
    if field.opens_with('[') {
        let list = field.typed::<List<List<Value>, 1>>();
        let offsets = list.read_each(limits.max_offsets(), |offset| {
            read_offset(offset, rules, limits)
        })?;
        return Ok(Pattern::offsets(offsets));
    }
    let word = field.word();
    let mut names = Pattern::NAMES.into_iter().chain([AMERICAN_NEIGHBOURS]);
    match names.find(|name| same_name(name, &word)) {
        Some(name) => Ok(name.parse()?),
        None => Err(field.none_of(Pattern::NAMES)),
    }
}

/// How far an offset goes down, and how far across.
fn read_offset(
    offset: Field<List<Value>>,
    rules: &Rules,
    limits: &Limits,
) -> Result<(i32, i32), Problem> {
    let Some([down, across]) = offset.pair() else {
        return Err(offset.expected("a [row, col] offset, such as [0,1]"));
    };
    let down = read_distance(*down, rules.rows(), limits)?;
    let across = read_distance(*across, rules.cols(), limits)?;
    Ok((down, across))
}

/// It may reach across a `side` of the board, however long that is.
fn read_distance(value: Value, side: usize, limits: &Limits) -> Result<i32, Problem> {
    let Some(distance) = value.integer() else {
        return Err(value.expected("a whole number"));
    };
    let on_any_board = limits.max_offset_reach();
    let limit = on_any_board.derived(on_any_board.most.max(side));
    if distance.unsigned_abs() > limit.most as u64 {
        let rest = format_args!("is {distance}, and the limit is ±{limit}");
        return Err(value.place.refuse(Code::LimitExceeded, rest));
    }
    Ok(distance as i32)
}
