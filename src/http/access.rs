//! Who may call the API.

use std::time::Duration;

use axum::extract::Request;
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, HeaderName, Method};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;
use tower_http::cors::CorsLayer;

use super::connection::OverLimit;
use super::observe::{REQUEST_ID, TRACEPARENT, is_probe};
use super::{Config, State};
use crate::api::{Code, Problem};

const TRACESTATE: HeaderName = HeaderName::from_static("tracestate");

pub async fn admit(app: State, request: Request, next: Next) -> Result<Response, Problem> {
    let path = request.uri().path();
    if request.extensions().get::<OverLimit>().is_some() && !is_probe(path) {
        return Err(Problem::overloaded(
            "connections",
            "The service is at its limit of connections (--max-connections)",
        ));
    }
    if let Some(key) = &app.config.api_key
        && path.starts_with("/v1/")
        && !bearer(request.headers()).is_some_and(|token| token.ct_eq(key.as_bytes()).into())
    {
        return Err(Code::Unauthorized
            .because("This service needs its API key. Send `Authorization: Bearer <key>`."));
    }
    Ok(next.run(request).await)
}

fn bearer(headers: &HeaderMap) -> Option<&[u8]> {
    let (scheme, token) = headers
        .get(AUTHORIZATION)?
        .as_bytes()
        .split_at_checked("bearer ".len())?;
    scheme
        .eq_ignore_ascii_case(b"bearer ")
        .then(|| token.trim_ascii())
}

pub fn cors(config: &Config) -> Option<CorsLayer> {
    (!config.cors_origins.is_empty()).then(|| {
        CorsLayer::new()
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
            .max_age(Duration::from_secs(600))
    })
}
