//! Reads `buttons` and `masks` from a flag or a query string, which have no lists.
//!
//! The text has a *part* for each button. Slashes stand between the parts, or if there are none then
//! spaces do. It is turned into the JSON that it stands for, so that one reader serves both.

use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};

use crate::api::Problem;
use crate::api::read::{Field, Source, Value};
use crate::puzzle::notation::excerpt;

/// What a part with no separator in it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneWord {
    /// The index of one cell.
    Number,
    /// A mask as a string, such as `110`.
    Digits,
}

/// Has `read` read a field that may be such a text.
pub fn read_as_json<T, R>(
    field: Field<T>,
    lone_word: LoneWord,
    read: impl FnOnce(Field<T>) -> Result<R, Problem>,
) -> Result<R, Problem> {
    let Source::Text(text) = field.source else {
        return read(field);
    };
    let json = json_of(text.trim(), lone_word).map_err(|fault| field.invalid(fault))?;
    let source = Source::Json(&json);
    read(Value { source, ..*field }.typed())
}

/// Fails with what is wrong, as the rest of a sentence about the field.
fn json_of(text: &str, lone_word: LoneWord) -> Result<String, String> {
    if text.starts_with('[') {
        serde_json::from_str::<IgnoredAny>(text)
            .map_err(|error| format!("opens as JSON does, but is none: {error}"))?;
        return Ok(text.into());
    }
    let parts = if text.contains('/') {
        Vec::from_iter(text.split('/'))
    } else {
        Vec::from_iter(text.split_whitespace())
    };
    let items = parts
        .into_iter()
        .map(|part| item_of(part.trim(), lone_word));
    Ok(items.collect::<Result<Json, _>>()?.to_string())
}

fn item_of(part: &str, lone_word: LoneWord) -> Result<Json, String> {
    if part.split(',').any(|between| between.trim().is_empty()) {
        return Err(format!(
            "lacks a number in the part `{}`. Write the parts as in 0,1/1,2",
            excerpt(part)
        ));
    }
    let words = Vec::from_iter(part.split(',').flat_map(str::split_whitespace));
    Ok(match words[..] {
        [word] if lone_word == LoneWord::Digits && !word.starts_with('-') => json!(word),
        _ => json!(words),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_stand_between_slashes_or_else_between_spaces() {
        for text in ["0,1/2", "0,1 2", "0 1 / 2", "0, 1/2"] {
            let json = json_of(text, LoneWord::Number).unwrap();
            assert_eq!(json, r#"[["0","1"],["2"]]"#, "{text}");
        }
        let masks = json_of("110 0,1,-1", LoneWord::Digits).unwrap();
        assert_eq!(masks, r#"["110",["0","1","-1"]]"#);
    }
}
