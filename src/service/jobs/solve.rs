//! Solving one puzzle.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use metrics::{Counter, counter};

use super::listing;
use crate::api::Named;
use crate::api::answer::{SolveAnswer, Status};
use crate::api::render::{self, Format, Image, Pen};
use crate::api::request::{Level, SolveRequest, Wishes};
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Problem};
use crate::budget::Stop;
use crate::service::job::{Context, Job};
use crate::solver::{Outcome, Progress, Tuning};

impl Job for SolveRequest {
    type Answer = SolveAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::JsonLines, Format::Png];
    const STREAMS_PROGRESS: bool = true;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<SolveAnswer, Problem> {
        let puzzle = &self.parsed.puzzle;
        let budget = context.budget();
        let move_gauge = |progress: Progress| {
            let mut gauge = budget.gauge();
            gauge.moves = Some(progress.moves);
            gauge.lower_bound = Some(progress.lower_bound);
        };

        let mut tuning = tuning_for(self.wishes, puzzle.rules().button_count(), context.limits);
        if context.audience.reads_the_gauge() {
            tuning.observer = Some(&move_gauge);
        }
        let outcome = context.operations.solve(puzzle, &tuning);
        answer_for(self, outcome, &self.level, context)
    }

    fn writing_bytes(&self, format: Format) -> usize {
        match format {
            Format::Png => Image::new(&self.parsed).bytes(),
            _ => 0,
        }
    }

    fn render(&self, answer: &SolveAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::JsonLines => render::json_line(answer, out),
            Format::Png => Image::new(&self.parsed).write(answer, out),
            _ => Pen::new(&self.parsed, format).answer(self.parsed.puzzle.board(), answer, out),
        }
    }
}

/// What the solver is to do for a request's wishes, if its puzzles have so many `buttons` together.
pub(super) fn tuning_for<'a>(wishes: Wishes, buttons: usize, limits: &Limits) -> Tuning<'a> {
    let solutions = wishes
        .solutions
        .map(|asked| listing::most_grids(asked, buttons, limits));
    Tuning {
        solutions,
        nearest: wishes.nearest,
        ..Tuning::default()
    }
}

/// Turns what the solver found into an answer, and claims the memory for that.
pub(super) fn answer_for(
    request: &SolveRequest,
    outcome: Result<Outcome, Stop>,
    level: &Level,
    context: &mut Context,
) -> Result<SolveAnswer, Problem> {
    let parsed = &request.parsed;
    match &outcome {
        Err(stop) => may_answer(*stop, Found::Nothing)?,
        Ok(outcome) => {
            if let Some(stop) = outcome.stop() {
                may_answer(stop, Found::Something)?;
            }
            let answer_bytes =
                SolveAnswer::bytes(parsed) + SolveAnswer::wished_bytes(parsed, outcome);
            context.lease.grow(answer_bytes)?;
        }
    }
    let answer = SolveAnswer::new(parsed, outcome, request.wishes, level, || {
        context.budget().elapsed()
    });
    count_solves(answer.status, 1);
    Ok(answer)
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
