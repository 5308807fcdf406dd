//! Which symbol stands for which state.

use std::borrow::Cow;

use super::sheet::{Sighting, narrow_digit};
use super::{Error, ErrorKind, Sheet, Token, excerpt};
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
}

const COLOURS: [(char, &str); 3] = [('R', "red"), ('G', "green"), ('B', "blue")];

/// Ways to write a board, as bits. A board keeps to one, so that `O` is never taken for `0`.
const NUMBERS: u8 = 1;
const LETTERS: u8 = 2;
const HASHES: u8 = 4;
const STARS: u8 = 8;
const CIRCLES: u8 = 16;

fn fold(symbol: char) -> char {
    symbol.to_lowercase().next().unwrap_or(symbol)
}

fn colour(token: Token) -> Option<u8> {
    (0..).zip(COLOURS).find_map(|(state, (letter, _))| {
        matches!(token, Token::Symbol(symbol) if symbol.eq_ignore_ascii_case(&letter))
            .then_some(state)
    })
}

impl Alphabet {
    /// A symbol for each character.
    pub fn symbols(text: &str) -> Result<Self, Error> {
        Self::words(text.chars().take(17).map(String::from).collect())
    }

    pub fn words(words: Vec<String>) -> Result<Self, Error> {
        let refuse = |why: String| Err(ErrorKind::Invalid.because(format!("`symbols` {why}.")));
        let single: Option<Vec<char>> = words.iter().map(|word| word.parse().ok()).collect();
        let taken = if single.is_some() {
            "_\"'`{}[]"
        } else {
            "_\"'`{}[]|/"
        };
        for (at, word) in words.iter().enumerate() {
            // Symbols that `excerpt` escapes are invisible, or join the symbol before them.
            let is_hidden = |symbol: char| excerpt(&symbol.to_string()).chars().count() > 1;
            let is_taken = |symbol: char| {
                super::row::is_gap(symbol) || taken.contains(symbol) || is_hidden(symbol)
            };
            if let Some(shown) = word
                .chars()
                .find(|&symbol| is_taken(symbol))
                .map(|symbol| excerpt(&symbol.to_string()))
            {
                return refuse(format!(
                    "cannot hold `{shown}`. Write one visible character for each state, with nothing between them, \
                     such as \"NESW\", or a list of words; `_`, separators, quotes and brackets have other meanings"
                ));
            }
            if word.is_empty() {
                return refuse(format!("has an empty word for state {at}"));
            }
            if words[..at].contains(word) {
                return refuse(format!(
                    "holds `{}` twice. Each state needs its own symbol",
                    excerpt(word)
                ));
            }
        }
        if !(2..=16).contains(&words.len()) {
            let count = if words.len() > 16 {
                "more".into()
            } else {
                words.len().to_string()
            };
            return refuse(format!(
                "needs 2 to 16 symbols, one for each state, but has {count}"
            ));
        }
        Ok(single.map_or(Self::Words(words), Self::Symbols))
    }

    /// The alphabet of a board that comes with no game, states or symbols.
    pub fn infer(sheet: &Sheet, plain_rules: bool) -> Result<Self, Error> {
        let fits = |alphabet: Self| alphabet.states_of(sheet).is_ok();
        let first = |test: &dyn Fn(Token) -> bool| sheet.seen.iter().find(|seen| test(seen.token));
        let lettered = first(&|token| colour(token).is_some());
        let detail = if fits(Self::Digits(2)) {
            return Ok(Self::Digits(2));
        } else if let Some(letter) = lettered.filter(|_| fits(Self::Colours)) {
            if plain_rules && !sheet.has_holes() {
                return Ok(Self::Colours);
            }
            format!(
                "Under these rules, {letter} does not tell how many colours there are: one may not be showing. Add \
                 \"game\":\"flipflop\" for three, or list them all, as in \"symbols\":\"RGBP\"."
            )
        } else if let Some(digit) =
            first(&|token| token != Token::Hole && Self::Digits(2).meaning(token).is_none())
            && fits(Self::Digits(16))
        {
            let hint = digit.row.title_hint();
            format!(
                "The digit {digit} does not tell how many states there are: the highest may not be showing.{hint} \
                 Add `states`, `game` or `symbols`."
            )
        } else {
            let likely = if lettered.is_some() {
                Self::Colours
            } else {
                Self::Digits(2)
            };
            return likely.states_of(sheet).map(|_| likely);
        };
        Err(ErrorKind::Ambiguous.because(detail))
    }

