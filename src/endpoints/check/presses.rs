//! Reads a player's presses.
//!
//! A list has each press as an object, as a `[row, col]` pair, or as the number of a button. A text,
//! which a query string or a flag must use, has just the numbers. A fault in an object or a text
//! points to the same place, such as `/presses/1/col`.

use super::press_text::{Number, has_odd_brackets, is_in_groups_of, is_in_lines_of, numbers};
use crate::api::read::{Field, List, Names, Object, Place, Source, Value};
use crate::api::shapes::Presses;
use crate::api::{Cause, Code, Limit, Limits, Problem};
use crate::puzzle::notation::excerpt;
use crate::puzzle::{Press, Refusal, Rules};

const NAMES_FOR_A_CELL: Names = Names(&["row", "col", "times"]);
const NAMES_FOR_A_BUTTON: Names = Names(&["button", "times"]);

/// Why an item of `presses` was not played.
pub enum Fault {
    /// It is no press, or passes a limit of the service.
    Unreadable(Problem),
    /// It is off the board, or the rules forbid it.
    Forbidden(Problem),
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self::Unreadable(problem)
    }
}

/// Visits each press or its fault, with its place.
pub fn each_press(
    presses: Field<Presses>,
    rules: &Rules,
    limits: &Limits,
    mut visit: impl FnMut(Result<Press, Fault>, Place) -> Result<(), Problem>,
) -> Result<(), Problem> {
    match presses.string() {
        Some(text) => each_in_text(presses.part(&text), rules, limits, visit),
        None => presses.items(limits.max_presses(), |item| {
            visit(read_item(item, rules, limits), item.place)
        }),
    }
}

