//! One cell as it is written, before an alphabet gives it a state.

use std::fmt::{self, Display};

use super::symbols::{narrow, show};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Hole,
    Symbol(char),
    /// `on`, `off`, `true` or `false`.
    Switch(bool),
    /// A number above 9. Smaller ones are symbols.
    Number(u32),
    /// The word of this state, in an alphabet of words.
    Word(u8),
    /// Any number, in the alphabet of numbers.
    Decimal(i64),
}

const SWITCHES: [(&str, Token); 4] = [
    ("on", Token::Switch(true)),
    ("off", Token::Switch(false)),
    ("true", Token::Switch(true)),
    ("false", Token::Switch(false)),
];

impl Token {
    pub fn symbol(symbol: char) -> Self {
        if symbol == '_' {
            Self::Hole
        } else {
            Self::Symbol(symbol)
        }
    }

    pub fn number(number: u32) -> Self {
        match char::from_digit(number, 10) {
            Some(digit) => Self::Symbol(digit),
            None => Self::Number(number),
        }
    }

    /// The token of a text that can only be one cell: a symbol, or a word for on or off.
    pub fn single(text: &str) -> Option<Self> {
        let mut symbols = text.chars();
        let first = symbols.next()?;
        if symbols.as_str().is_empty() {
            return Some(Self::symbol(first));
        }
        SWITCHES
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(text))
            .map(|&(_, switch)| switch)
    }

    /// The token of a whole number in decimal. Spreadsheets and NumPy write 1 as `1.0`, `1.`,
    /// `1E+00` or `1.000e+00`.
    pub fn decimal(text: &str) -> Option<Self> {
        let text = narrow(text);
        if !is_written_as_decimal(&text) {
            return None;
        }
        let value: f64 = text.parse().ok()?;
        // The cast changes a value that has a fraction or is out of range.
        let whole = value as u32;
        if f64::from(whole) != value {
            return None;
        }
        Some(Self::number(whole))
    }

    /// The token of a cell in the alphabet of numbers: a hole, a `?`, or a whole number that may have a
    /// sign. One that is too large to hold comes out as the nearest that fits.
    pub fn signed(text: &str) -> Option<Self> {
        if matches!(text, "_" | "?") {
            return Self::single(text);
        }
        let text = narrow(text);
        let (sign, digits) = match text.strip_prefix(['-', '−']) {
            Some(digits) => (-1, digits),
            None => (1, text.strip_prefix('+').unwrap_or(&text)),
        };
        if !is_written_as_decimal(digits) || may_group_thousands(digits) {
            return None;
        }
        let size = match digits.parse::<i64>() {
            Ok(size) => size,
            Err(_) => digits
                .parse::<f64>()
                .ok()
                .filter(|size| size.fract() == 0.0)? as i64,
        };
        Some(Self::Decimal(sign * size))
    }
}

/// Whether it is like `12.000`, which is twelve in some countries and twelve thousand in others.
fn may_group_thousands(digits: &str) -> bool {
    let thousands = digits.strip_suffix(".000");
    thousands.is_some_and(|thousands| thousands.len() <= 3 && thousands != "0")
}

/// Rules out the texts that Rust would parse as a number, but that are more likely a run of cells.
fn is_written_as_decimal(text: &str) -> bool {
    let mantissa = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) if exponent.starts_with(['+', '-']) => mantissa,
        // An exponent needs its sign, since `1e0` is three hex digits.
        Some(_) => return false,
        None => text,
    };
    let whole = mantissa.split('.').next().unwrap_or(mantissa);
    let has_leading_zero = whole.len() > 1 && whole.starts_with('0');
    whole.starts_with(|first: char| first.is_ascii_digit()) && !has_leading_zero
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Hole => f.write_str("`_`"),
            Self::Symbol(symbol) => write!(f, "`{}`", show(symbol)),
            Self::Switch(true) => f.write_str("`on`"),
            Self::Switch(false) => f.write_str("`off`"),
            Self::Number(number) => write!(f, "`{number}`"),
            Self::Decimal(number) => write!(f, "`{number}`"),
            Self::Word(state) => write!(f, "of state {state}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_is_a_whole_number_that_is_no_run_of_cells() {
        for one in ["1", "1.", "1.0", "1E+00", "1.000e+00", "１"] {
            assert_eq!(Token::decimal(one), Some(Token::Symbol('1')), "{one}");
        }
        assert_eq!(Token::decimal("1.2e+01"), Some(Token::Number(12)));
        for other in ["01", "1e0", "1.5", ".0", "-1", "4294967296"] {
            assert_eq!(Token::decimal(other), None, "{other}");
        }
    }
}
