//! The requests of solve and batch.

use std::time::Duration;

use super::board::SizeFields;
use super::field::{Count, flag_or};
use super::object::{fields, made_of};
use super::puzzle::BoardField;
use super::rules::{GameFields, PressFields};
use super::{DEFAULT_TIMEOUT, Input, ParsedPuzzle, Quota, Request};
use crate::api::Problem;

fields!(SolveOptions {
    /// How long the whole request may take, any wait for a core included. By default 5,000.
    timeout_ms: Count,
    /// Leaves `presses` out. That is always so above 65,536 cells.
    compact: bool,
});

impl SolveOptions<'_> {
    pub fn read(self, quota: &Quota) -> Result<(Duration, bool), Problem> {
        Ok((quota.timeout(self.timeout_ms, DEFAULT_TIMEOUT)?, flag_or(self.compact, false)?))
    }
}

pub struct SolveRequest {
    pub parsed: ParsedPuzzle,
    pub timeout: Duration,
    pub compact: bool,
}
made_of!(SolveRequest = BoardField and SizeFields and GameFields and PressFields and SolveOptions);

impl Request for SolveRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES)?;
        let (timeout, compact) = SolveOptions::of(&object).read(quota)?;
        Ok(Self { parsed: ParsedPuzzle::of_body(input, &object, quota)?, timeout, compact })
    }
}
