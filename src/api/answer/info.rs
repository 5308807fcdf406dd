//! What the service says about itself.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::Limits;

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

#[derive(Serialize, ToSchema)]
pub struct Health {
    #[schema(example = "ok")]
    pub status: &'static str,
}
