//! Racing the classic algorithms on one board, or on many.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::solve::count_solves;
use super::{Context, Job};
use crate::api::answer::{AnalyzeAnswer, AnalyzedBoard, CompareAnswer, Conclusion, SolveAnswer};
use crate::api::render::{self, Format};
use crate::api::request::{AnalyzeRequest, Boards, CompareRequest, ParsedPuzzle, Wishes};
use crate::api::shapes::Press;
use crate::api::{Limits, Problem};
use crate::budget::Stop;
use crate::play::{Generated, Recipe};
use crate::puzzle::Puzzle;
use crate::race::{self, RaceOptions};
use crate::service::output::Output;
use crate::solver::Tuning;

impl Context<'_> {
    /// The same recipe, for no more boards than there are to solve.
    fn capped(&self, recipe: &Recipe) -> Result<Recipe, Stop> {
        let solvable = self.engine.plan(&recipe.rules, self.budget)?.solvable_boards();
        let solved = recipe.goal.targets(&recipe.rules).len();
        let unsolved = usize::try_from(solvable).unwrap_or(usize::MAX).saturating_sub(solved);
        Ok(recipe.clone().count(unsolved.clamp(1, recipe.count)))
    }

    fn compare(&mut self, parsed: &ParsedPuzzle, options: &RaceOptions) -> Result<CompareAnswer, Stop> {
        let rules = parsed.puzzle.rules();
        self.lease.grow(2048 + 12 * rules.cells() * size_of::<Press>() + parsed.written_bytes())?;
        let start = Instant::now();
        let outcome = self.outcome(&parsed.puzzle, Tuning::default())?;
        if let Some(stop) = outcome.solution().and_then(|solution| solution.stopped) {
            return Err(stop);
        }
        let reference = SolveAnswer::new(parsed, Ok(outcome), Wishes::default(), || start.elapsed());
        count_solves(reference.status, 1);
        Ok(CompareAnswer::new(rules, reference, race::run(&parsed.puzzle, options, self.budget)?))
    }
}

impl Job for CompareRequest {
    type Answer = CompareAnswer;

    /// The longest wait for cores, and the algorithms one after another, with a fallback that did not race.
    fn allowed(&self, limits: &Limits) -> Duration {
        Duration::from_millis(limits.max_timeout_ms as u64) + self.racing_time() + self.options.time_limit
    }

    fn run(&self, context: &mut Context) -> Result<CompareAnswer, Problem> {
        Ok(context.compare(&self.parsed, &self.options)?)
    }

    fn render(&self, answer: &CompareAnswer, _: Format, out: &mut impl Write) -> io::Result<()> {
        render::race_table(answer, out)
    }
}

impl Job for AnalyzeRequest {
    type Answer = AnalyzeAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::JsonLines, Format::Csv];

    fn allowed(&self, limits: &Limits) -> Duration {
        Duration::from_millis(limits.max_analyze_ms as u64)
    }

    fn run(&self, context: &mut Context) -> Result<AnalyzeAnswer, Problem> {
        let (puzzles, seed) = match &self.boards {
            Boards::Given(puzzles) => (puzzles.clone(), None),
            Boards::Drawn { like, recipe, may_be_fewer } => {
                let recipe = &if *may_be_fewer { context.capped(recipe)? } else { Recipe::clone(recipe) };
                let parsed = |made: Generated| {
                    let puzzle = Puzzle::new(recipe.rules.clone(), made.board, recipe.goal.clone());
                    puzzle.map(|puzzle| ParsedPuzzle { puzzle, ..(**like).clone() })
                };
                (context.generate(recipe, "")?.into_iter().map(parsed).collect::<Result<_, _>>()?, Some(recipe.seed))
            }
        };
        let mut boards = Vec::new();
        for parsed in &puzzles {
            context.budget.gauge().done = Some(boards.len() as f64 / puzzles.len() as f64);
            let CompareAnswer { reference, results } = match context.compare(parsed, &self.options) {
                Err(Stop::Time) => break,
                raced => raced?,
            };
            let raced = AnalyzedBoard { board: parsed.write(parsed.puzzle.board()), reference, results };
            if let Some(progress) = context.progress {
                Output::encode(context.budget, |out| render::json_line(&raced, out))?.into_iter().for_each(progress);
            }
            boards.push(raced);
        }
        let conclusion = Conclusion::new(&self.options.algorithms, &boards, seed, boards.len() < puzzles.len());
        Ok(AnalyzeAnswer { boards, conclusion })
    }

    fn render(&self, answer: &AnalyzeAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::JsonLines => render::json_line(&answer.conclusion, out),
            Format::Csv => writeln!(out, "{}", render::CSV_HEADER)
                .and_then(|()| render::analysis_csv(answer, self.options.improved, out)),
            _ => render::analysis_table(answer, out),
        }
    }
}
