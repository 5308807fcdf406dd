//! The answer of compare, as a table for people.

use std::io::{self, Write};

use super::answer::{CompareAnswer, RaceResult};
use crate::api::render::table::{Column, duration, shown, table};
use crate::endpoints::solve::headline;
use crate::race::{RaceOptions, RaceOutcome};

const RACE_COLUMNS: [Column; 8] = [
    Column::left("algorithm", 18),
    Column::left("outcome", 10),
    Column::right("moves", 5),
    Column::right("median", 9),
    Column::right("cpu", 9),
    Column::right("runs", 4),
    Column::right("work", 11),
    Column::left("", 0),
];

pub fn race_table(
    answer: &CompareAnswer,
    options: &RaceOptions,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{}\n", headline(&answer.reference))?;
    let rows = answer.results.iter().map(race_row);
    table(&RACE_COLUMNS, rows.chain([exact_row(answer)]), out)?;
    let is_timeout = |result: &RaceResult| result.outcome == RaceOutcome::Timeout;
    if answer.results.iter().any(is_timeout) {
        writeln!(out, "\n{}", time_limits(options))?;
    }
    Ok(())
}

/// Says what time the algorithms have.
pub fn time_limits(options: &RaceOptions) -> String {
    let usual = duration(options.time_limit.as_micros() as f64);
    let mut text = format!("Each algorithm has {usual} of CPU time for a board");
    if options.bfs_time_limit != options.time_limit {
        let own = duration(options.bfs_time_limit.as_micros() as f64);
        text += &format!(", and bfs {own}");
    }
    text + "."
}

fn exact_row(answer: &CompareAnswer) -> [String; 8] {
    let minimum = answer.reference.minimum();
    let outcome = match minimum {
        Some(_) => RaceOutcome::Solved,
        None => RaceOutcome::Unsolvable,
    };
    let time = answer.reference_time;
    [
        "exact".into(),
        outcome.name().into(),
        shown(minimum, |moves| moves.to_string()),
        duration(time.median_us),
        duration(time.cpu_us),
        time.runs.to_string(),
        String::new(),
        String::new(),
    ]
}

fn race_row(result: &RaceResult) -> [String; 8] {
    let note = if result.fallback.is_some() {
        "fallback: greedy's answer"
    } else if result.optimal == Some(false) {
        "not minimal"
    } else {
        ""
    };
    [
        result.algorithm.name().into(),
        result.outcome.name().into(),
        shown(result.solution_moves(), |moves| moves.to_string()),
        duration(result.time.median_us),
        duration(result.time.cpu_us),
        result.time.runs.to_string(),
        result.work.to_string(),
        note.into(),
    ]
}
