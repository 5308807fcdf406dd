//! Generating boards.

use std::io::{self, Write};
use std::iter;
use std::time::Duration;

use crate::api::answer::GenerateAnswer;
use crate::api::render::{Card, ContactSheet, Format, Pen, report};
use crate::api::request::GenerateRequest;
use crate::api::stops::not_generated;
use crate::api::{Code, Limits, Problem};
use crate::play::{Recipe, Shortfall};
use crate::service::job::{Context, Job};

impl Job for GenerateRequest {
    type Answer = GenerateAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Png];

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<GenerateAnswer, Problem> {
        context.lease.grow(GenerateAnswer::bytes(self))?;
        match context.operations.generate(&self.recipe) {
            Ok(boards) => Ok(GenerateAnswer::new(self, boards)),
            Err(shortfall) => Err(problem_for(shortfall, &self.recipe, self.moves_pointer)),
        }
    }

    fn writing_bytes(&self, format: Format) -> usize {
        match format {
            Format::Png => ContactSheet::bytes(iter::repeat_n(Some(&self.like), self.recipe.count)),
            _ => 0,
        }
    }

    fn render(
        &self,
        answer: &GenerateAnswer,
        format: Format,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match format {
            Format::Png => ContactSheet::from_iter(Card::of_generated(self, answer)).write(out),
            _ => report::generated(&Pen::new(&self.like, format), answer, out),
        }
    }
}

/// Says why a recipe's boards were not made, and points at the field to change. `moves_pointer`
/// names the one that asked for a minimum.
pub(super) fn problem_for(shortfall: Shortfall, recipe: &Recipe, moves_pointer: &str) -> Problem {
    let found = match shortfall {
        Shortfall::Stopped(stop) => return not_generated(stop),
        Shortfall::TooFew { found, .. } | Shortfall::Elusive { found, .. } => found,
    };
    // If not even one board needs those moves, a lower `count` would not help.
    let pointer = if found == 0 && recipe.moves.is_some() {
        moves_pointer
    } else {
        "/count"
    };
    let error = recipe.explain(shortfall);
    let mut problem = Code::NotGenerated.because(error.to_string());
    problem.cause = error.cause();
    problem.at(pointer)
}
