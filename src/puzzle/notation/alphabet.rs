//! The symbols of a board's states: checking those that a user names, and writing with them.

use std::borrow::Cow;

use super::symbols::{excerpt, fold_case, is_gap, show};
use super::token::Token;
use crate::error::{Error, ErrorKind};
use crate::puzzle::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// FlipFlop's R, G and B.
    Colours,
    /// This many states, as hex digits. Two states also have the usual symbols for on and off.
    Digits(u8),
    /// The board's own symbols, in state order.
    Symbols(Vec<char>),
    /// The same, if any has more than one character. Cells then stand apart.
    Words(Vec<String>),
    /// Decimal numbers that stand apart, for counters and for dials of more than 16 states.
    Numbers,
}

/// The bytes of 2⁵³ with a minus sign.
const LONGEST_NUMBER: usize = 17;
const MOST_SYMBOLS: usize = Rules::MOST_STATES as usize;

/// Characters that have other meanings in a board. A bar can be a symbol, and then parts nothing.
const RESERVED_IN_SYMBOLS: &str = "_\"'`{}[]";
const RESERVED_IN_WORDS: &str = "_\"'`{}[]|/";

impl Alphabet {
    /// A symbol for each character.
    pub fn symbols(text: &str) -> Result<Self, Error> {
        // One too many is enough for the error, however long the text is.
        let symbols = text.chars().take(MOST_SYMBOLS + 1);
        Self::words(symbols.map(String::from).collect())
    }

    /// A word for each state. If each is one character, they are [`Self::Symbols`].
    pub fn words(words: Vec<String>) -> Result<Self, Error> {
        let symbols: Option<Vec<char>> = words.iter().map(|word| word.parse().ok()).collect();
        match symbols {
            Some(symbols) => {
                check_words(&words, RESERVED_IN_SYMBOLS)?;
                Ok(Self::Symbols(symbols))
            }
            None => {
                check_words(&words, RESERVED_IN_WORDS)?;
                Ok(Self::Words(words))
            }
        }
    }

    /// How many symbols it has. [`Self::Numbers`] has none.
    pub fn states(&self) -> u8 {
        match self {
            Self::Numbers => 0,
            Self::Colours => 3,
            Self::Digits(states) => *states,
            Self::Symbols(symbols) => symbols.len() as u8,
            Self::Words(words) => words.len() as u8,
        }
    }

    /// Whether a user named its symbols or words.
    pub(super) fn is_own(&self) -> bool {
        matches!(self, Self::Symbols(_) | Self::Words(_))
    }

    /// The state of one of the board's own symbols. Case matters only between symbols like `o` and
    /// `O`.
    pub(super) fn own_symbol(&self, symbol: char) -> Option<u8> {
        let Self::Symbols(symbols) = self else {
            return None;
        };
        if let Some(state) = state_where(symbols, |&own| own == symbol) {
            return Some(state);
        }
        state_where(symbols, |&own| fold_case(own) == fold_case(symbol))
    }

    /// The state of one of the board's own words, in any case, or as another way to write its
    /// number.
    pub(super) fn own_word(&self, text: &str) -> Option<u8> {
        let Self::Words(words) = self else {
            return None;
        };
        if let Some(state) = state_where(words, |word| word == text) {
            return Some(state);
        }
        if let Some(state) = state_where(words, |word| is_same_but_for_case(word, text)) {
            return Some(state);
        }
        let number = Token::decimal(text)?;
        state_where(words, |word| Token::decimal(word) == Some(number))
    }

