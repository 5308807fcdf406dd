//! The request of check: a puzzle, and a player's presses.

use super::presses::play_presses;
use crate::api::read::{FromInput, Given, Input, Quota, fields};
use crate::api::{Problem, shapes};
use crate::endpoints::solve::{SolveFields, SolveRequest};
use crate::puzzle::Played;

/// The memory that playing the presses takes for each cell, beside a copy of the rules.
const PLAYED_CELL_BYTES: usize = 6;

fields! {
    pub struct CheckFields<'a> for CheckRequest {
        pub start: SolveFields<'a>,
        /// The presses so far. By default none.
        #[heading = "Play"]
        #[flag = "The presses so far, as '0,0 1,2' for rows and columns, or as the numbers of buttons. A \
                  minus sign before one presses it backwards"]
        pub presses: Given<'a, shapes::Presses>,
    }
}

pub struct CheckRequest {
    /// The puzzle before the presses.
    pub start: SolveRequest,
    pub played: Played,
}

impl FromInput for CheckRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let fields: CheckFields = input.fields_or_board(quota.budget)?;
        let start = fields.start.read(input, quota)?;
        let puzzle = &start.parsed.puzzle;
        let played = play_presses(fields.presses, puzzle, quota.limits)?;

        // The presses may have brought the limits near enough to matter.
        let rules = played.puzzle.rules();
        rules.check_extended_size()?;
        fields.start.options.check_rules(rules)?;
        quota.hold(PLAYED_CELL_BYTES * rules.cells() + rules.bytes())?;
        Ok(Self { start, played })
    }
}