    /// Three states that are written as colours are answered as colours.
    pub fn as_written_in(self, sheet: &Sheet) -> Self {
        let coloured =
            self == Self::Digits(3) && sheet.seen.iter().any(|seen| colour(seen.token).is_some());
        if coloured { Self::Colours } else { self }
    }

    pub fn states(&self) -> u8 {
        match self {
            Self::Colours => 3,
            Self::Digits(states) => *states,
            Self::Symbols(symbols) => symbols.len() as u8,
            Self::Words(words) => words.len() as u8,
        }
    }

    /// The state of one of the board's own symbols. Case matters only between symbols like `o`, `O`.
    pub(super) fn own(&self, symbol: char) -> Option<u8> {
        let Self::Symbols(symbols) = self else {
            return None;
        };
        let exact = symbols.iter().position(|&own| own == symbol);
        exact
            .or_else(|| symbols.iter().position(|&own| fold(own) == fold(symbol)))
            .map(|state| state as u8)
    }

    /// The state of one of the board's own words, in any case, or as another way to write its number.
    pub(super) fn own_word(&self, text: &str) -> Option<u8> {
        let Self::Words(words) = self else {
            return None;
        };
        let find = |is_same: &dyn Fn(&str) -> bool| words.iter().position(|word| is_same(word));
        let by_case = || find(&|word| word.chars().map(fold).eq(text.chars().map(fold)));
        let by_number = || {
            Token::decimal(text)
                .and_then(|number| find(&|word| Token::decimal(word) == Some(number)))
        };
        find(&|word| word == text)
            .or_else(by_case)
            .or_else(by_number)
            .map(|state| state as u8)
    }

    /// A token's state, and the ways of writing that have it.
    fn meaning(&self, token: Token) -> Option<(u8, u8)> {
        let states = self.states();
        let number = |number: u32| (number < states.into()).then_some((number as u8, NUMBERS));
        let token = match token {
            Token::Symbol(symbol) => match (self.own(symbol), colour(token)) {
                (Some(state), _) => return Some((state, LETTERS)),
                (_, Some(state)) if matches!(self, Self::Colours | Self::Digits(3)) => {
                    return Some((state, LETTERS));
                }
                _ => Token::Symbol(narrow_digit(symbol)),
            },
            token => token,
        };
        match (self, token) {
            (_, Token::Hole) => Some((0, u8::MAX)),
            (_, Token::Word(state)) => Some((state, LETTERS)),
            (_, Token::Switch(on)) => (states == 2).then_some((on.into(), NUMBERS)),
            (Self::Symbols(_) | Self::Words(_), _) => {
                let has_digit = |state| {
                    self.symbol(state)
                        .starts_with(|first: char| first.is_ascii_digit())
                };
                match token {
                    Token::Symbol(digit) if self.own(digit).is_some() => self.meaning(token),
                    _ if (0..states).any(has_digit) => None,
                    Token::Symbol(digit) => number(digit.to_digit(10)?),
                    Token::Number(state) => number(state),
                    _ => None,
                }
            }
            (_, Token::Number(state)) => number(state),
            (_, Token::Symbol(symbol)) => match (states, symbol) {
                (2, '#') => Some((1, HASHES)),
                (2, '*') => Some((1, STARS)),
                (2, '.') => Some((0, HASHES | STARS)),
                (2, '●' | '○') => Some(((symbol == '●').into(), CIRCLES)),
                _ => number(symbol.to_digit(16)?),
            },
        }
    }

    /// The state that a goal names: a token, or a colour's name.
    pub fn state_named(&self, name: &str) -> Option<u8> {
        if let Some(state) = self.own_word(name) {
            return Some(state);
        }
        let colour = COLOURS
            .iter()
            .position(|(_, colour)| colour.eq_ignore_ascii_case(name));
        let token = match colour {
            Some(state) => Token::Symbol(COLOURS[state].0),
            None => Token::single(name).or_else(|| Token::decimal(name))?,
        };
        let (state, ways) = self.meaning(token).filter(|_| token != Token::Hole)?;
        (colour.is_none() || ways == LETTERS).then_some(state)
    }

    /// The state of each kind of token in a sheet.
    pub(super) fn states_of(&self, sheet: &Sheet) -> Result<Vec<u8>, Error> {
        let mut ways = u8::MAX;
        let state = |seen: &Sighting| {
            let meaning = self.meaning(seen.token);
            ways &= meaning.map_or(0, |(_, ways)| ways);
            meaning
                .filter(|_| ways != 0)
                .map(|(state, _)| state)
                .ok_or_else(|| self.unknown(seen, sheet))
        };
        sheet.seen.iter().map(state).collect()
    }

