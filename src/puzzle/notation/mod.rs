//! Boards as people write them. Reading has two steps: text is cut into a [`Sheet`] of tokens, and
//! an [`Alphabet`] gives each token a state. Whatever could be read in two ways is refused.

mod alphabet;
mod breaks;
mod flip;
mod lines;
mod matrix;
mod row;
mod sheet;
mod text;

pub use alphabet::Alphabet;
pub use breaks::NumberedLines;
pub use flip::FlipId;
pub use matrix::is_bracketed;
pub use sheet::{Sheet, SheetBuilder, Token, narrow};
pub use text::Reader;

use crate::error::{Error, ErrorKind};

/// A user's text, made short and safe to show in a message or a terminal.
pub fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (at, symbol) in text.chars().enumerate() {
        match symbol {
            _ if at == 40 => return shown + "…",
            '"' | '\'' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}
