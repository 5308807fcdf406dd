//! The routes that the spec describes. A handler only receives, dispatches and answers.

mod operate;
mod play;
mod race;
mod solve;

use std::sync::Arc;

use axum::extract::Request;
use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{App, body, reply};
use crate::api::Problem;
use crate::api::render::Format;
use crate::service::Job;

pub fn documented() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(solve::solve))
        .routes(routes!(solve::batch))
        .routes(routes!(race::compare))
        .routes(routes!(race::analyze))
        .routes(routes!(play::generate))
        .routes(routes!(play::check))
        .routes(routes!(play::inspect))
        .routes(routes!(operate::info))
        .routes(routes!(operate::healthz))
        .routes(routes!(operate::readyz))
        .routes(routes!(operate::metrics))
}

type Reply = Result<Response, Problem>;

/// Receives a request, runs it as the job `J`, and answers in the format that it asks for.
async fn dispatch<J: Job>(app: &App, request: Request) -> Reply {
    let call = body::receive(app, request, J::FORMATS).await?;
    let format = call.format;
    if format == Format::JsonLines {
        let lines = app.service.clone().stream::<J>(call);
        return reply::lines(lines).await;
    }
    let pieces = app.service.call::<J>(call).await?;
    Ok(reply::pieces(reply::content_type(format), pieces))
}
