//! The routes of `/v1`, with a folder for each that runs a job. In a folder, `mod.rs` has the handler and the job,
//! `request.rs` the fields and their reading, `answer.rs` the JSON, and `text.rs` the form for people.
//!
//! A route may build on another, as check does on solve. What many share is in `api`.

pub mod analyze;
pub mod batch;
pub mod check;
pub mod compare;
pub mod generate;
mod info;
pub mod inspect;
pub mod solve;

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::service::Service;

pub fn routes() -> OpenApiRouter<Arc<Service>> {
    OpenApiRouter::new()
        .routes(routes!(solve::solve))
        .routes(routes!(batch::batch))
        .routes(routes!(compare::compare))
        .routes(routes!(analyze::analyze))
        .routes(routes!(generate::generate))
        .routes(routes!(check::check))
        .routes(routes!(inspect::inspect))
        .routes(routes!(info::info))
}
