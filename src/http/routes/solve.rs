//! The routes that solve puzzles.

use axum::extract::Request;

use super::{Reply, dispatch};
use crate::api::answer::{BatchAnswer, SolveAnswer};
use crate::api::request::{BatchRequest, SolveRequest};
use crate::http::State;

/// Find the fewest presses
///
/// Any `Content-Type` is accepted. A bare JSON array, or a body that is not JSON, is the board, and
/// any scalar field may then be given in the query string.
///
/// `Accept: text/plain` gives a picture in text, and `image/png` one in pixels.
/// `application/x-ndjson` streams a `ProgressLine` as the search goes on, and then the answer, or
/// `{"error": <problem>}`.
#[utoipa::path(
    post, path = "/v1/solve", tag = "solve",
    request_body(content((SolveRequest = "application/json", examples(
        ("FlipFlop" = (value = json!({"board": ["BBBGG", "BBBBG", "BBBBB", "GBBBB", "GGBBB"]}))),
        ("Lights Out" = (
            description = "The default goal is on. The handheld game and most contests want `off`.",
            value = json!({"board": ["00000", "00100", "01110", "00100", "00000"], "goal": "off"})
        )),
        ("Linked cubes" = (value = json!({
            "board": ["NESW"], "symbols": "NESW", "goal": "any",
            "buttons": [[0, 1], [0, 1, 2], [1, 2, 3], [2, 3]]
        }))),
    )))),
    responses((status = 200, description = "An answer of any status", body = SolveAnswer)),
)]
pub async fn solve(app: State, request: Request) -> Reply {
    dispatch::<SolveRequest>(&app, request).await
}

/// Solve many puzzles
///
/// Each puzzle first gets a small share of the time, and those that need more share the rest. The
/// body may also be JSON Lines of puzzles or boards, a text of several boards, or the answer of
/// generate.
///
/// `Accept: image/png` gives a contact sheet: each board with its number and its minimum.
#[utoipa::path(
    post, path = "/v1/batch", tag = "solve",
    request_body(content = BatchRequest, example = json!({
        "puzzles": [{"board": ["RRG", "RGG"]}, {"board": ["00", "01"], "goal": "off"}]
    })),
    responses((
        status = 200,
        description = "An answer or an error for each puzzle",
        body = BatchAnswer
    )),
)]
pub async fn batch(app: State, request: Request) -> Reply {
    dispatch::<BatchRequest>(&app, request).await
}
