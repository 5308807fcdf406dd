//! Checking a player's presses.

use std::io::{self, Write};
use std::time::Duration;

use super::solve::{answer_for, tuning_for};
use crate::api::answer::{CheckAnswer, ParVerdict};
use crate::api::render::{Format, Pen, report};
use crate::api::request::{CheckRequest, Level};
use crate::api::{Limits, Problem, shapes};
use crate::operations::Checked;
use crate::service::job::{Context, Job};
use crate::solver::{Outcome, Solution, Tuning};

impl Job for CheckRequest {
    type Answer = CheckAnswer;

    fn allowed(&self, limits: &Limits) -> Duration {
        self.start.allowed(limits)
    }

    fn run(&self, context: &mut Context) -> Result<CheckAnswer, Problem> {
        let Self { start, played } = self;
        let rules = start.parsed.puzzle.rules();
        context.lease.grow(start.parsed.written_bytes())?;

        let tuning = tuning_for(start.wishes, rules.button_count(), context.limits);
        let Checked { remaining, minimum } =
            context
                .operations
                .check(&start.parsed.puzzle, played, &tuning);
        let solution = remaining.as_ref().ok().and_then(Outcome::solution);
        let hint = solution.and_then(Solution::hint);
        let par_holds = judge_par(self, remaining.as_ref().ok(), context);
        Ok(CheckAnswer {
            id: start.level.id.clone(),
            par_holds,
            solved: played.puzzle.is_solved(),
            board: start.parsed.write(played.puzzle.board()),
            moves_used: played.moves_used,
            remaining: answer_for(start, remaining, &Level::default(), context)?,
            hint: hint.map(|press| shapes::Press::new(rules, press.button, press.times)),
            minimum,
            optimal: minimum.map(|minimum| minimum == played.moves_used),
        })
    }

    fn render(&self, answer: &CheckAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        let pen = Pen::new(&self.start.parsed, format);
        report::check(&pen, self.played.puzzle.board(), answer, out)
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
    let from_the_start = context.operations.solve(puzzle, &Tuning::default());
    ParVerdict::of(level, from_the_start.as_ref().ok())
}
