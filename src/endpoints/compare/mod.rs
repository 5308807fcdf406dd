//! Racing the classic algorithms on one board, beside the solver's own answer.

mod answer;
mod options;
mod request;
mod text;
mod timing;

pub use answer::{CompareAnswer, RaceResult, is_finished};
pub use options::{RaceFields, check_raceable};
pub use request::CompareRequest;
pub use text::time_limits;
pub use timing::{Timing, median};

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::puzzle::{Level, ParsedPuzzle};
use crate::api::render::Format;
use crate::api::{Limits, Problem, shapes};
use crate::budget::Stopped;
use crate::endpoints::solve::{SolveAnswer, Wishes, count_solves};
use crate::race::{Lap, RaceOptions};
use crate::service::{Answered, Call, Context, Facts, Job, JobKind, Service};
use crate::solver::Tuning;
use text::race_table;
use timing::Sample;

/// The memory of a race's answer, apart from its presses and its board.
const ANSWER_BYTES: usize = 2048;
/// The answers of the solver and the four algorithms list no more presses than this for each cell,
/// together.
const PRESSES_PER_CELL: usize = 12;

/// Race four classic algorithms on a board
///
/// The board has plain rules, 2 or 3 states, and at most 10 rows and columns.
#[utoipa::path(
    post, path = "/v1/compare", tag = "race",
    request_body(content = CompareRequest, example = json!({
        "board": ["0011", "0111", "0111", "0011"], "timeout_ms": 500
    })),
    responses((status = 200, description = "The exact answer, and each algorithm's", content(
        (CompareAnswer = "application/json"),
        (String = "text/plain"),
    ))),
)]
pub async fn compare(
    State(service): State<Arc<Service>>,
    call: Call<CompareRequest>,
) -> Result<Answered<CompareAnswer>, Problem> {
    service.run(call).await
}

impl Job for CompareRequest {
    type Answer = CompareAnswer;
    const KIND: JobKind = JobKind::Race;

    fn timeout(&self, limits: &Limits) -> Duration {
        let longest_wait_for_cores = Duration::from_millis(limits.max_timeout_ms as u64);
        // Greedy may have to run as the fallback, though it did not race.
        let fallback = self.options.time_limit;
        longest_wait_for_cores + self.racing_time() + fallback
    }

    fn run(&self, context: &mut Context) -> Result<CompareAnswer, Problem> {
        let raced = race_on(&self.parsed, &self.level, &self.options, context);
        raced.map_err(|stop| context.problem(stop))
    }

    fn report_size(&self, facts: &mut Facts) {
        facts.set_size(self.parsed.puzzle.rules());
    }

    fn report_ending(answer: &CompareAnswer, facts: &mut Facts) {
        facts.outcome = Some(answer.reference.status);
    }

    fn render(&self, answer: &CompareAnswer, _: Format, out: &mut impl Write) -> io::Result<()> {
        race_table(answer, &self.options, out)
    }
}

/// Solves a board, and then races on it. Only a whole race is an answer.
pub fn race_on(
    parsed: &ParsedPuzzle,
    level: &Level,
    options: &RaceOptions,
    context: &mut Context,
) -> Result<CompareAnswer, Stopped> {
    let puzzle = &parsed.puzzle;
    let press_bytes = PRESSES_PER_CELL * puzzle.rules().cells() * size_of::<shapes::Press>();
    context
        .lease
        .grow(ANSWER_BYTES + press_bytes + parsed.written_bytes())?;

    let operations = context.operations();
    let solve = || operations.solve(puzzle, &Tuning::default());
    let outcome = solve()?;
    // The algorithms are judged against this minimum, so it must be proven.
    if let Some(stop) = outcome.stop() {
        return Err(stop);
    }

    // That run has made the plan, as a race makes its tables before the clock starts.
    let mut laps = Vec::new();
    for _ in 0..options.repeats {
        let (again, lap) = Lap::of(solve);
        again?;
        laps.push(lap);
    }
    let time = Timing::of(laps.iter().map(Sample::from)).expect("it ran once");
    let median = || Duration::from_micros(time.median_us.ceil() as u64);
    let reference = SolveAnswer::new(parsed, Ok(outcome), Wishes::default(), level, median);
    count_solves(reference.status, 1);

    let finishes = operations.race(puzzle, options)?;
    Ok(CompareAnswer::new(
        puzzle.rules(),
        reference,
        time,
        finishes,
    ))
}
