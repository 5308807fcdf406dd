//! Racing the classic algorithms on many boards, one after another.

mod answer;
mod records;
mod request;
mod sizes;
mod text;

pub use request::{AnalyzeRequest, Boards};

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::puzzle::{Level, ParsedPuzzle};
use crate::api::render::{Format, json_line};
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Problem};
use crate::budget::Stopped;
use crate::endpoints::compare::race_on;
use crate::endpoints::generate::problem_for;
use crate::operations::Operations;
use crate::play::Recipe;
use crate::puzzle::Puzzle;
use crate::race::RaceOptions;
use crate::service::{Answered, Audience, Call, Context, Facts, Job, JobKind, Output, Service};
use answer::{AnalyzeAnswer, AnalyzedBoard, Conclusion, Growth};

/// Race them on many boards
///
/// `Accept: application/x-ndjson` streams an `AnalyzedBoard` as each race ends, and then a
/// `Conclusion`, or `{"error": <problem>}` if the analysis fails midway. `text/csv` gives a row for
/// each board and algorithm.
#[utoipa::path(
    post, path = "/v1/analyze", tag = "race",
    request_body(content = AnalyzeRequest, example = json!({
        "rows": 4, "cols": 4, "count": 5, "seed": 1
    })),
    responses((status = 200, description = "Each board's race, and a summary for each algorithm", content(
        (AnalyzeAnswer = "application/json"),
        (String = "text/plain"),
        (String = "application/x-ndjson"),
        (String = "text/csv"),
    ))),
)]
pub async fn analyze(
    State(service): State<Arc<Service>>,
    call: Call<AnalyzeRequest>,
) -> Result<Answered<AnalyzeAnswer>, Problem> {
    service.run(call).await
}

impl Job for AnalyzeRequest {
    type Answer = AnalyzeAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::JsonLines, Format::Csv];
    const KIND: JobKind = JobKind::Race;

    fn timeout(&self, limits: &Limits) -> Duration {
        Duration::from_millis(limits.max_analyze_ms as u64)
    }

    fn run(&self, context: &mut Context) -> Result<AnalyzeAnswer, Problem> {
        let mut puzzles = Vec::new();
        let mut set_lens = Vec::new();
        for set in &self.sets {
            let some = puzzles_of(set, context.operations())?;
            set_lens.push(some.len());
            puzzles.extend(some);
        }
        let boards = race_each(&puzzles, &self.options, context)?;

        let algorithms = &self.options.algorithms;
        let seed = match &self.sets[0] {
            Boards::Given(_) => None,
            Boards::Drawn { recipe, .. } => Some(recipe.seed),
        };
        let is_cut_short = boards.len() < puzzles.len();
        let mut conclusion = Conclusion::new(algorithms, &boards, seed, is_cut_short);
        if self.shows_growth {
            conclusion.growth = Some(Growth::of_each(algorithms, &boards, &set_lens));
        }
        Ok(AnalyzeAnswer { boards, conclusion })
    }

    fn report_size(&self, facts: &mut Facts) {
        let mut count = 0;
        let mut rules = Vec::new();
        for set in &self.sets {
            match set {
                Boards::Given(puzzles) => {
                    count += puzzles.len();
                    rules.extend(puzzles.iter().map(|parsed| parsed.puzzle.rules()));
                }
                Boards::Drawn { recipe, .. } => {
                    count += recipe.count;
                    rules.push(&recipe.rules);
                }
            }
        }
        facts.set_puzzles(count, rules);
    }

    fn report_ending(answer: &AnalyzeAnswer, facts: &mut Facts) {
        facts.stopped = answer.conclusion.truncated.then_some(Stopped::Time);
    }

    fn render(
        &self,
        answer: &AnalyzeAnswer,
        format: Format,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match format {
            // A stream has had each board already.
            Format::JsonLines => json_line(&answer.conclusion, out),
            Format::Csv => records::write(answer, self.options.improved, out),
            _ => text::write(answer, &self.options, out),
        }
    }
}

/// The puzzles that the request gave, or those that it asks to have drawn.
fn puzzles_of(boards: &Boards, operations: Operations) -> Result<Vec<ParsedPuzzle>, Problem> {
    match boards {
        Boards::Given(puzzles) => Ok(puzzles.clone()),
        Boards::Drawn {
            like,
            recipe,
            may_be_fewer,
        } => {
            let mut recipe = Recipe::clone(recipe);
            if *may_be_fewer {
                recipe.count = unsolved_boards(&recipe, operations)?.clamp(1, recipe.count);
            }
            draw(&recipe, like, operations)
        }
    }
}

/// How many boards under a recipe's rules can be solved and are not yet solved.
fn unsolved_boards(recipe: &Recipe, operations: Operations) -> Result<usize, Problem> {
    let plan = operations.plan(&recipe.rules);
    let plan = plan.map_err(|stop| Problem::stopped(stop, operations.budget))?;
    let solvable = plan.solvable_boards();
    let solvable = usize::try_from(solvable).unwrap_or(usize::MAX);
    let solved = recipe.goal.targets(&recipe.rules).len();
    Ok(solvable.saturating_sub(solved))
}

/// Generates a recipe's boards, to be written with the symbols of `like`.
fn draw(
    recipe: &Recipe,
    like: &ParsedPuzzle,
    operations: Operations,
) -> Result<Vec<ParsedPuzzle>, Problem> {
    // An analysis has no field that asks for a minimum.
    let generated = operations
        .generate(recipe)
        .map_err(|shortfall| problem_for(shortfall, recipe, "", operations.budget))?;
    let mut puzzles = Vec::with_capacity(generated.boards.len());
    for made in generated.boards {
        let puzzle = Puzzle::new(recipe.rules.clone(), made.board, recipe.goal.clone())?;
        puzzles.push(ParsedPuzzle {
            puzzle,
            ..like.clone()
        });
    }
    Ok(puzzles)
}

/// Races on each puzzle in turn, for as long as the time lasts.
fn race_each(
    puzzles: &[ParsedPuzzle],
    options: &RaceOptions,
    context: &mut Context,
) -> Result<Vec<AnalyzedBoard>, Problem> {
    let budget = &context.budget.clone();
    let mut boards = Vec::new();
    for parsed in puzzles {
        budget.gauge().done = Some(boards.len() as f64 / puzzles.len() as f64);
        let race = match race_on(parsed, &Level::default(), options, context) {
            Ok(race) => race,
            Err(stop) => {
                // A client takes `truncated` to mean that its own time ran out, so only for the user
                // of a command do earlier races count as found.
                let found = match (&context.audience, stop) {
                    (Audience::Gauge, Stopped::Cancelled) if !boards.is_empty() => Found::Something,
                    _ => Found::Nothing,
                };
                may_answer(stop, found, budget)?;
                break;
            }
        };
        let board = AnalyzedBoard {
            board: parsed.write(parsed.puzzle.board()),
            reference: race.reference,
            reference_time: race.reference_time,
            results: race.results,
        };
        if let Audience::Stream(lines) = &context.audience {
            let line = Output::encode(budget, |out| json_line(&board, out))?;
            lines.send(Ok(line));
        }
        boards.push(board);
    }
    Ok(boards)
}
