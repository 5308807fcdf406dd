//! Generating boards.

mod answer;
mod exclude;
mod request;
mod text;

pub use answer::GenerateAnswer;
pub use request::GenerateRequest;

use std::io::{self, Write};
use std::iter;
use std::time::Duration;

use axum::extract::Request;

use crate::api::render::image::{Card, ContactSheet, Minimum};
use crate::api::render::{Format, Pen};
use crate::api::stops::not_generated;
use crate::api::{Code, Limits, Problem};
use crate::http::{Reply, State, dispatch};
use crate::play::{Recipe, Shortfall};
use crate::service::{Context, Job};

/// Make solvable boards
///
/// The boards are distinct and not yet solved: uniform over such boards, or with exactly `moves` as
/// their proven minimum. A seed gives the same boards in every release, or within a release if
/// moves, `unique`, `distinct`, `exclude` or a mode are asked for.
///
/// `Accept: image/png` gives a contact sheet: each board with its number and its minimum.
#[utoipa::path(
    post, path = "/v1/generate", tag = "play",
    request_body(content = GenerateRequest, example = json!({
        "rows": 5, "cols": 5, "goal": "off", "moves": 8, "seed": 1
    })),
    responses((
        status = 200,
        description = "Puzzles that are ready to post",
        body = GenerateAnswer
    )),
)]
pub async fn generate(app: State, request: Request) -> Reply {
    dispatch::<GenerateRequest>(&app, request).await
}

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
            Format::Png => {
                let puzzles = answer.puzzles.iter();
                let cards = puzzles
                    .map(|made| Card::new(&self.like, &made.cells, Minimum::proven(made.moves)));
                ContactSheet::from_iter(cards).write(out)
            }
            _ => text::generated(&Pen::new(&self.like, format), answer, out),
        }
    }
}

/// Says why a recipe's boards were not made, and points at the field to change. `moves_pointer`
/// names the one that asked for a minimum.
pub fn problem_for(shortfall: Shortfall, recipe: &Recipe, moves_pointer: &str) -> Problem {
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
