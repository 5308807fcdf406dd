//! Racing the classic algorithms on one board, beside the solver's own answer.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::solve::count_solves;
use crate::api::answer::{CompareAnswer, SolveAnswer};
use crate::api::render::{self, Format};
use crate::api::request::{CompareRequest, Level, ParsedPuzzle, Wishes};
use crate::api::{Limits, Problem, shapes};
use crate::budget::{JobKind, Stop};
use crate::race::RaceOptions;
use crate::service::job::{Context, Job};
use crate::solver::Tuning;

/// The memory of a race's answer, apart from its presses and its board.
const ANSWER_BYTES: usize = 2048;
/// The answers of the solver and the four algorithms list no more presses than this for each cell,
/// together.
const PRESSES_PER_CELL: usize = 12;

impl Job for CompareRequest {
    type Answer = CompareAnswer;
    const KIND: JobKind = JobKind::Race;

    fn allowed(&self, limits: &Limits) -> Duration {
        let longest_wait_for_cores = Duration::from_millis(limits.max_timeout_ms as u64);
        // Greedy may have to run as the fallback, though it did not race.
        let fallback = self.options.time_limit;
        longest_wait_for_cores + self.racing_time() + fallback
    }

    fn run(&self, context: &mut Context) -> Result<CompareAnswer, Problem> {
        Ok(compare(&self.parsed, &self.level, &self.options, context)?)
    }

    fn render(&self, answer: &CompareAnswer, _: Format, out: &mut impl Write) -> io::Result<()> {
        render::race_table(answer, out)
    }
}

/// Solves a board, and then races on it. Only a whole race is an answer.
pub(super) fn compare(
    parsed: &ParsedPuzzle,
    level: &Level,
    options: &RaceOptions,
    context: &mut Context,
) -> Result<CompareAnswer, Stop> {
    let puzzle = &parsed.puzzle;
    let press_bytes = PRESSES_PER_CELL * puzzle.rules().cells() * size_of::<shapes::Press>();
    context
        .lease
        .grow(ANSWER_BYTES + press_bytes + parsed.written_bytes())?;

    let start = Instant::now();
    let outcome = context.operations.solve(puzzle, &Tuning::default())?;
    // The algorithms are judged against this minimum, so it must be proven.
    if let Some(stop) = outcome.stop() {
        return Err(stop);
    }
    let reference = SolveAnswer::new(parsed, Ok(outcome), Wishes::default(), level, || {
        start.elapsed()
    });
    count_solves(reference.status, 1);

    let finishes = context.operations.race(puzzle, options)?;
    Ok(CompareAnswer::new(puzzle.rules(), reference, finishes))
}
