//! Races as tables: one for a terminal, and CSV for an analysis.

use std::io::{self, Write};

use serde::Serialize;

use super::picture::headline;
use crate::api::answer::{AnalyzeAnswer, CompareAnswer};
use crate::race::{Algorithm, RaceOutcome};

pub fn race_table(answer: &CompareAnswer, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n", headline(&answer.reference))?;
    let mut row = |[algorithm, outcome, moves, median, cpu, runs, work, note]: [&str; 8]| {
        let line =
            format!("{algorithm:18}  {outcome:10}  {moves:>5}  {median:>9}  {cpu:>9}  {runs:>4}  {work:>11}  {note}");
        writeln!(out, "{}", line.trim_end())
    };
    row(["algorithm", "outcome", "moves", "median", "cpu", "runs", "work", ""])?;
    answer.results.iter().try_for_each(|result| {
        let note = match (result.fallback, result.optimal) {
            (Some(_), _) => "fallback: greedy's answer",
            (_, Some(false)) => "not minimal",
            _ => "",
        };
        let moves = result.moves.filter(|&moves| moves >= 0).map_or("-".into(), |moves| moves.to_string());
        let (median, cpu) = (duration(result.time.median_us), duration(result.time.cpu_us));
        let (runs, work) = (result.time.runs.to_string(), result.work.to_string());
        row([result.algorithm.name(), result.outcome.name(), &moves, &median, &cpu, &runs, &work, note])
    })
}

fn duration(micros: f64) -> String {
    match micros {
        ..1e3 => format!("{micros:.1} µs"),
        ..1e6 => format!("{:.1} ms", micros / 1e3),
        _ => format!("{:.2} s", micros / 1e6),
    }
}

const COLUMNS: &str = "index,board,minimum,algorithm,outcome,fallback,moves,optimal,work,runs,min_us,median_us,mean_us,\
                       max_us,cpu_us,truncated";

/// One algorithm on one board, with a field for each of the [`COLUMNS`].
#[derive(Serialize)]
struct Record<'a> {
    index: usize,
    board: &'a str,
    minimum: Option<i64>,
    algorithm: Algorithm,
    outcome: RaceOutcome,
    fallback: Option<Algorithm>,
    moves: Option<i64>,
    optimal: Option<bool>,
    work: u64,
    runs: usize,
    min_us: f64,
    median_us: f64,
    mean_us: f64,
    max_us: f64,
    cpu_us: f64,
    /// The same in every record, since a table has no other place for it.
    truncated: bool,
}

pub fn analysis_csv(answer: &AnalyzeAnswer, out: &mut impl Write) -> io::Result<()> {
    // A table with no records has its header too.
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(COLUMNS.split(','))?;
    for (index, raced) in answer.boards.iter().enumerate() {
        // A last `|` keeps a spreadsheet from taking the board for a number or a date, and a first
        // one from taking the caller's symbols for a formula.
        let rows = raced.board.join("|");
        let board = &format!("{}{rows}|", if rows.starts_with(['=', '+', '-', '@']) { "|" } else { "" });
        for result in &raced.results {
            let time = result.time;
            table.serialize(Record {
                index,
                board,
                minimum: raced.reference.moves,
                algorithm: result.algorithm,
                outcome: result.outcome,
                fallback: result.fallback,
                moves: result.moves,
                optimal: result.optimal,
                work: result.work,
                runs: time.runs,
                min_us: time.min_us,
                median_us: time.median_us,
                mean_us: time.mean_us,
                max_us: time.max_us,
                cpu_us: time.cpu_us,
                truncated: answer.conclusion.truncated,
            })?;
        }
    }
    table.flush()
}
