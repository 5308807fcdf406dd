//! Writes a puzzle's request back with a new board or par. All else stays as it was written, down to
//! its order and its spaces.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::body::Form;
use super::input::Input;
use super::parsed::ParsedPuzzle;
use super::solve::SolveOptions;
use super::written::{WrittenPuzzle, written_board};
use crate::puzzle::notation::Alphabet;

/// What is to change in a request.
#[derive(Clone, Copy, Default)]
pub struct Revision<'a> {
    pub board: Option<&'a [u8]>,
    /// A request that claims no par gets none.
    pub par: Option<u64>,
}

impl Revision<'_> {
    /// The request as one line of JSON, which needs no options beside it. `parsed` must have been
    /// read from `input`.
    pub fn apply(self, input: &Input, parsed: &ParsedPuzzle) -> String {
        let board = self.board.unwrap_or(parsed.puzzle.board());
        let anew = WrittenPuzzle::writer(parsed)(board);
        let mut line = match Form::of(input.text) {
            Form::Object(json) => on_one_line(json),
            // A bare board has no fields to keep.
            _ => serde_json::to_string(&anew).expect("a puzzle serialises"),
        };
        add_options(&mut line, input.options, &anew);

        if self.board.is_some()
            && let Some(old) = member(&line, "board")
        {
            let new = board_like(&line[old.clone()], parsed, board);
            line.replace_range(old, &new.to_string());
        }
        if let Some(par) = self.par
            && let Some(old) = member(&line, "par")
        {
            line.replace_range(old, &par.to_string());
        }
        line
    }
}

/// No string of JSON holds a line break, so joining its lines changes no value.
fn on_one_line(json: &str) -> String {
    let lines = json.split(['\n', '\r']).map(str::trim);
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ")
}

/// Where the value of an object's member stands, if it has one.
fn member(object: &str, name: &str) -> Option<Range<usize>> {
    let members: HashMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    let value = members.get(name)?.get();
    // The value is a slice of the object's text.
    let start = value.as_ptr().addr() - object.as_ptr().addr();
    Some(start..start + value.len())
}

/// Adds the fields of the puzzle that only options gave. Without them the line would be another
/// puzzle. `anew` has most of them as JSON, and the rest are numbers, switches or names.
fn add_options(object: &mut String, options: &[(String, String)], anew: &WrittenPuzzle) {
    for (name, text) in options {
        let own = member(object, name);
        let is_given = own.clone().is_some_and(|own| &object[own] != "null");
        if is_given || SolveOptions::NAMES.contains(&name.as_str()) {
            continue;
        }
        let written = json!(anew).get(name).cloned();
        let value = written
            .or_else(|| text.parse().ok())
            .unwrap_or_else(|| json!(text));
        match own {
            Some(null) => object.replace_range(null, &value.to_string()),
            None => {
                let closing_brace = object.len() - 1;
                object.insert_str(closing_brace, &format!(",{}:{value}", json!(name)));
            }
        }
    }
}

/// A board in the form of the `old` one: arrays of cells, one text, or a string for each row.
fn board_like(old: &str, parsed: &ParsedPuzzle, board: &[u8]) -> Value {
    let items = old.strip_prefix('[').map(str::trim_start);
    if items.is_some_and(|items| items.starts_with('[')) {
        return cell_arrays(parsed, board);
    }
    if items.is_some() || parsed.is_flip_id {
        return json!(written_board(parsed, board));
    }
    let rows = parsed.write(board);
    let has_slashes = old.contains('/') && !rows.iter().any(|row| row.contains('/'));
    json!(rows.join(if has_slashes { "/" } else { "\n" }))
}

fn cell_arrays(parsed: &ParsedPuzzle, board: &[u8]) -> Value {
    let rules = parsed.puzzle.rules();
    let cell_json = |cell: usize| match &parsed.alphabet {
        _ if rules.is_hole(cell) => Value::Null,
        Alphabet::Digits(_) => json!(board[cell]),
        alphabet => json!(alphabet.symbol(board[cell])),
    };
    let row_json = |row: usize| {
        let first = row * rules.cols();
        Value::from_iter((first..first + rules.row_len(row)).map(cell_json))
    };
    (0..rules.rows()).map(row_json).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_is_found_at_the_top_level_only() {
        let object = r#"{"meta": {"par": 1}, "par" : 20}"#;
        assert_eq!(&object[member(object, "par").unwrap()], "20");
        assert_eq!(member(object, "board"), None);
    }
}
