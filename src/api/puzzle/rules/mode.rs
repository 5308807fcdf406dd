//! Reads `mode`, `first` and `reversible`, which say which presses may be made.

use super::fields::RuleFields;
use crate::api::read::{Field, Value};
use crate::api::shapes::{self, First};
use crate::api::{Code, Limits, Problem};
use crate::puzzle::{Mode, Rules};

pub fn with_mode(rules: Rules, fields: &RuleFields, limits: &Limits) -> Result<Rules, Problem> {
    let mode = read_mode(fields)?;
    let rules = with_directions(rules, fields, mode)?;
    let field = match fields.mode {
        Some(field) if mode != Mode::Free => field,
        _ => return Ok(rules),
    };
    let cells = rules.playing_cells();
    let limit = limits.max_mode_cells();
    if cells > limit.most {
        let rest = format_args!(
            "makes order matter, and the limit on cells is then {limit}, but the board has \
             {cells}. Use a smaller board, or the mode `free`"
        );
        return Err(field.place.refuse(Code::LimitExceeded, rest));
    }
    rules
        .with_mode(mode)
        .map_err(|error| field.place.blame(error))
}

fn with_directions(rules: Rules, fields: &RuleFields, mode: Mode) -> Result<Rules, Problem> {
    let Some(reversible) = fields.reversible else {
        return Ok(rules);
    };
    if !reversible.get()? {
        return Ok(rules);
    }
    if mode.goes_by_lit_cells() {
        return Err(reversible.invalid(
            "has no meaning in a mode that goes by lit cells. Leave it out, or use the mode `free` \
             or `bounded`",
        ));
    }
    Ok(rules.with_reversible()?)
}

fn read_mode(fields: &RuleFields) -> Result<Mode, Problem> {
    let named = fields.mode.map_or(Ok(shapes::Mode::Free), Field::variant)?;
    let Some(first) = fields.first else {
        return Ok(match named {
            shapes::Mode::Free => Mode::Free,
            shapes::Mode::Lit => Mode::Lit,
            shapes::Mode::Unlit => Mode::Unlit,
            shapes::Mode::Alternate => Mode::Alternate,
            shapes::Mode::Bounded => Mode::Bounded,
        });
    };
    if named != shapes::Mode::Alternate {
        return Err(first.invalid(r#"needs "mode":"alternate". Add that, or leave `first` out"#));
    }
    Ok(match first.variant()? {
        First::Lit => Mode::AlternateFromLit,
        First::Unlit => Mode::AlternateFromUnlit,
    })
}

/// Refuses an option, if it is given, where order matters.
pub fn require_free_mode(option: Option<Value>, rules: &Rules) -> Result<(), Problem> {
    match option {
        Some(option) if rules.is_ordered() => {
            Err(option.invalid("works only in the mode `free`. Leave one of the two out"))
        }
        _ => Ok(()),
    }
}
