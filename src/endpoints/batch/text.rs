//! The answer of batch, for people.

use std::io::{self, Write};

use super::answer::{BatchAnswer, BatchResult};
use crate::api::Named;
use crate::endpoints::solve::{SolveAnswer, distance_to, optima, verdict};
use crate::puzzle::notation::excerpt;

/// Writes a line for each result, which begins with the puzzle's `id` or else its number. So
/// many `earlier` puzzles have had their numbers already.
pub fn batch(answer: &BatchAnswer, earlier: usize, out: &mut impl Write) -> io::Result<()> {
    for (number, result) in (earlier + 1..).zip(&answer.results) {
        let name = match result.id() {
            Some(id) => excerpt(id.get()),
            None => number.to_string(),
        };
        let line = match result {
            BatchResult::Answer(answer) => in_one_line(answer),
            BatchResult::Failure(failure) => {
                format!("{}: {}", failure.error.code.name(), failure.error.detail)
            }
            BatchResult::Unread(_) => "unknown: time ran out before it was read".into(),
        };
        writeln!(out, "{name}: {line}")?;
    }
    Ok(())
}

fn in_one_line(answer: &SolveAnswer) -> String {
    let mut parts = vec![verdict(answer)];
    if let Some(count) = optima(answer) {
        parts.push(count);
    }
    if let Some(nearest) = &answer.nearest {
        let board = nearest.board.join("/");
        parts.push(format!("{}: {board}", distance_to(nearest)));
    }
    parts.join("; ")
}
