//! The calls that may stand around a board's rows.
//!
//! No call is carried out. So one is passed over only if it is known to leave the rows as they are
//! written, as `np.array` does. Any other, such as `np.rot90`, is refused.

use super::pairs::{OPENINGS, Pair, arguments, has_rows, split_named};
use super::symbols::{QUOTES, excerpt};
use crate::error::{Error, ErrorKind};

/// These make a list of their arguments, which may be cells or rows.
const LISTS: [&str; 13] = [
    "c",
    "list",
    "tuple",
    "vector",
    "seq",
    "vec!",
    "array!",
    "of",
    "aslist",
    "listof",
    "mutablelistof",
    "arrayof",
    "intarrayof",
];

/// These make a table of the rows that they are given. Given numbers, as in `matrix(1, 1)`, they
/// may take those for its size.
const TABLES: [&str; 16] = [
    "array",
    "asarray",
    "asanyarray",
    "matrix",
    "asmatrix",
    "mat",
    "immutablematrix",
    "tensor",
    "as_tensor",
    "constant",
    "dataframe",
    "rbind",
    "vstack",
    "grid",
    "matrixform",
    "tableform",
];

/// The data frames of polars take each list for a column.
const BY_COLUMNS: [&str; 2] = ["pl.", "polars."];

/// The named arguments that say nothing of where a cell goes.
const HARMLESS_ARGUMENTS: [&str; 8] = [
    "dtype",
    "device",
    "copy",
    "order",
    "sparse",
    "requires_grad",
    "columns",
    "index",
];

/// How the names of the cells' types begin, as in `np.uint8` and Sage's `GF(2)`.
const TYPES: [&str; 7] = ["int", "uint", "bool", "float", "gf(", "zz", "zmod("];

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Board,
    Row,
}

/// Refuses a pair that is a call, unless that keeps what it `holds` as it is written.
pub fn check_call(call: Pair, holds: Holds) -> Result<(), Error> {
    if call.name.is_empty() {
        return Ok(());
    }
    if !keeps_rows(call, holds) {
        return Err(not_carried_out("The call", call.name));
    }
    if !arguments(call.inner).any(has_rows) {
        return Ok(());
    }
    match arguments(call.inner).find(|argument| may_change_rows(argument)) {
        Some(argument) => Err(not_carried_out("The argument", argument)),
        None => Ok(()),
    }
}

fn keeps_rows(call: Pair, holds: Holds) -> bool {
    let name = &*last_name(call.name);
    let has_lists = call.inner.contains(OPENINGS);

    if LISTS.contains(&name) {
        // R's `c` joins lists into one, and Rust's `vec![0; 3]` repeats a cell.
        let joins = name == "c" && has_lists;
        return !joins && !call.inner.contains(';');
    }
    let is_by_columns = BY_COLUMNS.iter().any(|by| call.name.starts_with(by));
    // PHP and Scala write a row as `array(1, 0)`.
    let has_no_size = has_lists || call.inner.contains(QUOTES) || holds == Holds::Row;
    TABLES.contains(&name) && !is_by_columns && has_no_size
}

/// Whether an argument that stands beside the rows is more than a type or a label.
fn may_change_rows(argument: &str) -> bool {
    // A comma may follow the last argument.
    if argument.is_empty() || has_rows(argument) {
        return false;
    }
    if let Some((name, _)) = split_named(argument) {
        return !HARMLESS_ARGUMENTS.contains(&name);
    }
    let name = last_name(argument.trim_matches(QUOTES));
    !TYPES.iter().any(|start| name.starts_with(start))
}

/// A name in lower case, and without its module, for which programs have their own short names.
fn last_name(path: &str) -> String {
    let name = path.rsplit(['.', ':']).next().unwrap_or_default();
    name.to_ascii_lowercase()
}

/// The error for some `code` that stands with the rows. `what` opens the sentence.
pub fn not_carried_out(what: &str, code: &str) -> Error {
    ErrorKind::Ambiguous.because(format!(
        "{what} `{}` may make another board of what is written, and no code is run here. Send \
         the board that results, as rows alone, such as [[1,0],[0,1]].",
        excerpt(code)
    ))
}
