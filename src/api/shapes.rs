//! The forms that a field can take, as the spec shows them and as answers write them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::puzzle::Rules;

/// Rows, or one text with newlines, `|` or `/` between rows, or a game ID of Flip.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Board {
    Rows(Vec<Row>),
    Text(String),
    /// A flat list, which needs `rows` or `cols`.
    Cells(Vec<Option<u8>>),
}

/// A string with a symbol for each cell and `_` for a hole, or an array with `null` for a hole.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Row {
    Text(String),
    Cells(Vec<Option<State>>),
}

/// A state, by its symbol or number. With two states, `true` is on.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum State {
    Symbol(String),
    Number(u8),
    Switch(bool),
}

/// A state for every cell, `any` for whichever is cheapest, or a board.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Goal {
    Rows(Vec<Row>),
    State(State),
}

/// A character for each state, or a word for each.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Symbols {
    Text(String),
    Words(Vec<String>),
}

/// How far a button moves each cell: a number or a hex digit for each.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Mask {
    Steps(Vec<u8>),
    Digits(String),
}

/// The caller's own name for a puzzle.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Id {
    Text(String),
    Number(f64),
}

/// `plus`, `diagonal`, `square`, `knight`, `row_column`, or `[row, col]` offsets.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Pattern {
    Offsets(Vec<[i8; 2]>),
    Name(String),
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub enum Game {
    #[serde(rename = "lights_out")]
    LightsOut,
    #[serde(rename = "flipflop")]
    FlipFlop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Algorithm {
    Greedy,
    DivideAndConquer,
    Backtracking,
    Bfs,
}

impl From<crate::race::Algorithm> for Algorithm {
    fn from(algorithm: crate::race::Algorithm) -> Self {
        [Self::Greedy, Self::DivideAndConquer, Self::Backtracking, Self::Bfs][algorithm as usize]
    }
}

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

/// Presses of the cell at `row` and `col`; or, where the puzzle has `buttons`, of one `button`.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Press {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub row: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub col: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub button: Option<u32>,
    /// Always in an answer. In a request it is 1 unless given.
    #[schema(required = false, minimum = 1)]
    pub times: u32,
}

impl Press {
    pub fn new(rules: &Rules, button: usize, times: u8) -> Self {
        Self::at(rules.buttons_on_cells().then_some(rules.cols), button, times)
    }

    /// `cols` is the length of a row, if the buttons sit on cells.
    pub fn at(cols: Option<usize>, button: usize, times: u8) -> Self {
        let (button, times) = (button as u32, times.into());
        match cols.map(|cols| cols as u32) {
            Some(cols) => Self { row: Some(button / cols), col: Some(button % cols), button: None, times },
            None => Self { row: None, col: None, button: Some(button), times },
        }
    }
}
