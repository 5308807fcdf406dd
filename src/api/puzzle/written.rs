//! Writes a puzzle back as a request, with the same declarations of fields that read one.

use std::sync::Arc;

use serde::Serialize;

use super::game::WrittenGame;
use super::parsed::ParsedPuzzle;
use super::rules::{WrittenRules, looks_like_masks, written_mode};
use crate::api::read::{Index, List, Whole};
use crate::api::shapes::{self, Board, Cell, Edge, Game, Mask, Row, State, Symbols};
use crate::puzzle::notation::{Alphabet, FlipId};
use crate::puzzle::{Buttons, Goal, Layout, Pattern, Reach, Rules, Touch, cells_of, is_listable};

#[derive(Serialize)]
pub struct WrittenPuzzle {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
    board: Board,
    #[serde(flatten)]
    game: Arc<WrittenGame>,
    #[serde(flatten)]
    rules: Arc<WrittenRules>,
}

impl WrittenPuzzle {
    /// Writes any board under the rules and goal of `like`, which all the results share.
    pub fn writer(like: &ParsedPuzzle) -> impl Fn(&[u8]) -> Self {
        let game = Arc::new(written_game(like));
        let rules = Arc::new(written_rules(like.puzzle.rules()));
        move |board| Self {
            id: None,
            par: None,
            board: written_board(like, board),
            game: Arc::clone(&game),
            rules: Arc::clone(&rules),
        }
    }
}

fn written_board(like: &ParsedPuzzle, board: &[u8]) -> Board {
    if like.is_flip_id {
        Board::Text(FlipId::write(like.puzzle.rules(), board))
    } else {
        Board::Rows(text_rows(like.write(board)))
    }
}

fn text_rows(rows: Vec<String>) -> Vec<Row> {
    rows.into_iter().map(Row::Text).collect()
}

fn written_game(parsed: &ParsedPuzzle) -> WrittenGame {
    let mut fields = WrittenGame {
        goal: Some(written_goal(parsed)),
        ..WrittenGame::default()
    };
    match &parsed.alphabet {
        Alphabet::Colours => fields.game = Some(Game::FlipFlop),
        Alphabet::Digits(2) => fields.game = Some(Game::LightsOut),
        &Alphabet::Digits(states) => fields.states = Some(Whole(states.into())),
        Alphabet::Symbols(symbols) => {
            fields.symbols = Some(Symbols::Text(symbols.iter().collect()));
        }
        Alphabet::Words(words) => fields.symbols = Some(Symbols::Words(words.clone())),
    }
    fields
}

fn written_goal(parsed: &ParsedPuzzle) -> shapes::Goal {
    let rules = parsed.puzzle.rules();
    match parsed.puzzle.goal() {
        &Goal::State(state) => shapes::Goal::State(State::Symbol(parsed.alphabet.name(state))),
        Goal::Any => shapes::Goal::State(State::Symbol("any".into())),
        Goal::Board(board) => {
            let rows = parsed.alphabet.write(board, rules, rules.ignored());
            shapes::Goal::Rows(text_rows(rows))
        }
    }
}

fn written_rules(rules: &Rules) -> WrittenRules {
    let mut fields = written_mode(rules.mode());
    if rules.is_reversible() {
        fields.reversible = Some(true);
    }
    add_layout(&mut fields, rules.layout());
    add_buttons(&mut fields, rules);
    fields
}

fn add_layout(fields: &mut WrittenRules, layout: &Layout) {
    match layout {
        Layout::Grid => {}
        Layout::Hex(_) => fields.layout = Some(shapes::Layout::Hex),
        Layout::HexOddRows => fields.layout = Some(shapes::Layout::HexOddRows),
        Layout::HexEvenRows => fields.layout = Some(shapes::Layout::HexEvenRows),
        Layout::Cube(_) => fields.layout = Some(shapes::Layout::Cube),
        Layout::Graph(arcs) => {
            // A graph holds each edge in both directions.
            let rising = arcs.iter().copied().filter(|[from, to]| from < to);
            fields.edges = Some(List(rising.map(Edge).collect()));
        }
    }
}

fn add_buttons(fields: &mut WrittenRules, rules: &Rules) {
    match rules.buttons() {
        Buttons::Plus => {}
        // Such buttons come from a Flip game ID, which holds them itself.
        Buttons::Listed { on_cells: true, .. } => {}
        Buttons::Listed { effects, .. } if needs_masks(effects, rules) => {
            let masks = effects.iter().map(|effect| written_mask(effect, rules));
            fields.masks = Some(List(masks.collect()));
        }
        Buttons::Listed { effects, .. } => {
            let buttons = effects.iter().map(|effect| written_button(effect));
            fields.buttons = Some(List(buttons.collect()));
        }
        Buttons::Pattern {
            pattern,
            wrap,
            locked,
        } => {
            fields.pattern = written_pattern(pattern);
            if *wrap {
                fields.wrap = Some(true);
            }
            if !locked.is_empty() {
                let cells = locked.iter().map(|&cell| written_cell(cell, rules));
                fields.locked = Some(List(cells.collect()));
            }
        }
    }
}

/// Whether lists of indices could not say what these buttons do, or would be refused when they are
/// read back.
fn needs_masks(effects: &[Vec<Touch>], rules: &Rules) -> bool {
    let are_listable = effects.iter().all(|effect| is_listable(effect));
    !are_listable || looks_like_masks(effects, rules.cells())
}

fn written_mask(effect: &[Touch], rules: &Rules) -> Mask {
    let mut steps = vec![0; rules.cells()];
    for touch in effect {
        steps[touch.cell as usize] = touch.steps;
    }
    Mask::Steps(steps)
}

fn written_button(effect: &[Touch]) -> List<Index> {
    List(cells_of(effect).map(Index).collect())
}

/// A pattern's name if it has one, or else its offsets.
fn written_pattern(pattern: &Pattern) -> Option<shapes::Pattern> {
    let names_it = |name: &&str| name.parse().as_ref() == Ok(pattern);
    if let Some(name) = Pattern::NAMES.into_iter().find(names_it) {
        return Some(shapes::Pattern::Name(name.into()));
    }
    let Reach::Offsets(offsets) = pattern.reach() else {
        return None;
    };
    let pairs = offsets.iter().map(|&offset| offset.into());
    Some(shapes::Pattern::Offsets(pairs.collect()))
}

fn written_cell(cell: u32, rules: &Rules) -> Cell {
    let cols = rules.cols() as u32;
    Cell {
        row: cell / cols,
        col: cell % cols,
    }
}
