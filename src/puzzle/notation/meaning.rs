//! Which state each token stands for, and what to say of one that stands for none.

use super::advice::REMOVE_TITLE;
use super::alphabet::Alphabet;
use super::sheet::{Sheet, Sighting};
use super::symbols::{fold_case, narrow_digit};
use super::token::Token;
use crate::error::{Error, ErrorKind};

/// The letter and the name of each of FlipFlop's colours, in state order.
const COLOURS: [(char, &str); 3] = [('R', "red"), ('G', "green"), ('B', "blue")];

/// A set of ways to write a board, as bits. A board keeps to one, so that `O` is never taken for
/// `0`.
type Styles = u8;
const NUMBERS: Styles = 1;
const LETTERS: Styles = 2;
const HASHES: Styles = 4;
const STARS: Styles = 8;
const CIRCLES: Styles = 16;
const ALL_STYLES: Styles = Styles::MAX;

/// A token's state, and the styles that have that token.
#[derive(Clone, Copy)]
struct Meaning {
    state: u8,
    styles: Styles,
}

impl Meaning {
    fn new(state: u8, styles: Styles) -> Self {
        Self { state, styles }
    }
}

impl Alphabet {
    /// A state for each cell, and 0 at the holes.
    pub fn read(&self, sheet: Sheet) -> Result<Vec<u8>, Error> {
        let states = self
            .states_of(&sheet)
            .map_err(|stray| self.unknown_symbol(stray, &sheet))?;
        self.refuse_mixed_case(&sheet)?;
        let mut cells = sheet.cells;
        for cell in &mut cells {
            *cell = states[usize::from(*cell)];
        }
        Ok(cells)
    }

    /// The same as numbers, which any alphabet can give.
    pub fn read_numbers(&self, mut sheet: Sheet) -> Result<Vec<i64>, Error> {
        let values = std::mem::take(&mut sheet.numbers);
        let mut numbers = vec![0; sheet.cells.len()];
        if let Some(&first) = values.first() {
            for (cell, value) in sheet.cells_with(Token::Decimal(first)).zip(values) {
                numbers[cell] = value;
            }
        }
        for (number, state) in numbers.iter_mut().zip(self.read(sheet)?) {
            *number += i64::from(state);
        }
        Ok(numbers)
    }

    /// A board may have its own symbols all in the other case. A mixture is no slip of the keyboard:
    /// games use it to mean something, such as a broken button.
    fn refuse_mixed_case(&self, sheet: &Sheet) -> Result<(), Error> {
        let Self::Symbols(symbols) = self else {
            return Ok(());
        };
        let first_letter = |is_as_named: bool| {
            sheet.find(|token| match token {
                Token::Symbol(letter) if letter.is_uppercase() || letter.is_lowercase() => {
                    symbols.contains(&letter) == is_as_named
                }
                _ => false,
            })
        };
        let Some(as_named) = first_letter(true) else {
            return Ok(());
        };
        let Some(other) = first_letter(false) else {
            return Ok(());
        };
        Err(ErrorKind::Ambiguous.because(format!(
            "The letter {other} is not in the case that `symbols` has, but {as_named} is. If the \
             case means nothing, write all alike. If it marks cells that cannot be pressed, also \
             list those in `locked`."
        )))
    }

    /// The state that a goal names: a token, or a colour's name.
    pub fn state_named(&self, name: &str) -> Option<u8> {
        if let Some(state) = self.own_word(name) {
            return Some(state);
        }
        for (letter, colour) in COLOURS {
            if colour.eq_ignore_ascii_case(name) {
                let meaning = self.symbol_meaning(letter)?;
                // `B` is also a hex digit, but `blue` is not.
                return (meaning.styles == LETTERS).then_some(meaning.state);
            }
        }
        let token = Token::single(name).or_else(|| Token::decimal(name))?;
        if token == Token::Hole {
            return None;
        }
        self.state_of(token)
    }

    pub(super) fn state_of(&self, token: Token) -> Option<u8> {
        Some(self.meaning(token)?.state)
    }

    /// Whether it can read this sheet.
    pub(super) fn fits(&self, sheet: &Sheet) -> bool {
        self.states_of(sheet).is_ok()
    }

    /// The state of each kind of token in a sheet. Fails with the first token that has none, or
    /// that is not in the style of those before it.
    pub(super) fn states_of(&self, sheet: &Sheet) -> Result<Vec<u8>, Sighting> {
        let mut states = Vec::new();
        let mut shared_styles = ALL_STYLES;
        for &seen in &sheet.seen {
            let meaning = self.meaning(seen.token).ok_or(seen)?;
            shared_styles &= meaning.styles;
            if shared_styles == 0 {
                return Err(seen);
            }
            states.push(meaning.state);
        }
        Ok(states)
    }

    fn meaning(&self, token: Token) -> Option<Meaning> {
        match token {
            // The value of a decimal is kept beside the sheet's cells.
            Token::Hole | Token::Decimal(_) => Some(Meaning::new(0, ALL_STYLES)),
            Token::Word(state) => Some(Meaning::new(state, LETTERS)),
            Token::Switch(is_on) if self.states() == 2 => Some(Meaning::new(is_on.into(), NUMBERS)),
            Token::Switch(_) => None,
            Token::Number(number) => self.number_meaning(number),
            Token::Symbol(symbol) => self.symbol_meaning(symbol),
        }
    }

