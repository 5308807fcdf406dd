//! Writes answers in each format.

mod format;
mod image;
mod picture;
mod records;
pub mod report;
mod table;
mod words;

use std::io::{self, Write};

use bytes::Bytes;
use serde::Serialize;

pub use format::Format;
pub use image::{Card, ContactSheet, Image};
pub use picture::Pen;
pub use records::{CSV_HEADER, analysis_csv};
pub use table::{analysis_table, growth_table, race_table};

pub fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub fn json_bytes(value: &impl Serialize) -> Bytes {
    let mut line = Vec::new();
    json_line(value, &mut line).expect("our types serialise");
    line.into()
}
