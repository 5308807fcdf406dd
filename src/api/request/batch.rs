//! The request of batch: a list of puzzles, JSON Lines of them, or a text of several boards.

use std::time::Duration;

use serde_json::value::RawValue;

use super::board::SizeFields;
use super::body::{board_source, json_lines, opening};
use super::field::List;
use super::object::{Object, fields, made_of};
use super::puzzle::IdField;
use super::rulebook::Rulebook;
use super::rules::{GameFields, PressFields};
use super::solve::{SolveOptions, Wishes};
use super::value::{Place, Source, Value};
use super::{Input, ParsedPuzzle, PuzzleRequest, Quota, READING_GRACE, Request};
use crate::api::answer::BatchResult;
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::{Reader, is_bracketed};

fields!(PuzzlesField {
    /// A puzzle that cannot be read fails alone. The fields beside this list are defaults for each.
    puzzles: List<shapes::BatchPuzzle> = required,
});

pub struct BatchItem {
    pub id: Option<Box<RawValue>>,
    pub reading: Reading,
}

/// What came of reading one puzzle of a batch.
pub enum Reading {
    Puzzle(ParsedPuzzle),
    Fault(Problem),
    /// The time ran out before its turn.
    OutOfTime,
}

impl BatchItem {
    pub fn puzzle(&self) -> Option<&ParsedPuzzle> {
        match &self.reading {
            Reading::Puzzle(parsed) => Some(parsed),
            Reading::Fault(_) | Reading::OutOfTime => None,
        }
    }
}

pub struct BatchRequest {
    pub items: Vec<BatchItem>,
    pub timeout: Duration,
    pub wishes: Wishes,
}
made_of!(BatchRequest = PuzzlesField and SizeFields and GameFields and PressFields and SolveOptions);

impl Request for BatchRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (text, limits) = (input.text, quota.limits);
        let budget = quota.budget;
        let first_line = text
            .trim_start()
            .lines()
            .next()
            .unwrap_or_default()
            .trim_end();
        let lines = (first_line.len() > 1 && !first_line.contains(r#""puzzles""#))
            .then(|| json_lines(text))
            .flatten();
        let is_object = lines.is_none()
            && opening(text).is_none_or(|first| first == '{' && !is_bracketed(text));
        // JSON Lines may have just one line.
        let is_puzzle = |problem: &Problem| {
            matches!(problem.pointer.as_deref(), Some("/board" | "/id"))
                && !text.contains(r#""puzzles""#)
        };
        let whole = is_object
            .then(|| input.object(Self::NAMES, budget))
            .filter(|read| !read.as_ref().is_err_and(is_puzzle));
        let is_listed = whole.is_some();
        let object = whole.unwrap_or_else(|| {
            input.with_options(Object::empty(Self::NAMES, Place::default(), budget))
        })?;
        let (timeout, wishes) = SolveOptions::of(&object).read(quota)?;

        let mut list = Items {
            items: Vec::new(),
            defaults: &object,
            options: SolveOptions::of(&object),
            place: object.place.field("puzzles"),
            rulebook: Rulebook::default(),
            reading_time: timeout + READING_GRACE,
            quota,
        };
        match (PuzzlesField::of(&object).puzzles, lines) {
            (Some(puzzles), _) => puzzles.each(usize::MAX, |item| list.add(Ok(item.source)))?,
            (None, _) if is_listed => {
                return Err(list.place.refuse(Code::InvalidField, "is required"));
            }
            (None, Some(mut lines)) => {
                lines.try_for_each(|(number, line)| list.add_line(number, line))?
            }
            (None, None)
                if opening(text) == Some('[') && opening(&text.trim_start()[1..]) == Some('{') =>
            {
                Value {
                    source: board_source(text)?,
                    place: list.place,
                    budget,
                }
                .items(usize::MAX.into(), |item| list.add(Ok(item.source)))?;
            }
            (None, None) if matches!(opening(text), Some('{' | '[')) => {
                list.add(Ok(line_source(text.trim())?))?
            }
            (None, None) => {
                if input.may_be_joined() && !text.contains(['\n', '\r', '/', '|']) {
                    let detail = "The boards are on one line. `curl -d @file` removes newlines: use `--data-binary @file`.";
                    return Err(Code::AmbiguousBoard.because(detail));
                }
                let alphabet = GameFields::of(&object).alphabet(limits)?;
                let rows = SizeFields::of(&object).read(limits)?.rows;
                let is_hex = PressFields::of(&object).is_hex()?;
                let reader = Reader {
                    rows,
                    is_hex,
                    budget: Some(budget),
                    ..Reader::new(alphabet.as_ref(), limits.max_cells)
                };
                reader.each_board(text, |line, board| list.add(Ok(Source::Lines(line, board))))?;
            }
        }
        Ok(Self {
            items: list.items,
            timeout,
            wishes,
        })
    }
}

/// An object's syntax is checked as its members are read.
fn line_source(line: &str) -> Result<Source<'_>, Problem> {
    if line.starts_with('{') && !is_bracketed(line) {
        Ok(Source::Json(line))
    } else {
        board_source(line)
    }
}

