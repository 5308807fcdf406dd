//! Solving many puzzles in one request. `rounds` shares the time among them.

use std::io::{self, Write};
use std::time::Duration;

use super::rounds::{self, Entry};
use super::solve::{count_solves, tuning_for};
use crate::api::Named;
use crate::api::answer::{BatchAnswer, BatchResult, SolveAnswer, Status};
use crate::api::render::{Card, ContactSheet, Format, report};
use crate::api::request::{BatchItem, BatchRequest, BatchedPuzzle, Level, Reading, Wishes};
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Problem};
use crate::budget::Stop;
use crate::service::job::{Context, Job};

impl Job for BatchRequest {
    type Answer = BatchAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Png];

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<BatchAnswer, Problem> {
        let mut entries = untried_entries(self, context)?;
        if let Err(stop) = solve_entries(self, &mut entries, context) {
            for entry in entries.iter_mut().filter(|entry| entry.wants_time()) {
                entry.blame(stop, context.budget());
            }
            let has_an_outcome = entries.iter().any(|entry| entry.outcome.is_ok());
            let found = if has_an_outcome {
                Found::Something
            } else {
                Found::Nothing
            };
            may_answer(stop, found)?;
        }

        let results = results_of(self, entries, context);
        for &status in Status::ALL {
            let has_status = |result: &&BatchResult| result.status().is_ok_and(|own| own == status);
            count_solves(status, results.iter().filter(has_status).count());
        }
        Ok(BatchAnswer { results })
    }

    fn writing_bytes(&self, format: Format) -> usize {
        match format {
            Format::Png => {
                let puzzles = self.items.iter().map(|item| Some(&item.puzzle()?.parsed));
                ContactSheet::bytes(puzzles)
            }
            _ => 0,
        }
    }

    fn render(&self, answer: &BatchAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Png => ContactSheet::from_iter(Card::of_batch(self, answer)).write(out),
            _ => report::batch(answer, self.earlier, out),
        }
    }
}

/// An entry for each puzzle that was read. This claims the memory for them and for all results.
fn untried_entries<'a>(
    request: &'a BatchRequest,
    context: &mut Context,
) -> Result<Vec<Entry<'a>>, Stop> {
    let puzzles = request.items.iter().filter_map(BatchItem::puzzle);
    let mut buttons = 0;
    let mut bytes = request.items.len() * size_of::<BatchResult>();
    for BatchedPuzzle { parsed, .. } in puzzles.clone() {
        buttons += parsed.puzzle.rules().button_count();
        // An answer's own struct is part of its result, so only its grids are left.
        let grid_bytes = SolveAnswer::bytes(parsed) - size_of::<SolveAnswer>();
        bytes += size_of::<Entry>() + grid_bytes;
    }
    context.lease.grow(bytes)?;
    let untried = |puzzle: &'a BatchedPuzzle| {
        Entry::untried(puzzle, tuning_for(puzzle.wishes, buttons, context.limits))
    };
    Ok(puzzles.map(untried).collect())
}

fn solve_entries(
    request: &BatchRequest,
    entries: &mut [Entry],
    context: &Context,
) -> Result<(), Stop> {
    if request
        .items
        .iter()
        .any(|item| matches!(item.reading, Reading::OutOfTime))
    {
        // No time is left, so nothing is solved. The budget gives the reason: `Time` if it went on
        // this job's own work, and `Crowded` if on waiting for others.
        return context.budget().check();
    }
    rounds::run(entries, context.operations)
}

/// A result for each item of the request, in its order.
fn results_of(
    request: &BatchRequest,
    entries: Vec<Entry>,
    context: &mut Context,
) -> Vec<BatchResult> {
    let mut entries = entries.into_iter();
    let mut results = Vec::with_capacity(request.items.len());
    for item in &request.items {
        let level = &item.level;
        let result = match &item.reading {
            Reading::Puzzle(puzzle) => {
                let entry = entries.next().expect("each puzzle has an entry");
                BatchResult::new(level, answer_of(entry, puzzle.wishes, level, context))
            }
            Reading::Fault(problem) => BatchResult::new(level, Err(problem.clone())),
            Reading::OutOfTime => BatchResult::unread(level, context.budget().elapsed()),
        };
        results.push(result);
    }
    results
}

fn answer_of(
    entry: Entry,
    wishes: Wishes,
    level: &Level,
    context: &mut Context,
) -> Result<SolveAnswer, Problem> {
    if let Some(lease) = entry.lease {
        // The answer takes over the outcome's lists, and lives as long as the job.
        context.lease.absorb(lease);
    }
    if let Err(stop) = entry.outcome {
        may_answer(stop, Found::OnlyForOthers)?;
    }
    Ok(SolveAnswer::new(
        entry.parsed,
        entry.outcome,
        wishes,
        level,
        || entry.elapsed,
    ))
}
