//! Tables for a terminal.

use std::io::{self, Write};

/// What stands in place of a figure that there is not.
const MISSING: &str = "-";

pub struct Column {
    title: &'static str,
    width: usize,
    align: Align,
}

enum Align {
    Left,
    Right,
}

impl Column {
    pub const fn left(title: &'static str, width: usize) -> Self {
        Self {
            title,
            width,
            align: Align::Left,
        }
    }

    pub const fn right(title: &'static str, width: usize) -> Self {
        Self {
            title,
            width,
            align: Align::Right,
        }
    }

    fn pad(&self, text: &str) -> String {
        let width = self.width;
        match self.align {
            Align::Left => format!("{text:<width$}"),
            Align::Right => format!("{text:>width$}"),
        }
    }
}

/// Writes the titles of the columns, and the rows under them.
pub fn table<const N: usize>(
    columns: &[Column; N],
    rows: impl Iterator<Item = [String; N]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let titles = columns.each_ref().map(|column| column.title.to_string());
    writeln!(out, "{}", line(columns, &titles))?;
    for row in rows {
        writeln!(out, "{}", line(columns, &row))?;
    }
    Ok(())
}

fn line(columns: &[Column], row: &[String]) -> String {
    let padded: Vec<String> = columns
        .iter()
        .zip(row)
        .map(|(column, text)| column.pad(text))
        .collect();
    padded.join("  ").trim_end().into()
}

pub fn duration(micros: f64) -> String {
    match micros {
        ..1e3 => format!("{micros:.1} µs"),
        ..1e6 => format!("{:.1} ms", micros / 1e3),
        _ => format!("{:.2} s", micros / 1e6),
    }
}

pub fn shown<T>(figure: Option<T>, show: impl Fn(T) -> String) -> String {
    match figure {
        Some(figure) => show(figure),
        None => MISSING.into(),
    }
}
