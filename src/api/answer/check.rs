//! The answer of check.

use serde::Serialize;
use utoipa::ToSchema;

use super::solve::SolveAnswer;
use crate::api::shapes::Press;

#[derive(Debug, Serialize, ToSchema)]
pub struct CheckAnswer {
    pub solved: bool,
    /// The board after the presses.
    pub board: Vec<String>,
    pub moves_used: u64,
    /// The answer from that board.
    pub remaining: SolveAnswer,
    /// One press of that answer. Null if there is none.
    #[schema(required)]
    pub hint: Option<Press>,
    /// Once `solved`: the proven minimum from the starting board. Else null, as it is if unproven.
    #[schema(required)]
    pub minimum: Option<u64>,
    /// Whether `moves_used` is that minimum. Null when `minimum` is.
    #[schema(required)]
    pub optimal: Option<bool>,
}
