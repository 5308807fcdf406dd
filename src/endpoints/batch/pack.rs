//! Finds the puzzles in a *pack*, which is any text that holds several. A batch solves a pack, and
//! generate excludes one.
//!
//! A pack is a list in the field `puzzles`, a bare array, JSON Lines, or a plain text of boards.
//! Each of its *entries* is a bare board, a request of solve or check, or a puzzle with its `moves` as
//! generate answers it.

use utoipa::ToSchema;

use crate::api::puzzle::{Par, PuzzleFields, Seed, Size};
use crate::api::read::{
    Body, Fields, Form, Given, Input, JsonLines, List, NO_LIMIT, Names, Object, Shape, Source,
    Value, explain_comment, fields, has_member, opening,
};
use crate::api::shapes::Board;
use crate::api::{Code, Limits, Problem};
use crate::budget::Budget;
use crate::endpoints::check::PlayFields;
use crate::endpoints::solve::SolveFields;
use crate::puzzle::notation::{Brackets, brackets_of};

fields! {
    pub struct PackFields<'a> {
        /// A puzzle that cannot be read fails alone. The fields beside this list are defaults for
        /// each.
        #[required]
        pub puzzles: Given<'a, List<BatchPuzzle>>,
        /// It changes nothing. It may stand here so that generate's answer can be sent as it is.
        pub seed: Given<'a, Seed>,
        /// The same.
        pub short: Given<'a, List<Par>>,
        #[heading = "Puzzle"]
        #[overridable]
        pub puzzle: PuzzleFields<'a>,
    }
}

/// A puzzle, just its board, or an item of generate's answer.
#[derive(ToSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it only describes the forms for the spec")]
pub enum BatchPuzzle {
    Puzzle(PuzzleRequest),
    Board(Board),
    Generated(RatedPuzzle),
}

impl Shape for BatchPuzzle {}

/// A puzzle as a batch holds it, with all that solve and check take. Generate gives one with no options.
pub struct PuzzleRequest;

impl Shape for PuzzleRequest {}

fields! {
    pub struct EntryFields<'a> for PuzzleRequest {
        #[overridable]
        pub solve: SolveFields<'a>,
        #[overridable]
        pub play: PlayFields<'a>,
    }
}

/// An item of generate's answer.
pub struct RatedPuzzle;

fields! {
    pub struct RatedFields<'a> for RatedPuzzle {
        #[required]
        pub puzzle: Given<'a, PuzzleRequest>,
        /// It is taken as the puzzle's `par`.
        pub moves: Given<'a, Par>,
    }
}

pub struct Pack<'a> {
    /// What stands beside the puzzles.
    pub defaults: Object<'a>,
    puzzles: Puzzles<'a>,
}