    /// A state for each cell, and 0 at the holes.
    pub fn read(&self, sheet: Sheet) -> Result<Vec<u8>, Error> {
        let states = self.states_of(&sheet)?;
        let mut cells = sheet.cells;
        cells
            .iter_mut()
            .for_each(|cell| *cell = states[usize::from(*cell)]);
        Ok(cells)
    }

    fn unknown(&self, seen: &Sighting, sheet: &Sheet) -> Error {
        let cause = match self.meaning(seen.token) {
            Some(_) => "does not go with the symbols before it".into(),
            None => format!("is none of {}", self.describe()),
        };
        let mut used = String::new();
        for seen in &sheet.seen {
            match seen.token {
                Token::Symbol(symbol) if !used.chars().any(|other| fold(other) == fold(symbol)) => {
                    used.push(symbol)
                }
                _ => {}
            }
        }
        let reversed: String = used.chars().rev().collect();
        let mend = match (self, used.chars().count()) {
            _ if seen.token == Token::Symbol('\\') => r"Between rows, write `/` or a real newline, not `\n`.".into(),
            (Self::Symbols(_) | Self::Words(_), _) => "Correct it, or add it to `symbols`.".into(),
            (_, 2) if Self::symbols(&used).is_ok() => format!(
                "Sources differ on which of the two is lit, so name them, off first: \"symbols\":\"{used}\" or \
                 \"symbols\":\"{reversed}\"."
            ),
            _ => "Correct it, or list the board's symbols in state order, as in \"symbols\":\"RGBY\".".into(),
        };
        ErrorKind::UnknownSymbol.because(format!(
            "The symbol {seen} {cause}.{} {mend}",
            seen.row.title_hint()
        ))
    }

    /// The states' names, for a message.
    pub fn describe(&self) -> String {
        match self {
            Self::Digits(2) => "1/0, true/false, on/off, #/., */. or ●/○".into(),
            Self::Digits(states) => {
                format!("the {states} states, 0 to {}", self.symbol(states - 1))
            }
            _ => format!(
                "the symbols {}",
                Vec::from_iter((0..self.states()).map(|state| self.symbol(state))).join(self.gap())
            ),
        }
    }

    pub fn symbol(&self, state: u8) -> Cow<'_, str> {
        let state = usize::from(state);
        match self {
            Self::Colours => "RGB"[state..=state].into(),
            Self::Digits(_) => "0123456789abcdef"[state..=state].into(),
            Self::Symbols(symbols) => symbols[state].to_string().into(),
            Self::Words(words) => words[state].as_str().into(),
        }
    }

    /// What stands between the cells of a row.
    pub fn gap(&self) -> &'static str {
        if matches!(self, Self::Words(_)) {
            " "
        } else {
            ""
        }
    }

    /// The heap memory that it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Colours | Self::Digits(_) => 0,
            Self::Symbols(symbols) => size_of_val(symbols.as_slice()),
            Self::Words(words) => words
                .iter()
                .map(|word| size_of::<String>() + word.len())
                .sum(),
        }
    }

    /// The most bytes that writing a cell takes.
    pub fn cell_bytes(&self) -> usize {
        (0..self.states())
            .map(|state| self.symbol(state).len())
            .max()
            .unwrap_or(0)
            + self.gap().len()
    }

    /// A state as a goal names it.
    pub fn name(&self, state: u8) -> String {
        match self {
            Self::Digits(2) => ["off", "on"][usize::from(state)].into(),
            _ => self.symbol(state).into(),
        }
    }

    /// A board's rows, with `_` at the holes and `?` at the sorted `wildcards`.
    pub fn write(&self, cells: &[u8], rules: &Rules, wildcards: &[u32]) -> Vec<String> {
        let symbols = Vec::from_iter((0..self.states()).map(|state| self.symbol(state)));
        let (cols, gap, cell_bytes) = (rules.cols(), self.gap(), self.cell_bytes());
        let write_row = |(row, states): (usize, &[u8])| {
            let mut text = String::with_capacity(cols * cell_bytes);
            for (cell, &state) in (row * cols..).zip(&states[..rules.row_len(row)]) {
                text += if text.is_empty() { "" } else { gap };
                text += match () {
                    () if rules.is_hole(cell) => "_",
                    () if wildcards.binary_search(&(cell as u32)).is_ok() => "?",
                    () => &symbols[usize::from(state)],
                };
            }
            text
        };
        cells.chunks(cols).enumerate().map(write_row).collect()
    }
}
