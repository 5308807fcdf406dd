//! The request of inspect.

use std::time::Duration;

use super::field::{Count, count_or};
use super::object::{fields, made_of};
use super::outline::{OutlineFields, ShapeFields};
use super::rules::{GameFields, PressFields};
use super::{DEFAULT_TIMEOUT, Input, ParsedPuzzle, Quota, Request};
use crate::api::{Code, Problem};
use crate::puzzle::Goal;

fields!(InspectFields {
    /// How many quiet patterns to list. By default 16.
    quiet: Count<0>,
    /// How long it may take. By default 5,000.
    timeout_ms: Count,
});

pub struct InspectRequest {
    /// The rules and goal, and how to write boards.
    pub like: ParsedPuzzle,
    pub quiet: usize,
    pub timeout: Duration,
}

made_of!(InspectRequest = GameFields and PressFields and OutlineFields and ShapeFields and InspectFields);

impl Request for InspectRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (object, limits) = (input.object(Self::NAMES, quota.budget)?, quota.limits);
        let (own, shape) = (InspectFields::of(&object), ShapeFields::of(&object));
        let like = shape.like(&object, quota)?;
        if *like.puzzle.goal() == Goal::Any {
            return Err(object.place.field("goal").refuse(
                Code::InvalidField,
                "cannot be `any` here. Name one state, or a board",
            ));
        }
        let (cells, limit) = (like.puzzle.rules().cells(), limits.max_inspect_cells());
        if cells > limit.most {
            let field = ["shape", "side", "rows", "cols"]
                .into_iter()
                .find_map(|name| object.get(name));
            let problem = Code::LimitExceeded.because(format!(
                "The board has {cells} cells, and the limit for inspecting is {limit}."
            ));
            return Err(field
                .map_or(object.place, |field| field.place)
                .blame(problem));
        }
        quota.admit(&like, 1)?;
        Ok(Self {
            like,
            quiet: count_or(own.quiet, 16, limits.max_listed())?,
            timeout: quota.timeout(own.timeout_ms, DEFAULT_TIMEOUT)?,
        })
    }
}