/// Where the puzzles of a pack stand.
enum Puzzles<'a> {
    /// In the field `puzzles`.
    InField,
    /// On the lines of the text.
    Lines(JsonLines<'a>),
    /// The text is an array of them.
    Array(Form<'a>),
    /// The text is a single puzzle, as JSON Lines of one line are.
    One(Form<'a>),
    /// The text is plain boards.
    Boards(&'a str),
}

/// The text of one puzzle of a pack.
pub struct Entry<'a> {
    /// A line may be broken, and then fails alone.
    pub source: Result<Source<'a>, Problem>,
    /// The number of its line, in JSON Lines.
    pub line: Option<usize>,
}

impl<'a> Entry<'a> {
    pub fn of(source: Source<'a>) -> Self {
        Self {
            source: Ok(source),
            line: None,
        }
    }

    /// A line of JSON Lines, or the problem that kept it from being text.
    pub fn on_line(number: usize, text: Result<&'a str, Problem>) -> Self {
        Self {
            source: text.and_then(|text| Form::of(text.trim()).source()),
            line: Some(number),
        }
    }

    /// Has a problem with this entry name its line, if it has one.
    pub fn locate(&self, mut problem: Problem) -> Problem {
        let Some(number) = self.line else {
            return problem;
        };
        if let Ok(source) = &self.source {
            problem = explain_comment(problem, source.text());
        }
        problem.detail.insert_str(0, &format!("Line {number}: "));
        problem
    }
}

impl<'a> Pack<'a> {
    /// `names` are those of all the fields that may stand beside the puzzles.
    pub fn of(input: &Input<'a>, names: Names, budget: &'a Budget) -> Result<Self, Problem> {
        let in_field = |defaults| Self {
            defaults,
            puzzles: Puzzles::InField,
        };
        // Such an object is the whole pack, even if it is broken and a line of it could stand alone.
        if has_member(input.text, "puzzles") {
            return Ok(in_field(input.object(names, budget)?));
        }
        let puzzles = match Body::of(input) {
            Body::Lines(lines) => Puzzles::Lines(lines),
            Body::One(Form::Empty) => Puzzles::InField,
            Body::One(Form::Plain(_)) if input.looks_joined() => {
                return Err(Code::AmbiguousBoard.because(
                    "The boards are on one line. `curl -d @file` removes newlines: use \
                     `--data-binary @file`.",
                ));
            }
            Body::One(Form::Plain(text)) => Puzzles::Boards(text),
            Body::One(form @ Form::Bracketed(text)) if is_array_of_objects(text) => {
                Puzzles::Array(form)
            }
            Body::One(Form::Bracketed(text)) if may_be_several_boards(text) => {
                Puzzles::Boards(text)
            }
            Body::One(form @ Form::Bracketed(_)) => Puzzles::One(form),
            Body::One(form @ Form::Object(_)) => match input.object(names, budget) {
                Err(problem) if is_about_a_puzzles_field(&problem) => Puzzles::One(form),
                fields => return Ok(in_field(fields?)),
            },
        };
        let defaults = input.options_only(names, budget)?;
        if PackFields::of(&defaults).puzzles.is_some() {
            return Ok(in_field(defaults));
        }
        Ok(Self { defaults, puzzles })
    }

    pub fn each_entry(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(Entry<'a>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let fields = PackFields::of(&self.defaults);
        let array = match &self.puzzles {
            Puzzles::InField => {
                self.defaults
                    .require::<List<BatchPuzzle>>("puzzles")?
                    .source
            }
            Puzzles::Array(form) => form.source()?,
            Puzzles::One(form) => return visit(Entry::of(form.source()?)),
            Puzzles::Boards(text) => return self.each_board(text, &fields.puzzle, limits, visit),
            Puzzles::Lines(lines) => {
                for (number, line) in lines.clone() {
                    visit(Entry::on_line(number, Ok(line)))?;
                }
                return Ok(());
            }
        };
        let array = self.defaults.value("puzzles", array);
        array.items(NO_LIMIT.into(), |item| visit(Entry::of(item.source)))
    }

    fn each_board(
        &self,
        text: &'a str,
        fields: &PuzzleFields,
        limits: &Limits,
        mut visit: impl FnMut(Entry<'a>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let alphabet = fields.game.alphabet(limits)?;
        let size = Size::read(&fields.size, &fields.rules, limits)?;
        let boards = self.defaults.value("puzzles", Source::Text(text));
        let reader = size.reader(boards, alphabet.as_ref(), limits);
        reader.each_board(text, |first_line, text| {
            visit(Entry::of(Source::Lines { first_line, text }))
        })
    }
}

/// Whether a text opens as a whole pack in JSON does, so that it is no line of one.
pub fn opens_pack(text: &str) -> bool {
    has_member(text, "puzzles") || is_array_of_objects(text)
}

/// Whether the text opens as an array whose first item is an object. Any other array is one board.
fn is_array_of_objects(text: &str) -> bool {
    let items = text.trim_start().strip_prefix('[');
    items.is_some_and(|items| opening(items) == Some('{'))
}

/// Whether blank lines may part boards in a text that opens with a bracket.
fn may_be_several_boards(text: &str) -> bool {
    let text = text.trim();
    let blank_lines = ["\n\n", "\n\r\n"].map(|blank| text.find(blank));
    let first_block = blank_lines
        .into_iter()
        .flatten()
        .min()
        .map(|end| &text[..end]);
    match brackets_of(text) {
        Some(brackets) => brackets == Brackets::BareRows,
        None => first_block.is_some_and(|block| brackets_of(block).is_some()),
    }
}

/// Whether an object was refused as a pack for a field that only a single puzzle has.
fn is_about_a_puzzles_field(problem: &Problem) -> bool {
    matches!(
        problem.pointer.as_deref(),
        Some("/board" | "/id" | "/puzzle" | "/moves")
    )
}

/// An object for the fields of an entry, with none in it yet.
pub fn entry_object<'a>(entry: Value<'a>, defaults: Option<&'a Object<'a>>) -> Object<'a> {
    let mut object = Object::empty(EntryFields::names(), entry.place, entry.budget);
    object.defaults = defaults;
    object
}

/// An entry is its own board, unless it is an `object`.
pub fn board_of<'a>(entry: Value<'a>, object: &Object<'a>) -> Result<Value<'a>, Problem> {
    if !entry.opens_with('{') {
        return Ok(entry);
    }
    Ok(*object.require::<Board>("board")?)
}

/// Adds the fields of an entry to its object. Good fields are added whatever is wrong with the others.
pub fn add_entry<'a>(fields: &mut Object<'a>, entry: Value<'a>) -> Result<(), Problem> {
    if !entry.opens_with('{') {
        return Ok(());
    }
    let text = entry.source.text();
    let added = fields.add_json(text);
    if added.is_ok() || !has_member(text, "puzzle") {
        return added;
    }

    let rated = RatedFields::of(&Object::within(entry, RatedFields::names())?);
    let Some(puzzle) = rated.puzzle.filter(|puzzle| puzzle.opens_with('{')) else {
        return Err(entry.place.field("puzzle").invalid("must be an object"));
    };
    fields.place = puzzle.place;
    fields.add_json(puzzle.source.text())?;
    match rated.moves {
        Some(moves) => fields.add("par", moves.source),
        None => Ok(()),
    }
}
