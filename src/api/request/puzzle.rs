//! Reads a whole puzzle: its board, its rules and its goal.

use super::board::{Size, SizeFields};
use super::field::{Field, given};
use super::object::{Object, fields, made_of};
use super::rulebook::Rulebook;
use super::rules::{GameFields, PressFields, check_size};
use super::value::{Source, Value, same_name};
use super::{Input, Quota, board};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::{Alphabet, FlipId, Sheet};
use crate::puzzle::{Goal, Layout, Puzzle, Rules};

fields!(BoardField {
    /// The state of each cell.
    board: shapes::Board = required,
});

fields!(IdField {
    /// In a batch, the puzzle's result repeats it.
    id: shapes::Id,
});

/// A puzzle with no options, as a batch holds it and as generate gives it.
pub struct PuzzleRequest;
made_of!(PuzzleRequest = BoardField and SizeFields and GameFields and PressFields and IdField);

/// A puzzle, and the way that its request writes boards.
#[derive(Clone, Debug)]
pub struct ParsedPuzzle {
    pub puzzle: Puzzle,
    pub alphabet: Alphabet,
    pub is_flip_id: bool,
}

impl ParsedPuzzle {
    /// The puzzle of a request's body.
    pub(super) fn of_body(
        input: &Input,
        object: &Object,
        quota: &mut Quota,
    ) -> Result<Self, Problem> {
        const JOINED: &str =
            "`curl -d @file` removes newlines: use `--data-binary @file`, or put `/` between rows.";
        let parsed =
            Self::of(object, &mut Rulebook::default(), quota.limits).map_err(|mut problem| {
                let garbled = matches!(
                    problem.code,
                    Code::RaggedBoard | Code::AmbiguousBoard | Code::UnknownSymbol
                );
                if garbled && input.looks_joined() {
                    problem.detail = format!("{} {JOINED}", problem.detail);
                }
                problem
            })?;
        let is_sized = object.get("rows").or(object.get("cols")).is_some();
        if input.may_be_joined()
            && parsed.puzzle.rules().rows() == 1
            && !parsed.is_flip_id
            && !is_sized
        {
            let detail = format!(
                "The board reads as one row. {JOINED} If it is one row, send it as text/plain."
            );
            return Err(Code::AmbiguousBoard.because(detail).at("/board"));
        }
        quota.admit(&parsed, 1).map(|()| parsed)
    }

    pub(super) fn of<'a>(
        object: &Object<'a>,
        rulebook: &mut Rulebook<'a>,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let board = BoardField::of(object)
            .board
            .map_or_else(|| object.require("board"), Ok)?;
        Self::with_board(*board, object, rulebook, limits)
    }

    /// Reads `board` under the other fields of `object`.
    pub(super) fn with_board<'a>(
        board: Value,
        object: &Object<'a>,
        rulebook: &mut Rulebook<'a>,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let (game, presses) = (GameFields::of(object), PressFields::of(object));
        let named = game.alphabet(limits)?;
        let size = SizeFields::of(object).read(limits)?.hex(presses.is_hex()?);
        if let Some(id) = board.string().as_deref().and_then(FlipId::recognise) {
            let read = id
                .map_err(Problem::from)
                .and_then(|id| Self::of_flip_id(&id, object, named, limits));
            let parsed = read.map_err(|problem| board.place.blame(problem))?;
            return size
                .check(parsed.puzzle.rules().rows(), parsed.puzzle.rules().cols())
                .map(|()| parsed);
        }
        let sheet = board::sheet(board, named.as_ref(), &size, limits)?;
        let states = named.as_ref().map_or(2, Alphabet::states);
        let outline = sheet.lengths.clone().map_or_else(
            || Rules::grid(sheet.rows, sheet.cols, states),
            |lengths| Rules::hex(lengths, states),
        );
        let shape = outline
            .map_err(|error| board.place.blame(error))?
            .with_holes(sheet.holes())?;
        let rules = rulebook.rules(shape, object, board.place, limits)?;
        let alphabet = named.map_or_else(
            || Alphabet::infer(&sheet, rules.is_plain()),
            |named| Ok(named.as_written_in(&sheet)),
        );
        let alphabet = alphabet.map_err(|error| board.place.blame(error))?;
        let cells = alphabet
            .read(sheet)
            .map_err(|error| board.place.blame(error))?;
        Self::with_goal(
            rules.with_states(alphabet.states())?,
            cells,
            alphabet,
            game.goal,
            limits,
        )
    }

    pub(super) fn with_goal(
        rules: Rules,
        board: Vec<u8>,
        alphabet: Alphabet,
        field: Option<Field<shapes::Goal>>,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let Some(field) = field else {
            let puzzle = Puzzle::new(rules, board, Goal::State(alphabet.states() - 1))?;
            return Ok(Self {
                puzzle,
                alphabet,
                is_flip_id: false,
            });
        };
        let (goal, wildcards) = goal(*field, &rules, &alphabet, limits)?;
        let rules = rules.with_ignored(wildcards)?;
        if !rules.ignored().is_empty() {
            check_size(&rules, limits).map_err(|problem| field.place.blame(problem))?;
        }
        Ok(Self {
            puzzle: Puzzle::new(rules, board, goal)?,
            alphabet,
            is_flip_id: false,
        })
    }

    fn of_flip_id(
        id: &FlipId,
        object: &Object,
        named: Option<Alphabet>,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let game = GameFields::of(object);
        let alphabet = named.unwrap_or(Alphabet::Digits(2));
        let other_states = given(game.symbols)
            .or(given(game.game))
            .or(given(game.states))
            .filter(|_| alphabet.states() != 2);
        if let Some(field) = other_states.or(PressFields::of(object).first_given()?) {
            return Err(field.invalid(
                "cannot go with a Flip game ID, which has two states and its own buttons",
            ));
        }
        let sizes = [
            (
                "cells",
                id.rows.saturating_mul(id.cols),
                limits.max_buttons(),
            ),
            (
                "marks in its matrix",
                id.entries(),
                limits.max_button_entries(),
            ),
        ];
        if let Some((what, count, most)) = sizes
            .into_iter()
            .find(|(_, count, most)| *count > most.most)
        {
            return Err(Code::LimitExceeded.because(format!(
                "The Flip game ID has {count} {what}, and the limit is {most}."
            )));
        }
        let (rules, board) = id.read()?;
        let rules = PressFields::of(object).with_mode(rules, limits)?;
        let goal = game
            .goal
            .unwrap_or(object.value("goal", Source::Text("off")).typed());
        Ok(Self {
            is_flip_id: true,
            ..Self::with_goal(rules, board, alphabet, Some(goal), limits)?
        })
    }

    /// The memory that [`Self::write`] takes, with its rows in a list of any kind.
    pub fn written_bytes(&self) -> usize {
        let rules = self.puzzle.rules();
        2 * rules.rows() * size_of::<shapes::Row>() + rules.cells() * self.alphabet.cell_bytes()
    }

    /// A board of this puzzle, in rows that can be posted back.
    pub fn write(&self, board: &[u8]) -> Vec<String> {
        self.alphabet.write(board, self.puzzle.rules(), &[])
    }
}

