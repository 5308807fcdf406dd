//! The answer of batch.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::SolveAnswer;
use crate::api::Problem;
use crate::api::shapes::Id;

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "nearly all results are answers")]
pub enum BatchResult {
    Answer(SolveAnswer),
    Failure(Failure),
}

impl BatchResult {
    pub fn new(id: Option<Box<RawValue>>, result: Result<SolveAnswer, Problem>) -> Self {
        match result {
            Ok(answer) => Self::Answer(SolveAnswer { id, ..answer }),
            Err(error) => Self::Failure(Failure { id, error }),
        }
    }
}

/// An error in the place of an answer: in a batch, or on the last line of a stream.
#[derive(Debug, Serialize, ToSchema)]
pub struct Failure {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Id>, nullable = false)]
    pub id: Option<Box<RawValue>>,
    pub error: Problem,
}

impl From<Problem> for Failure {
    fn from(error: Problem) -> Self {
        Self { id: None, error }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BatchAnswer {
    /// In the order of the puzzles.
    pub results: Vec<BatchResult>,
}
