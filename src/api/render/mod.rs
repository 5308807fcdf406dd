//! Writes answers in each format.

mod format;
pub mod image;
mod json;
mod pen;
pub mod table;
pub mod words;

pub use format::Format;
pub use json::{json_bytes, json_line, json_struct};
pub use pen::{GUTTER, Pen, section};
