//! The routes for those who run the service: its facts, probes and metrics.

use super::Reply;
use crate::api::Code;
use crate::api::Problem;
use crate::api::answer::Health;
use crate::api::answer::Info;
use crate::http::State;
use crate::http::reply;
use crate::http::telemetry;
use axum::http::HeaderValue;
use axum::response::Response;

/// The version, the limits and the hardware in use
#[utoipa::path(
    get, path = "/v1/info", tag = "operate",
    responses((status = 200, description = "About this replica", body = Info)),
)]
pub async fn info(app: State) -> Response {
    reply::json(&app.service.info())
}

/// Liveness
#[utoipa::path(
    get, path = "/healthz", tag = "operate",
    responses((status = 200, description = "The process answers", body = Health)),
)]
pub async fn healthz() -> Response {
    reply::json(&Health { status: "ok" })
}

/// Readiness
#[utoipa::path(get, path = "/readyz", tag = "operate", responses(
    (status = 200, description = "It takes requests", body = Health),
    (
        status = 503, description = "It is stopping",
        body = Problem, content_type = "application/problem+json",
        headers(("Retry-After" = u32, description = "The seconds to wait")),
        example = json!(stopping())
    ),
))]
pub async fn readyz(app: State) -> Reply {
    if app.draining.is_cancelled() {
        return Err(stopping());
    }
    Ok(healthz().await)
}

fn stopping() -> Problem {
    Code::Overloaded.because("This replica is stopping. Try another.")
}

/// Metrics for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "operate", responses(
    (
        status = 200, description = "The text exposition format",
        body = String, content_type = "text/plain"
    ),
))]
pub async fn metrics(app: State) -> Response {
    app.service.set_gauges();
    if let Some(keys) = &app.keys {
        metrics::gauge!("flipflop_api_keys").set(keys.count() as f64);
    }
    let content_type = HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8");
    reply::bytes(content_type, telemetry::render_metrics(&app.metrics).into())
}
