//! The answer of compare, as a table for people.

use std::io::{self, Write};

use super::answer::{CompareAnswer, RaceResult};
use crate::api::render::table::{Column, duration, shown, table};
use crate::endpoints::solve::headline;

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

pub fn race_table(answer: &CompareAnswer, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n", headline(&answer.reference))?;
    table(&RACE_COLUMNS, answer.results.iter().map(race_row), out)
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
