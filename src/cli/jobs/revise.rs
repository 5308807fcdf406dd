//! Writes a puzzle's request back with a new board or par. All else stays as it was written, down to
//! its order, its spaces and the spelling of its cells.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::json;
use serde_json::value::RawValue;

use super::unescape::Unescaped;
use crate::api::puzzle::{ParsedPuzzle, WrittenPuzzle};
use crate::api::read::{Fields, Form, Input, Source};
use crate::endpoints::solve::SolveOptions;
use crate::puzzle::notation::{FlipId, respell};

/// The text of a request that needs no options beside it.
pub struct Revision<'a> {
    pub text: String,
    /// The puzzle that it spells, as it was read.
    parsed: &'a ParsedPuzzle,
}

impl<'a> Revision<'a> {
    /// The request as one line of JSON. `parsed` must have been read from `input`.
    pub fn as_line(input: &Input, parsed: &'a ParsedPuzzle) -> Self {
        let mut revision = Self::as_object(input, parsed);
        revision.text = on_one_line(&revision.text);
        revision
    }

    /// The request in its own form. Only if a bare board needs fields does it become an object.
    pub fn as_written(input: &Input, parsed: &'a ParsedPuzzle) -> Self {
        if input.options.iter().any(|(name, _)| is_of_puzzle(name)) {
            return Self::as_object(input, parsed);
        }
        let text = input.text.into();
        Self { text, parsed }
    }

    fn as_object(input: &Input, parsed: &'a ParsedPuzzle) -> Self {
        let anew = WrittenPuzzle::of(parsed);
        let mut text = match Form::of(input.text) {
            Form::Object(json) => json.trim().into(),
            bare => object_around(bare, input.text, &anew),
        };
        add_options(&mut text, input.options, &anew);
        Self { text, parsed }
    }

    /// The same with other states in its cells, if they can be found in the text. The result must be
    /// read again, as that of [`respell`] must.
    pub fn with_board(&self, board: &[u8]) -> Option<Self> {
        let form = Form::of(&self.text);
        let place = match form {
            Form::Object(json) => member(json, "board")?,
            _ => 0..self.text.len(),
        };
        let written = &self.text[place.clone()];
        let old = match form.source().ok()? {
            Source::Json(_) => Unescaped::of_json(written)?,
            _ => Unescaped::of_text(written),
        };

        let ParsedPuzzle {
            puzzle,
            alphabet,
            is_flip_id,
        } = self.parsed;
        let edits = if *is_flip_id {
            FlipId::respell(&old.text, board)?
        } else {
            respell(&old.text, alphabet, puzzle.rules(), puzzle.board(), board)?
        };
        let mut text = self.text.clone();
        text.replace_range(place, &old.edited(edits));
        Some(Self { text, ..*self })
    }

    /// A request that claims no par gets none.
    pub fn with_par(&self, par: u64) -> Self {
        let mut text = self.text.clone();
        if let Some(old) = member(&text, "par") {
            text.replace_range(old, &par.to_string());
        }
        Self { text, ..*self }
    }
}

/// The request that is written `anew`, but with a bare board in its own spelling.
fn object_around(bare: Form, text: &str, anew: &WrittenPuzzle) -> String {
    let board = match bare.source() {
        Ok(Source::Json(json)) => json.into(),
        // The first line keeps its indent, which in a table with labels is the empty corner.
        _ => json!(text.trim_start_matches(['\r', '\n']).trim_end()).to_string(),
    };
    let mut object = serde_json::to_string(anew).expect("a puzzle serialises");
    let place = member(&object, "board").expect("a puzzle has a board");
    object.replace_range(place, &board);
    object
}

/// Whether an option is part of the puzzle, and does not only say how to solve it.
fn is_of_puzzle(name: &str) -> bool {
    SolveOptions::names().find(name).is_none()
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
    let anew = json!(anew);
    for (name, text) in options {
        // Either of these two may have been written as the other.
        let name = match name.as_str() {
            "buttons" | "masks" if anew.get("masks").is_some() => "masks",
            "buttons" | "masks" => "buttons",
            name => name,
        };
        let own = member(object, name);
        let is_given = own.clone().is_some_and(|own| &object[own] != "null");
        if is_given || !is_of_puzzle(name) {
            continue;
        }
        let written = anew.get(name).cloned();
        let value = written
            .or_else(|| text.parse().ok())
            .unwrap_or_else(|| json!(text));
        match own {
            Some(null) => object.replace_range(null, &value.to_string()),
            None => {
                let after_last_member = object[..object.len() - 1].trim_end().len();
                object.insert_str(after_last_member, &format!(",{}:{value}", json!(name)));
            }
        }
    }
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
