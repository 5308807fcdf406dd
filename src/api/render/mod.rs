//! Writes answers in each format.

mod format;
pub mod image;
mod pen;
pub mod table;
pub mod words;

pub use format::Format;
pub use pen::{BOARD_TITLE, GUTTER, Pen, section};

use std::io::{self, Write};

use bytes::Bytes;
use serde::Serialize;

pub fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub fn json_bytes(value: &impl Serialize) -> Bytes {
    let mut line = Vec::new();
    json_line(value, &mut line).expect("our types serialise");
    line.into()
}
