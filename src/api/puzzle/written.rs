//! Writes a puzzle back as a request.

use std::sync::Arc;

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::parsed::ParsedPuzzle;
use super::rules::looks_like_masks;
use crate::api::shapes::{self, Board, Cell, Edge, First, Game, Mask, Symbols};
use crate::puzzle::notation::{Alphabet, FlipId};
use crate::puzzle::{
    Buttons, Goal, Layout, Mode, Pattern, Reach, Rules, Touch, cells_of, is_listable,
};

#[skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct WrittenPuzzle {
    pub id: Option<String>,
    pub par: Option<u64>,
    board: Board,
    #[serde(flatten)]
    fields: Arc<WrittenFields>,
}

/// All of a puzzle but its board.
#[skip_serializing_none]
#[derive(Debug, Default, Serialize)]
struct WrittenFields {
    game: Option<Game>,
    goal: Option<shapes::Goal>,
    states: Option<shapes::States>,
    symbols: Option<Symbols>,
    mode: Option<shapes::Mode>,
    first: Option<First>,
    reversible: Option<bool>,
    layout: Option<shapes::Layout>,
    edges: Option<Vec<Edge>>,
    pattern: Option<shapes::Pattern>,
    wrap: Option<bool>,
    locked: Option<Vec<Cell>>,
    buttons: Option<Vec<Vec<u32>>>,
    masks: Option<Vec<Mask>>,
    costs: Option<Vec<u32>>,
    most_presses: Option<Vec<Option<u64>>>,
}

impl WrittenPuzzle {
    pub fn of(like: &ParsedPuzzle) -> Self {
        let rules = like.puzzle.rules();
        let mut fields = WrittenFields {
            goal: Some(written_goal(like)),
            reversible: rules.is_reversible().then_some(true),
            ..WrittenFields::default()
        };
        add_alphabet(&mut fields, &like.alphabet);
        add_mode(&mut fields, rules.mode());
        add_layout(&mut fields, rules.layout());
        add_buttons(&mut fields, rules);
        add_extension(&mut fields, rules);

        Self {
            id: None,
            par: None,
            board: written_board(like, like.puzzle.board()),
            fields: Arc::new(fields),
        }
    }

    /// The same with another board, which shares all the rest. It was made of `like`.
    pub fn with_board(&self, like: &ParsedPuzzle, board: &[u8]) -> Self {
        Self {
            id: None,
            par: None,
            board: written_board(like, board),
            fields: Arc::clone(&self.fields),
        }
    }

    /// The memory of all but its board.
    pub fn shared_bytes(like: &ParsedPuzzle) -> usize {
        let rules = like.puzzle.rules();
        let list_bytes = match rules.buttons() {
            Buttons::Listed { effects, .. } if needs_masks(effects, rules) => {
                effects.len() * rules.cells() * size_of::<i64>()
            }
            // A cell is listed once for each of its steps, in a list that may be half empty.
            Buttons::Listed { effects, .. } => {
                let steps = effects.iter().flatten().map(|touch| touch.steps as usize);
                2 * steps.sum::<usize>() * size_of::<u32>()
            }
            _ => 0,
        };
        // The goal may be a board.
        size_of::<WrittenFields>() + like.written_bytes() + rules.bytes() + list_bytes
    }

    /// The memory of its board.
    pub fn board_bytes(like: &ParsedPuzzle) -> usize {
        if like.is_flip_id {
            // A game ID spells out a matrix, with a bit for each button and cell.
            like.puzzle.rules().cells().pow(2) / 2
        } else {
            like.written_bytes()
        }
    }
}

/// A puzzle of numbers has no other board than its own.
fn written_board(like: &ParsedPuzzle, board: &[u8]) -> Board {
    if like.puzzle.rules().has_sizes() {
        Board::Rows(like.write_board_of(&like.puzzle))
    } else if like.is_flip_id {
        Board::Text(FlipId::write(like.puzzle.rules(), board))
    } else {
        Board::Rows(like.write(board))
    }
}

fn add_alphabet(fields: &mut WrittenFields, alphabet: &Alphabet) {
    match alphabet {
        Alphabet::Colours => fields.game = Some(Game::FlipFlop),
        Alphabet::Digits(2) => fields.game = Some(Game::LightsOut),
        &Alphabet::Digits(states) => fields.states = Some(shapes::States::Number(states.into())),
        Alphabet::Numbers => {}
        Alphabet::Symbols(symbols) => {
            fields.symbols = Some(Symbols::Text(symbols.iter().collect()));
        }
        Alphabet::Words(words) => fields.symbols = Some(Symbols::Words(words.clone())),
    }
}

