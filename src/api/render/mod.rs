//! Writes answers in each format.

mod image;
mod picture;
pub mod report;
mod table;

use std::io::{self, Write};

use bytes::Bytes;
pub use image::Image;
pub use picture::Pen;
use serde::Serialize;
pub use table::{CSV_HEADER, analysis_csv, analysis_table, growth_table, race_table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
    /// Text for a terminal, with its colours.
    Coloured,
    Csv,
    JsonLines,
    Png,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text | Self::Coloured => "text/plain; charset=utf-8",
            Self::Csv => "text/csv; charset=utf-8",
            Self::JsonLines => "application/x-ndjson",
            Self::Png => "image/png",
        }
    }
}

pub fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub fn json_bytes(value: &impl Serialize) -> Bytes {
    let mut line = Vec::new();
    json_line(value, &mut line).expect("our types serialise");
    line.into()
}
