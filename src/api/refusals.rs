//! What the readers refuse, as far as a schema can say it and the types' own schemas do not.
//!
//! It all goes under `not`, which validators heed and generators of clients pass over.

use serde_json::{Value, json};

use crate::puzzle::Pattern;

/// Fields of which any on the left cannot go with any on the right.
const CLASHES: [(&[&str], &[&str]); 9] = [
    (&["buttons"], &["masks"]),
    (
        &["buttons", "masks"],
        &["pattern", "wrap", "locked", "layout", "edges"],
    ),
    (&["layout", "edges"], &["wrap"]),
    (&["layout"], &["edges"]),
    (&["solutions", "nearest", "unique"], &["mode"]),
    (&["moves"], &["min_moves", "max_moves"]),
    (&["shape", "side", "boards"], &["rows", "cols"]),
    (&["shape"], &["side"]),
    (&["boards"], &["count", "seed"]),
];

/// An object in which a field has a value that makes a difference.
fn given(field: &str) -> Value {
    json!({"required": [field], "properties": {field: {"not": {"enum": [null, false, [], "grid", "free"]}}}})
}

/// The forms that a schema must refuse, by its name and its fields.
pub fn refusals(name: &str, has: impl Fn(&str) -> bool) -> Vec<Value> {
    let outside = |least: usize, most: usize| {
        [
            json!({"type": "array", "maxItems": least - 1}),
            json!({"type": "array", "minItems": most + 1}),
        ]
    };
    let empty = json!({"type": "array", "maxItems": 0});
    let forms = match name {
        "Board" => json!([empty, {"const": ""}]),
        "Goal" => json!([empty]),
        "Edge" => json!(outside(2, 2)),
        "Mask" => {
            json!([{"type": "array", "contains": {"type": "integer", "minimum": 16}}, {"type": "string", "pattern": "[^0-9a-fA-F_/]"}])
        }
        "Symbols" => {
            json!([{"anyOf": outside(2, 16)}, {"type": "string", "maxLength": 1}, {"type": "string", "minLength": 17}])
        }
        "Pattern" => {
            json!([empty, {"type": "array", "contains": {"anyOf": outside(2, 2)}}, {"type": "string", "not": {"enum": Pattern::NAMES}}])
        }
        "PlayedPress" => json!([
            {"not": {"anyOf": [{"required": ["row", "col"]}, {"required": ["button"]}]}},
            {"required": ["button"], "anyOf": [{"required": ["row"]}, {"required": ["col"]}]},
        ]),
        // A batch's own fields are defaults, which fail puzzle by puzzle.
        "BatchRequest" => json!([]),
        _ if name.ends_with("Request") => return clashes(name, has),
        _ => json!([]),
    };
    forms.as_array().cloned().unwrap_or_default()
}

fn clashes(name: &str, has: impl Fn(&str) -> bool) -> Vec<Value> {
    let any = |fields: &[&str]| {
        Some(Vec::from_iter(
            fields
                .iter()
                .filter(|field| has(field))
                .map(|field| given(field)),
        ))
        .filter(|any| !any.is_empty())
    };
    let clash = |(left, right): (&[&str], &[&str])| {
        Some(json!({"allOf": [{"anyOf": any(left)?}, {"anyOf": any(right)?}]}))
    };
    let mut forms = Vec::from_iter(CLASHES.into_iter().filter_map(clash));
    // A puzzle in a batch may have its mode from the defaults.
    if has("first") && name != "PuzzleRequest" {
        forms.push(json!({"allOf": [given("first"), {"not": {"required": ["mode"], "properties": {"mode": {"const": "alternate"}}}}]}));
    }
    forms.extend(
        has("min_moves")
            .then(|| json!({"allOf": [given("min_moves"), {"not": given("max_moves")}]})),
    );
    forms
}
