//! An error that stands where an answer would.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::Problem;

/// An error in the place of an answer, as on the last line of a stream.
#[derive(Debug, Serialize, ToSchema)]
pub struct Failure {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    pub error: Problem,
}

impl From<Problem> for Failure {
    fn from(error: Problem) -> Self {
        Self { id: None, error }
    }
}
