//! Generating boards.

mod answer;
mod exclude;
mod request;
mod text;

pub use answer::GenerateAnswer;
pub use request::GenerateRequest;

use std::io::{self, Write};
use std::iter;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::render::image::{Card, ContactSheet, Minimum};
use crate::api::render::{Format, Pen};
use crate::api::shapes::Png;
use crate::api::stops::was_crowded;
use crate::api::{Cause, Code, Limits, Problem};
use crate::budget::{Budget, Stopped};
use crate::play::{Recipe, Shortfall};
use crate::service::{Answered, Call, Context, Facts, Job, Service};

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
    responses((status = 200, description = "Puzzles that are ready to post", content(
        (GenerateAnswer = "application/json"),
        (String = "text/plain"),
        (Png = "image/png"),
    ))),
)]
pub async fn generate(
    State(service): State<Arc<Service>>,
    call: Call<GenerateRequest>,
) -> Result<Answered<GenerateAnswer>, Problem> {
    service.run(call).await
}

impl Job for GenerateRequest {
    type Answer = GenerateAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::Png];

    fn timeout(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<GenerateAnswer, Problem> {
        context.hold(GenerateAnswer::bytes(self))?;
        match context.operations().generate(&self.recipe) {
            Ok(harvest) => Ok(GenerateAnswer::new(self, harvest)),
            Err(shortfall) => Err(problem_for(
                shortfall,
                &self.recipe,
                self.moves_pointer,
                &context.budget,
            )),
        }
    }

    fn report_size(&self, facts: &mut Facts) {
        facts.set_puzzles(self.recipe.count, [&self.recipe.rules]);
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
pub fn problem_for(
    shortfall: Shortfall,
    recipe: &Recipe,
    moves_pointer: &str,
    budget: &Budget,
) -> Problem {
    let (found, cause) = match shortfall {
        Shortfall::Stopped(stop) => return problem_for_stop(stop, budget),
        Shortfall::Elusive { .. } if was_crowded(budget) => {
            return Problem::stopped(Stopped::Time, budget);
        }
        Shortfall::Elusive { found, .. } => (found, Cause::Time),
        Shortfall::TooFew { found, .. } => (found, Cause::Impossible),
    };
    // If not even one board needs those moves, a lower `count` would not help.
    let pointer = if found == 0 && recipe.moves.is_some() {
        moves_pointer
    } else {
        "/count"
    };
    let detail = recipe.explain(shortfall).to_string();
    Code::NotGenerated
        .because(detail)
        .caused_by(cause)
        .at(pointer)
}

fn problem_for_stop(stop: Stopped, budget: &Budget) -> Problem {
    let refusal = |cause, detail| Code::NotGenerated.because(detail).caused_by(cause);
    match stop {
        Stopped::Time if !was_crowded(budget) => refusal(
            Cause::Time,
            "The time ran out before every board was found and its minimum proven. Such boards \
             may or may not exist: raise `timeout_ms`, or ask for less.",
        ),
        Stopped::TooLittleTime => refusal(
            Cause::Time,
            "Proving that a board has one optimal solution needs more time than was given. Raise \
             `timeout_ms`, or leave out `unique`.",
        ),
        Stopped::OutOfReach => refusal(
            Cause::OutOfReach,
            "Under these rules, proving that a board has one optimal solution is out of reach in \
             any time that is allowed. Leave out `unique`, or choose another size.",
        ),
        _ => Problem::stopped(stop, budget),
    }
}
