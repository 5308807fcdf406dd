//! The forms that a field can take, as the spec shows them and as answers write them.
//!
//! No form is a list of another choice of forms, which OpenAPI Generator's clients cannot read.
#![allow(
    dead_code,
    reason = "some forms are only read, and stand here for the spec"
)]

use serde::Serialize;
use serde_json::{Value, json};
use strum::{IntoStaticStr, VariantArray};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::named::named;
use crate::puzzle::{self, Rules};
use crate::race::{Algorithm, RaceOutcome};

/// Rows, or one text with newlines, `|` or `/` between rows, or a game ID of Flip.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Board {
    /// A string for each row, with a symbol for each cell and `_` for a hole.
    Rows(Vec<String>),
    Text(String),
    /// A list for each row. A cell is a number, a symbol, `true` for on, or `null` for a hole.
    Lists(Vec<Vec<Value>>),
    /// A flat list, which needs `rows` or `cols`.
    Cells(Vec<i64>),
}

/// A state for every cell, by its symbol or number; `any` for whichever is cheapest; or a board, in
/// which `?` may end in any state.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Goal {
    Text(String),
    Number(i64),
    Switch(bool),
    Rows(Vec<String>),
    Lists(Vec<Vec<Value>>),
}

/// A character for each state, or a word for each.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Symbols {
    Text(String),
    Words(Vec<String>),
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum States {
    Number(u32),
    Text(String),
    List(Vec<Value>),
}

/// The derive cannot give a variant its range.
impl PartialSchema for States {
    fn schema() -> RefOr<Schema> {
        let number = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(2))
            .maximum(Some(puzzle::States::MOST));
        let forms = OneOfBuilder::new()
            .item(number)
            .item(String::schema())
            .item(ArrayBuilder::new().items(Value::schema()))
            .description(Some(
                "How many states each cell has: a number; or `infinite`, for a counter that never goes \
                 round; or a list with one of those for each cell, in reading order.",
            ));
        Schema::OneOf(forms.build()).into()
    }
}

impl ToSchema for States {}

impl States {
    pub const INFINITE: &str = "infinite";

    #[inline]
    pub fn of(rules: &Rules) -> Self {
        if let Some(size) = rules.common_size() {
            return Self::of_one(size);
        }
        let entry = |cell| {
            if rules.is_hole(cell) {
                Value::Null
            } else {
                json!(Self::of_one(rules.states_of(cell)))
            }
        };
        Self::List(rules.places().map(entry).collect())
    }

    fn of_one(size: puzzle::States) -> Self {
        match size.count() {
            Some(count) => Self::Number(count),
            None => Self::Text(Self::INFINITE.into()),
        }
    }
}

/// A number from 0 to 1,000,000 for each button. Where the cells are the buttons, it has one for each
/// place in reading order, or rows in the shape of the board.
#[derive(ToSchema)]
pub struct Costs(pub Vec<Value>);

/// One number for all buttons, or a list in the form of `costs`, in which `null` is no limit.
#[derive(ToSchema)]
#[serde(untagged)]
pub enum MostPresses {
    All(u64),
    Each(Vec<Value>),
}

/// How far a button moves each cell: a number from -15 to 15 for each, or a hex digit for each. Above
/// 16 states the numbers may reach ±10^15, and in a text they are decimal and stand apart.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Mask {
    Steps(Vec<i64>),
    Digits(String),
}

/// The caller's own name for a puzzle.
#[derive(ToSchema)]
#[serde(untagged)]
pub enum Id {
    Text(String),
    Number(f64),
}

/// Any JSON.
#[derive(ToSchema)]
#[schema(value_type = Value)]
pub struct Meta(());

/// `plus`, `diagonal`, `square`, `knight`, `row_column`, `neighbours`, or `[row, col]` offsets.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Pattern {
    Offsets(Vec<[i32; 2]>),
    Name(String),
}

named!(
    Algorithm,
    Algorithm::ALL,
    Algorithm::name,
    "One of the four classic algorithms."
);
named!(
    RaceOutcome,
    RaceOutcome::ALL,
    RaceOutcome::name,
    "What an algorithm itself reached."
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Game {
    #[strum(serialize = "lights_out")]
    LightsOut,
    #[strum(serialize = "flipflop")]
    FlipFlop,
}
named!(Game, "Lights Out has two states, and FlipFlop three.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Layout {
    Grid,
    Hex,
    HexOddRows,
    HexEvenRows,
    Cube,
}

named!(
    Layout,
    "`hex`: each row is centred on the next, and one cell longer or shorter. `hex_odd_rows`, \
     `hex_even_rows`: a rectangle with those rows half a cell to the right. `cube`: a net of six \
     square faces, with `_` around it."
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    Free,
    Lit,
    Unlit,
    Alternate,
    Bounded,
}

named!(
    Mode,
    "Which presses may be made. `free`: any. `lit`: on cells in any state but 0. `unlit`: on cells \
     in state 0. `alternate`: those two in turn. `bounded`: any that take no cell past the first or \
     the last state."
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum First {
    Lit,
    Unlit,
}

named!(First, "The kind of cell on which the first press falls.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Distinct {
    Symmetry,
}

named!(
    Distinct,
    "`symmetry`: no board is a rotation or reflection of another that keeps the rules and the \
     goal."
);

/// Two neighbours, by their indices in reading order.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Edge(pub [u32; 2]);

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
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
    /// How often in a row. It is never 0, and is negative for presses backwards.
    pub times: i64,
}

impl Press {
    pub fn new(rules: &Rules, press: puzzle::Press) -> Self {
        Self::at(Self::row_length(rules), press.button, press.times)
    }

    /// The length of a row, if the buttons sit on cells. That is all that a press needs to know of
    /// the rules.
    pub fn row_length(rules: &Rules) -> Option<usize> {
        rules.buttons_on_cells().then_some(rules.cols())
    }

    /// A press by row and column if there is a [`row_length`](Self::row_length), and else by
    /// button.
    pub fn at(row_length: Option<usize>, button: usize, times: i64) -> Self {
        let button = button as u32;
        match row_length {
            Some(cols) => Self {
                row: Some(button / cols as u32),
                col: Some(button % cols as u32),
                button: None,
                times,
            },
            None => Self {
                row: None,
                col: None,
                button: Some(button),
                times,
            },
        }
    }
}

/// A list, or a text of numbers such as `0,0 1,2`: a row and a column for each press, or with
/// `buttons` or `masks` a button.
#[derive(ToSchema)]
#[serde(untagged)]
pub enum Presses {
    Objects(Vec<PlayedPress>),
    /// A `[row, col]` pair for each.
    Pairs(Vec<[u32; 2]>),
    /// With `buttons` or `masks`, the number of a button for each.
    Buttons(Vec<i32>),
    Text(String),
}

/// A player's press: of the cell at `row` and `col`, or of a `button`.
#[derive(ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayedPress {
    #[schema(nullable = false)]
    row: Option<u32>,
    #[schema(nullable = false)]
    col: Option<u32>,
    #[schema(nullable = false)]
    button: Option<u32>,
    /// By default 1. With `reversible` it may be negative, for presses backwards.
    #[schema(nullable = false)]
    times: Option<i64>,
}

/// A picture.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Png(());
