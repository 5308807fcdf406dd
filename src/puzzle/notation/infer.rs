//! Which alphabet a board is written in, if it names none.

use super::alphabet::Alphabet;
use super::meaning::colour_of;
use super::sheet::Sheet;
use super::token::Token;
use crate::error::{Error, ErrorKind};
use crate::puzzle::Rules;

impl Alphabet {
    /// The alphabet of a board that comes with no game, states or symbols.
    pub fn infer(sheet: &Sheet, plain_rules: bool) -> Result<Self, Error> {
        let on_and_off = Self::Digits(2);
        if on_and_off.fits(sheet) {
            return Ok(on_and_off);
        }

        let first_colour = sheet.find(is_colour);
        if let Some(letter) = first_colour
            && Self::Colours.fits(sheet)
        {
            // FlipFlop itself has three colours. Any other game may have more.
            if plain_rules && !sheet.has_holes() {
                return Ok(Self::Colours);
            }
            return Err(ErrorKind::Ambiguous.because(format!(
                "Under these rules, {letter} does not tell how many colours there are: one may \
                 not be showing. Add \"game\":\"flipflop\" for three, or list them all, as in \
                 \"symbols\":\"RGBP\"."
            )));
        }

        if let Some(digit) = sheet.find(|token| on_and_off.state_of(token).is_none())
            && Self::Digits(Rules::MOST_STATES).fits(sheet)
        {
            let row = digit.place.row;
            let is_rows_below = digit.token == Token::number(sheet.rows as u32 - 1);
            if row.index == 0 && row.line.is_some() && sheet.cols == 2 && is_rows_below {
                return Err(ErrorKind::Ambiguous.because(format!(
                    "With {digit}, that line could be the board's size or its first row. Remove \
                     it if it is the size, and else add `states`."
                )));
            }
            return Err(ErrorKind::Ambiguous.because(format!(
                "The digit {digit} does not tell how many states there are: the highest may not \
                 be showing. Add `states`, `game` or `symbols`."
            )));
        }

        // Nothing fits, so the error is that of the alphabet that was most likely meant.
        let likely = match first_colour {
            Some(_) => Self::Colours,
            None => on_and_off,
        };
        let stray = likely.states_of(sheet).expect_err("it did not fit above");
        Err(likely.unknown_symbol(stray, sheet))
    }

    /// Three states that are written as colours are answered as colours.
    pub fn as_written_in(self, sheet: &Sheet) -> Self {
        if self == Self::Digits(3) && sheet.find(is_colour).is_some() {
            return Self::Colours;
        }
        self
    }
}

fn is_colour(token: Token) -> bool {
    matches!(token, Token::Symbol(symbol) if colour_of(symbol).is_some())
}