    fn symbol_meaning(&self, written: char) -> Option<Meaning> {
        let symbol = narrow_digit(written);
        if self.is_own() {
            return match self.own_symbol(written).or_else(|| self.own_symbol(symbol)) {
                Some(state) => Some(Meaning::new(state, LETTERS)),
                None => self.number_meaning(symbol.to_digit(10)?),
            };
        }
        if self.states() == 3
            && let Some(state) = colour_of(symbol)
        {
            return Some(Meaning::new(state, LETTERS));
        }
        if self.states() == 2
            && let Some(meaning) = drawn_meaning(symbol)
        {
            return Some(meaning);
        }
        self.number_meaning(symbol.to_digit(16)?)
    }

    /// A state may be written as its number, unless the board's own symbols look like numbers: with
    /// the symbols `123`, a 1 is state 0, and a 0 must not be that too.
    fn number_meaning(&self, number: u32) -> Option<Meaning> {
        let is_numeric = |symbol: &str| symbol.starts_with(|first: char| first.is_ascii_digit());
        let has_own_numbers = self.is_own() && self.all_symbols().any(|own| is_numeric(&own));
        if has_own_numbers || number >= u32::from(self.states()) {
            return None;
        }
        Some(Meaning::new(number as u8, NUMBERS))
    }

    /// The error for a token at which [`Self::states_of`] failed.
    pub(super) fn unknown_symbol(&self, stray: Sighting, sheet: &Sheet) -> Error {
        if *self == Self::Numbers {
            let detail = format!("The symbol {stray} is not a number. Only a goal may have `?`.");
            return ErrorKind::UnknownSymbol.because(detail);
        }
        let cause = match self.meaning(stray.token) {
            Some(_) => "does not go with the symbols before it".to_string(),
            None => format!("is none of {}", self.describe()),
        };
        let mend = self.mend(stray, sheet);
        ErrorKind::UnknownSymbol.because(format!("The symbol {stray} {cause}. {mend}"))
    }

    /// What the user should do about a stray token.
    fn mend(&self, stray: Sighting, sheet: &Sheet) -> String {
        if stray.place.row.index == 0 && sheet.seems_titled() {
            return format!("That line is unlike the rows below it. {REMOVE_TITLE}");
        }
        if stray.token == Token::Symbol('\\') {
            return r"Between rows, write `/` or a real newline, not `\n`.".into();
        }
        if self.is_own() {
            return "Correct it, or add it to `symbols`.".into();
        }
        if let [one, other] = distinct_symbols(sheet)[..]
            && Self::symbols(&format!("{one}{other}")).is_ok()
        {
            return format!(
                "Sources differ on which of the two is lit, so name them, off first: \
                 \"symbols\":\"{one}{other}\" or \"symbols\":\"{other}{one}\"."
            );
        }
        "Correct it, or list the board's symbols in state order, as in \"symbols\":\"RGBY\".".into()
    }
}

impl Sheet {
    /// The indices of a goal's `?`, unless that is a state. They then read as holes do.
    pub fn take_wildcards(&mut self, alphabet: &Alphabet) -> Vec<usize> {
        if alphabet.own_symbol('?').is_some() {
            return Vec::new();
        }
        let wildcard = Token::Symbol('?');
        let cells = self.cells_with(wildcard).collect();
        if let Some(index) = self.index_of(wildcard) {
            self.seen[usize::from(index)].token = Token::Hole;
        }
        cells
    }
}

/// The state of `R`, `G` or `B`, in either case.
pub(super) fn colour_of(symbol: char) -> Option<u8> {
    let state = COLOURS
        .iter()
        .position(|(letter, _)| letter.eq_ignore_ascii_case(&symbol))?;
    Some(state as u8)
}

/// The symbols with which people draw a board of two states.
fn drawn_meaning(symbol: char) -> Option<Meaning> {
    match symbol {
        '#' => Some(Meaning::new(1, HASHES)),
        '*' => Some(Meaning::new(1, STARS)),
        '.' => Some(Meaning::new(0, HASHES | STARS)),
        '●' => Some(Meaning::new(1, CIRCLES)),
        '○' => Some(Meaning::new(0, CIRCLES)),
        _ => None,
    }
}

/// The symbols of a sheet, each in the case in which it first stands.
fn distinct_symbols(sheet: &Sheet) -> Vec<char> {
    let mut distinct = Vec::new();
    for seen in &sheet.seen {
        let Token::Symbol(symbol) = seen.token else {
            continue;
        };
        let is_same = |&other: &char| fold_case(other) == fold_case(symbol);
        if !distinct.iter().any(is_same) {
            distinct.push(symbol);
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::notation::Reader;

    fn sheet(text: &str) -> Sheet {
        Reader::new(None, 100).read(text).unwrap()
    }

    #[test]
    fn a_board_keeps_to_one_style() {
        let on_and_off = Alphabet::Digits(2);
        assert_eq!(on_and_off.read(sheet(".#_")), Ok(vec![0, 1, 0]));
        assert_eq!(on_and_off.read(sheet(".*")), Ok(vec![0, 1]));
        assert!(!on_and_off.fits(&sheet(".#*")));
        assert!(!on_and_off.fits(&sheet("0#")));
    }

    #[test]
    fn own_symbols_that_are_digits_hide_the_numbers_of_states() {
        let letters = Alphabet::symbols("abc").unwrap();
        assert_eq!(letters.state_named("0"), Some(0));

        let digits = Alphabet::symbols("123").unwrap();
        assert_eq!(digits.state_named("1"), Some(0));
        assert_eq!(digits.state_named("0"), None);
    }
}
