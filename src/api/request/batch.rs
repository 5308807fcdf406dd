//! The request of batch: a list of puzzles, JSON Lines of them, or a text of several boards.

use std::time::Duration;

use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Request;
use super::board::{Size, SizeFields};
use super::body::{Body, Form, JsonLines, opening};
use super::declare::{fields, made_of};
use super::field::{List, NO_LIMIT, referred_to};
use super::game::GameFields;
use super::input::Input;
use super::object::{Object, has_member};
use super::parsed::ParsedPuzzle;
use super::place::Place;
use super::puzzle::{IdField, PuzzleRequest, read_puzzle, read_puzzle_on};
use super::quota::{Quota, READING_GRACE};
use super::rules::{RuleFields, Rulebook};
use super::solve::{SolveOptions, Wishes};
use super::value::{Source, Value};
use crate::api::shapes::Board;
use crate::api::{Code, Limits, Problem};
use crate::budget::Budget;

/// A puzzle, or just its board.
#[derive(ToSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it only describes the two forms for the spec")]
pub enum BatchPuzzle {
    Puzzle(PuzzleRequest),
    Board(Board),
}
referred_to!(BatchPuzzle);

fields!(PuzzlesField under "Puzzle" {
    /// A puzzle that cannot be read fails alone. The fields beside this list are defaults for each.
    puzzles: List<BatchPuzzle> = required,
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

    fn fault(problem: Problem) -> Self {
        Self {
            id: None,
            reading: Reading::Fault(problem),
        }
    }
}

pub struct BatchRequest {
    pub items: Vec<BatchItem>,
    pub timeout: Duration,
    pub wishes: Wishes,
}
made_of!(BatchRequest: PuzzlesField, SizeFields, GameFields, RuleFields, SolveOptions);

impl Request for BatchRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let (fields, puzzles) = fields_and_puzzles(input, quota.budget)?;
        let options = SolveOptions::of(&fields);
        let wishes = options.wishes(quota.limits)?;
        let timeout = options.timeout(quota)?;

        let mut reader = ItemReader {
            items: Vec::new(),
            defaults: &fields,
            options,
            place: fields.place.field("puzzles"),
            rulebook: Rulebook::default(),
            reading_time: timeout + READING_GRACE,
            quota,
        };
        match puzzles {
            Puzzles::InField => reader.add_field()?,
            Puzzles::Lines(lines) => reader.add_lines(lines)?,
            Puzzles::Array(form) => reader.add_array(form.source()?)?,
            Puzzles::One(form) => reader.add(form.source()?)?,
            Puzzles::Boards(_) if input.looks_joined() => {
                return Err(Code::AmbiguousBoard.because(
                    "The boards are on one line. `curl -d @file` removes newlines: use \
                     `--data-binary @file`.",
                ));
            }
            Puzzles::Boards(text) => reader.add_boards(text)?,
        }
        Ok(Self {
            items: reader.items,
            timeout,
            wishes,
        })
    }
}

