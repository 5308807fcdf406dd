//! Boards as people write them. Reading has two steps: a [`Reader`] cuts text into a [`Sheet`] of
//! tokens, and an [`Alphabet`] gives each token a state. Whatever could be read in two ways is
//! refused.
//!
//! The words that these modules use, for the row `1, 0, on`:
//!
//! - A *symbol* is one character.
//! - A *gap* is white space, commas or semicolons. The row has two, each a comma and a space.
//! - A *group* is what stands between gaps: `1`, `0` and `on`.
//! - A *token* is one cell as it is written, before it has a state. Here each group is one token.
//! - A *run* is a group with a token for each of its symbols, as in the row `101`.
//! - A *bar* is `|`, `/` or a box's upright line. It may stand between rows, or draw a table.

mod advice;
mod alphabet;
mod boards;
mod boxes;
mod brackets;
mod breaks;
mod builder;
mod calls;
mod flip;
mod gaps;
mod infer;
mod labels;
mod lines;
mod meaning;
mod one_line;
mod pairs;
mod reader;
mod respell;
mod row;
mod sheet;
mod sizes;
mod symbols;
mod text;
mod token;

pub use alphabet::Alphabet;
pub use brackets::{Brackets, brackets_of};
pub use breaks::NumberedLines;
pub use builder::SheetBuilder;
pub use flip::FlipId;
pub use labels::looks_labelled;
pub use pairs::{CLOSINGS, OPENINGS};
pub use reader::Reader;
pub use respell::{Edit, respell};
pub use sheet::Sheet;
pub use symbols::{QUOTES, SEPARATORS, excerpt, is_gap, narrow};
pub use token::Token;
