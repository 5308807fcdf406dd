//! Checking a player's presses.

mod answer;
mod press_text;
mod presses;
mod request;
mod text;

pub use answer::CheckAnswer;
pub use request::CheckRequest;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::answer::ParVerdict;
use crate::api::puzzle::Level;
use crate::api::render::{Format, Pen};
use crate::api::{Limits, Problem, shapes};
use crate::endpoints::solve::{SolveRequest, answer_for, tuning_for};
use crate::operations::Checked;
use crate::service::{Answered, Call, Context, Facts, Job, Service};
use crate::solver::{Outcome, Solution, Tuning};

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
        let Self { start, played } = self;
        let rules = start.parsed.puzzle.rules();
        context.hold(start.parsed.written_bytes())?;

        let tuning = tuning_for(start.wishes, rules.button_count(), context.limits);
        let Checked {
            remaining,
            minimum,
            minimum_cost,
        } = context
            .operations()
            .check(&start.parsed.puzzle, played, &tuning);
        let solution = remaining.as_ref().ok().and_then(Outcome::solution);
        let hint = solution.and_then(Solution::hint);
        let par_holds = judge_par(self, remaining.as_ref().ok(), context);
        let is_cheapest = minimum_cost == played.cost_used;
        Ok(CheckAnswer {
            id: start.level.id.clone(),
            par_holds,
            solved: played.puzzle.is_solved(),
            board: start.parsed.write_board_of(&played.puzzle),
            moves_used: played.moves_used,
            cost_used: played.cost_used,
            remaining: answer_for(start, remaining, &Level::default(), context)?,
            hint: hint.map(|press| shapes::Press::new(rules, press.button, press.times)),
            minimum,
            minimum_cost,
            optimal: minimum.map(|minimum| minimum == played.moves_used && is_cheapest),
        })
    }

    fn report_size(&self, facts: &mut Facts) {
        self.start.report_size(facts);
    }

    fn report_ending(answer: &CheckAnswer, facts: &mut Facts) {
        SolveRequest::report_ending(&answer.remaining, facts);
    }

    fn render(&self, answer: &CheckAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        let pen = Pen::new(&self.start.parsed, format);
        text::check(&pen, &self.played.puzzle, answer, out)
    }
}

/// A par is a claim about the starting board, which may need solving beside the `remaining` one.
fn judge_par(
    request: &CheckRequest,
    remaining: Option<&Outcome>,
    context: &Context,
) -> Option<ParVerdict> {
    let level = &request.start.level;
    if level.par.is_none() || request.played.moves_used == 0 {
        return ParVerdict::of(level, remaining);
    }
    let puzzle = &request.start.parsed.puzzle;
    let from_the_start = context.operations().solve(puzzle, &Tuning::default());
    ParVerdict::of(level, from_the_start.as_ref().ok())
}
