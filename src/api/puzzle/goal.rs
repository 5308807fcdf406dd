//! Reads `goal`: a state, `any`, or a board.

use super::board::{Size, read_sheet};
use crate::api::read::{Value, same_name};
use crate::api::{Limits, Problem};
use crate::puzzle::notation::{Alphabet, Sheet, Token};
use crate::puzzle::{Goal, Rules};

pub struct ReadGoal {
    pub goal: Goal,
    /// The cells that may end in any state.
    pub wildcards: Vec<usize>,
}

pub fn read_goal(
    field: Value,
    rules: &Rules,
    alphabet: &Alphabet,
    limits: &Limits,
) -> Result<ReadGoal, Problem> {
    if let Some(goal) = named_goal(field, alphabet) {
        let wildcards = Vec::new();
        return Ok(ReadGoal { goal, wildcards });
    }
    match read_goal_board(field, rules, alphabet, limits) {
        // One word that is no board is more likely a misspelt state.
        Err(_) if !has_rows(field) => Err(field.expected(format_args!(
            "a state (one of {}), `any`, or a board",
            alphabet.describe()
        ))),
        read => read,
    }
}

/// A goal's sheet, if it is a board, for a request that takes its size from there.
pub fn goal_sheet(
    field: Value,
    alphabet: &Alphabet,
    limits: &Limits,
) -> Result<Option<Sheet>, Problem> {
    if named_goal(field, alphabet).is_some() {
        return Ok(None);
    }
    let read = || read_sheet(field, Some(alphabet), &Size::default(), limits);
    // A misspelt state must not set the size, or its error would be one about the buttons.
    let is_board = has_rows(field) || read().is_ok_and(|sheet| has_only_states(sheet, alphabet));
    if is_board { read().map(Some) } else { Ok(None) }
}

fn has_only_states(mut goal: Sheet, alphabet: &Alphabet) -> bool {
    goal.take_wildcards(alphabet);
    alphabet.read(goal).is_ok()
}

/// The goal that one word names.
fn named_goal(field: Value, alphabet: &Alphabet) -> Option<Goal> {
    if field.opens_with('[') {
        return None;
    }
    let word = field.word();
    if let Some(Token::Decimal(number)) = Token::of(word.trim(), Some(alphabet)) {
        return Some(Goal::Number(number));
    }
    if let Some(state) = alphabet.state_named(word.trim()) {
        return Some(Goal::State(state));
    }
    same_name(&word, "any").then_some(Goal::Any)
}

/// Whether a goal is written in rows, so that it can only be meant as a board.
fn has_rows(field: Value) -> bool {
    field.opens_with('[') || field.word().trim().contains(['/', '|', '\n'])
}

fn read_goal_board(
    field: Value,
    rules: &Rules,
    alphabet: &Alphabet,
    limits: &Limits,
) -> Result<ReadGoal, Problem> {
    let mut sheet = read_sheet(field, Some(alphabet), &Size::any_for(rules), limits)?;
    let rows = rules.rows();
    let cols = rules.cols();
    let is_one_line = sheet.rows == 1 && field.string().is_some();
    if let Err((down, across)) = sheet.fit(Some(rows), Some(cols), is_one_line) {
        let rest = format_args!("is {down}×{across}, but the board is {rows}×{cols}");
        return Err(field.invalid(rest));
    }
    if let Some(cell) = unshared_hole(&sheet, rules) {
        return Err(field.invalid(format_args!(
            "and the board need the same holes, but differ at row {}, column {}",
            cell / cols,
            cell % cols
        )));
    }
    let wildcards = sheet.take_wildcards(alphabet);
    let goal = if rules.has_sizes() {
        alphabet.read_numbers(sheet).map(Goal::Numbers)
    } else {
        alphabet.read(sheet).map(Goal::Board)
    };
    let goal = goal.map_err(|error| field.place.blame(error))?;
    Ok(ReadGoal { goal, wildcards })
}

/// A cell that is a hole in only one of the goal and the board.
fn unshared_hole(goal: &Sheet, rules: &Rules) -> Option<usize> {
    let goal_holes: Vec<u32> = goal.holes().map(|hole| hole as u32).collect();
    debug_assert!(goal_holes.is_sorted());
    let is_not_in_board = |hole: &&u32| !rules.is_hole(**hole as usize);
    let is_not_in_goal = |hole: &&u32| goal_holes.binary_search(hole).is_err();
    let hole = (goal_holes.iter().find(is_not_in_board))
        .or_else(|| rules.holes().iter().find(is_not_in_goal))?;
    Some(*hole as usize)
}
