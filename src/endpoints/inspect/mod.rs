//! Inspecting rules.

mod answer;
mod request;
mod text;

pub use request::InspectRequest;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::render::{Format, Pen};
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Problem};
use crate::service::{Answered, Call, Context, Facts, Job, Service};
use answer::InspectAnswer;

/// Find out what rules allow
///
/// How many boards can be solved, the presses that change nothing, a hardest board, and how many
/// boards need each number of moves.
#[utoipa::path(
    post, path = "/v1/inspect", tag = "play",
    request_body(content = InspectRequest, example = json!({"rows": 5, "cols": 5, "goal": "off"})),
    responses((status = 200, description = "All that the time allowed", content(
        (InspectAnswer = "application/json"),
        (String = "text/plain"),
    ))),
)]
pub async fn inspect(
    State(service): State<Arc<Service>>,
    call: Call<InspectRequest>,
) -> Result<Answered<InspectAnswer>, Problem> {
    service.run(call).await
}

impl Job for InspectRequest {
    type Answer = InspectAnswer;

    fn timeout(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<InspectAnswer, Problem> {
        let rules = self.like.puzzle.rules();
        let quiet = context.limits.most_grids(self.quiet, rules.button_count());
        let inspection = context
            .operations()
            .inspect(rules, self.like.puzzle.goal(), quiet)
            .map_err(|stop| context.problem(stop))?;
        if let Some(stop) = inspection.stop {
            let found = if inspection.is_empty() {
                Found::Nothing
            } else {
                Found::Something
            };
            may_answer(stop, found, &context.budget)?;
        }
        let answer = InspectAnswer::new(&self.like, inspection);
        context.hold(answer.bytes(&self.like))?;
        Ok(answer)
    }

    fn report_size(&self, facts: &mut Facts) {
        facts.set_size(self.like.puzzle.rules());
    }

    fn report_ending(answer: &InspectAnswer, facts: &mut Facts) {
        facts.stopped = answer.stopped;
    }

    fn render(
        &self,
        answer: &InspectAnswer,
        format: Format,
        out: &mut impl Write,
    ) -> io::Result<()> {
        text::inspection(&Pen::new(&self.like, format), answer, out)
    }
}
