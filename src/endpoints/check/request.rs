//! The request of check: a puzzle, and a player's presses.

use super::presses::play_presses;
use crate::api::puzzle::{BoardField, GameFields, IdField, LevelFields, RuleFields, SizeFields};
use crate::api::read::{Input, Quota, Request, fields, made_of};
use crate::api::{Problem, shapes};
use crate::endpoints::solve::{SolveOptions, SolveRequest};
use crate::puzzle::Played;

/// The memory that playing the presses takes for each cell, beside a copy of the rules.
const PLAYED_CELL_BYTES: usize = 6;

fields!(PressesField under "Play" {
    /// The presses so far. By default none.
    #[flag = "The presses so far, as '0,0 1,2' for rows and columns, or as the numbers of buttons. A \
              minus sign before one presses it backwards"]
    presses: shapes::Presses,
});

pub struct CheckRequest {
    /// The puzzle before the presses.
    pub start: SolveRequest,
    pub played: Played,
}
made_of!(CheckRequest:
    BoardField, SizeFields, GameFields, RuleFields, IdField, LevelFields, PressesField, SolveOptions
);

impl Request for CheckRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES, quota.budget)?;
        let start = SolveRequest::of(input, &object, quota)?;
        let puzzle = &start.parsed.puzzle;
        let presses = PressesField::of(&object).presses;
        let played = play_presses(presses, puzzle, quota.limits)?;

        let rules = puzzle.rules();
        quota.hold(PLAYED_CELL_BYTES * rules.cells() + rules.bytes())?;
        Ok(Self { start, played })
    }
}
