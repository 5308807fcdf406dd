//! Solving one puzzle.

mod answer;
mod optional;
mod picture;
mod presses;
mod request;
mod text;

pub use answer::{Nearest, SolveAnswer, UNSOLVABLE_MOVES};
pub use picture::card;
pub use presses::PressList;
pub use request::{SolveFields, SolveOptions, SolveRequest, Wishes};
pub use text::{distance_to, echo_in_words, headline, optima, verdict, write_echo};

use std::io::{self, Write};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::extract::State;
use metrics::{Counter, counter};

use crate::api::answer::Status;
use crate::api::puzzle::{Level, ParsedPuzzle, WrittenPuzzle};
use crate::api::render::{Format, Pen, json_line};
use crate::api::shapes::Png;
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Named, Problem};
use crate::budget::Stopped;
use crate::service::{Answered, Call, Context, Facts, Job, Service};
use crate::solver::{Outcome, Progress, Tuning};
use picture::Image;

/// Find the fewest presses
///
/// Any `Content-Type` is accepted. A bare JSON array, or a body that is not JSON, is the board, and
/// any scalar field may then be given in the query string.
///
/// `Accept: text/plain` gives a picture in text, and `image/png` one in pixels.
/// `application/x-ndjson` streams a `ProgressLine` as the search goes on, and then the answer, or
/// `{"error": <problem>}`.
#[utoipa::path(
    post, path = "/v1/solve", tag = "solve",
    request_body(content((SolveRequest = "application/json", examples(
        ("FlipFlop" = (value = json!({"board": ["BBBGG", "BBBBG", "BBBBB", "GBBBB", "GGBBB"]}))),
        ("Lights Out" = (
            description = "The default goal is on. The handheld game and most contests want `off`.",
            value = json!({"board": ["00000", "00100", "01110", "00100", "00000"], "goal": "off"})
        )),
        ("Linked cubes" = (value = json!({
            "board": ["NESW"], "symbols": "NESW", "goal": "any",
            "buttons": [[0, 1], [0, 1, 2], [1, 2, 3], [2, 3]]
        }))),
    )))),
    responses((status = 200, description = "An answer of any status", content(
        (SolveAnswer = "application/json"),
        (String = "text/plain"),
        (String = "application/x-ndjson"),
        (Png = "image/png"),
    ))),
)]
pub async fn solve(
    State(service): State<Arc<Service>>,
    call: Call<SolveRequest>,
) -> Result<Answered<SolveAnswer>, Problem> {
    service.run(call).await
}

impl Job for SolveRequest {
    type Answer = SolveAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::JsonLines, Format::Png];
    const STREAMS_PROGRESS: bool = true;

    fn timeout(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<SolveAnswer, Problem> {
        let puzzle = &self.parsed.puzzle;
        let budget = &context.budget;
        let move_gauge = |progress: Progress| {
            let mut gauge = budget.gauge();
            gauge.moves = Some(progress.moves);
            gauge.cost = progress.cost;
            gauge.lower_bound = Some(progress.lower_bound);
        };

        let mut tuning = tuning_for(self.wishes, puzzle.rules().button_count(), context.limits);
        if context.audience.reads_the_gauge() {
            tuning.observer = Some(&move_gauge);
        }
        let outcome = context.operations().solve(puzzle, &tuning);
        let mut answer = answer_for(self, outcome, &self.level, context)?;
        answer.puzzle = echo(&self.parsed, self.wishes, context)?;
        Ok(answer)
    }

    fn report_size(&self, facts: &mut Facts) {
        facts.set_size(self.parsed.puzzle.rules());
    }

    fn report_ending(answer: &SolveAnswer, facts: &mut Facts) {
        facts.outcome = Some(answer.status);
        facts.stopped = answer.stop();
    }

    fn check_format(&self, format: Format) -> Result<(), Problem> {
        let rules = self.parsed.puzzle.rules();
        if format == Format::Png && rules.needs_lattice() {
            rules.refuse_extension("A picture")?;
        }
        Ok(())
    }

    fn writing_bytes(&self, format: Format) -> usize {
        match format {
            Format::Png => Image::new(&self.parsed).bytes(),
            _ => 0,
        }
    }

    fn render(&self, answer: &SolveAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::JsonLines => json_line(answer, out),
            Format::Png => Image::new(&self.parsed).write(answer, out),
            _ => Pen::new(&self.parsed, format).answer(&self.parsed.puzzle, answer, out),
        }
    }
}

/// What the solver is to do for a request's wishes, if its puzzles have so many `buttons` together.
pub fn tuning_for<'a>(wishes: Wishes, buttons: usize, limits: &Limits) -> Tuning<'a> {
    let solutions = wishes
        .solutions
        .map(|asked| limits.most_grids(asked, buttons));
    Tuning {
        solutions,
        nearest: wishes.nearest,
        ..Tuning::default()
    }
}

/// Turns what the solver found into an answer, and claims the memory for that.
pub fn answer_for(
    request: &SolveRequest,
    outcome: Result<Outcome, Stopped>,
    level: &Level,
    context: &mut Context,
) -> Result<SolveAnswer, Problem> {
    let parsed = &request.parsed;
    match &outcome {
        Err(stop) => may_answer(*stop, Found::Nothing, &context.budget)?,
        Ok(outcome) => {
            if let Some(stop) = outcome.stop() {
                may_answer(stop, Found::Something, &context.budget)?;
            }
            let answer_bytes =
                SolveAnswer::bytes(parsed) + SolveAnswer::wished_bytes(parsed, outcome);
            context.hold(answer_bytes)?;
        }
    }
    let answer = SolveAnswer::new(parsed, outcome, request.wishes, level, || {
        context.budget.elapsed()
    });
    count_solves(answer.status, 1);
    Ok(answer)
}

/// The puzzle as it was read, if that is wished for.
pub fn echo(
    parsed: &ParsedPuzzle,
    wishes: Wishes,
    context: &mut Context,
) -> Result<Option<Box<WrittenPuzzle>>, Problem> {
    if !wishes.echo {
        return Ok(None);
    }
    context.hold(WrittenPuzzle::shared_bytes(parsed) + WrittenPuzzle::board_bytes(parsed))?;
    Ok(Some(Box::new(WrittenPuzzle::of(parsed))))
}

/// Adds to the metric of solves that ended with this status.
pub fn count_solves(status: Status, count: usize) {
    // Looking a series up each time would allocate its label.
    static SERIES: LazyLock<Vec<Counter>> = LazyLock::new(|| {
        let series = |status: &Status| counter!("flipflop_solves_total", "status" => status.name());
        Status::ALL.iter().map(series).collect()
    });
    debug_assert_eq!(Status::ALL[status as usize], status);
    SERIES[status as usize].increment(count as u64);
}
