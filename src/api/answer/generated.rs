//! The answer of generate: puzzles that are ready to post.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::request::{GenerateRequest, ParsedPuzzle, PuzzleRequest, looks_like_masks};
use crate::api::shapes::{self, Board, Cell, Game, Mask, Row, State, Symbols};
use crate::play::Generated;
use crate::puzzle::notation::{Alphabet, FlipId};
use crate::puzzle::{Buttons, Goal, Pattern};

#[derive(Serialize, ToSchema)]
pub struct GenerateAnswer {
    pub seed: u64,
    pub puzzles: Vec<GeneratedPuzzle>,
}

#[derive(Serialize, ToSchema)]
pub struct GeneratedPuzzle {
    #[schema(value_type = PuzzleRequest)]
    puzzle: Written,
    /// The proven minimum.
    moves: u64,
}

#[derive(Serialize)]
struct Written {
    board: Board,
    #[serde(flatten)]
    fields: Arc<Fields>,
}

/// The fields that all the puzzles share.
#[derive(Default, Serialize)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Game>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Symbols>,
    goal: Option<shapes::Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<shapes::Pattern>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locked: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buttons: Vec<Vec<u32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    masks: Vec<Mask>,
}

fn rows(parsed: &ParsedPuzzle, board: &[u8]) -> Vec<Row> {
    parsed.write(board).into_iter().map(Row::Text).collect()
}

impl Fields {
    fn of(parsed: &ParsedPuzzle) -> Self {
        let goal = match &parsed.puzzle.goal {
            &Goal::State(state) => shapes::Goal::State(State::Symbol(parsed.alphabet.name(state))),
            Goal::Any => shapes::Goal::State(State::Symbol("any".into())),
            Goal::Board(board) => shapes::Goal::Rows(rows(parsed, board)),
        };
        let mut fields = Self { goal: Some(goal), ..Self::default() };
        match &parsed.alphabet {
            Alphabet::Colours => fields.game = Some(Game::FlipFlop),
            Alphabet::Digits(2) => fields.game = Some(Game::LightsOut),
            &Alphabet::Digits(states) => fields.states = Some(states),
            Alphabet::Symbols(symbols) => fields.symbols = Some(Symbols::Text(symbols.iter().collect())),
            Alphabet::Words(words) => fields.symbols = Some(Symbols::Words(words.clone())),
        }
        let cols = parsed.puzzle.rules.cols as u32;
        match &parsed.puzzle.rules.buttons {
            Buttons::Plus | Buttons::Listed { on_cells: true, .. } => {}
            Buttons::Listed { lists, .. } if looks_like_masks(lists, parsed.puzzle.rules.cells()) => {
                let states = usize::from(parsed.puzzle.rules.states);
                let steps = |list: &[u32], cell| (list.iter().filter(|&&entry| entry == cell).count() % states) as u8;
                let mask = |list: &Vec<u32>| {
                    Mask::Steps(
                        (0..list.len() as u32).map(|cell| if cell < 2 { steps(list, cell) } else { 0 }).collect(),
                    )
                };
                fields.masks = lists.iter().map(mask).collect();
            }
            Buttons::Listed { lists, .. } => fields.buttons = lists.clone(),
            Buttons::Pattern { pattern, wrap, locked } => {
                let name = Pattern::NAMES.into_iter().find(|name| Pattern::named(name).as_ref() == Some(pattern));
                fields.pattern = match (name, pattern) {
                    (None, Pattern::Offsets(offsets)) => {
                        Some(shapes::Pattern::Offsets(offsets.iter().map(|&offset| offset.into()).collect()))
                    }
                    _ => name.map(|name| shapes::Pattern::Name(name.into())),
                };
                fields.wrap = *wrap;
                fields.locked = locked.iter().map(|cell| Cell { row: cell / cols, col: cell % cols }).collect();
            }
        }
        fields
    }
}

impl GenerateAnswer {
    pub fn new(request: &GenerateRequest, made: Vec<Generated>) -> Self {
        let (like, fields) = (&request.like, Arc::new(Fields::of(&request.like)));
        let write = |Generated { board, moves }| {
            let board = match like.is_flip_id {
                true => Board::Text(FlipId::write(&like.puzzle.rules, &board)),
                false => Board::Rows(rows(like, &board)),
            };
            GeneratedPuzzle { puzzle: Written { board, fields: fields.clone() }, moves }
        };
        Self { seed: request.recipe.seed, puzzles: made.into_iter().map(write).collect() }
    }

    /// The most memory that an answer holds before it is encoded.
    pub fn bytes(request: &GenerateRequest) -> usize {
        let rules = &request.like.puzzle.rules;
        let board = if request.like.is_flip_id { rules.cells().pow(2) / 2 } else { request.like.written_bytes() };
        rules.bytes() + request.recipe.count * (board + size_of::<GeneratedPuzzle>())
    }
}
