//! Reads a whole puzzle: its board, its rules and its goal.

use super::board::{Size, SizeFields, read_sheet};
use super::game::GameFields;
use super::goal::{ReadGoal, read_goal};
use super::parsed::ParsedPuzzle;
use super::rules::{RuleFields, check_size, read_rules, with_mode};
use super::states::with_sizes;
use super::terms::TermFields;
use crate::api::read::{Given, Input, Place, Quota, Value, explain_comment, fields, given};
use crate::api::{Code, Limit, Limits, Problem, shapes};
use crate::puzzle::notation::{Alphabet, FlipId};
use crate::puzzle::{Puzzle, ReadBoard, Rules, bare_rules};

const MEND_FOR_JOINED_LINES: &str =
    "`curl -d @file` removes newlines: use `--data-binary @file`, or put `/` between rows.";

fields! {
    /// All of a puzzle but its board.
    pub struct PuzzleFields<'a> {
        pub size: SizeFields<'a>,
        pub game: GameFields<'a>,
        pub rules: RuleFields<'a>,
        pub terms: TermFields<'a>,
    }
}

/// Reads the one puzzle of a request, and counts it against the quota.
pub fn read_sole_puzzle(
    input: &Input,
    board: Given<shapes::Board>,
    fields: &PuzzleFields,
    quota: &mut Quota,
) -> Result<ParsedPuzzle, Problem> {
    let board = board.ok_or_else(|| Place::default().field("board").missing())?;
    let parsed = match read_puzzle(*board, fields, quota.limits) {
        Ok(parsed) => parsed,
        Err(mut problem) => {
            if problem.code.is_about_notation() && input.looks_joined() {
                problem.detail = format!("{} {MEND_FOR_JOINED_LINES}", problem.detail);
            }
            return Err(explain_comment(problem, input.text));
        }
    };
    if is_one_row_unasked(&parsed, &fields.size) && input.may_be_joined() {
        let detail = format!(
            "The board reads as one row. {MEND_FOR_JOINED_LINES} If it is one row, send it as \
             text/plain."
        );
        return Err(Code::AmbiguousBoard.because(detail).at("/board"));
    }
    parsed.charge(quota, 1)?;
    Ok(parsed)
}

/// Whether the board has one row, and nothing in the request says that it should.
fn is_one_row_unasked(parsed: &ParsedPuzzle, size: &SizeFields) -> bool {
    let has_size = parsed.is_flip_id || size.rows.is_some() || size.cols.is_some();
    parsed.puzzle.rules().rows() == 1 && !has_size
}

pub fn read_puzzle(
    board: Value,
    fields: &PuzzleFields,
    limits: &Limits,
) -> Result<ParsedPuzzle, Problem> {
    let rules_for = |bare| read_rules(bare, &fields.rules, board.place, limits);
    read_puzzle_with(board, fields, rules_for, limits)
}

/// The same, for a caller that may know the rules for a board's bare ones already.
///
/// A batch's `Precedents::read` is a short cut past this, and must repeat any new check of the board.
pub fn read_puzzle_with(
    board: Value,
    fields: &PuzzleFields,
    rules_for: impl FnOnce(Rules) -> Result<Rules, Problem>,
    limits: &Limits,
) -> Result<ParsedPuzzle, Problem> {
    let named = fields.game.alphabet(limits)?;
    let size = Size::read(&fields.size, &fields.rules, limits)?;
    let blame_board = |error| board.place.blame(error);

    if let Some(id) = board.string().as_deref().and_then(FlipId::recognise) {
        let id = id.map_err(blame_board)?;
        let parsed = read_flip_puzzle(&id, fields, named, limits)
            .map_err(|problem| board.place.blame(problem))?;
        size.check(id.rows, id.cols)?;
        return Ok(parsed);
    }

    let sheet = read_sheet(board, named.as_ref(), &size, limits)?;
    if !gives_shape(fields) {
        sheet.refuse_possible_square().map_err(blame_board)?;
    }
    let mut bare = bare_rules(&sheet, named.as_ref()).map_err(blame_board)?;
    if let Some(states) = given(fields.game.states) {
        bare = with_sizes(bare, states)?;
    }
    let mut read = ReadBoard::of_sheet(sheet, rules_for(bare)?, named).map_err(blame_board)?;
    read.rules = fields.terms.add_to(read.rules)?;
    read.rules.check_extended_size().map_err(blame_board)?;
    with_goal(read, &fields.game, limits)
}

