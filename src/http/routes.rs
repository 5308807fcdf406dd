//! The routes that the spec describes. A handler only receives, dispatches and answers.

use crate::api::Problem;
use crate::api::render::Format;
use crate::http::App;
use crate::http::body;
use crate::http::operate;
use crate::http::reply;
use crate::service::Job;
use axum::extract::Request;
use axum::response::Response;
use std::sync::Arc;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub fn documented() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(crate::endpoints::solve::solve))
        .routes(routes!(crate::endpoints::batch::batch))
        .routes(routes!(crate::endpoints::compare::compare))
        .routes(routes!(crate::endpoints::analyze::analyze))
        .routes(routes!(crate::endpoints::generate::generate))
        .routes(routes!(crate::endpoints::check::check))
        .routes(routes!(crate::endpoints::inspect::inspect))
        .routes(routes!(operate::info))
        .routes(routes!(operate::healthz))
        .routes(routes!(operate::readyz))
        .routes(routes!(operate::metrics))
}

pub type Reply = Result<Response, Problem>;

/// Receives a request, runs it as the job `J`, and answers in the format that it asks for.
pub async fn dispatch<J: Job>(app: &App, request: Request) -> Reply {
    let call = body::receive(app, request, J::FORMATS, J::KIND).await?;
    let format = call.format;
    if format == Format::JsonLines {
        let lines = app.service.clone().stream::<J>(call);
        return reply::lines(lines).await;
    }
    let pieces = app.service.call::<J>(call).await?;
    Ok(reply::pieces(reply::content_type(format), pieces))
}