/// Where the puzzles of a batch stand.
enum Puzzles<'a> {
    /// In the field `puzzles`.
    InField,
    /// On the lines of the body.
    Lines(JsonLines<'a>),
    /// The body is an array of them.
    Array(Form<'a>),
    /// The body is a single puzzle, as JSON Lines of one line are.
    One(Form<'a>),
    /// The body is a plain text of boards.
    Boards(&'a str),
}

/// The batch's own fields, and where to find its puzzles.
fn fields_and_puzzles<'a>(
    input: &Input<'a>,
    budget: &'a Budget,
) -> Result<(Object<'a>, Puzzles<'a>), Problem> {
    let names = BatchRequest::NAMES;
    // Such an object is the whole request, even if it is broken and a line of it could stand alone.
    if has_member(input.text, "puzzles") {
        return Ok((input.object(names, budget)?, Puzzles::InField));
    }
    let puzzles = match Body::of(input) {
        Body::Lines(lines) => Puzzles::Lines(lines),
        Body::One(Form::Empty) => Puzzles::InField,
        Body::One(Form::Plain(text)) => Puzzles::Boards(text),
        Body::One(form @ Form::Bracketed(text)) if is_array_of_objects(text) => {
            Puzzles::Array(form)
        }
        Body::One(form @ Form::Bracketed(_)) => Puzzles::One(form),
        Body::One(form @ Form::Object(_)) => match input.object(names, budget) {
            Err(problem) if is_about_a_puzzles_field(&problem) => Puzzles::One(form),
            fields => return Ok((fields?, Puzzles::InField)),
        },
    };
    let fields = input.options_only(names, budget)?;
    if PuzzlesField::of(&fields).puzzles.is_some() {
        return Ok((fields, Puzzles::InField));
    }
    Ok((fields, puzzles))
}

/// Whether the text opens as an array whose first item is an object. Any other array is one board.
fn is_array_of_objects(text: &str) -> bool {
    let items = text.trim_start().strip_prefix('[');
    items.is_some_and(|items| opening(items) == Some('{'))
}

/// Whether an object was refused as a batch for a field that only a single puzzle has.
fn is_about_a_puzzles_field(problem: &Problem) -> bool {
    matches!(problem.pointer.as_deref(), Some("/board" | "/id"))
}

/// Collects the items of a batch. A fault in a puzzle becomes its item, so the errors that these
/// methods return are those of the whole batch.
struct ItemReader<'a, 'q> {
    items: Vec<BatchItem>,
    defaults: &'a Object<'a>,
    options: SolveOptions<'a>,
    /// The place of the list. Errors point into `puzzles` however the body is written.
    place: Place,
    rulebook: Rulebook<'a>,
    /// For how long after the body's arrival puzzles are still read.
    reading_time: Duration,
    quota: &'a mut Quota<'q>,
}

impl<'a> ItemReader<'a, '_> {
    fn add_field(&mut self) -> Result<(), Problem> {
        let puzzles = self.defaults.require::<List<BatchPuzzle>>("puzzles")?;
        self.add_array(puzzles.source)
    }

    fn add_array(&mut self, array: Source<'a>) -> Result<(), Problem> {
        let array = self.defaults.value("puzzles", array);
        array.items(NO_LIMIT.into(), |item| self.add(item.source))
    }

    fn add_lines(&mut self, lines: JsonLines<'a>) -> Result<(), Problem> {
        for (number, line) in lines {
            let place = self.next_place()?;
            let mut item = match Form::of(line.trim()).source() {
                Ok(source) => self.read_item(source, place),
                Err(problem) => BatchItem::fault(place.blame(problem)),
            };
            if let Reading::Fault(problem) = &mut item.reading {
                problem.detail.insert_str(0, &format!("Line {number}: "));
            }
            self.keep(item)?;
        }
        Ok(())
    }

    fn add_boards(&mut self, text: &'a str) -> Result<(), Problem> {
        let limits = self.quota.limits;
        let alphabet = GameFields::of(self.defaults).alphabet(limits)?;
        let size = Size::read(self.defaults, limits)?;
        let boards = self.defaults.value("puzzles", Source::Text(text));
        let reader = size.reader(boards, alphabet.as_ref(), limits);
        reader.each_board(text, |first_line, text| {
            self.add(Source::Lines { first_line, text })
        })
    }

    /// Adds a puzzle's object, or just its board.
    fn add(&mut self, source: Source<'a>) -> Result<(), Problem> {
        let place = self.next_place()?;
        let item = self.read_item(source, place);
        self.keep(item)
    }

    /// The place of the next item, if the batch may have another.
    fn next_place(&self) -> Result<Place, Problem> {
        let limit = self.quota.limits.max_batch();
        if self.items.len() == limit.most {
            let rest = format!("has more items than the limit of {limit}");
            return Err(self.place.refuse(Code::LimitExceeded, rest));
        }
        Ok(self.place.index(self.items.len()))
    }

    fn read_item(&mut self, source: Source<'a>, place: Place) -> BatchItem {
        let item = Value {
            source,
            place,
            budget: self.quota.budget,
        };
        let mut fields = Object::empty(PuzzleRequest::NAMES, place, item.budget);
        fields.defaults = Some(self.defaults);
        let members = if item.opens_with('{') {
            fields.add_json(source.text())
        } else {
            Ok(())
        };

        // The ID comes first, so that a result has one whatever is wrong with the rest.
        let id = match read_id(&fields, self.quota.limits) {
            Ok(id) => id,
            Err(problem) => return BatchItem::fault(place.blame(problem)),
        };
        let reading = match members.and_then(|()| self.reading_of(item, &fields)) {
            Ok(reading) => reading,
            Err(problem) => Reading::Fault(place.blame(problem)),
        };
        BatchItem { id, reading }
    }

    fn reading_of(&mut self, item: Value<'a>, fields: &Object<'a>) -> Result<Reading, Problem> {
        // Once the time is up, the puzzle is left unread. Reading it means reading its defaults
        // again, so a batch's work can outgrow its body.
        if item.budget.elapsed() > self.reading_time {
            return Ok(Reading::OutOfTime);
        }
        let limits = self.quota.limits;
        let parsed = if item.opens_with('{') {
            read_puzzle(fields, &mut self.rulebook, limits)?
        } else {
            read_puzzle_on(item, fields, &mut self.rulebook, limits)?
        };
        self.options.check_mode(&parsed)?;
        Ok(Reading::Puzzle(parsed))
    }

    /// Counts an item against the quota, and adds it to the list.
    fn keep(&mut self, item: BatchItem) -> Result<(), Problem> {
        // An item's result repeats its fault and its ID, so each of those counts twice.
        match &item.reading {
            Reading::Puzzle(parsed) => {
                let admitted = self.quota.admit(parsed, 1);
                admitted.map_err(|problem| self.place.blame(problem))?;
            }
            Reading::Fault(problem) => {
                let fault_bytes = size_of::<Problem>() + problem.detail.len();
                self.quota.hold(2 * fault_bytes)?;
            }
            Reading::OutOfTime => {}
        }
        let id_bytes = item.id.as_ref().map_or(0, |id| id.get().len());
        let rules_bytes = self.rulebook.take_unclaimed_bytes();
        self.quota
            .hold(size_of::<BatchItem>() + 2 * id_bytes + rules_bytes)?;
        self.items.push(item);
        Ok(())
    }
}

/// An ID is kept as it was written, so that a long number loses no digit.
fn read_id(fields: &Object, limits: &Limits) -> Result<Option<Box<RawValue>>, Problem> {
    let Some(id) = IdField::of(fields).id else {
        return Ok(None);
    };
    let json = id.source.text();
    if !json.starts_with(|first: char| matches!(first, '"' | '-' | '0'..='9')) {
        return Err(id.expected("a string or a number"));
    }
    id.name(limits)?;
    let id = RawValue::from_string(json.into()).map_err(Problem::malformed)?;
    Ok(Some(id))
}
