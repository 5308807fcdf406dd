//! Solving many puzzles within one time limit.
//!
//! It goes in rounds. The first gives each puzzle a small share of the time, which is enough for
//! most. Each later round splits all that is left among those still unproven. Puzzles with the same
//! rules pool their shares to make their plan.

use std::io::{self, Write};
use std::time::Duration;

use hashbrown::HashMap;

use super::solve::count_solves;
use super::{Context, Job};
use crate::api::answer::{BatchAnswer, BatchResult, SolveAnswer, Status};
use crate::api::render::{Format, report};
use crate::api::request::{BatchItem, BatchRequest, ParsedPuzzle, Reading, Wishes};
use crate::api::shapes::Named;
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Lease, Stop};
use crate::solver::{self, Outcome, Tuning};

/// The first round takes at most one part in this many of the time.
const FIRST_ROUND: u32 = 16;
/// A smaller share would go on starting and stopping.
const LEAST_SHARE: Duration = Duration::from_micros(250);

/// A puzzle, and the best that is known of it.
struct Entry<'a> {
    parsed: &'a ParsedPuzzle,
    outcome: Result<Outcome, Stop>,
    elapsed: Duration,
    /// Holds what the request's wishes add to the outcome.
    lease: Option<Lease>,
}

impl Entry<'_> {
    fn stop(&self) -> Option<Stop> {
        self.outcome.as_ref().map_or_else(|&stop| Some(stop), Outcome::stop)
    }

    fn wants_time(&self) -> bool {
        self.stop().is_some_and(Stop::is_deadline)
    }

    /// Takes the outcome of another try. What is still unproven gets that try's reason, so that a puzzle
    /// which now lacks memory is not tried again for want of time.
    fn update(&mut self, outcome: Result<Outcome, Stop>, budget: &Budget) {
        self.elapsed = budget.elapsed();
        let outcome = outcome.and_then(|outcome| {
            if let bytes @ 1.. = SolveAnswer::wished_bytes(self.parsed, &outcome) {
                self.lease.get_or_insert_with(|| budget.lease()).resize(bytes)?;
            }
            Ok(outcome)
        });
        match (&mut self.outcome, outcome) {
            (Ok(known), Ok(later)) => known.improve(later),
            (Ok(known), Err(stop)) => known.blame(stop),
            (known, outcome) => *known = outcome,
        }
    }
}

impl Context<'_> {
    /// Gives each of some puzzles with the same rules a `share` of the time.
    fn try_group(&self, group: &mut [&mut Entry], tuning: &Tuning, share: Duration) -> Result<(), Stop> {
        let budget = self.budget;
        budget.check()?;
        let rules = group[0].parsed.puzzle.rules();
        let plan = self.engine.plan(rules, &budget.part(share * group.len() as u32));
        for entry in group {
            budget.spend(1000 + entry.parsed.puzzle.board().len())?;
            let puzzle = &entry.parsed.puzzle;
            let solve = |plan| solver::solve(plan, puzzle.board(), puzzle.goal(), tuning, &budget.part(share));
            entry.update(plan.as_deref().map_err(|&stop| stop).and_then(solve), budget);
            if entry.wants_time() {
                // The poll that ended this puzzle's share may have been the one to find the whole time used up.
                budget.check()?;
            }
        }
        Ok(())
    }

    /// Runs until no puzzle wants more time, or the budget ends.
    fn run_rounds(&self, entries: &mut [Entry], wishes: Wishes) -> Result<(), Stop> {
        let buttons = entries.iter().map(|entry| entry.parsed.puzzle.rules().button_count()).sum();
        let tuning = self.tuning(wishes, buttons);
        let (mut groups, mut places) = (Vec::<Vec<&mut Entry>>::new(), HashMap::new());
        for entry in entries {
            let rules = entry.parsed.puzzle.rules();
            self.budget.spend(rules.bytes())?;
            let place = match groups.last() {
                Some(last) if last[0].parsed.puzzle.rules() == rules => groups.len() - 1,
                _ => *places.entry(rules).or_insert(groups.len()),
            };
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(entry);
        }
        groups.sort_by_key(|group| group[0].parsed.puzzle.rules().cells());

        let (mut parts, mut least) = (FIRST_ROUND, LEAST_SHARE);
        while !groups.is_empty() {
            let mut left: usize = groups.iter().map(Vec::len).sum();
            for group in &mut groups {
                self.try_group(group, &tuning, least.max(self.budget.remaining() / parts / left as u32))?;
                left -= group.len();
                group.retain(|entry| entry.wants_time());
            }
            groups.retain(|group| !group.is_empty());
            parts = 1;
            least = self.budget.allowed().min(2 * least);
        }
        Ok(())
    }
}

impl Job for BatchRequest {
    type Answer = BatchAnswer;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<BatchAnswer, Problem> {
        let (budget, puzzles) = (context.budget, self.items.iter().filter_map(BatchItem::puzzle));
        let bytes = |parsed| SolveAnswer::bytes(parsed) - size_of::<SolveAnswer>() + size_of::<Entry>();
        context.lease.grow(puzzles.clone().map(bytes).sum())?;
        let untried = |parsed| Entry { parsed, outcome: Err(Stop::Time), elapsed: Duration::ZERO, lease: None };
        let mut entries: Vec<Entry> = puzzles.map(untried).collect();

        // If reading was cut short, no time is left and nothing is solved. The budget then gives the reason:
        // `Time` if it went on this job's own work, and `Crowded` if on waiting for others.
        let is_all_read = !self.items.iter().any(|item| matches!(item.reading, Reading::OutOfTime));
        let ended = if is_all_read { context.run_rounds(&mut entries, self.wishes) } else { budget.check() };
        if let Err(stop) = ended {
            entries.iter_mut().filter(|entry| entry.wants_time()).for_each(|entry| entry.update(Err(stop), budget));
            let has_nothing = entries.iter().all(|entry| entry.outcome.is_err());
            if matches!(stop, Stop::QueueFull | Stop::Cancelled) || has_nothing && stop != Stop::Time {
                return Err(stop.into());
            }
        }

        entries.iter_mut().filter_map(|entry| entry.lease.take()).for_each(|lease| context.lease.absorb(lease));
        let mut answers = entries.into_iter().map(|Entry { parsed, outcome, elapsed, .. }| match outcome {
            Err(stop) if !matches!(stop, Stop::Time | Stop::Shutdown) => Err(stop.into()),
            outcome => Ok(SolveAnswer::new(parsed, outcome, self.wishes, || elapsed)),
        });
        let mut results = Vec::with_capacity(self.items.len());
        for item in &self.items {
            let id = item.id.clone();
            results.push(match &item.reading {
                Reading::Puzzle(_) => BatchResult::new(id, answers.next().expect("each puzzle has an entry")),
                Reading::Fault(problem) => BatchResult::new(id, Err(problem.clone())),
                Reading::OutOfTime => BatchResult::unread(id, budget.elapsed()),
            });
        }
        for &status in Status::ALL {
            count_solves(status, results.iter().filter(|result| result.status().ok() == Some(status)).count());
        }
        Ok(BatchAnswer { results })
    }

    fn render(&self, answer: &BatchAnswer, _: Format, out: &mut impl Write) -> io::Result<()> {
        report::batch(answer, out)
    }
}
