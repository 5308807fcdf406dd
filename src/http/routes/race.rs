//! The routes that race the classic algorithms.

use axum::extract::Request;

use super::{Reply, dispatch};
use crate::api::answer::{AnalyzeAnswer, CompareAnswer};
use crate::api::request::{AnalyzeRequest, CompareRequest};
use crate::http::State;

/// Race four classic algorithms on a board
///
/// The board has plain rules, 2 or 3 states, and at most 10 rows and columns.
#[utoipa::path(
    post, path = "/v1/compare", tag = "race",
    request_body(content = CompareRequest, example = json!({
        "board": ["0011", "0111", "0111", "0011"], "timeout_ms": 500
    })),
    responses((
        status = 200,
        description = "The exact answer, and each algorithm's",
        body = CompareAnswer
    )),
)]
pub async fn compare(app: State, request: Request) -> Reply {
    dispatch::<CompareRequest>(&app, request).await
}

/// Race them on many boards
///
/// `Accept: application/x-ndjson` streams an `AnalyzedBoard` as each race ends, and then a
/// `Conclusion`, or `{"error": <problem>}` if the analysis fails midway. `text/csv` gives a row for
/// each board and algorithm.
#[utoipa::path(
    post, path = "/v1/analyze", tag = "race",
    request_body(content = AnalyzeRequest, example = json!({
        "rows": 4, "cols": 4, "count": 5, "seed": 1
    })),
    responses((
        status = 200,
        description = "Each board's race, and a summary for each algorithm",
        body = AnalyzeAnswer
    )),
)]
pub async fn analyze(app: State, request: Request) -> Reply {
    dispatch::<AnalyzeRequest>(&app, request).await
}
