//! The answer of check.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::answer::ParVerdict;
use crate::api::shapes::Press;
use crate::endpoints::solve::SolveAnswer;

#[derive(Debug, Serialize, ToSchema)]
pub struct CheckAnswer {
    /// The puzzle's own string or number, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    pub solved: bool,
    /// The board after the presses.
    pub board: Vec<String>,
    pub moves_used: u64,
    /// With `costs`: what the presses cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cost_used: Option<u64>,
    /// The answer from that board.
    pub remaining: SolveAnswer,
    /// One press of that answer. Null if there is none.
    #[schema(required)]
    pub hint: Option<Press>,
    /// Once `solved`: the proven minimum from the starting board. Else null, as it is if unproven.
    #[schema(required)]
    pub minimum: Option<u64>,
    /// With `costs`, unless `minimum` is null: the least cost. `minimum` is the fewest moves at that cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub minimum_cost: Option<u64>,
    /// Whether `moves_used` is that minimum, and `cost_used` too. Null when `minimum` is.
    #[schema(required)]
    pub optimal: Option<bool>,
    /// With `par`: whether that is the minimum of the starting board. Null while the bounds leave it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<bool>)]
    pub par_holds: Option<ParVerdict>,
}
