//! The routes for a game: making boards, checking presses and inspecting rules.

use axum::extract::Request;

use super::{Reply, dispatch};
use crate::api::answer::{CheckAnswer, GenerateAnswer, InspectAnswer};
use crate::api::request::{CheckRequest, GenerateRequest, InspectRequest};
use crate::http::State;

/// Make solvable boards
///
/// The boards are distinct and not yet solved: uniform over such boards, or with exactly `moves` as
/// their proven minimum. A seed gives the same boards in every release, or within a release if
/// moves, `unique`, `distinct`, `exclude` or a mode are asked for.
///
/// `Accept: image/png` gives a contact sheet: each board with its number and its minimum.
#[utoipa::path(
    post, path = "/v1/generate", tag = "play",
    request_body(content = GenerateRequest, example = json!({
        "rows": 5, "cols": 5, "goal": "off", "moves": 8, "seed": 1
    })),
    responses((
        status = 200,
        description = "Puzzles that are ready to post",
        body = GenerateAnswer
    )),
)]
pub async fn generate(app: State, request: Request) -> Reply {
    dispatch::<GenerateRequest>(&app, request).await
}

/// Replay a player's presses, and give a hint
///
/// As for solve, a body that is no JSON object is the board. The query string may then have
/// `presses` such as `0,0 1,2`.
#[utoipa::path(
    post, path = "/v1/check", tag = "play",
    request_body(content = CheckRequest, example = json!({
        "board": ["RRG", "RGG"], "presses": [{"row": 0, "col": 0}]
    })),
    responses((
        status = 200,
        description = "The board after the presses, and the way on",
        body = CheckAnswer
    )),
)]
pub async fn check(app: State, request: Request) -> Reply {
    dispatch::<CheckRequest>(&app, request).await
}

/// Find out what rules allow
///
/// How many boards can be solved, the presses that change nothing, a hardest board, and how many
/// boards need each number of moves.
#[utoipa::path(
    post, path = "/v1/inspect", tag = "play",
    request_body(content = InspectRequest, example = json!({"rows": 5, "cols": 5, "goal": "off"})),
    responses((status = 200, description = "All that the time allowed", body = InspectAnswer)),
)]
pub async fn inspect(app: State, request: Request) -> Reply {
    dispatch::<InspectRequest>(&app, request).await
}
