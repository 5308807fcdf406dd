//! What the service says about itself.

use std::sync::Arc;

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::Limits;
use crate::budget::Cpu;
use crate::service::{Answered, Service};

#[derive(Serialize, ToSchema)]
pub struct Info {
    pub version: &'static str,
    /// The solver's threads.
    pub threads: usize,
    /// The vector instructions in use: `avx512`, `avx2`, `sse4.2`, `neon` or `portable`.
    pub vector_instructions: &'static str,
    pub memory_budget_mb: usize,
    /// How many long jobs there may be beyond one for each thread.
    pub queue: usize,
    pub limits: Limits,
}

/// The version, the limits and the hardware in use
#[utoipa::path(
    get, path = "/v1/info", tag = "operate",
    responses((status = 200, description = "About this replica", body = Info)),
)]
pub async fn info(State(service): State<Arc<Service>>) -> Answered<Info> {
    let resources = &service.engine.resources;
    Answered::json(&Info {
        version: env!("CARGO_PKG_VERSION"),
        threads: resources.threads,
        vector_instructions: Cpu::current().name(),
        memory_budget_mb: resources.memory_budget_mb,
        queue: service.queue_places,
        limits: resources.limits.clone(),
    })
}