fn written_goal(parsed: &ParsedPuzzle) -> shapes::Goal {
    let rules = parsed.puzzle.rules();
    match parsed.puzzle.goal() {
        &Goal::State(state) => shapes::Goal::Text(parsed.alphabet.name(state.into())),
        &Goal::Number(number) => shapes::Goal::Text(parsed.alphabet.name(number)),
        Goal::Any => shapes::Goal::Text("any".into()),
        Goal::Board(board) => {
            let rows = parsed.alphabet.write(board, rules, rules.ignored());
            shapes::Goal::Rows(rows)
        }
        Goal::Numbers(numbers) => {
            let rows = parsed
                .alphabet
                .write_numbers(numbers, rules, rules.ignored());
            shapes::Goal::Rows(rows)
        }
    }
}

fn add_extension(fields: &mut WrittenFields, rules: &Rules) {
    if rules.has_sizes() {
        fields.states = Some(shapes::States::of(rules));
    }
    fields.costs = rules.costs().map(|costs| as_written(costs, rules));
    fields.most_presses = rules.most_presses().map(|limits| as_written(limits, rules));
}

/// The entries of the buttons, without those of the holes that fill a `hex` board up.
fn as_written<T: Copy>(entries: &[T], rules: &Rules) -> Vec<T> {
    if rules.buttons_on_cells() {
        rules.places().map(|place| entries[place]).collect()
    } else {
        entries.to_vec()
    }
}

fn add_mode(fields: &mut WrittenFields, mode: Mode) {
    fields.mode = match mode {
        Mode::Free => None,
        Mode::Bounded => Some(shapes::Mode::Bounded),
        Mode::Lit => Some(shapes::Mode::Lit),
        Mode::Unlit => Some(shapes::Mode::Unlit),
        Mode::Alternate | Mode::AlternateFromLit | Mode::AlternateFromUnlit => {
            Some(shapes::Mode::Alternate)
        }
    };
    fields.first = match mode {
        Mode::AlternateFromLit => Some(First::Lit),
        Mode::AlternateFromUnlit => Some(First::Unlit),
        Mode::Free | Mode::Lit | Mode::Unlit | Mode::Alternate | Mode::Bounded => None,
    };
}

fn add_layout(fields: &mut WrittenFields, layout: &Layout) {
    match layout {
        Layout::Grid => {}
        Layout::Hex(_) => fields.layout = Some(shapes::Layout::Hex),
        Layout::HexOddRows => fields.layout = Some(shapes::Layout::HexOddRows),
        Layout::HexEvenRows => fields.layout = Some(shapes::Layout::HexEvenRows),
        Layout::Cube(_) => fields.layout = Some(shapes::Layout::Cube),
        Layout::Graph(arcs) => {
            // A graph holds each edge in both directions.
            let rising = arcs.iter().copied().filter(|[from, to]| from < to);
            fields.edges = Some(rising.map(Edge).collect());
        }
    }
}

fn add_buttons(fields: &mut WrittenFields, rules: &Rules) {
    match rules.buttons() {
        Buttons::Plus => {}
        // Such buttons come from a Flip game ID, which holds them itself.
        Buttons::Listed { on_cells: true, .. } => {}
        Buttons::Listed { effects, .. } if needs_masks(effects, rules) => {
            let masks = effects.iter().map(|effect| written_mask(effect, rules));
            fields.masks = Some(masks.collect());
        }
        Buttons::Listed { effects, .. } => {
            let buttons = effects.iter().map(|effect| cells_of(effect).collect());
            fields.buttons = Some(buttons.collect());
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
                fields.locked = Some(cells.collect());
            }
        }
    }
}

/// Whether lists of indices could not say what these buttons do, might be too long, or would be refused when they are
/// read back.
fn needs_masks(effects: &[Vec<Touch>], rules: &Rules) -> bool {
    let are_listable = effects.iter().all(|effect| is_listable(effect));
    let has_long_steps = rules.has_sizes() && effects.iter().flatten().any(|touch| touch.steps > 1);
    !are_listable || has_long_steps || looks_like_masks(effects, rules.cells())
}

fn written_mask(effect: &[Touch], rules: &Rules) -> Mask {
    let mut steps = vec![0; rules.cells()];
    for touch in effect {
        steps[touch.cell as usize] = touch.steps;
    }
    Mask::Steps(steps)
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