    /// How a cell in this state is written.
    pub fn symbol(&self, state: u8) -> Cow<'_, str> {
        let state = usize::from(state);
        match self {
            Self::Colours => "RGB"[state..=state].into(),
            Self::Digits(_) => "0123456789abcdef"[state..=state].into(),
            Self::Symbols(symbols) => symbols[state].to_string().into(),
            Self::Words(words) => words[state].as_str().into(),
            Self::Numbers => state.to_string().into(),
        }
    }

    /// The [`Self::symbol`] of each state, in order.
    pub(super) fn all_symbols(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.states()).map(|state| self.symbol(state))
    }

    /// What stands between the cells of a row.
    pub fn gap(&self) -> &'static str {
        match self {
            Self::Words(_) | Self::Numbers => " ",
            _ => "",
        }
    }

    /// A state as a goal names it.
    pub fn name(&self, state: i64) -> String {
        match self {
            Self::Digits(2) => ["off", "on"][state as usize].into(),
            _ => self.spelling(state).into(),
        }
    }

    /// How a cell that shows this number is written.
    pub fn spelling(&self, number: i64) -> Cow<'_, str> {
        match self {
            Self::Numbers => number.to_string().into(),
            _ => self.symbol(number as u8),
        }
    }

    /// The states' names, for a message.
    pub fn describe(&self) -> String {
        match self {
            Self::Digits(2) => "1/0, true/false, on/off, #/., */. or ●/○".into(),
            Self::Numbers => "the whole numbers, in decimal".into(),
            Self::Digits(states) => {
                format!("the {states} states, 0 to {}", self.symbol(states - 1))
            }
            _ => {
                let symbols = Vec::from_iter(self.all_symbols());
                format!("the symbols {}", symbols.join(self.gap()))
            }
        }
    }

    /// The heap memory that it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Colours | Self::Digits(_) | Self::Numbers => 0,
            Self::Symbols(symbols) => size_of_val(symbols.as_slice()),
            Self::Words(words) => words
                .iter()
                .map(|word| size_of::<String>() + word.len())
                .sum(),
        }
    }

    /// The most bytes that writing a cell takes.
    pub fn cell_bytes(&self) -> usize {
        let longest = self.all_symbols().map(|symbol| symbol.len()).max();
        longest.unwrap_or(LONGEST_NUMBER) + self.gap().len()
    }

    /// A board's rows, with `_` at the holes and `?` at the sorted `wildcards`.
    pub fn write(&self, cells: &[u8], rules: &Rules, wildcards: &[u32]) -> Vec<String> {
        let symbols = Vec::from_iter(self.all_symbols());
        self.write_each(|cell| &symbols[usize::from(cells[cell])], rules, wildcards)
    }

    /// The same for a board of numbers.
    pub fn write_numbers(&self, numbers: &[i64], rules: &Rules, wildcards: &[u32]) -> Vec<String> {
        let spellings = Vec::from_iter(numbers.iter().map(|&number| self.spelling(number)));
        self.write_each(|cell| &spellings[cell], rules, wildcards)
    }

    fn write_each<'t>(
        &self,
        text_of: impl Fn(usize) -> &'t str,
        rules: &Rules,
        wildcards: &[u32],
    ) -> Vec<String> {
        let gap = self.gap();
        let cols = rules.cols();
        let row_bytes = cols * self.cell_bytes();

        let mut rows = Vec::with_capacity(rules.rows());
        for row in 0..rules.rows() {
            let mut text = String::with_capacity(row_bytes);
            for col in 0..rules.row_len(row) {
                if col > 0 {
                    text.push_str(gap);
                }
                let cell = row * cols + col;
                if rules.is_hole(cell) {
                    text.push('_');
                } else if wildcards.binary_search(&(cell as u32)).is_ok() {
                    text.push('?');
                } else {
                    text.push_str(text_of(cell));
                }
            }
            rows.push(text);
        }
        rows
    }
}

impl Token {
    /// The token of a text that is known to be one cell. The alphabet's own words come first.
    pub fn of(text: &str, alphabet: Option<&Alphabet>) -> Option<Self> {
        if let Some(Alphabet::Numbers) = alphabet {
            return Self::signed(text);
        }
        if let Some(alphabet) = alphabet
            && let Some(state) = alphabet.own_word(text)
        {
            return Some(Self::Word(state));
        }
        Self::single(text).or_else(|| Self::decimal(text))
    }
}

/// The first state whose symbol or word passes a test.
fn state_where<T>(symbols: &[T], test: impl Fn(&T) -> bool) -> Option<u8> {
    let state = symbols.iter().position(test)?;
    Some(state as u8)
}

fn is_same_but_for_case(one: &str, other: &str) -> bool {
    one.chars().map(fold_case).eq(other.chars().map(fold_case))
}

/// Fails unless a board that is written with these words can be read back.
fn check_words(words: &[String], reserved: &str) -> Result<(), Error> {
    let refusal = |why: String| ErrorKind::Invalid.because(format!("`symbols` {why}."));
    let is_unfit = |symbol: char| is_gap(symbol) || reserved.contains(symbol) || is_hidden(symbol);

    for (state, word) in words.iter().enumerate() {
        if let Some(symbol) = word.chars().find(|&symbol| is_unfit(symbol)) {
            return Err(refusal(format!(
                "cannot hold `{}`. Write one visible character for each state, with nothing \
                 between them, such as \"NESW\", or a list of words; `_`, separators, quotes and \
                 brackets have other meanings",
                show(symbol)
            )));
        }
        if word.is_empty() {
            return Err(refusal(format!("has an empty word for state {state}")));
        }
        if words[..state].contains(word) {
            return Err(refusal(format!(
                "holds `{}` twice. Each state needs its own symbol",
                excerpt(word)
            )));
        }
    }

    let wrong_count = match words.len() {
        2..=MOST_SYMBOLS => return Ok(()),
        too_few @ (0 | 1) => too_few.to_string(),
        // The list may have been cut short, so its length says nothing more.
        _ => "more".to_string(),
    };
    Err(refusal(format!(
        "needs 2 to {MOST_SYMBOLS} symbols, one for each state, but has {wrong_count}"
    )))
}

/// Whether a symbol is invisible, or joins the symbol before it. Those are shown as escapes.
fn is_hidden(symbol: char) -> bool {
    show(symbol).chars().count() > 1
}
