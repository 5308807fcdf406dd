//! Reads requests. A body is never built into a tree: each field stays a slice of it until its
//! limit is known, and is then read straight into the domain's types.
//!
//! Reading one puzzle must take time in proportion to its text. It ends early on a hang-up, but not at the
//! deadline, since even the answer `unknown` gives the puzzle's size. A list of boards stops between them.

mod batch;
mod board;
mod boards;
mod body;
mod check;
mod encoding;
mod field;
mod input;
mod inspect;
mod layout;
mod mode;
mod object;
mod outline;
mod puzzle;
mod race;
mod rulebook;
mod rules;
mod solve;
mod value;
mod written;

use std::time::Duration;

pub use batch::{BatchItem, BatchRequest, Reading};
pub use boards::GenerateRequest;
pub use body::{Body, Form, JsonLines, is_whole_request};
pub use check::CheckRequest;
pub use encoding::decode;
pub use input::Input;
pub use inspect::InspectRequest;
pub use puzzle::{ParsedPuzzle, PuzzleRequest};
pub use race::{AnalyzeRequest, Boards, CompareRequest};
pub use solve::{SolveRequest, Wishes};
pub use written::WrittenPuzzle;

use super::{Code, Limits, Problem};
use crate::budget::{Budget, Lease};
use field::Field;

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Reading a list of boards may go on for this long after the deadline. That is enough for an ordinary batch,
/// whose results then give each puzzle's size or fault however short the time was.
const READING_GRACE: Duration = Duration::from_millis(100);

pub trait Request: Sized {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem>;
}

/// Counts what one request holds against the limits and the memory budget.
pub struct Quota<'a> {
    pub limits: &'a Limits,
    budget: &'a Budget,
    lease: &'a mut Lease,
    cells: usize,
}

impl<'a> Quota<'a> {
    pub fn new(limits: &'a Limits, budget: &'a Budget, lease: &'a mut Lease) -> Self {
        Self {
            limits,
            budget,
            lease,
            cells: 0,
        }
    }

    /// Counts `count` boards like this one.
    fn admit(&mut self, parsed: &ParsedPuzzle, count: usize) -> Result<(), Problem> {
        let rules = parsed.puzzle.rules();
        self.cells += rules.cells() * count;
        self.check_cells(self.cells)?;
        self.hold(
            2 * rules.cells()
                + rules.unshared_bytes()
                + size_of::<ParsedPuzzle>()
                + parsed.alphabet.bytes(),
        )
    }

    fn check_cells(&self, cells: usize) -> Result<(), Problem> {
        let limit = self.limits.max_cells();
        let detail = || {
            format!(
                "The boards have {cells} cells or more together, and the limit is {limit}. Use fewer."
            )
        };
        if cells > limit.most {
            Err(Code::LimitExceeded.because(detail()))
        } else {
            Ok(())
        }
    }

    /// Counts bytes that have been read, and will be kept.
    fn hold(&mut self, bytes: usize) -> Result<(), Problem> {
        self.budget.spend(5 * bytes)?;
        Ok(self.lease.grow(bytes)?)
    }

    /// A `timeout_ms`, or the default as far as the limit allows.
    fn timeout(
        &self,
        field: Option<Field<field::Count>>,
        default: Duration,
    ) -> Result<Duration, Problem> {
        let most = self.limits.max_timeout_ms();
        Ok(Duration::from_millis(
            field::count_or(field, default.as_millis() as usize, most)? as u64,
        ))
    }
}
