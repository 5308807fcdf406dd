//! The request of solve, and the options that batch and check share with it.

use std::time::Duration;

use super::board::SizeFields;
use super::field::{Count, flag_or, given};
use super::object::{Object, fields, made_of};
use super::puzzle::BoardField;
use super::rules::{GameFields, PressFields};
use super::value::Value;
use super::{DEFAULT_TIMEOUT, Input, ParsedPuzzle, Quota, Request};
use crate::api::Problem;

fields!(SolveOptions {
    /// How long the whole request may take, any wait for a core included. By default 5,000.
    timeout_ms: Count,
    /// Leaves `presses` out. That is always so above 65,536 cells.
    compact: bool,
    /// Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
    solutions: Count<0>,
    /// For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
    nearest: bool,
});

/// What a request wants of each of its puzzles.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub compact: bool,
    pub solutions: Option<usize>,
    pub nearest: bool,
}

impl SolveOptions<'_> {
    pub fn read(self, quota: &Quota) -> Result<(Duration, Wishes), Problem> {
        let solutions = self
            .solutions
            .map(|most| most.up_to(quota.limits.max_listed()))
            .transpose()?;
        let wishes = Wishes {
            compact: flag_or(self.compact, false)?,
            solutions,
            nearest: flag_or(self.nearest, false)?,
        };
        Ok((quota.timeout(self.timeout_ms, DEFAULT_TIMEOUT)?, wishes))
    }

    /// Refuses the options that this puzzle's mode rules out.
    pub fn fit(self, parsed: ParsedPuzzle) -> Result<ParsedPuzzle, Problem> {
        let nearest = given(self.nearest).filter(|_| flag_or(self.nearest, false).unwrap_or(true));
        refuse_in_order(given(self.solutions).or(nearest), &parsed).map(|()| parsed)
    }
}

/// Refuses a field, if it is given, where order matters.
pub fn refuse_in_order(field: Option<Value>, parsed: &ParsedPuzzle) -> Result<(), Problem> {
    let field = field.filter(|_| parsed.puzzle.rules().is_ordered());
    field.map_or(Ok(()), |field| {
        Err(field.invalid("works only in the mode `free`. Leave one of the two out"))
    })
}

pub struct SolveRequest {
    pub parsed: ParsedPuzzle,
    pub timeout: Duration,
    pub wishes: Wishes,
}

made_of!(SolveRequest = BoardField and SizeFields and GameFields and PressFields and SolveOptions);

impl SolveRequest {
    pub(super) fn of(input: &Input, object: &Object, quota: &mut Quota) -> Result<Self, Problem> {
        let options = SolveOptions::of(object);
        let (timeout, wishes) = options.read(quota)?;
        Ok(Self {
            parsed: options.fit(ParsedPuzzle::of_body(input, object, quota)?)?,
            timeout,
            wishes,
        })
    }
}

impl Request for SolveRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        Self::of(
            input,
            &input.object_or_board(Self::NAMES, quota.budget)?,
            quota,
        )
    }
}
