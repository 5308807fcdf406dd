//! Solving one puzzle, or a batch of them.

use std::io::{self, Write};
use std::time::Duration;

use metrics::counter;

use super::{Context, Job, QUICK_NS};
use crate::api::answer::{BatchAnswer, SolveAnswer, Status};
use crate::api::render::{self, Format};
use crate::api::request::{BatchRequest, ParsedPuzzle, SolveRequest};
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Stop};
use crate::puzzle::Puzzle;
use crate::service::Engine;
use crate::solver::{self, Outcome};

impl Context<'_> {
    /// `None` if time ran out before any answer.
    pub(super) fn outcome(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Outcome>, Problem> {
        let solve = || {
            if !Engine::plans_quickly(&puzzle.rules) {
                budget.check()?;
            }
            let plan = self.engine.plan(&puzzle.rules, budget)?;
            // The copies of the board, and the plan, which the cache may drop while it is in use.
            let _lease = budget.reserve(12 * puzzle.rules.cells() + plan.bytes())?;
            solver::solve(puzzle, &plan, budget)
        };
        match solve() {
            Err(Stop::Time) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }

    pub(super) fn answer(
        &mut self,
        parsed: &ParsedPuzzle,
        outcome: Option<&Outcome>,
        compact: bool,
        budget: &Budget,
    ) -> Result<SolveAnswer, Problem> {
        self.lease.grow(SolveAnswer::bytes(parsed, compact))?;
        let answer = SolveAnswer::new(parsed, outcome, compact, || budget.elapsed());
        let status = match answer.status {
            Status::Optimal => "optimal",
            Status::Feasible => "feasible",
            Status::Unsolvable => "unsolvable",
            Status::Unknown => "unknown",
        };
        counter!("flipflop_solves_total", "status" => status).increment(1);
        Ok(answer)
    }

    pub(super) fn solve(
        &mut self,
        parsed: &ParsedPuzzle,
        compact: bool,
        budget: &Budget,
    ) -> Result<SolveAnswer, Problem> {
        let outcome = self.outcome(&parsed.puzzle, budget)?;
        self.answer(parsed, outcome.as_ref(), compact, budget)
    }
}

impl Job for SolveRequest {
    type Answer = SolveAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text];

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn cost(&self, engine: &Engine, budget: &Budget) -> f64 {
        engine.cost(&self.parsed.puzzle.rules, &self.parsed.puzzle.goal, budget)
    }

    fn run(&self, context: &mut Context) -> Result<SolveAnswer, Problem> {
        context.solve(&self.parsed, self.compact, context.budget)
    }

    fn write(&self, answer: &SolveAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Json => render::json_line(answer, out),
            _ => render::picture(&self.parsed, answer, format == Format::Coloured, out),
        }
    }
}

impl Job for BatchRequest {
    type Answer = BatchAnswer;

    fn allowed(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn cost(&self, engine: &Engine, budget: &Budget) -> f64 {
        let add = |sum: f64, ParsedPuzzle { puzzle, .. }: &ParsedPuzzle| {
            // Each puzzle may have a plan of its own to make.
            Some(sum + 50_000.0 + engine.cost(&puzzle.rules, &puzzle.goal, budget)).filter(|&sum| sum < QUICK_NS)
        };
        let few = self.puzzles.len() <= 256;
        few.then(|| self.puzzles.iter().flatten().try_fold(0.0, add)).flatten().unwrap_or(f64::INFINITY)
    }

    /// Quick puzzles go first, and the others share the time that is left, smallest first. So one
    /// hard puzzle cannot starve the rest.
    fn run(&self, context: &mut Context) -> Result<BatchAnswer, Problem> {
        let (engine, budget) = (context.engine, context.budget);
        let (mut results, mut slow) = (Vec::with_capacity(self.puzzles.len()), Vec::new());
        let mut solve = |parsed: &ParsedPuzzle, budget: &Budget| match budget.check() {
            Ok(()) => context.solve(parsed, self.compact, budget),
            Err(_) => context.answer(parsed, None, self.compact, budget),
        };
        for (at, parsed) in self.puzzles.iter().enumerate() {
            results.push(match parsed {
                Err(problem) => Some(Err(problem.clone())),
                Ok(parsed) if engine.cost(&parsed.puzzle.rules, &parsed.puzzle.goal, budget) < QUICK_NS => {
                    Some(solve(parsed, budget))
                }
                Ok(parsed) => {
                    slow.push((at, parsed));
                    None
                }
            });
        }
        slow.sort_by_key(|(_, parsed)| parsed.puzzle.rules.cells());
        for (done, &(at, parsed)) in slow.iter().enumerate() {
            results[at] = Some(solve(parsed, &budget.part(slow.len() - done)));
        }
        Ok(BatchAnswer { results: results.into_iter().flatten().map(Into::into).collect() })
    }
}
