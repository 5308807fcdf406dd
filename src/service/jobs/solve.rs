//! Solving one puzzle.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use metrics::{Counter, counter};

use super::{Context, Job};
use crate::api::answer::{SolveAnswer, Status};
use crate::api::render::{self, Format, Pen};
use crate::api::request::{ParsedPuzzle, SolveRequest};
use crate::api::shapes::Named;
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Stop};
use crate::puzzle::Puzzle;
use crate::solver::{self, Outcome, Tuning};

pub fn count_solves(status: Status, count: usize) {
    // Looking a series up each time would allocate its label.
    static SERIES: LazyLock<Vec<(Status, Counter)>> = LazyLock::new(|| {
        Status::ALL
            .iter()
            .map(|&status| (status, counter!("flipflop_solves_total", "status" => status.name())))
            .collect()
    });
    SERIES.iter().filter(|series| series.0 == status).for_each(|(_, counter)| counter.increment(count as u64));
}

impl Context<'_> {
    pub(super) fn outcome(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Outcome, Stop> {
        let plan = self.engine.plan(puzzle.rules(), budget)?;
        // The cache may drop the plan while it is in use.
        let _lease = budget.reserve(plan.bytes())?;
        solver::solve(&plan, puzzle.board(), puzzle.goal(), &Tuning::default(), budget)
    }

    /// Without an outcome, only the job's own time makes an answer. Any other cause is an error.
    pub(super) fn answer(
        &mut self,
        parsed: &ParsedPuzzle,
        outcome: Result<Outcome, Stop>,
        compact: bool,
        budget: &Budget,
    ) -> Result<SolveAnswer, Problem> {
        match outcome {
            Err(stop) if stop != Stop::Time => return Err(stop.into()),
            Ok(Outcome::Solved(ref solution)) if solution.stopped == Some(Stop::QueueFull) => {
                return Err(Stop::QueueFull.into());
            }
            _ => self.lease.grow(SolveAnswer::bytes(parsed))?,
        }
        let answer = SolveAnswer::new(parsed, outcome, compact, || budget.elapsed());
        count_solves(answer.status, 1);
        Ok(answer)
    }

    pub(super) fn solve(
        &mut self,
        parsed: &ParsedPuzzle,
        compact: bool,
        budget: &Budget,
    ) -> Result<SolveAnswer, Problem> {
        self.answer(parsed, self.outcome(&parsed.puzzle, budget), compact, budget)
    }
}

impl Job for SolveRequest {
    type Answer = SolveAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text];

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<SolveAnswer, Problem> {
        context.solve(&self.parsed, self.compact, context.budget)
    }

    fn write(&self, answer: &SolveAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Json => render::json_line(answer, out),
            _ => Pen::new(&self.parsed, format == Format::Coloured).answer(self.parsed.puzzle.board(), answer, out),
        }
    }
}
