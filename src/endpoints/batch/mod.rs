//! Solving or checking many puzzles in one request. `rounds` shares the time among them.

mod answer;
mod items;
mod pack;
mod request;
mod rounds;
mod rulebook;
mod setting;
mod text;

pub use answer::{BatchAnswer, BatchResult};
pub use pack::{
    BatchPuzzle, Entry, Pack, PuzzleRequest, add_entry, board_of, entry_object, opens_pack,
};
pub use request::{BatchFields, BatchRequest};

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;

use crate::api::answer::Status;
use crate::api::puzzle::{Level, WrittenPuzzle};
use crate::api::render::Format;
use crate::api::render::image::{Card, ContactSheet, Minimum};
use crate::api::shapes::Png;
use crate::api::stops::{Found, may_answer};
use crate::api::{Limits, Named, Problem};
use crate::budget::Stopped;
use crate::endpoints::check::{CheckAnswer, Review};
use crate::endpoints::solve::{SolveAnswer, card, count_solves, tuning_for};
use crate::service::{Answered, Call, Context, Facts, Job, Service};
use crate::solver::Outcome;
use request::{BatchItem, Reading};
use rounds::Contender;
use setting::BatchedPuzzle;

/// Solve many puzzles
///
/// Each puzzle first gets an even share of the time, and the rest goes to the cheapest proofs. The
/// body may also be JSON Lines of puzzles or boards, a text of several boards, or the answer of
/// generate. A puzzle that has `presses` is checked.
///
/// `Accept: image/png` gives a contact sheet: each board with its number and its minimum.
#[utoipa::path(
    post, path = "/v1/batch", tag = "solve",
    request_body(content = BatchRequest, example = json!({
        "puzzles": [{"board": ["RRG", "RGG"]}, {"board": ["00", "01"], "goal": "off"}]
    })),
    responses((status = 200, description = "An answer or an error for each puzzle", content(
        (BatchAnswer = "application/json"),
        (String = "text/plain"),
        (Png = "image/png"),
    ))),
)]
pub async fn batch(
    State(service): State<Arc<Service>>,
    call: Call<BatchRequest>,
) -> Result<Answered<BatchAnswer>, Problem> {
    service.run(call).await
}

impl Job for BatchRequest {
    type Answer = BatchAnswer;
    const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::Png];

    fn timeout(&self, _: &Limits) -> Duration {
        self.timeout
    }

    fn run(&self, context: &mut Context) -> Result<BatchAnswer, Problem> {
        let mut contenders = untried_contenders(self, context)?;
        if let Err(stop) = solve_contenders(self, &mut contenders, context) {
            for contender in contenders
                .iter_mut()
                .filter(|contender| contender.wants_time())
            {
                contender.blame(stop, &context.budget);
            }
            let has_an_outcome = contenders.iter().any(|contender| contender.outcome.is_ok());
            let found = if has_an_outcome {
                Found::Something
            } else {
                Found::Nothing
            };
            may_answer(stop, found, &context.budget)?;
        }

        let results = results_of(self, contenders, context);
        let mut counts = [0; Status::ALL.len()];
        for status in results.iter().flat_map(BatchResult::status) {
            counts[status as usize] += 1;
        }
        for (&status, count) in Status::ALL.iter().zip(counts) {
            count_solves(status, count);
        }
        Ok(BatchAnswer { results })
    }

    fn report_size(&self, facts: &mut Facts) {
        let rules = self.puzzles().map(BatchedPuzzle::rules);
        facts.set_puzzles(self.items.len(), rules);
    }

    fn report_ending(answer: &BatchAnswer, facts: &mut Facts) {
        // The first puzzle that was stopped speaks for the batch.
        let stopped = answer
            .results
            .iter()
            .find(|result| result.stopped().is_some());
        facts.outcome = stopped.and_then(|result| result.status().ok());
        facts.stopped = stopped.and_then(BatchResult::stopped);
    }

    fn writing_bytes(&self, format: Format) -> usize {
        match format {
            Format::Png => {
                let puzzles = self
                    .items
                    .iter()
                    .map(|item| Some(&item.puzzle()?.setting.template));
                ContactSheet::bytes(puzzles)
            }
            _ => 0,
        }
    }

    fn write_json(answer: &BatchAnswer, out: &mut impl Write) -> io::Result<()> {
        out.write_all(BatchAnswer::OPENING.as_bytes())?;
        answer.write_results(0, out)?;
        out.write_all(BatchAnswer::CLOSING.as_bytes())
    }

    fn render(&self, answer: &BatchAnswer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Png => ContactSheet::from_iter(self.cards(answer)).write(out),
            _ => text::batch(self, answer, out),
        }
    }
}