/// Whether a request says how its cells stand, or which of them each button moves.
pub fn gives_shape(PuzzleFields { size, rules, .. }: &PuzzleFields) -> bool {
    let has_size = size.rows.is_some() || size.cols.is_some();
    let has_lists = rules.buttons.is_some() || rules.masks.is_some() || rules.edges.is_some();
    has_size || has_lists || rules.layout.is_some()
}

/// Makes a puzzle of a board, with the goal that is given or else the usual one.
pub fn with_goal(
    mut read: ReadBoard,
    game: &GameFields,
    limits: &Limits,
) -> Result<ParsedPuzzle, Problem> {
    let goal = match game.goal {
        None => read.usual_goal().ok_or_else(|| {
            let rest =
                "is needed, since a counter has no last state. Give a number, `any` or a board";
            Place::default().field("goal").invalid(rest)
        })?,
        Some(field) => {
            let ReadGoal { goal, wildcards } =
                read_goal(*field, &read.rules, &read.alphabet, limits)?;
            read.rules = read.rules.with_ignored(wildcards)?;
            // With wildcards the rules are no longer plain, so a lower limit may apply.
            if !read.rules.ignored().is_empty() {
                check_size(&read.rules, limits).map_err(|problem| field.place.blame(problem))?;
            }
            let fitted = goal.fitted_to(&read.rules);
            fitted.map_err(|error| field.place.blame(error))?
        }
    };
    let puzzle = if read.rules.has_sizes() {
        Puzzle::of_numbers(read.rules, read.numbers, goal)?
    } else {
        Puzzle::new(read.rules, read.cells, goal)?
    };
    Ok(ParsedPuzzle {
        puzzle,
        alphabet: read.alphabet,
        is_flip_id: read.is_flip_id,
    })
}

/// Reads a game ID of Flip, to which a request may add a mode, a goal and two symbols.
fn read_flip_puzzle(
    id: &FlipId,
    fields: &PuzzleFields,
    named: Option<Alphabet>,
    limits: &Limits,
) -> Result<ParsedPuzzle, Problem> {
    let game = &fields.game;
    let other_states = match &named {
        Some(alphabet) if alphabet.states() != 2 => given(game.symbols)
            .or(given(game.game))
            .or(given(game.states)),
        _ => None,
    };
    let other_buttons = fields.rules.first_given()?;
    if let Some(field) = other_states.or(other_buttons) {
        let rest = "cannot go with a Flip game ID, which has two states and its own buttons";
        return Err(field.invalid(rest));
    }

    let cells = id.rows.saturating_mul(id.cols);
    check_flip_count(cells, "cells", limits.max_buttons())?;
    let marks = id.entries();
    check_flip_count(marks, "marks in its matrix", limits.max_button_entries())?;

    let mut read = ReadBoard::of_flip_id(id)?;
    if let Some(states) = given(game.states) {
        read.rules = with_sizes(read.rules, states)?;
    }
    read.rules = with_mode(read.rules, &fields.rules, limits)?;
    read.rules = fields.terms.add_to(read.rules)?;
    if let Some(alphabet) = named {
        read.alphabet = alphabet;
    }
    with_goal(read, game, limits)
}

fn check_flip_count(count: usize, what: &str, limit: Limit) -> Result<(), Problem> {
    if count > limit.most {
        return Err(Code::LimitExceeded.because(format!(
            "The Flip game ID has {count} {what}, and the limit is {limit}."
        )));
    }
    Ok(())
}
