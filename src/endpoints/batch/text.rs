//! The answer of batch, for people.

use std::io::{self, Write};

use super::answer::{BatchAnswer, BatchResult};
use super::request::BatchRequest;
use crate::api::Named;
use crate::endpoints::check::{CheckAnswer, grade_in_words, standing};
use crate::endpoints::solve::{SolveAnswer, distance_to, echo_in_words, optima, verdict};
use crate::puzzle::Rules;
use crate::puzzle::notation::excerpt;

/// Writes a line for each result, which begins with the puzzle's `id` or else its number.
pub fn batch(request: &BatchRequest, answer: &BatchAnswer, out: &mut impl Write) -> io::Result<()> {
    let pairs = request.items.iter().zip(&answer.results);
    for (number, (item, result)) in (request.earlier + 1..).zip(pairs) {
        let name = match result.id() {
            Some(id) => excerpt(id.get()),
            None => number.to_string(),
        };
        let line = match result {
            BatchResult::Answer(answer) => in_one_line(answer),
            BatchResult::Checked(answer) => {
                let puzzle = item.puzzle().expect("it was read");
                checked_in_one_line(answer, puzzle.rules())
            }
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
    parts.extend(answer.puzzle.as_deref().map(echo_in_words));
    parts.join("; ")
}

fn checked_in_one_line(answer: &CheckAnswer, rules: &Rules) -> String {
    let mut parts = vec![standing(answer, rules)];
    if !answer.solved {
        parts.push(format!("from there, {}", in_one_line(&answer.remaining)));
    }
    parts.extend(answer.grade.as_ref().map(grade_in_words));
    parts.extend(answer.puzzle.as_deref().map(echo_in_words));
    parts.join("; ")
}
