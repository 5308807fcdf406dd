//! The answer of batch.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::api::Problem;
use crate::api::answer::{Failure, ParVerdict, Status};
use crate::api::puzzle::Level;
use crate::api::render::json_struct;
use crate::budget::Stopped;
use crate::endpoints::check::CheckAnswer;
use crate::endpoints::solve::SolveAnswer;

#[derive(Debug, Serialize)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "nearly all results are answers")]
pub enum BatchResult {
    Answer(SolveAnswer),
    Checked(Box<CheckAnswer>),
    Failure(Failure),
    Unread(Unread),
}

/// A generated client needs one type for a result, so the spec merges them.
impl PartialSchema for BatchResult {
    fn schema() -> RefOr<Schema> {
        let RefOr::T(Schema::Object(mut merged)) = SolveAnswer::schema() else {
            unreachable!("an answer is an object");
        };
        let RefOr::T(Schema::Object(checked)) = CheckAnswer::schema() else {
            unreachable!("an answer is an object");
        };
        merged.properties.extend(checked.properties);
        merged.properties.values_mut().for_each(drop_description);
        merged.description = Some(
            "An answer as solve gives it, or for a puzzle with `presses` as check does. Else it is just \
             an `error` and any `id`. A puzzle that was not even read in time is `unknown`, and has no \
             `goal` or size."
                .into(),
        );
        merged
            .properties
            .insert("error".into(), Ref::from_schema_name("Problem").into());
        merged.required.clear();
        merged.examples.clear();
        merged.into()
    }
}

impl ToSchema for BatchResult {}

/// The answers of solve and check describe each field already.
fn drop_description(field: &mut RefOr<Schema>) {
    match field {
        RefOr::Ref(reference) => reference.description.clear(),
        RefOr::T(Schema::Object(scalar)) => scalar.description = None,
        RefOr::T(Schema::Array(list)) => list.description = None,
        RefOr::T(_) => {}
    }
}

impl BatchResult {
    pub fn failure(level: &Level, error: Problem) -> Self {
        let id = level.id.clone();
        Self::Failure(Failure { id, error })
    }

    pub fn unread(level: &Level, elapsed: Duration) -> Self {
        Self::Unread(Unread {
            id: level.id.clone(),
            status: Status::Unknown,
            stopped: Stopped::Time,
            moves: None,
            lower_bound: None,
            par_holds: ParVerdict::of(level, None),
            method: Vec::new(),
            elapsed_us: elapsed.as_micros() as u64,
        })
    }

    /// The caller's own name for the puzzle, as JSON.
    pub fn id(&self) -> Option<&RawValue> {
        match self {
            Self::Answer(answer) => answer.id.as_deref(),
            Self::Checked(answer) => answer.id.as_deref(),
            Self::Unread(unread) => unread.id.as_deref(),
            Self::Failure(failure) => failure.id.as_deref(),
        }
    }

    pub fn stopped(&self) -> Option<Stopped> {
        match self {
            Self::Answer(answer) => answer.stop(),
            Self::Checked(answer) => answer.remaining.stop(),
            Self::Unread(unread) => Some(unread.stopped),
            Self::Failure(_) => None,
        }
    }

    /// Its status, or the error that stands in its place.
    pub fn status(&self) -> Result<Status, &Problem> {
        match self {
            Self::Answer(answer) => Ok(answer.status),
            Self::Checked(answer) => Ok(answer.remaining.status),
            Self::Unread(unread) => Ok(unread.status),
            Self::Failure(failure) => Err(&failure.error),
        }
    }
}

/// The result of a puzzle that was not even read when the time ran out. It is like any `unknown`
/// answer, but cannot give the goal or the size.
#[derive(Debug, Serialize)]
pub struct Unread {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Box<RawValue>>,
    pub status: Status,
    stopped: Stopped,
    moves: Option<i64>,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par_holds: Option<ParVerdict>,
    method: Vec<String>,
    elapsed_us: u64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BatchAnswer {
    /// In the order of the puzzles.
    pub results: Vec<BatchResult>,
}

impl BatchAnswer {
    pub const OPENING: &str = r#"{"results":["#;
    pub const CLOSING: &str = "]}\n";

    /// Writes its results as JSON, after the opening and so many `earlier` results.
    pub fn write_results(&self, earlier: usize, out: &mut impl Write) -> io::Result<()> {
        for (index, result) in (earlier..).zip(&self.results) {
            if index > 0 {
                out.write_all(b",")?;
            }
            json_struct(result, out)?;
        }
        Ok(())
    }
}
