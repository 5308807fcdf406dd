//! Generating boards, inspecting rules, and checking a player's presses.

use std::io::{self, Write};
use std::time::Duration;

use super::{Context, Job, listing};
use crate::api::answer::{CheckAnswer, GenerateAnswer, InspectAnswer};
use crate::api::render::{Format, Pen, report};
use crate::api::request::{CheckRequest, GenerateRequest, InspectRequest};
use crate::api::shapes::Press;
use crate::api::{Code, Limits, Problem};
use crate::budget::Stop;
use crate::error::Cause;
use crate::play::{self, Generated, Recipe, Shortfall};
use crate::solver::Tuning;

impl Context<'_> {
    /// `moves_pointer` names the field that asked for a minimum.
    pub(super) fn generate(&self, recipe: &Recipe, moves_pointer: &str) -> Result<Vec<Generated>, Problem> {
        let plan = self.engine.plan(&recipe.rules, self.budget).map_err(Shortfall::from);
        plan.and_then(|plan| play::generate(recipe, &plan, self.budget)).map_err(|shortfall| match shortfall {
            Shortfall::Stopped(stop) => not_generated(stop),
            Shortfall::MostMoves(_) | Shortfall::TooFew { found: 0, .. } if recipe.moves.is_some() => {
                Problem::from(recipe.explain(shortfall)).at(moves_pointer)
            }
            _ => Problem::from(recipe.explain(shortfall)).at("/count"),
        })
    }
}

/// The problem for boards that a stop kept from being made.
fn not_generated(stop: Stop) -> Problem {
    let refusal = |cause, detail| Code::NotGenerated.because(detail).caused_by(cause);
    match stop {
        Stop::Time => refusal(
            Cause::Time,
            "The time ran out before every board was found and its minimum proven. Such boards may or may not exist: \
             raise `timeout_ms`, or ask for less.",
        ),
        Stop::TooLittleTime => refusal(
            Cause::Time,
            "Proving that a board has one optimal solution needs more time than was given. Raise `timeout_ms`, or \
             leave out `unique`.",
        ),
        Stop::OutOfReach => refusal(
            Cause::OutOfReach,
            "Under these rules, proving that a board has one optimal solution is out of reach in any time that is \
             allowed. Leave out `unique`, or choose another size.",
        ),
        _ => stop.into(),
    }
}

impl Job for GenerateRequest {
    type Answer = GenerateAnswer;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<GenerateAnswer, Problem> {
        context.lease.grow(GenerateAnswer::bytes(self))?;
        Ok(GenerateAnswer::new(self, context.generate(&self.recipe, self.moves_pointer)?))
    }

    fn render(&self, answer: &GenerateAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        report::generated(&Pen::new(&self.like, format), answer, out)
    }
}

impl Job for InspectRequest {
    type Answer = InspectAnswer;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<InspectAnswer, Problem> {
        let (puzzle, budget) = (&self.like.puzzle, context.budget);
        let plan = context.engine.plan(puzzle.rules(), budget);
        let plan = plan.as_deref().map_err(|&stop| stop);
        let quiet = listing::most_grids(self.quiet, puzzle.rules().button_count(), &context.engine.resources.limits);
        let found = play::inspect(puzzle.rules(), plan, puzzle.goal(), quiet, budget);
        if let Some(stop) =
            found.stop.filter(|&stop| stop == Stop::QueueFull || stop != Stop::Time && found.hardest.is_none())
        {
            return Err(stop.into());
        }
        let answer = InspectAnswer::new(&self.like, found);
        context.lease.grow(answer.bytes(&self.like))?;
        Ok(answer)
    }

    fn render(&self, answer: &InspectAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        report::inspection(&Pen::new(&self.like, format), answer, out)
    }
}

impl Job for CheckRequest {
    type Answer = CheckAnswer;

    fn allowed(&self, limits: &Limits) -> Duration {
        self.start.allowed(limits)
    }

    fn run(&self, context: &mut Context) -> Result<CheckAnswer, Problem> {
        let parsed = &self.start.parsed;
        let rules = parsed.puzzle.rules();
        context.lease.grow(parsed.written_bytes())?;
        let outcome = context.outcome(&self.played.puzzle, context.tuning(self.start.wishes, rules.button_count()));
        let hint = outcome.as_ref().ok().and_then(|outcome| outcome.solution()?.hint());
        let (remaining, solved) = (context.answer(&self.start, outcome)?, self.played.puzzle.is_solved());
        let minimum = solved.then(|| context.outcome(&parsed.puzzle, Tuning::default()).ok()?.minimum()).flatten();
        Ok(CheckAnswer {
            solved,
            board: parsed.write(self.played.puzzle.board()),
            moves_used: self.played.moves_used,
            remaining,
            hint: hint.map(|button| Press::new(rules, button, 1)),
            minimum,
            optimal: minimum.map(|minimum| minimum == self.played.moves_used),
        })
    }

    fn render(&self, answer: &CheckAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        report::check(&Pen::new(&self.start.parsed, format), self.played.puzzle.board(), answer, out)
    }
}
