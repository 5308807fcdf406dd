//! Solving many puzzles in one request. `rounds` shares the time among them.

use std::io::{self, Write};
use std::time::Duration;

use super::rounds::{self, Entry};
use super::solve::{count_solves, tuning_for};
use crate::api::Named;
use crate::api::answer::{BatchAnswer, BatchResult, SolveAnswer, Status};
use crate::api::render::{Format, report};
use crate::api::request::{BatchItem, BatchRequest, Reading, Wishes};
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Problem};
use crate::budget::Stop;
use crate::service::job::{Context, Job};

impl Job for BatchRequest {
    type Answer = BatchAnswer;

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

    fn render(&self, answer: &BatchAnswer, _: Format, out: &mut impl Write) -> io::Result<()> {
        report::batch(answer, out)
    }
}

/// An entry for each puzzle that was read. This claims the memory for them and for all results.
fn untried_entries<'a>(
    request: &'a BatchRequest,
    context: &mut Context,
) -> Result<Vec<Entry<'a>>, Stop> {
    let puzzles = request.items.iter().filter_map(BatchItem::puzzle);
    let mut bytes = request.items.len() * size_of::<BatchResult>();
    for parsed in puzzles.clone() {
        // An answer's own struct is part of its result, so only its grids are left.
        let grid_bytes = SolveAnswer::bytes(parsed) - size_of::<SolveAnswer>();
        bytes += size_of::<Entry>() + grid_bytes;
    }
    context.lease.grow(bytes)?;
    Ok(puzzles.map(Entry::untried).collect())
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
    let buttons = entries
        .iter()
        .map(|entry| entry.parsed.puzzle.rules().button_count())
        .sum();
    let tuning = tuning_for(request.wishes, buttons, context.limits);
    rounds::run(entries, &tuning, context.operations)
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
        let id = item.id.clone();
        let result = match &item.reading {
            Reading::Puzzle(_) => {
                let entry = entries.next().expect("each puzzle has an entry");
                BatchResult::new(id, answer_of(entry, request.wishes, context))
            }
            Reading::Fault(problem) => BatchResult::new(id, Err(problem.clone())),
            Reading::OutOfTime => BatchResult::unread(id, context.budget().elapsed()),
        };
        results.push(result);
    }
    results
}

fn answer_of(entry: Entry, wishes: Wishes, context: &mut Context) -> Result<SolveAnswer, Problem> {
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
        || entry.elapsed,
    ))
}
