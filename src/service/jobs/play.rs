//! Generating boards, and checking a player's presses.

use std::time::Duration;

use super::{Context, Job};
use crate::api::answer::{CheckAnswer, GenerateAnswer};
use crate::api::request::{CheckRequest, GenerateRequest};
use crate::api::shapes::Press;
use crate::api::{Code, Limits, Problem};
use crate::budget::Stop;
use crate::play::{self, Generated, Recipe, Shortfall};

impl Context<'_> {
    pub(super) fn generate(&self, recipe: &Recipe) -> Result<Vec<Generated>, Problem> {
        let plan = self.engine.plan(&recipe.rules, self.budget).map_err(Shortfall::from);
        plan.and_then(|plan| play::generate(recipe, &plan, self.budget)).map_err(|shortfall| match shortfall {
            Shortfall::Stopped(Stop::Time) => Code::NotGenerated.because(
                "The time ran out before every board was found and its minimum proven. Such boards may or may not \
                 exist: raise `timeout_ms`, or ask for less.",
            ),
            Shortfall::Stopped(stop) => stop.into(),
            Shortfall::MostMoves(_) | Shortfall::TooFew(0) if recipe.moves.is_some() => {
                Problem::from(recipe.explain(shortfall)).at("/moves")
            }
            _ => Problem::from(recipe.explain(shortfall)).at("/count"),
        })
    }
}

impl Job for GenerateRequest {
    type Answer = GenerateAnswer;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<GenerateAnswer, Problem> {
        context.lease.grow(GenerateAnswer::bytes(self))?;
        Ok(GenerateAnswer::new(self, context.generate(&self.recipe)?))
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
        let now = &self.now;
        let outcome = context.outcome(now, context.budget);
        let hint = outcome.as_ref().ok().and_then(|outcome| outcome.solution()?.hint());
        Ok(CheckAnswer {
            solved: now.is_solved(),
            board: parsed.write(now.board()),
            moves_used: self.moves_used,
            remaining: context.answer(parsed, outcome, self.start.compact, context.budget)?,
            hint: hint.map(|button| Press::new(rules, button, 1)),
        })
    }
}
