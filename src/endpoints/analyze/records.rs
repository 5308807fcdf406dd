//! An analysis as CSV, with a record for each algorithm on each board.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::AnalyzeAnswer;
use crate::api::shapes::{Game, States};
use crate::race::{Algorithm, RaceOutcome};

pub const CSV_HEADER: &str = "index,board,minimum,algorithm,outcome,fallback,moves,optimal,work,\
                              runs,min_us,median_us,mean_us,max_us,cpu_us,truncated,rows,cols,\
                              game,seed,improved";

/// One algorithm on one board, with a field for each column of [`CSV_HEADER`].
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
    rows: usize,
    cols: usize,
    game: Game,
    seed: Option<u64>,
    improved: bool,
}

/// Writes the records, without the header. `improved` is the race's option of that name.
pub fn analysis_csv(
    answer: &AnalyzeAnswer,
    improved: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    for (index, raced) in answer.boards.iter().enumerate() {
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
                moves: result.moves,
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
            })?;
        }
    }
    table.flush()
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