fn read_item(item: Value, rules: &Rules, limits: &Limits) -> Result<Press, Fault> {
    if item.opens_with('{') {
        return read_object(item, rules, limits);
    }
    if rules.buttons_on_cells() {
        // A flat list of numbers could be rows and columns in turn, or the indices of cells.
        let Some([row, col]) = item.typed::<List<Value>>().pair() else {
            return Err(item
                .expected(r#"a row and a column, as [0,2] or {"row":0,"col":2}"#)
                .into());
        };
        let button = cell_at(*row, *col, item.place, rules)?;
        return Ok(Press { button, times: 1 });
    }
    let is_number = !item.opens_with('[') && !item.opens_with('"');
    let number = numbers(item.source.text()).next().and_then(Result::ok);
    let Some(number) = number.filter(|_| is_number) else {
        return Err(item
            .expected(r#"the number of a button, as 2 or {"button":2}"#)
            .into());
    };
    Ok(Press {
        button: button_at(item.part(number.digits), item.place, rules)?,
        times: direction(number),
    })
}

fn read_object(item: Value, rules: &Rules, limits: &Limits) -> Result<Press, Fault> {
    let object = Object::within(item, names_for(rules))?;
    let require = |name| object.require::<Value>(name).map(|field| *field);
    let button = if rules.buttons_on_cells() {
        cell_at(require("row")?, require("col")?, item.place, rules)?
    } else {
        button_at(require("button")?, item.place, rules)?
    };
    let times = match object.field::<Value>("times") {
        Some(times) => read_times(*times, rules, limits)?,
        None => 1,
    };
    Ok(Press { button, times })
}

/// A count of presses, which is negative if they go backwards. Whether they may is for the rules to
/// say.
fn read_times(field: Value, rules: &Rules, limits: &Limits) -> Result<i64, Problem> {
    // Any solution of a counter must be fit to be sent back.
    let limit = if rules.has_sizes() {
        Limit::from(Rules::LARGEST_COUNT as usize)
    } else {
        limits.max_times()
    };
    let times = match field.integer() {
        Some(0) | None => return Err(field.expected("a whole number that is not 0")),
        Some(times) => times,
    };
    if times.unsigned_abs() > limit.most as u64 {
        let rest = format_args!("is {times}, and the limit is {limit}");
        return Err(field.place.refuse(Code::LimitExceeded, rest));
    }
    Ok(times)
}

/// The fields that a press has under these rules.
fn names_for(rules: &Rules) -> Names {
    if rules.buttons_on_cells() {
        NAMES_FOR_A_CELL
    } else {
        NAMES_FOR_A_BUTTON
    }
}

/// Visits each press of a text, with its place.
fn each_in_text(
    text: Value,
    rules: &Rules,
    limits: &Limits,
    mut visit: impl FnMut(Result<Press, Fault>, Place) -> Result<(), Problem>,
) -> Result<(), Problem> {
    refuse_other_grouping(text, rules)?;
    let mut numbers = numbers(text.source.text());
    let no_number = |word| {
        text.invalid(format_args!(
            "has `{}` in place of a number. {}",
            excerpt(word),
            form_for(rules)
        ))
    };
    let mut index = 0;
    while let Some(first) = numbers.next() {
        let first = first.map_err(no_number)?;
        text.admit_item(index, first.digits.len(), limits.max_presses())?;
        let place = text.place.index(index);
        let as_field = |name, digits| Value {
            source: Source::Text(digits),
            place: place.field(name),
            budget: text.budget,
        };

        let button = if rules.buttons_on_cells() {
            let Some(second) = numbers.next() else {
                let rest = format_args!("ends in a row with no column. {}", form_for(rules));
                return Err(text.invalid(rest));
            };
            let second = second.map_err(no_number)?;
            if second.has_minus {
                return Err(place.invalid(
                    "has a minus sign before its column. To press backwards, put it before the row",
                ));
            }
            let row = as_field("row", first.digits);
            let col = as_field("col", second.digits);
            cell_at(row, col, place, rules)
        } else {
            button_at(as_field("button", first.digits), place, rules)
        };
        let times = direction(first);
        visit(button.map(|button| Press { button, times }), place)?;
        index += 1;
    }
    Ok(())
}

/// Refuses a text whose presses each have one number too many, as `(0, 1, 2), (1, 1, 2)` has. Cut
/// anew, those numbers would make other presses.
fn refuse_other_grouping(text: Value, rules: &Rules) -> Result<(), Problem> {
    let written = text.source.text();
    let is_misgrouped = if rules.buttons_on_cells() {
        has_odd_brackets(written) || is_in_groups_of(3, written) || is_in_lines_of(3, written)
    } else {
        is_in_groups_of(2, written)
    };
    if is_misgrouped {
        let rest = format_args!("has a number too many in a press. {}", form_for(rules));
        return Err(text.invalid(rest));
    }
    Ok(())
}

fn form_for(rules: &Rules) -> &'static str {
    if rules.buttons_on_cells() {
        "Write a row and a column for each press, such as `0,0 1,2`"
    } else {
        "Write the number of a button for each press, such as `0 2 1`"
    }
}

fn direction(number: Number) -> i64 {
    if number.has_minus { -1 } else { 1 }
}

/// The button on the cell that the `press` names.
fn cell_at(row: Value, col: Value, press: Place, rules: &Rules) -> Result<usize, Fault> {
    let row = index_below(rules.rows(), row, "row", press)?;
    let col = index_below(rules.row_len(row), col, "column", press)?;
    Ok(row * rules.cols() + col)
}

fn button_at(number: Value, press: Place, rules: &Rules) -> Result<usize, Fault> {
    index_below(rules.button_count(), number, "button", press)
}

/// The error says in words `what` the number is, since only an object has a name for it.
fn index_below(len: usize, number: Value, what: &str, press: Place) -> Result<usize, Fault> {
    if let Some(index) = number.integer()
        && (0..len as i64).contains(&index)
    {
        return Ok(index as usize);
    }
    let detail = format!(
        "The {what} of {press} must be a whole number from 0 to {}, not `{}`.",
        len - 1,
        excerpt(number.source.text())
    );
    let problem = number.place.blame(Code::InvalidField.because(detail));
    match number.integer() {
        Some(_) => Err(Fault::Forbidden(problem)),
        None => Err(Fault::Unreadable(problem)),
    }
}

/// The fault of a press of `button` that the rules refuse.
pub fn refused(refusal: Refusal, button: usize, place: Place, rules: &Rules) -> Fault {
    let problem = match refusal {
        Refusal::NotPressable => {
            let row = button / rules.cols();
            let col = button % rules.cols();
            let what = if rules.is_hole(button) {
                "a hole"
            } else {
                "locked"
            };
            place.invalid(format_args!(
                "is at row {row}, column {col}, which is {what} and cannot be pressed"
            ))
        }
        Refusal::NotReversible => {
            let detail = format!(
                "{place} is negative, which presses backwards and needs \"reversible\":true. Add \
                 that, or press forwards."
            );
            place
                .field("times")
                .blame(Code::InvalidField.because(detail))
        }
        Refusal::EndStop { cell, end, allowed } => {
            let row = cell / rules.cols();
            let col = cell % rules.cols();
            let mend = match allowed {
                0 => {
                    "Move that cell away from its end first, or check the presses before it".into()
                }
                _ => {
                    format!("At that point the button has room for only {allowed} of these presses")
                }
            };
            let problem = place.invalid(format_args!(
                "would take the cell at row {row}, column {col} past its {} state, where it has an \
                 end stop. {mend}",
                end.name()
            ));
            problem.caused_by(Cause::IllegalPress)
        }
        Refusal::Limit { allowed } => {
            let problem = place.invalid(format_args!(
                "passes its button's `most_presses`, of which only {allowed} are left at that point"
            ));
            problem.caused_by(Cause::IllegalPress)
        }
        Refusal::TooMany => {
            let rest = "takes the moves or their cost past 2^53";
            return place.refuse(Code::LimitExceeded, rest).into();
        }
        Refusal::Forbidden { is_lit } => {
            let found = if is_lit { "a lit" } else { "an unlit" };
            let wanted = if is_lit { "an unlit" } else { "a lit" };
            let problem = place.invalid(format_args!(
                "falls on {found} cell, and at that point the mode allows only {wanted} one. Check \
                 the presses before it"
            ));
            problem.caused_by(Cause::IllegalPress)
        }
    };
    Fault::Forbidden(problem)
}
