//! Reads a whole puzzle: its board, its rules and its goal.

use super::object::{Object, fields, made_of};
use super::rules::{GameFields, PressFields};
use super::value::{Source, Value, same_name};
use super::{Input, Quota, board};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::{Alphabet, FlipId, Reader};
use crate::puzzle::{Goal, Puzzle, Rules};

fields!(BoardField {
    #[schema(value_type = shapes::Board)]
    board,
});

/// A puzzle with no options, as a batch holds it and as generate gives it.
pub struct PuzzleRequest;
made_of!(PuzzleRequest = BoardField and GameFields and PressFields);

/// A puzzle, and the way that its request writes boards.
#[derive(Clone, Debug)]
pub struct ParsedPuzzle {
    pub puzzle: Puzzle,
    pub alphabet: Alphabet,
    pub is_flip_id: bool,
}

impl ParsedPuzzle {
    /// The puzzle of a request's body.
    pub(super) fn of_body(input: &Input, object: &Object, quota: &mut Quota) -> Result<Self, Problem> {
        const JOINED: &str = "`curl -d @file` removes newlines: use `--data-binary @file`, or put `/` between rows.";
        let parsed = Self::of(object, quota.limits).map_err(|mut problem| {
            let garbled = matches!(problem.code, Code::RaggedBoard | Code::AmbiguousBoard | Code::UnknownSymbol);
            if garbled && input.may_be_joined() && !input.text.contains(['\n', '\r', '/', '|']) {
                problem.detail = format!("{} {JOINED}", problem.detail);
            }
            problem
        })?;
        if input.may_be_joined() && parsed.puzzle.rules.rows == 1 && !parsed.is_flip_id {
            let detail = format!("The board reads as one row. {JOINED} If it is one row, send it as text/plain.");
            return Err(Code::AmbiguousBoard.because(detail).at("/board"));
        }
        quota.admit(&parsed.puzzle.rules, 1).map(|()| parsed)
    }

    /// An item of a batch: a puzzle's object, or just its board.
    pub(super) fn of_item(item: Value, limits: &Limits) -> Result<Self, Problem> {
        if item.opens_with('{') {
            return Self::of(&Object::within(item, PuzzleRequest::NAMES)?, limits);
        }
        Self::with_board(item, &Object::empty(PuzzleRequest::NAMES, item.place), limits)
    }

    fn of(object: &Object, limits: &Limits) -> Result<Self, Problem> {
        Self::with_board(BoardField::of(object).board.map_or_else(|| object.require("board"), Ok)?, object, limits)
    }

    /// Reads `board` under the other fields of `object`.
    pub(super) fn with_board(board: Value, object: &Object, limits: &Limits) -> Result<Self, Problem> {
        let (game, presses) = (GameFields::of(object), PressFields::of(object));
        let named = game.alphabet()?;
        if let Some(id) = board.string().as_deref().and_then(FlipId::recognise) {
            let read = id.map_err(Problem::from).and_then(|id| Self::of_flip_id(&id, object, named, limits));
            return read.map_err(|problem| board.place.blame(problem));
        }
        let sheet = board::sheet(board, Reader { alphabet: named.as_ref(), most_cells: limits.max_cells })?;
        let states = named.as_ref().map_or(2, Alphabet::states);
        let shape = Rules { holes: sheet.holes(), ..Rules::plain(sheet.rows, sheet.cols, states) };
        let mut rules = presses.apply(shape, board.place, limits)?;
        let alphabet =
            named.map_or_else(|| Alphabet::infer(&sheet, rules.is_plain()), |named| Ok(named.as_written_in(&sheet)));
        let alphabet = alphabet.map_err(|error| board.place.blame(error))?;
        let cells = alphabet.read(sheet).map_err(|error| board.place.blame(error))?;
        rules.states = alphabet.states();
        Self::with_goal(rules, cells, alphabet, game.goal, limits)
    }

    pub(super) fn with_goal(
        rules: Rules,
        board: Vec<u8>,
        alphabet: Alphabet,
        field: Option<Value>,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let goal = field.map_or(Ok(Goal::State(rules.states - 1)), |value| goal(value, &rules, &alphabet, limits))?;
        Ok(Self { puzzle: Puzzle { rules, board, goal }, alphabet, is_flip_id: false })
    }

    fn of_flip_id(id: &FlipId, object: &Object, named: Option<Alphabet>, limits: &Limits) -> Result<Self, Problem> {
        let game = GameFields::of(object);
        let alphabet = named.unwrap_or(Alphabet::Digits(2));
        let other_states = game.symbols.or(game.game).or(game.states).filter(|_| alphabet.states() != 2);
        if let Some(field) = other_states.or(PressFields::of(object).first_given()?) {
            return Err(field.invalid("cannot go with a Flip game ID, which has two states and its own buttons"));
        }
        let sizes = [
            ("cells", id.rows.saturating_mul(id.cols), limits.max_buttons),
            ("marks in its matrix", id.entries(), limits.max_button_entries),
        ];
        if let Some((what, count, most)) = sizes.into_iter().find(|(_, count, most)| count > most) {
            return Err(
                Code::LimitExceeded.because(format!("The Flip game ID has {count} {what}, and the limit is {most}."))
            );
        }
        let (rules, board) = id.read()?;
        let goal = game.goal.unwrap_or(Value { source: Source::Text("off"), place: object.place.field("goal") });
        Ok(Self { is_flip_id: true, ..Self::with_goal(rules, board, alphabet, Some(goal), limits)? })
    }

    /// A board of this puzzle, in rows that can be posted back.
    pub fn write(&self, board: &[u8]) -> Vec<String> {
        self.alphabet.write(board, self.puzzle.rules.cols, &self.puzzle.rules.holes)
    }
}

fn goal(value: Value, rules: &Rules, alphabet: &Alphabet, limits: &Limits) -> Result<Goal, Problem> {
    if !value.opens_with('[') {
        let word = value.word();
        let expected =
            || value.expected(format_args!("a state (one of {}), `any`, or an array of rows", alphabet.describe()));
        let state = alphabet.state_named(word.trim()).map(Goal::State);
        return state.or(same_name(&word, "any").then_some(Goal::Any)).ok_or_else(expected);
    }
    let sheet = board::sheet(value, Reader { alphabet: Some(alphabet), most_cells: limits.max_cells })?;
    let Rules { rows, cols, .. } = *rules;
    if (sheet.rows, sheet.cols) != (rows, cols) {
        return Err(value.invalid(format_args!("is {}×{}, but the board is {rows}×{cols}", sheet.rows, sheet.cols)));
    }
    let holes = sheet.holes();
    let shared = |hole: &&u32| holes.binary_search(hole).is_ok() && rules.is_hole(**hole as usize);
    if let Some(&cell) = holes.iter().chain(&rules.holes).find(|hole| !shared(hole)) {
        let (row, col) = (cell as usize / cols, cell as usize % cols);
        return Err(
            value.invalid(format_args!("and the board need the same holes, but differ at row {row}, column {col}"))
        );
    }
    alphabet.read(sheet).map(Goal::Board).map_err(|error| value.place.blame(error))
}
