//! The probes, and the metrics.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderValue;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{App, prometheus};
use crate::api::{Code, Problem};
use crate::service::{Answered, respond};

#[derive(Serialize, ToSchema)]
pub struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

pub fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(healthz))
        .routes(routes!(readyz))
        .routes(routes!(metrics))
}

/// Liveness
#[utoipa::path(
    get, path = "/healthz", tag = "operate",
    responses((status = 200, description = "The process answers", body = Health)),
)]
async fn healthz() -> Answered<Health> {
    Answered::json(&Health { status: "ok" })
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
async fn readyz(State(app): State<Arc<App>>) -> Result<Answered<Health>, Problem> {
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
async fn metrics(State(app): State<Arc<App>>) -> Response {
    app.service.set_gauges();
    if let Some(keys) = &app.keys {
        metrics::gauge!("flipflop_api_keys").set(keys.count() as f64);
    }
    let content_type = HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8");
    respond(content_type, prometheus::render(&app.metrics).into())
}
