//! An analysis as CSV, with a record for each algorithm on each board.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::AnalyzeAnswer;
use crate::api::shapes::{Game, States};
use crate::race::{Algorithm, RaceOutcome};

const CSV_HEADER: &str = "index,board,minimum,algorithm,outcome,fallback,moves,optimal,work,\
                              runs,min_us,median_us,mean_us,max_us,cpu_us,truncated,rows,cols,\
                              game,seed,improved,fallback_moves";

/// One algorithm on one board, with a field for each column of [`CSV_HEADER`].
#[derive(Serialize)]
struct Record<'a> {
    index: usize,
    board: &'a str,
    minimum: Option<i64>,
    algorithm: Algorithm,
    outcome: RaceOutcome,
    fallback: Option<Algorithm>,
    /// Only the algorithm's own.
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
    rows: usize,
    cols: usize,
    game: Game,
    seed: Option<u64>,
    improved: bool,
    fallback_moves: Option<i64>,
}

/// `improved` is the race's option of that name.
pub fn write(answer: &AnalyzeAnswer, improved: bool, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{CSV_HEADER}")?;
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    for (index, raced) in indices(answer).zip(&answer.boards) {
        let board = board_field(&raced.board);
        let reference = &raced.reference;
        let game = match reference.states {
            States::Number(2) => Game::LightsOut,
            _ => Game::FlipFlop,
        };
        for result in &raced.results {
            table.serialize(Record {
                index,
                board: &board,
                minimum: reference.moves,
                algorithm: result.algorithm,
                outcome: result.outcome,
                fallback: result.fallback,
                moves: result.moves.filter(|_| result.fallback.is_none()),
                optimal: result.optimal,
                work: result.work,
                runs: result.time.runs,
                min_us: result.time.min_us,
                median_us: result.time.median_us,
                mean_us: result.time.mean_us,
                max_us: result.time.max_us,
                cpu_us: result.time.cpu_us,
                truncated: answer.conclusion.truncated,
                rows: reference.rows,
                cols: reference.cols,
                game,
                seed: answer.conclusion.seed,
                improved,
                fallback_moves: result.fallback.and(result.moves),
            })?;
        }
    }
    table.flush()
}

/// The index of each board. With `sizes`, those of each size count from 0.
fn indices(answer: &AnalyzeAnswer) -> impl Iterator<Item = usize> {
    let counts = match &answer.conclusion.growth {
        Some(growth) => Vec::from_iter(growth.iter().map(|size| size.count)),
        None => vec![answer.boards.len()],
    };
    counts.into_iter().flat_map(|count| 0..count)
}

/// The rows with `|` between them. A last `|` keeps a spreadsheet from taking the board for a
/// number or a date, and a first one from taking the caller's symbols for a formula.
fn board_field(rows: &[String]) -> String {
    let board = rows.join("|");
    if board.starts_with(['=', '+', '-', '@']) {
        format!("|{board}|")
    } else {
        format!("{board}|")
    }
}
