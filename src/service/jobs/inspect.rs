//! Inspecting rules.

use std::io::{self, Write};
use std::time::Duration;

use super::listing;
use crate::api::answer::InspectAnswer;
use crate::api::render::{Format, Pen, report};
use crate::api::request::InspectRequest;
use crate::api::stops::{Found, may_answer, not_written};
use crate::api::{Limits, Problem};
use crate::service::job::{Context, Job};

impl Job for InspectRequest {
    type Answer = InspectAnswer;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<InspectAnswer, Problem> {
        let rules = self.like.puzzle.rules();
        let quiet = listing::most_grids(self.quiet, rules.button_count(), context.limits);
        let inspection = context
            .operations
            .inspect(rules, self.like.puzzle.goal(), quiet)
            .map_err(not_written)?;
        if let Some(stop) = inspection.stop {
            let found = if inspection.is_empty() {
                Found::Nothing
            } else {
                Found::Something
            };
            may_answer(stop, found)?;
        }
        let answer = InspectAnswer::new(&self.like, inspection);
        context.lease.grow(answer.bytes(&self.like))?;
        Ok(answer)
    }

    fn render(
        &self,
        answer: &InspectAnswer,
        format: Format,
        out: &mut impl Write,
    ) -> io::Result<()> {
        report::inspection(&Pen::new(&self.like, format), answer, out)
    }
}
