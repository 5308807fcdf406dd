//! Kinds of character, and ways to tidy a text that is made of them.

use std::borrow::Cow;

/// What stands between the fields of a spreadsheet's row, apart from tabs.
pub const SEPARATORS: [char; 3] = [',', ';', '，'];

/// The marks that may stand around a cell, a row or a whole board. None may be a state's symbol.
pub const QUOTES: [char; 2] = ['"', '\''];

/// The mark with which some editors open a file. It stays there when files are joined.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// The most characters of a user's text that a message shows.
const EXCERPT_LEN: usize = 40;

/// Whether a symbol can only stand between cells.
pub fn is_gap(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '，' | BYTE_ORDER_MARK) || symbol.is_whitespace()
}

/// Whether a text is nothing but a gap.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_gap)
}

/// The one form that stands for both cases of a letter.
pub fn fold_case(symbol: char) -> char {
    symbol.to_lowercase().next().unwrap_or(symbol)
}

/// A full-width digit, as East Asian keyboards type it, as an ASCII one.
pub fn narrow_digit(symbol: char) -> char {
    if !('０'..='９').contains(&symbol) {
        return symbol;
    }
    let value = u32::from(symbol) - u32::from('０');
    char::from(b'0' + value as u8)
}

/// A text with its full-width digits as ASCII ones.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().map(narrow_digit).collect()
    }
}

/// A user's text, made short and safe to show in a message or a terminal.
pub fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (index, symbol) in text.chars().enumerate() {
        if index == EXCERPT_LEN {
            shown.push('…');
            break;
        }
        match symbol {
            // Rust would escape these too, though they are plain to see.
            '"' | '\'' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}

/// One symbol, made safe to show as [`excerpt`] does it.
pub fn show(symbol: char) -> String {
    excerpt(&symbol.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_separator_is_a_gap() {
        assert!(SEPARATORS.into_iter().all(is_gap));
    }

    #[test]
    fn an_excerpt_is_short_and_has_no_control_characters() {
        assert_eq!(excerpt("\"a\"\n"), r#""a"\n"#);
        assert_eq!(excerpt(&"a".repeat(40)), "a".repeat(40));
        assert_eq!(excerpt(&"a".repeat(41)), "a".repeat(40) + "…");
    }
}
