//! Reads `states`: a number, `infinite`, or a list of those.

use super::entries::{Entries, claim_entries, is_list};
use crate::api::read::{Value, same_name};
use crate::api::{Limits, Problem, shapes};
use crate::puzzle::notation::Alphabet;
use crate::puzzle::{Rules, States};

/// The alphabet of the boards: hex digits if every cell has at most 16 states, and else numbers.
pub fn alphabet_for(field: Value, limits: &Limits) -> Result<Alphabet, Problem> {
    if !is_list(field) {
        return Ok(alphabet_of([read_size(field)?]));
    }
    // An entry takes at least a digit and a comma.
    let _lease = claim_entries(field, field.source.text().len() / 2)?;
    let entries = Entries::read(field, limits.max_cells, read_size)?;
    Ok(alphabet_of(entries.all.into_iter().flatten()))
}

fn alphabet_of(sizes: impl IntoIterator<Item = States>) -> Alphabet {
    let mut most_digits = 2;
    for size in sizes {
        match size.as_digits() {
            Some(digits) => most_digits = most_digits.max(digits),
            None => return Alphabet::Numbers,
        }
    }
    Alphabet::Digits(most_digits)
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
    let _lease = claim_entries(field, bare.cells())?;
    if !is_list(field) {
        let sizes = vec![read_size(field)?; bare.cells()];
        return Ok(bare.with_sizes(sizes)?);
    }

    let entries = Entries::read(field, bare.cells(), read_size)?.for_cells_or_lights(&bare)?;
    let mut cell_sizes = Vec::new();
    for cell in (0..bare.cells()).filter(|&cell| !bare.is_hole(cell)) {
        let Some(size) = entries[cell] else {
            let rest = format_args!("has null for cell {cell}, which is no hole");
            return Err(field.invalid(rest));
        };
        cell_sizes.push(size);
    }
    // The board was read before its holes were known, in the alphabet of all the entries.
    if alphabet_of(cell_sizes) != alphabet_of(entries.iter().flatten().copied()) {
        return Err(field.invalid("gives a hole more states than any cell. Write null for a hole"));
    }
    let sizes = entries.iter().map(|size| size.unwrap_or(States::Infinite));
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
