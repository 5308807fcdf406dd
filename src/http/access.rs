//! Who may call the API.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, HeaderName, Method};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::CorsLayer;

use super::connection::OverLimit;
use super::ids::{REQUEST_ID, TRACEPARENT};
use super::observe::is_probe;
use super::{App, Config, fingerprint};
use crate::api::Problem;
use crate::service::Report;

const TRACESTATE: HeaderName = HeaderName::from_static("tracestate");
/// Enough to tell keys apart in the log.
const KEY_FINGERPRINT_BYTES: usize = 4;
/// How long a browser may keep the answer to a CORS preflight.
const PREFLIGHT_LIFE: Duration = Duration::from_secs(600);

/// Refuses a request that is beyond the limit on connections, or lacks an API key.
pub async fn admit(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let path = request.uri().path();
    let is_over_limit = request.extensions().get::<OverLimit>().is_some();
    if is_over_limit && !is_probe(path) {
        return Err(Problem::overloaded(
            "connections",
            "The service is at its limit of connections (--max-connections)",
        ));
    }
    if let Some(keys) = &app.keys
        && path.starts_with("/v1/")
    {
        let token = bearer_token(request.headers()).filter(|token| keys.contains(token));
        let token = token.ok_or_else(Problem::unauthorized)?;
        if let Some(report) = request.extensions().get::<Report>() {
            report.facts().key = Some(fingerprint(token, KEY_FINGERPRINT_BYTES));
        }
    }
    Ok(next.run(request).await)
}

fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    const SCHEME: &[u8] = b"bearer ";
    let credentials = headers.get(AUTHORIZATION)?.as_bytes();
    let (scheme, token) = credentials.split_at_checked(SCHEME.len())?;
    if !scheme.eq_ignore_ascii_case(SCHEME) {
        return None;
    }
    Some(token.trim_ascii())
}

/// The layer that lets the pages of `--cors-origins` call the API, if there are any.
pub fn cors(config: &Config) -> Option<CorsLayer> {
    if config.cors_origins.is_empty() {
        return None;
    }
    let layer = CorsLayer::new()
        .allow_origin(config.cors_origins.clone())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([
            ACCEPT,
            AUTHORIZATION,
            CONTENT_ENCODING,
            CONTENT_TYPE,
            REQUEST_ID,
            TRACEPARENT,
            TRACESTATE,
        ])
        .expose_headers([REQUEST_ID, RETRY_AFTER])
        .max_age(PREFLIGHT_LIFE);
    Some(layer)
}
