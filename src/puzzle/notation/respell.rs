//! Changes some cells in a board's text, and leaves the rest of the text as it is.
//!
//! It first finds every word or symbol that could be a cell. Some of those are not, such as a size
//! or a row's label, but they stand before the rows. So the board's rows are matched from the end.
//! A cell that changes is then spelt as the other cells are.
//!
//! A strange text can mislead it, so its caller must read the result again.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::pairs::{CLOSINGS, OPENINGS};
use super::reader::Reader;
use super::symbols::{QUOTES, is_gap, narrow};
use super::token::Token;
use crate::puzzle::Rules;

/// The ways to write two states that have no digits, off first.
const SWITCHES: [[&str; 2]; 5] = [
    ["off", "on"],
    ["false", "true"],
    [".", "#"],
    [".", "*"],
    ["○", "●"],
];

/// A part of a text, and what is to stand in its place.
pub struct Edit {
    pub place: Range<usize>,
    pub text: String,
}

/// A cell as it stands in the text.
#[derive(Clone, Copy)]
struct Spelt<'t> {
    text: &'t str,
    state: u8,
    is_in_run: bool,
}

/// What a group such as `10` is taken for, where there are so many states.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TwoDigits {
    TwoCells,
    OneCell,
}

/// The edits, in order, that make the `new` board of a text that spells the `old` one.
pub fn respell(
    text: &str,
    alphabet: &Alphabet,
    rules: &Rules,
    old: &[u8],
    new: &[u8],
) -> Option<Vec<Edit>> {
    let is_cell = |cell: &usize| !rules.is_hole(*cell);
    let row_of_states = |row: usize| {
        let cells = row * rules.cols()..(row + 1) * rules.cols();
        Vec::from_iter(cells.filter(is_cell).map(|cell| old[cell]))
    };
    let rows = Vec::from_iter((0..rules.rows()).map(row_of_states));
    let find = |two_digits| match_rows(&rows, &possible_cells(text, alphabet, two_digits));
    let spelt = find(TwoDigits::TwoCells).or_else(|| find(TwoDigits::OneCell))?;

    let example_of = |state| spelt.iter().find(|cell| cell.state == state);
    let examples = Vec::from_iter((0..alphabet.states()).map(example_of));
    let mut edits = Vec::new();
    for (cell, &was) in (0..rules.cells()).filter(is_cell).zip(&spelt) {
        let state = new[cell];
        if state == was.state {
            continue;
        }
        let start = was.text.as_ptr().addr() - text.as_ptr().addr();
        edits.push(Edit {
            place: start..start + was.text.len(),
            text: match examples[usize::from(state)] {
                Some(example) => example.text.into(),
                None => spelt_like(was, state, alphabet),
            },
        });
    }
    Some(edits)
}

/// Everything in a text that has a state.
fn possible_cells<'t>(text: &'t str, alphabet: &Alphabet, two_digits: TwoDigits) -> Vec<Spelt<'t>> {
    let reader = Reader::new(Some(alphabet), 0);
    let has_round_symbols = reader.has_round_symbols();
    let is_between = |symbol: char| {
        let is_bracket = OPENINGS.contains(&symbol) || CLOSINGS.contains(&symbol);
        let is_own_bracket = has_round_symbols && matches!(symbol, '(' | ')');
        is_gap(symbol)
            || reader.is_bar(symbol)
            || QUOTES.contains(&symbol)
            || (is_bracket && !is_own_bracket)
    };

    let mut cells = Vec::new();
    for group in text.split(is_between) {
        let token = match two_digits {
            TwoDigits::TwoCells => reader.certain_cell(group),
            TwoDigits::OneCell => reader.cell(group),
        };
        match token {
            Some(Token::Hole) => {}
            Some(token) => cells.extend(alphabet.state_of(token).map(|state| Spelt {
                text: group,
                state,
                is_in_run: false,
            })),
            None => cells.extend(run_of_cells(group, alphabet).unwrap_or_default()),
        }
    }
    cells
}

/// The cells of a group, but for its holes, if each of its symbols is one.
fn run_of_cells<'t>(group: &'t str, alphabet: &Alphabet) -> Option<Vec<Spelt<'t>>> {
    let mut cells = Vec::new();
    for (at, symbol) in group.char_indices() {
        let token = Token::symbol(symbol);
        if token != Token::Hole {
            cells.push(Spelt {
                text: &group[at..at + symbol.len_utf8()],
                state: alphabet.state_of(token)?,
                is_in_run: true,
            });
        }
    }
    Some(cells)
}

/// Those of the `possible` cells that are the board's own, in reading order.
fn match_rows<'t>(rows: &[Vec<u8>], mut possible: &[Spelt<'t>]) -> Option<Vec<Spelt<'t>>> {
    let mut found = Vec::new();
    for row in rows.iter().rev().filter(|row| !row.is_empty()) {
        let is_row = |cells: &[Spelt]| cells.iter().map(|cell| &cell.state).eq(row);
        let start = possible.windows(row.len()).rposition(is_row)?;
        found.extend(possible[start..start + row.len()].iter().rev());
        possible = &possible[..start];
    }
    found.reverse();
    Some(found)
}

/// A state that the board does not show yet, in the style of a cell that it has.
fn spelt_like(was: Spelt, state: u8, alphabet: &Alphabet) -> String {
    let usual = alphabet.symbol(was.state);
    let is_number = was.text.starts_with(char::is_numeric);
    let is_usual = usual.to_lowercase() == was.text.to_lowercase();
    if is_usual && (alphabet.is_own() || !is_number) {
        return in_case_of(was.text, &usual, &alphabet.symbol(state));
    }
    for pair in SWITCHES.iter().filter(|_| alphabet.states() == 2) {
        let usual = pair[usize::from(was.state)];
        if usual.eq_ignore_ascii_case(was.text) {
            return in_case_of(was.text, usual, pair[usize::from(state)]);
        }
    }
    if alphabet.is_own() && alphabet.state_of(Token::number(state.into())) != Some(state) {
        return alphabet.symbol(state).into();
    }
    number_like(was, state)
}

/// A `word`, with its case changed as that of the `usual` one is in the one that is `written`.
fn in_case_of(written: &str, usual: &str, word: &str) -> String {
    if written == usual {
        word.into()
    } else if written == written.to_uppercase() {
        word.to_uppercase()
    } else if written == written.to_lowercase() {
        word.to_lowercase()
    } else {
        let mut letters = word.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        capital.chain(letters).collect()
    }
}

/// The number of a state, with any fraction that the other has, as `1.0` does, and as wide.
fn number_like(was: Spelt, state: u8) -> String {
    let old = narrow(was.text);
    let fraction = old.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let number = if was.is_in_run {
        format!("{state:x}")
    } else {
        format!("{state}{fraction}")
    };
    if was.text.is_ascii() {
        return number;
    }
    let widen = |symbol: char| match symbol.to_digit(10) {
        Some(digit) => char::from_u32(u32::from('０') + digit).unwrap_or(symbol),
        None => symbol,
    };
    number.chars().map(widen).collect()
}
