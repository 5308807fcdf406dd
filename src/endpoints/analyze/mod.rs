//! Racing the classic algorithms on many boards, one after another.

mod answer;
mod records;
mod request;
mod text;

pub use records::analysis_csv;
pub use request::{AnalyzeRequest, Boards};
pub use text::growth_table;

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
use answer::{AnalyzeAnswer, AnalyzedBoard, Conclusion};
use records::CSV_HEADER;
use text::analysis_table;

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
        let puzzles = puzzles_of(&self.boards, context.operations())?;
        let boards = race_each(&puzzles, &self.options, context)?;

        let seed = match &self.boards {
            Boards::Given(_) => None,
            Boards::Drawn { recipe, .. } => Some(recipe.seed),
        };
        let is_cut_short = boards.len() < puzzles.len();
        let conclusion = Conclusion::new(&self.options.algorithms, &boards, seed, is_cut_short);
        Ok(AnalyzeAnswer { boards, conclusion })
    }

    fn report_size(&self, facts: &mut Facts) {
        match &self.boards {
            Boards::Given(puzzles) => facts.set_puzzles(
                puzzles.len(),
                puzzles.iter().map(|parsed| parsed.puzzle.rules()),
            ),
            Boards::Drawn { recipe, .. } => facts.set_puzzles(recipe.count, [&recipe.rules]),
        }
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
            Format::Csv => {
                writeln!(out, "{}", CSV_HEADER)?;
                analysis_csv(answer, self.options.improved, out)
            }
            _ => analysis_table(answer, out),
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
    let mut puzzles = Vec::with_capacity(generated.len());
    for made in generated {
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
                // An answer can only say that its own time cut it short, so earlier races do not
                // count as found.
                may_answer(stop, Found::Nothing, budget)?;
                break;
            }
        };
        let board = AnalyzedBoard {
            board: parsed.write(parsed.puzzle.board()),
            reference: race.reference,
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
