//! The request of inspect.

use std::time::Duration;

use crate::api::puzzle::{OutlineFields, ParsedPuzzle, RectangleFields, read_outline};
use crate::api::read::{
    Count, DEFAULT_TIMEOUT_MS, FromInput, Given, Input, Place, Quota, count_or, fields, given,
};
use crate::api::{Code, Limits, Problem};
use crate::puzzle::Goal;

const USUAL_QUIET_PATTERNS: usize = 16;

fields! {
    pub struct InspectFields<'a> for InspectRequest {
        #[heading = "Puzzle"]
        pub outline: OutlineFields<'a>,
        /// How many quiet patterns to list.
        #[by_default = USUAL_QUIET_PATTERNS]
        #[heading = "Answer"]
        #[flag = "How many quiet patterns to list"]
        pub quiet: Given<'a, Count<0>>,
        /// How long it may take.
        #[by_default = DEFAULT_TIMEOUT_MS]
        #[heading = "Answer"]
        #[flag = "The time for it all"]
        pub timeout_ms: Given<'a, Count>,
    }
}

pub struct InspectRequest {
    /// The rules and goal, and how to write boards.
    pub like: ParsedPuzzle,
    pub quiet: usize,
    pub timeout: Duration,
}

impl FromInput for InspectRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let limits = quota.limits;
        let fields: InspectFields = input.fields(quota.budget)?;
        let like = read_outline(&fields.outline, quota)?;
        if *like.puzzle.goal() == Goal::Any {
            let goal = Place::default().field("goal");
            return Err(goal.invalid("cannot be `any` here. Name one state, or a board"));
        }
        check_cells(like.puzzle.rules().cells(), &fields.outline, limits)?;
        like.charge(quota, 1)?;

        Ok(Self {
            like,
            quiet: count_or(fields.quiet, USUAL_QUIET_PATTERNS, limits.max_listed())?,
            timeout: quota.timeout(fields.timeout_ms, DEFAULT_TIMEOUT_MS)?,
        })
    }
}

/// Refuses too many cells, and blames the field that gave the size.
fn check_cells(cells: usize, fields: &OutlineFields, limits: &Limits) -> Result<(), Problem> {
    let limit = limits.max_inspect_cells();
    if cells <= limit.most {
        return Ok(());
    }
    let RectangleFields { rows, cols } = fields.rectangle;
    let size = given(fields.shape).or(given(fields.side.or(rows).or(cols)));
    let place = size.map(|field| field.place).unwrap_or_default();
    Err(place.blame(Code::LimitExceeded.because(format!(
        "The board has {cells} cells, and the limit for inspecting is {limit}."
    ))))
}
