//! The request of solve, and the options that batch and check share with it.

use std::time::Duration;

use crate::api::puzzle::{
    Level, LevelFields, ParsedPuzzle, PuzzleFields, read_sole_puzzle, require_free_mode,
};
use crate::api::read::{
    Count, DEFAULT_TIMEOUT_MS, FromInput, Given, Input, Quota, bool_or, fields, given,
    given_unless_false,
};
use crate::api::{Limits, Problem, shapes};
use crate::puzzle::Rules;

fields! {
    pub struct SolveFields<'a> for SolveRequest {
        /// The state of each cell.
        #[required]
        pub board: Given<'a, shapes::Board>,
        #[heading = "Puzzle"]
        pub puzzle: PuzzleFields<'a>,
        #[heading = "Level"]
        pub level: LevelFields<'a>,
        #[heading = "Answer"]
        pub options: SolveOptions<'a>,
    }
}

fields! {
    pub struct SolveOptions<'a> {
        /// How long the whole request may take, any wait for a core included.
        #[by_default = DEFAULT_TIMEOUT_MS]
        #[flag = "The time for each request"]
        pub timeout_ms: Given<'a, Count>,
        /// Leaves `presses` out. That is always so above 65,536 cells.
        #[by_default = false]
        #[flag = "Leave `presses` out of the JSON"]
        pub compact: Given<'a, bool>,
        /// Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
        #[flag = "Count the optimal solutions, and list up to so many"]
        pub solutions: Given<'a, Count<0>>,
        /// For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
        #[by_default = false]
        #[flag = "For an unsolvable board, find the fewest cells to change"]
        pub nearest: Given<'a, bool>,
        /// Adds `puzzle` to the answer: the puzzle as it was read.
        #[by_default = false]
        #[flag = "Show the puzzle as it was read"]
        pub echo: Given<'a, bool>,
    }
}

/// What a request wants of each of its puzzles.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub compact: bool,
    pub solutions: Option<usize>,
    pub nearest: bool,
    pub echo: bool,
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
            echo: bool_or(self.echo, false)?,
        })
    }

    pub fn timeout(&self, quota: &Quota) -> Result<Duration, Problem> {
        quota.timeout(self.timeout_ms, DEFAULT_TIMEOUT_MS)
    }

    /// Refuses the options that these rules cannot answer.
    pub fn check_rules(&self, rules: &Rules) -> Result<(), Problem> {
        let option = given(self.solutions).or(given_unless_false(self.nearest));
        if let Some(option) = option
            && rules.needs_lattice()
        {
            return Err(option.invalid(
                "cannot go with counters, dials of more than 16 states or of several sizes, costs \
                 or limits. Leave it out",
            ));
        }
        require_free_mode(option, rules)
    }
}

pub struct SolveRequest {
    pub parsed: ParsedPuzzle,
    pub timeout: Duration,
    pub wishes: Wishes,
    pub level: Level,
}

impl SolveFields<'_> {
    pub fn read(&self, input: &Input, quota: &mut Quota) -> Result<SolveRequest, Problem> {
        let wishes = self.options.wishes(quota.limits)?;
        let timeout = self.options.timeout(quota)?;
        let parsed = read_sole_puzzle(input, self.board, &self.puzzle, quota)?;
        self.options.check_rules(parsed.puzzle.rules())?;
        Ok(SolveRequest {
            parsed,
            timeout,
            wishes,
            level: self.level.read(quota.limits)?,
        })
    }
}

impl FromInput for SolveRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let fields: SolveFields = input.fields_or_board(quota.budget)?;
        fields.read(input, quota)
    }
}