/// A goal, and the cells that it leaves open.
fn goal(
    value: Value,
    rules: &Rules,
    alphabet: &Alphabet,
    limits: &Limits,
) -> Result<(Goal, Vec<usize>), Problem> {
    let (rows, cols) = (rules.rows(), rules.cols());
    let read = || {
        let size = Size::default().hex(matches!(rules.layout(), Layout::Hex(_)));
        let mut sheet = board::sheet(value, Some(alphabet), &size, limits)?;
        let is_flat = sheet.rows == 1 && value.string().is_some();
        let misfit = |(down, across)| {
            value.invalid(format_args!(
                "is {down}×{across}, but the board is {rows}×{cols}"
            ))
        };
        sheet.fit(Some(rows), Some(cols), is_flat).map_err(misfit)?;
        goal_board(value, sheet, rules, alphabet)
    };
    if value.opens_with('[') {
        return read();
    }
    let word = value.word();
    if let Some(goal) = alphabet
        .state_named(word.trim())
        .map(Goal::State)
        .or(same_name(&word, "any").then_some(Goal::Any))
    {
        return Ok((goal, Vec::new()));
    }
    // One word that is no board is more likely a misspelt state.
    let has_rows = word.trim().contains(['/', '|', '\n']);
    let expected = || {
        value.expected(format_args!(
            "a state (one of {}), `any`, or a board",
            alphabet.describe()
        ))
    };
    read().map_err(|problem| if has_rows { problem } else { expected() })
}

fn goal_board(
    value: Value,
    mut sheet: Sheet,
    rules: &Rules,
    alphabet: &Alphabet,
) -> Result<(Goal, Vec<usize>), Problem> {
    let cols = rules.cols();
    let holes = Vec::from_iter(sheet.holes().map(|hole| hole as u32));
    let shared = |hole: &&u32| holes.binary_search(hole).is_ok() && rules.is_hole(**hole as usize);
    if let Some(&cell) = holes.iter().chain(rules.holes()).find(|hole| !shared(hole)) {
        let (row, col) = (cell as usize / cols, cell as usize % cols);
        return Err(value.invalid(format_args!(
            "and the board need the same holes, but differ at row {row}, column {col}"
        )));
    }
    let wildcards = sheet.take_wildcards(alphabet);
    Ok((
        Goal::Board(
            alphabet
                .read(sheet)
                .map_err(|error| value.place.blame(error))?,
        ),
        wildcards,
    ))
}