struct Items<'a, 'q> {
    items: Vec<BatchItem>,
    defaults: &'a Object<'a>,
    options: SolveOptions<'a>,
    place: Place,
    rulebook: Rulebook<'a>,
    /// For how long after the body's arrival puzzles are still read.
    reading_time: Duration,
    quota: &'a mut Quota<'q>,
}

impl<'a> Items<'a, '_> {
    fn add_line(&mut self, number: usize, line: &'a str) -> Result<(), Problem> {
        self.add(line_source(line.trim()))?;
        if let Some(BatchItem {
            reading: Reading::Fault(problem),
            ..
        }) = self.items.last_mut()
        {
            problem.detail.insert_str(0, &format!("Line {number}: "));
        }
        Ok(())
    }

    /// Adds a puzzle's object, or just its board.
    fn add(&mut self, source: Result<Source<'a>, Problem>) -> Result<(), Problem> {
        let limits = self.quota.limits;
        if self.items.len() == limits.max_batch {
            let rest = format!("has more items than the limit of {}", limits.max_batch());
            return Err(self.place.refuse(Code::LimitExceeded, rest));
        }
        let place = self.place.index(self.items.len());
        let mut id = None;
        let read = source.and_then(|source| {
            self.read(
                Value {
                    source,
                    place,
                    budget: self.quota.budget,
                },
                &mut id,
            )
        });
        let reading = read.unwrap_or_else(|problem| Reading::Fault(place.blame(problem)));
        match &reading {
            Reading::Puzzle(parsed) => self
                .quota
                .admit(parsed, 1)
                .map_err(|problem| self.place.blame(problem))?,
            Reading::Fault(problem) => self
                .quota
                .hold(2 * (problem.detail.len() + size_of::<Problem>()))?,
            Reading::OutOfTime => {}
        }
        let id_bytes = id.as_ref().map_or(0, |id| id.get().len());
        let item_bytes = size_of::<BatchItem>() + size_of::<BatchResult>() + 2 * id_bytes;
        self.quota
            .hold(item_bytes + self.rulebook.take_unclaimed_bytes())?;
        self.items.push(BatchItem { id, reading });
        Ok(())
    }

    /// Reads one item. It sets `id` first, so that a result has one whatever becomes of the rest.
    fn read(
        &mut self,
        item: Value<'a>,
        id: &mut Option<Box<RawValue>>,
    ) -> Result<Reading, Problem> {
        let limits = self.quota.limits;
        let mut object = Object::empty(PuzzleRequest::NAMES, item.place, item.budget);
        object.defaults = Some(self.defaults);
        let is_object = item.opens_with('{');
        if is_object {
            let members = object.add_json(item.source.text());
            *id = IdField::of(&object)
                .id
                .map(|id| read_id(*id, limits))
                .transpose()?;
            members?;
        }
        // Once the time is up, the puzzle is left unread. Reading it means reading its defaults again,
        // so a batch's work can outgrow its body.
        if item.budget.elapsed() > self.reading_time {
            return Ok(Reading::OutOfTime);
        }
        let parsed = if is_object {
            ParsedPuzzle::of(&object, &mut self.rulebook, limits)?
        } else {
            ParsedPuzzle::with_board(item, &object, &mut self.rulebook, limits)?
        };
        self.options.fit(parsed).map(Reading::Puzzle)
    }
}

/// An ID is kept as it was written, so that a long number loses no digit.
fn read_id(id: Value, limits: &Limits) -> Result<Box<RawValue>, Problem> {
    let json = id.source.text();
    if !json.starts_with(|first: char| matches!(first, '"' | '-' | '0'..='9')) {
        return Err(id.expected("a string or a number"));
    }
    id.name(limits)?;
    RawValue::from_string(json.into()).map_err(Problem::malformed)
}