impl BatchRequest {
    /// Its puzzles and their results, for a contact sheet.
    pub fn cards<'a>(&'a self, answer: &'a BatchAnswer) -> impl Iterator<Item = Card<'a>> {
        let pairs = self.items.iter().zip(&answer.results);
        pairs.map(|(item, result)| match (item.puzzle(), result) {
            (Some(puzzle), BatchResult::Answer(answer)) => {
                card(&puzzle.setting.template, &puzzle.board, answer)
            }
            (Some(puzzle), BatchResult::Checked(answer)) => card(
                &puzzle.setting.template,
                puzzle.board_left(),
                &answer.remaining,
            ),
            (Some(puzzle), _) => {
                Card::new(&puzzle.setting.template, &puzzle.board, Minimum::failed())
            }
            (None, BatchResult::Unread(_)) => Card::unread(),
            (None, _) => Card::refused(),
        })
    }
}

/// A contender for each puzzle that was read. This claims the memory for them and for all results.
fn untried_contenders<'a>(
    request: &'a BatchRequest,
    context: &mut Context,
) -> Result<Vec<Contender<'a>>, Problem> {
    let mut bytes = request.items.len() * size_of::<BatchResult>();
    for puzzle in request.puzzles() {
        // An answer's own struct is part of its result, so only its grids are left.
        let grid_bytes = SolveAnswer::bytes(&puzzle.setting.template) - size_of::<SolveAnswer>();
        bytes += size_of::<Contender>() + grid_bytes;
        if puzzle.setting.wishes.echo {
            bytes +=
                size_of::<WrittenPuzzle>() + WrittenPuzzle::board_bytes(&puzzle.setting.template);
        }
        if let Some(playthrough) = &puzzle.playthrough {
            bytes += CheckAnswer::bytes(&puzzle.setting.template, playthrough);
        }
    }
    context.hold(bytes)?;
    let mut contenders = Vec::with_capacity(request.items.len());
    for item in &request.items {
        if let Some(puzzle) = item.puzzle() {
            contenders.push(Contender::untried(puzzle, &item.level));
        }
    }
    Ok(contenders)
}

fn solve_contenders(
    request: &BatchRequest,
    contenders: &mut [Contender],
    context: &Context,
) -> Result<(), Stopped> {
    let is_unread = |item: &BatchItem| matches!(item.reading, Reading::OutOfTime);
    if request.items.iter().any(is_unread) {
        // This is a stop even if no puzzle is left to meet it.
        context.budget.check()?;
    }
    let buttons = request
        .puzzles()
        .map(|puzzle| puzzle.rules().button_count())
        .sum();
    let tuning_for = |wishes| tuning_for(wishes, buttons, context.limits);
    rounds::run(contenders, tuning_for, context.operations())
}

/// A result for each item of the request, in its order.
fn results_of(
    request: &BatchRequest,
    contenders: Vec<Contender>,
    context: &mut Context,
) -> Vec<BatchResult> {
    let mut contenders = contenders.into_iter();
    let mut results = Vec::with_capacity(request.items.len());
    for item in &request.items {
        let level = &item.level;
        let result = match &item.reading {
            Reading::Puzzle(_) => {
                let contender = contenders.next().expect("each puzzle has a contender");
                result_of(contender, context)
                    .unwrap_or_else(|error| BatchResult::failure(level, error))
            }
            Reading::Fault(problem) => BatchResult::failure(level, Problem::clone(problem)),
            Reading::OutOfTime => BatchResult::unread(level, context.budget.elapsed()),
        };
        results.push(result);
    }
    results
}

fn result_of(contender: Contender, context: &mut Context) -> Result<BatchResult, Problem> {
    let Contender {
        puzzle,
        level,
        outcome,
        review,
        elapsed,
        lease,
        ..
    } = contender;
    if let Some(lease) = lease {
        // The answer takes over the outcome's lists, and lives as long as the job.
        context.lease.absorb(lease);
    }
    if let Err(stop) = outcome {
        may_answer(stop, Found::OnlyForOthers, &context.budget)?;
    }
    let like = &puzzle.setting.template;
    let wishes = puzzle.setting.wishes;

    let Some(playthrough) = &puzzle.playthrough else {
        let mut answer = SolveAnswer::new(like, outcome, wishes, level, || elapsed);
        answer.puzzle = puzzle.echo();
        return Ok(BatchResult::Answer(answer));
    };
    let review = review.unwrap_or_else(|| {
        let stop = *outcome.as_ref().expect_err("it has had no try");
        Box::new(Review::untried(playthrough, stop))
    });
    let hint = outcome.as_ref().ok().and_then(Outcome::hint);
    let remaining = SolveAnswer::new(like, outcome, wishes, &Level::default(), || elapsed);
    let mut answer = CheckAnswer::new(like, playthrough, level, &review, remaining, hint);
    answer.puzzle = puzzle.echo();
    Ok(BatchResult::Checked(Box::new(answer)))
}
