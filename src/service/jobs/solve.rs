//! Solving one puzzle.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use metrics::{Counter, counter};

use super::{Context, Job, listing};
use crate::api::answer::{SolveAnswer, Status};
use crate::api::render::{self, Format, Image, Pen};
use crate::api::request::{SolveRequest, Wishes};
use crate::api::shapes::Named;
use crate::api::{Limits, Problem};
use crate::budget::Stop;
use crate::puzzle::Puzzle;
use crate::solver::{self, Outcome, Progress, Tuning};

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
    /// What the solver is to do for a request's wishes, if its puzzles have so many `buttons` together.
    pub(super) fn tuning<'a>(&self, wishes: Wishes, buttons: usize) -> Tuning<'a> {
        let limits = &self.engine.resources.limits;
        let solutions = wishes.solutions.map(|asked| listing::most_grids(asked, buttons, limits));
        Tuning { solutions, nearest: wishes.nearest, ..Tuning::default() }
    }

    pub(super) fn outcome(&self, puzzle: &Puzzle, tuning: Tuning) -> Result<Outcome, Stop> {
        let budget = self.budget;
        let plan = self.engine.plan(puzzle.rules(), budget)?;
        solver::solve(&plan, puzzle.board(), puzzle.goal(), &tuning, budget)
    }

    /// Without an outcome, only the job's own time makes an answer. Any other cause is an error.
    pub(super) fn answer(
        &mut self,
        request: &SolveRequest,
        outcome: Result<Outcome, Stop>,
    ) -> Result<SolveAnswer, Problem> {
        match &outcome {
            &Err(stop) if stop != Stop::Time => return Err(stop.into()),
            Ok(outcome) if outcome.stop() == Some(Stop::QueueFull) => return Err(Stop::QueueFull.into()),
            Ok(outcome) => self
                .lease
                .grow(SolveAnswer::bytes(&request.parsed) + SolveAnswer::wished_bytes(&request.parsed, outcome))?,
            Err(_) => {}
        }
        let answer = SolveAnswer::new(&request.parsed, outcome, request.wishes, || self.budget.elapsed());
        count_solves(answer.status, 1);
        Ok(answer)
    }
}

impl Job for SolveRequest {
    type Answer = SolveAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::JsonLines, Format::Png];
    const STREAMS_PROGRESS: bool = true;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<SolveAnswer, Problem> {
        let budget = context.budget;
        let observer = |progress: Progress| budget.gauge().moves = Some((progress.moves, progress.lower_bound));
        let mut tuning = context.tuning(self.wishes, self.parsed.puzzle.rules().button_count());
        tuning.observer = context.progress.map(|_| &observer as _);
        context.answer(self, context.outcome(&self.parsed.puzzle, tuning))
    }

    fn writing_bytes(&self, format: Format) -> usize {
        if format == Format::Png { Image::new(&self.parsed.puzzle).bytes() } else { 0 }
    }

    fn render(&self, answer: &SolveAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::JsonLines => render::json_line(answer, out),
            Format::Png => Image::new(&self.parsed.puzzle).write(answer, out),
            _ => Pen::new(&self.parsed, format).answer(self.parsed.puzzle.board(), answer, out),
        }
    }
}
