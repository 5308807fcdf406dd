//! What is known of a board before it is read, and what that makes of a symbol or a group.
//!
//! The reading itself starts at `Reader::read`, in `text.rs`.

use super::alphabet::Alphabet;
use super::sheet::Sheet;
use super::token::Token;
use crate::budget::Budget;

/// A longer group is a run of cells, even if it would parse as a number. NumPy writes a number in
/// 24 bytes.
const LONGEST_FLOAT: usize = 31;

/// Reads text, knowing what the request says of the board.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub alphabet: Option<&'a Alphabet>,
    pub most_cells: usize,
    /// What an error says of that limit, after its number of cells.
    pub about_limit: &'static str,
    pub rows: Option<usize>,
    /// The number of the text's first line in its file.
    pub first_line: usize,
    /// Whether rows may differ in length.
    pub is_hex: bool,
    /// If it ends, the text seems to end too. So whoever gives one must check it before using what
    /// was read.
    pub budget: Option<&'a Budget>,
}

impl<'a> Reader<'a> {
    pub fn new(alphabet: Option<&'a Alphabet>, most_cells: usize) -> Self {
        Self {
            alphabet,
            most_cells,
            about_limit: "",
            rows: None,
            first_line: 1,
            is_hex: false,
            budget: None,
        }
    }

    /// Whether the states are named by words or numbers, so that no group is a run of cells.
    pub(super) fn has_words(self) -> bool {
        matches!(self.alphabet, Some(Alphabet::Words(_) | Alphabet::Numbers))
    }

    /// Whether this is one of the board's own symbols.
    pub(super) fn is_own(self, symbol: char) -> bool {
        self.alphabet
            .is_some_and(|alphabet| alphabet.own_symbol(symbol).is_some())
    }

    pub(super) fn is_bar(self, symbol: char) -> bool {
        matches!(symbol, '|' | '/' | '│' | '┃' | '║') && !self.is_own(symbol)
    }

    /// The token of a group that stands among others, and so is one cell.
    pub(super) fn cell(self, group: &str) -> Option<Token> {
        let token = Token::of(group, self.alphabet)?;
        if self.is_own_run(group) {
            return None;
        }
        Some(token)
    }

    /// The token of a group that can only be one cell, wherever it stands. So `on` and `1.0` have
    /// one, but `10`, which may be two cells, has none.
    pub(super) fn certain_cell(self, group: &str) -> Option<Token> {
        if self.has_words() || looks_like_float(group) {
            return self.cell(group);
        }
        let token = Token::single(group)?;
        if self.is_own_run(group) {
            return None;
        }
        Some(token)
    }

    /// Whether a group is a plausible cell. A number above 9 is one only if it is known that there
    /// are so many states.
    pub(super) fn could_be_cell(self, group: &str) -> bool {
        match self.cell(group) {
            Some(Token::Number(number)) => self
                .alphabet
                .is_some_and(|alphabet| number < u32::from(alphabet.states())),
            Some(_) => true,
            None => false,
        }
    }

    /// Whether some tokens could be more cells of a `board`: under the alphabet that is named, or
    /// else under one that needs no naming.
    pub(super) fn could_join(self, mut more: Sheet, board: &Sheet) -> bool {
        more.seen.extend(&board.seen);
        match self.alphabet {
            Some(alphabet) => alphabet.fits(&more),
            None => Alphabet::infer(&more, true).is_ok(),
        }
    }

    /// Whether a group is several of the board's own symbols. Those come before any word that they
    /// happen to spell: with the symbols `no`, `on` is two cells.
    fn is_own_run(self, group: &str) -> bool {
        // Most groups are one byte, which the first test settles quickly.
        let has_several = group.len() > 1 && group.chars().nth(1).is_some();
        has_several && group.chars().all(|symbol| self.is_own(symbol))
    }
}

fn looks_like_float(group: &str) -> bool {
    group.len() <= LONGEST_FLOAT
        && group.starts_with(|first: char| first.is_ascii_digit())
        && group.contains(['.', '+'])
}
