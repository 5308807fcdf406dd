//! What the readers refuse, as far as a schema can say it and the types' own schemas do not.
//!
//! It all goes under `not`, which validators heed and generators of clients pass over.

use serde_json::{Value, json};

use crate::api::read::{Declaration, Declared};
use crate::endpoints::analyze::AnalyzeRequest;
use crate::endpoints::batch::PuzzleRequest;
use crate::endpoints::check::CheckRequest;
use crate::endpoints::compare::CompareRequest;
use crate::endpoints::generate::GenerateRequest;
use crate::endpoints::inspect::InspectRequest;
use crate::endpoints::solve::SolveRequest;
use crate::puzzle::{Pattern, Rules};

const FEWEST_STATES: usize = 2;
const MOST_STATES: usize = Rules::MOST_STATES as usize;
/// The fewest steps that a mask may not have.
const TOO_FAR: i32 = Rules::MOST_STEPS + 1;

/// The forms that a schema must refuse, by its name and by which fields it `has`.
pub fn refusals(name: &str, has: impl Fn(&str) -> bool) -> Vec<Value> {
    match name {
        "Board" => vec![empty_list(), json!({"const": ""})],
        "Goal" => vec![empty_list()],
        "Edge" => lists_outside(2, 2),
        "Mask" => vec![
            json!({"type": "array", "contains": {"type": "integer", "minimum": TOO_FAR}}),
            json!({"type": "array", "contains": {"type": "integer", "maximum": -TOO_FAR}}),
            json!({"type": "string", "pattern": "[^0-9a-fA-F_/]"}),
        ],
        "Symbols" => vec![
            json!({"anyOf": lists_outside(FEWEST_STATES, MOST_STATES)}),
            json!({"type": "string", "maxLength": FEWEST_STATES - 1}),
            json!({"type": "string", "minLength": MOST_STATES + 1}),
        ],
        "Pattern" => vec![
            empty_list(),
            json!({"type": "array", "contains": {"anyOf": lists_outside(2, 2)}}),
            json!({"type": "string", "not": {"enum": Pattern::NAMES}}),
        ],
        "PlayedPress" => vec![
            json!({"not": {"anyOf": [{"required": ["row", "col"]}, {"required": ["button"]}]}}),
            json!({
                "required": ["button"],
                "anyOf": [{"required": ["row"]}, {"required": ["col"]}]
            }),
            json!({"required": ["times"], "properties": {"times": {"const": 0}}}),
        ],
        "SolveRequest" => of_request::<SolveRequest>(&has),
        "CheckRequest" => of_request::<CheckRequest>(&has),
        "GenerateRequest" => of_request::<GenerateRequest>(&has),
        "InspectRequest" => of_request::<InspectRequest>(&has),
        "CompareRequest" => of_request::<CompareRequest>(&has),
        "AnalyzeRequest" => of_request::<AnalyzeRequest>(&has),
        // A puzzle in a batch may have the fields that it needs from the defaults.
        "PuzzleRequest" => clashes::<PuzzleRequest>(&has),
        // A batch refuses none of its own fields. They are defaults, which fail puzzle by puzzle.
        _ => Vec::new(),
    }
}

fn empty_list() -> Value {
    json!({"type": "array", "maxItems": 0})
}

/// The lists that are shorter than `least`, and those that are longer than `most`.
fn lists_outside(least: usize, most: usize) -> Vec<Value> {
    vec![
        json!({"type": "array", "maxItems": least - 1}),
        json!({"type": "array", "minItems": most + 1}),
    ]
}

/// The objects that have two fields that clash, or one without another that it needs.
fn of_request<R: Declared>(has: &impl Fn(&str) -> bool) -> Vec<Value> {
    let mut forms = clashes::<R>(has);
    if has("first") {
        let alternate =
            json!({"required": ["mode"], "properties": {"mode": {"const": "alternate"}}});
        forms.push(json!({"allOf": [given("first"), {"not": alternate}]}));
    }
    if has("reversible") {
        let by_lit_cells = json!({"enum": ["lit", "unlit", "alternate"]});
        let mode = json!({"required": ["mode"], "properties": {"mode": by_lit_cells}});
        forms.push(json!({"allOf": [given("reversible"), mode]}));
    }
    if has("min_moves") {
        forms.push(json!({"allOf": [given("min_moves"), {"not": given("max_moves")}]}));
    }
    forms
}

fn clashes<R: Declared>(has: &impl Fn(&str) -> bool) -> Vec<Value> {
    R::fields().filter_map(|field| clash(field, has)).collect()
}

/// The objects that have this field and any that it cannot go with.
fn clash(field: &Declaration, has: &impl Fn(&str) -> bool) -> Option<Value> {
    let others = field.clashes.iter().filter(|other| has(other));
    let others: Vec<Value> = others.map(|other| given(other)).collect();
    if others.is_empty() {
        return None;
    }
    Some(json!({"allOf": [given(field.name), {"anyOf": others}]}))
}

/// An object in which a field has a value that makes a difference.
fn given(field: &str) -> Value {
    let as_good_as_absent = json!([null, false, [], "grid", "free"]);
    json!({"required": [field], "properties": {field: {"not": {"enum": as_good_as_absent}}}})
}
