//! The request of inspect.

use std::time::Duration;

use crate::api::puzzle::{
    GameFields, OutlineFields, ParsedPuzzle, RuleFields, ShapeFields, read_outline,
};
use crate::api::read::{
    Count, DEFAULT_TIMEOUT, Input, Object, Quota, Request, count_or, fields, made_of,
};
use crate::api::{Code, Limits, Problem};
use crate::puzzle::Goal;

const USUAL_QUIET_PATTERNS: usize = 16;

fields!(InspectFields under "Answer" {
    /// How many quiet patterns to list. By default 16.
    #[flag = "How many quiet patterns to list [default: 16]"]
    quiet: Count<0>,
    /// How long it may take. By default 5,000.
    #[flag = "The time for it all [default: 5000]"]
    timeout_ms: Count,
});

pub struct InspectRequest {
    /// The rules and goal, and how to write boards.
    pub like: ParsedPuzzle,
    pub quiet: usize,
    pub timeout: Duration,
}
made_of!(InspectRequest: GameFields, RuleFields, OutlineFields, ShapeFields, InspectFields);

impl Request for InspectRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let limits = quota.limits;
        let object = input.object(Self::NAMES, quota.budget)?;
        let like = read_outline(&object, quota)?;
        if *like.puzzle.goal() == Goal::Any {
            let goal = object.place.field("goal");
            return Err(goal.invalid("cannot be `any` here. Name one state, or a board"));
        }
        check_cells(like.puzzle.rules().cells(), &object, limits)?;
        like.charge(quota, 1)?;

        let fields = InspectFields::of(&object);
        Ok(Self {
            like,
            quiet: count_or(fields.quiet, USUAL_QUIET_PATTERNS, limits.max_listed())?,
            timeout: quota.timeout(fields.timeout_ms, DEFAULT_TIMEOUT)?,
        })
    }
}

/// Refuses too many cells, and blames the field that gave the size.
fn check_cells(cells: usize, object: &Object, limits: &Limits) -> Result<(), Problem> {
    let limit = limits.max_inspect_cells();
    if cells <= limit.most {
        return Ok(());
    }
    let mut sizes = ShapeFields::NAMES.iter().chain(OutlineFields::NAMES);
    let place = match sizes.find_map(|name| object.get(name)) {
        Some(field) => field.place,
        None => object.place,
    };
    Err(place.blame(Code::LimitExceeded.because(format!(
        "The board has {cells} cells, and the limit for inspecting is {limit}."
    ))))
}
