//! The request of solve, and the options that batch and check share with it.

use std::time::Duration;

use crate::api::puzzle::{
    BoardField, GameFields, IdField, Level, LevelFields, ParsedPuzzle, RuleFields, SizeFields,
    read_sole_puzzle, require_free_mode,
};
use crate::api::read::{
    Count, DEFAULT_TIMEOUT, Input, Object, Quota, Request, bool_or, fields, given,
    given_unless_false, made_of,
};
use crate::api::{Limits, Problem};

fields!(SolveOptions under "Answer" {
    /// How long the whole request may take, any wait for a core included. By default 5,000.
    #[flag = "The time for each request [default: 5000]"]
    timeout_ms: Count,
    /// Leaves `presses` out. That is always so above 65,536 cells.
    #[flag = "Leave `presses` out of the JSON"]
    compact: bool,
    /// Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
    #[flag = "Count the optimal solutions, and list up to so many"]
    #[clashes(mode)]
    solutions: Count<0>,
    /// For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
    #[flag = "For an unsolvable board, find the fewest cells to change"]
    #[clashes(mode)]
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
    pub fn wishes(&self, limits: &Limits) -> Result<Wishes, Problem> {
        let solutions = match self.solutions {
            Some(field) => Some(field.up_to(limits.max_listed())?),
            None => None,
        };
        Ok(Wishes {
            solutions,
            compact: bool_or(self.compact, false)?,
            nearest: bool_or(self.nearest, false)?,
        })
    }

    pub fn timeout(&self, quota: &Quota) -> Result<Duration, Problem> {
        quota.timeout(self.timeout_ms, DEFAULT_TIMEOUT)
    }

    /// Refuses the options that this puzzle's mode rules out.
    pub fn check_mode(&self, parsed: &ParsedPuzzle) -> Result<(), Problem> {
        let option = given(self.solutions).or(given_unless_false(self.nearest));
        require_free_mode(option, parsed.puzzle.rules())
    }
}

pub struct SolveRequest {
    pub parsed: ParsedPuzzle,
    pub timeout: Duration,
    pub wishes: Wishes,
    pub level: Level,
}
made_of!(SolveRequest:
    BoardField, SizeFields, GameFields, RuleFields, IdField, LevelFields, SolveOptions
);

impl SolveRequest {
    /// Reads its fields from an object that may have others too.
    pub fn of(input: &Input, object: &Object, quota: &mut Quota) -> Result<Self, Problem> {
        let options = SolveOptions::of(object);
        let wishes = options.wishes(quota.limits)?;
        let timeout = options.timeout(quota)?;
        let parsed = read_sole_puzzle(input, object, quota)?;
        options.check_mode(&parsed)?;
        Ok(Self {
            parsed,
            timeout,
            wishes,
            level: Level::read(object, quota.limits)?,
        })
    }
}

impl Request for SolveRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES, quota.budget)?;
        Self::of(input, &object, quota)
    }
}
