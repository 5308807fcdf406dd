//! The request of check: a puzzle, and a player's presses.

use super::playthrough::{PlayFields, Playthrough};
use crate::api::Problem;
use crate::api::read::{FromInput, Input, Quota, fields};
use crate::endpoints::solve::{SolveFields, SolveRequest};

fields! {
    pub struct CheckFields<'a> for CheckRequest {
        pub start: SolveFields<'a>,
        #[heading = "Play"]
        pub play: PlayFields<'a>,
    }
}

pub struct CheckRequest {
    /// The puzzle before the presses.
    pub start: SolveRequest,
    pub playthrough: Playthrough,
}

impl FromInput for CheckRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let fields: CheckFields = input.fields_or_board(quota.budget)?;
        let start = fields.start.read(input, quota)?;
        let puzzle = start.parsed.puzzle.clone();
        let options = &fields.start.options;
        let playthrough = Playthrough::read(puzzle, &fields.play, options, quota.limits)?;
        quota.hold(playthrough.bytes())?;
        Ok(Self { start, playthrough })
    }
}
