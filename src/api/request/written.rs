//! Writes a puzzle back as a request, with the same declarations of fields that read one.

use std::sync::Arc;

use serde::Serialize;

use super::ParsedPuzzle;
use super::field::{Index, List, Whole};
use super::rules::{WrittenGame, WrittenPresses, looks_like_masks};
use crate::api::shapes::{self, Board, Cell, Edge, Game, Mask, Row, State, Symbols};
use crate::puzzle::notation::{Alphabet, FlipId};
use crate::puzzle::{Buttons, Goal, Layout, Pattern, Reach, Rules, Touch, cells_of};

#[derive(Serialize)]
pub struct WrittenPuzzle {
    board: Board,
    #[serde(flatten)]
    game: Arc<WrittenGame>,
    #[serde(flatten)]
    presses: Arc<WrittenPresses>,
}

impl WrittenPuzzle {
    /// Writes any board under the rules and goal of `like`, which all the results share.
    pub fn writer(like: &ParsedPuzzle) -> impl Fn(&[u8]) -> Self {
        let (game, presses) = (Arc::new(game(like)), Arc::new(presses(like.puzzle.rules())));
        move |board| {
            let board = match like.is_flip_id {
                true => Board::Text(FlipId::write(like.puzzle.rules(), board)),
                false => Board::Rows(rows(like, board)),
            };
            Self {
                board,
                game: game.clone(),
                presses: presses.clone(),
            }
        }
    }
}

fn rows(parsed: &ParsedPuzzle, board: &[u8]) -> Vec<Row> {
    parsed.write(board).into_iter().map(Row::Text).collect()
}

fn game(parsed: &ParsedPuzzle) -> WrittenGame {
    let goal = match parsed.puzzle.goal() {
        &Goal::State(state) => shapes::Goal::State(State::Symbol(parsed.alphabet.name(state))),
        Goal::Any => shapes::Goal::State(State::Symbol("any".into())),
        Goal::Board(board) => {
            let rules = parsed.puzzle.rules();
            shapes::Goal::Rows(
                parsed
                    .alphabet
                    .write(board, rules, rules.ignored())
                    .into_iter()
                    .map(Row::Text)
                    .collect(),
            )
        }
    };
    let mut fields = WrittenGame {
        goal: Some(goal),
        ..WrittenGame::default()
    };
    match &parsed.alphabet {
        Alphabet::Colours => fields.game = Some(Game::FlipFlop),
        Alphabet::Digits(2) => fields.game = Some(Game::LightsOut),
        &Alphabet::Digits(states) => fields.states = Some(Whole(states.into())),
        Alphabet::Symbols(symbols) => {
            fields.symbols = Some(Symbols::Text(symbols.iter().collect()))
        }
        Alphabet::Words(words) => fields.symbols = Some(Symbols::Words(words.clone())),
    }
    fields
}

fn presses(rules: &Rules) -> WrittenPresses {
    let (mut fields, cols) = (WrittenPresses::default(), rules.cols() as u32);
    (fields.mode, fields.first) = super::mode::written(rules.mode());
    match rules.layout() {
        Layout::Grid => {}
        Layout::Hex(_) => fields.layout = Some(shapes::Layout::Hex),
        Layout::HexOddRows => fields.layout = Some(shapes::Layout::HexOddRows),
        Layout::HexEvenRows => fields.layout = Some(shapes::Layout::HexEvenRows),
        Layout::Cube(_) => fields.layout = Some(shapes::Layout::Cube),
        Layout::Graph(arcs) => {
            fields.edges = Some(List(
                arcs.iter()
                    .copied()
                    .filter(|arc| arc[0] < arc[1])
                    .map(Edge)
                    .collect(),
            ))
        }
    }
    match rules.buttons() {
        Buttons::Plus | Buttons::Listed { on_cells: true, .. } => {}
        Buttons::Listed { effects, .. } if looks_like_masks(effects, rules.cells()) => {
            let mask = |effect: &Vec<Touch>| {
                let mut steps = vec![0; rules.cells()];
                for touch in effect {
                    steps[touch.cell as usize] = touch.net_steps(rules.states());
                }
                Mask::Steps(steps)
            };
            fields.masks = Some(List(effects.iter().map(mask).collect()));
        }
        Buttons::Listed { effects, .. } => {
            fields.buttons = Some(List(
                effects
                    .iter()
                    .map(|effect| List(cells_of(effect).map(Index).collect()))
                    .collect(),
            ));
        }
        Buttons::Pattern {
            pattern,
            wrap,
            locked,
        } => {
            let name = Pattern::NAMES
                .into_iter()
                .find(|name| name.parse().as_ref() == Ok(pattern));
            fields.pattern = match (name, pattern.reach()) {
                (None, Reach::Offsets(offsets)) => Some(shapes::Pattern::Offsets(
                    offsets.iter().map(|&offset| offset.into()).collect(),
                )),
                _ => name.map(|name| shapes::Pattern::Name(name.into())),
            };
            fields.wrap = wrap.then_some(true);
            let cells = locked.iter().map(|cell| Cell {
                row: cell / cols,
                col: cell % cols,
            });
            fields.locked = (!locked.is_empty()).then(|| List(cells.collect()));
        }
    }
    fields
}
