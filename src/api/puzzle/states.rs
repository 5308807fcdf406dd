//! Reads `states`: a number, `infinite`, or a list of those.

use super::entries::{Entries, is_list};
use crate::api::read::{Value, same_name};
use crate::api::{Limits, Problem, shapes};
use crate::puzzle::notation::Alphabet;
use crate::puzzle::{Rules, States};

/// The alphabet of the boards: hex digits if every cell has at most 16 states, and else numbers.
pub fn alphabet_for(field: Value, limits: &Limits) -> Result<Alphabet, Problem> {
    let most_digits = if is_list(field) {
        let entries = Entries::read(field, limits.max_cells, read_size)?;
        let mut sizes = entries.all.into_iter().flatten();
        sizes.try_fold(2, |most, size| Some(size.as_digits()?.max(most)))
    } else {
        read_size(field)?.as_digits()
    };
    Ok(most_digits.map_or(Alphabet::Numbers, Alphabet::Digits))
}

/// Whether it gives all cells one number of states up to 16, which an alphabet alone can say.
pub fn is_one_digit(field: Value) -> Result<bool, Problem> {
    Ok(!is_list(field) && read_size(field)?.as_digits().is_some())
}

/// Gives each cell of some bare rules its size.
pub fn with_sizes(bare: Rules, field: Value) -> Result<Rules, Problem> {
    if is_one_digit(field)? {
        return Ok(bare);
    }
    let mut sizes = Vec::new();
    if is_list(field) {
        let entries = Entries::read(field, bare.cells(), read_size)?;
        for (cell, size) in entries.for_cells_or_lights(&bare)?.into_iter().enumerate() {
            if size.is_none() && !bare.is_hole(cell) {
                return Err(
                    field.invalid(format_args!("has null for cell {cell}, which is no hole"))
                );
            }
            sizes.push(size.unwrap_or(States::Infinite));
        }
    } else {
        sizes.resize(bare.cells(), read_size(field)?);
    }
    Ok(bare.with_sizes(sizes)?)
}

fn read_size(entry: Value) -> Result<States, Problem> {
    let most = States::MOST;
    match entry.integer() {
        Some(count) if (2..=most.into()).contains(&count) => Ok(States::Dial(count as u32)),
        _ if same_name(&entry.word(), shapes::States::INFINITE) => Ok(States::Infinite),
        _ => Err(entry.expected(format_args!(
            "a whole number from 2 to {most}, or `infinite`"
        ))),
    }
}
