//! Checking a player's presses. A batch takes the same steps for each puzzle that has some.
//!
//! 1. The `presses` are read, and played as they come. That makes a `playthrough`.
//! 2. A `review` solves the board that is left. It also solves the start and has the presses graded, as
//!    far as the answer needs that.
//! 3. The `answer` sets out what the review found.

mod answer;
mod playthrough;
mod press_text;
mod presses;
mod request;
mod review;
mod text;

pub use answer::CheckAnswer;
pub use playthrough::{PlayFields, Playthrough};
pub use request::CheckRequest;
pub use review::Review;
pub use text::{grade_in_words, standing};

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::puzzle::Level;
use crate::api::render::{Format, Pen};
use crate::api::{Limits, Problem};
use crate::endpoints::solve::{SolveRequest, answer_for, echo, tuning_for};
use crate::service::{Answered, Call, Context, Facts, Job, Service};
use crate::solver::Outcome;

/// Replay a player's presses, and give a hint
///
/// As for solve, a body that is no JSON object is the board. The query string may then have
/// `presses` such as `0,0 1,2`.
#[utoipa::path(
    post, path = "/v1/check", tag = "play",
    request_body(content = CheckRequest, example = json!({
        "board": ["RRG", "RGG"], "presses": [{"row": 0, "col": 0}]
    })),
    responses((status = 200, description = "The board after the presses, and the way on", content(
        (CheckAnswer = "application/json"),
        (String = "text/plain"),
    ))),
)]
pub async fn check(
    State(service): State<Arc<Service>>,
    call: Call<CheckRequest>,
) -> Result<Answered<CheckAnswer>, Problem> {
    service.run(call).await
}

impl Job for CheckRequest {
    type Answer = CheckAnswer;

    fn timeout(&self, limits: &Limits) -> Duration {
        self.start.timeout(limits)
    }

    fn run(&self, context: &mut Context) -> Result<CheckAnswer, Problem> {
        let Self { start, playthrough } = self;
        let SolveRequest { parsed, level, .. } = start;
        context.hold(CheckAnswer::bytes(parsed, playthrough))?;

        let buttons = parsed.puzzle.rules().button_count();
        let tuning = tuning_for(start.wishes, buttons, context.limits);
        let operations = context.operations();
        let (remaining, review) = playthrough.solve_and_review(level, &tuning, operations);
        let hint = remaining.as_ref().ok().and_then(Outcome::hint);
        let remaining = answer_for(start, remaining, &Level::default(), context)?;

        let mut answer = CheckAnswer::new(parsed, playthrough, level, &review, remaining, hint);
        answer.puzzle = echo(parsed, start.wishes, context)?;
        Ok(answer)
    }

    fn report_size(&self, facts: &mut Facts) {
        self.start.report_size(facts);
    }

    fn report_ending(answer: &CheckAnswer, facts: &mut Facts) {
        SolveRequest::report_ending(&answer.remaining, facts);
    }

    fn render(&self, answer: &CheckAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        let pen = Pen::new(&self.start.parsed, format);
        text::check(&pen, &self.playthrough.played.puzzle, answer, out)
    }
}
