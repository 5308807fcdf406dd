//! Races as tables: one for a terminal, and CSV for an analysis.

use std::io::{self, Write};

use serde::Serialize;

use super::picture::{counted, headline};
use crate::api::answer::{AnalyzeAnswer, CompareAnswer, Summary, median};
use crate::api::shapes::Game;
use crate::race::{Algorithm, RaceOutcome};

pub fn race_table(answer: &CompareAnswer, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n", headline(&answer.reference))?;
    let mut row = |[algorithm, outcome, moves, median, cpu, runs, work, note]: [&str; 8]| {
        let line = format!(
            "{algorithm:18}  {outcome:10}  {moves:>5}  {median:>9}  {cpu:>9}  {runs:>4}  {work:>11}  {note}"
        );
        writeln!(out, "{}", line.trim_end())
    };
    row([
        "algorithm",
        "outcome",
        "moves",
        "median",
        "cpu",
        "runs",
        "work",
        "",
    ])?;
    answer.results.iter().try_for_each(|result| {
        let note = match (result.fallback, result.optimal) {
            (Some(_), _) => "fallback: greedy's answer",
            (_, Some(false)) => "not minimal",
            _ => "",
        };
        let moves = result
            .moves
            .filter(|&moves| moves >= 0)
            .map_or("-".into(), |moves| moves.to_string());
        let (median, cpu) = (
            duration(result.time.median_us),
            duration(result.time.cpu_us),
        );
        let (runs, work) = (result.time.runs.to_string(), result.work.to_string());
        row([
            result.algorithm.name(),
            result.outcome.name(),
            &moves,
            &median,
            &cpu,
            &runs,
            &work,
            note,
        ])
    })
}

fn duration(micros: f64) -> String {
    match micros {
        ..1e3 => format!("{micros:.1} µs"),
        ..1e6 => format!("{:.1} ms", micros / 1e3),
        _ => format!("{:.2} s", micros / 1e6),
    }
}

fn figure(figure: Option<f64>, show: impl Fn(f64) -> String) -> String {
    figure.map_or("-".into(), show)
}

fn hit_limits(summary: &Summary) -> usize {
    summary.outcomes.timeout + summary.outcomes.state_cap
}

/// The size of an analysis's boards, or of its first.
fn size(answer: &AnalyzeAnswer) -> String {
    answer.boards.first().map_or("-".into(), |raced| {
        format!("{}×{}", raced.reference.rows, raced.reference.cols)
    })
}

pub fn analysis_table(answer: &AnalyzeAnswer, out: &mut impl Write) -> io::Result<()> {
    let drawn = answer
        .conclusion
        .seed
        .map(|seed| format!(" of {} from seed {seed}", size(answer)))
        .unwrap_or_default();
    let cut = if answer.conclusion.truncated {
        "; time ran out before the last"
    } else {
        ""
    };
    writeln!(
        out,
        "{}{drawn}{cut}\n",
        counted(answer.boards.len(), "board", "boards")
    )?;
    let mut row = |[algorithm, finished, limited, moves, time, work]: [&str; 6]| {
        writeln!(
            out,
            "{algorithm:18}  {finished:>8}  {limited:>10}  {moves:>10}  {time:>11}  {work:>11}"
        )
    };
    row([
        "algorithm",
        "finished",
        "at a limit",
        "mean moves",
        "median time",
        "median work",
    ])?;
    answer.conclusion.summary.iter().try_for_each(|summary| {
        let [finished, limited] = [
            answer.boards.len() - hit_limits(summary),
            hit_limits(summary),
        ]
        .map(|count| count.to_string());
        let (moves, work) = (
            figure(summary.mean_moves, |moves| format!("{moves:.1}")),
            figure(summary.median_work, |work| format!("{work:.0}")),
        );
        row([
            summary.algorithm.name(),
            &finished,
            &limited,
            &moves,
            &figure(summary.median_us, duration),
            &work,
        ])
    })?;
    writeln!(
        out,
        "\nEach mean covers only the boards that its algorithm solved, so the means may not compare."
    )
}

/// How the median time grows from each analysis to the next.
pub fn growth_table(answers: &[AnalyzeAnswer], out: &mut impl Write) -> io::Result<()> {
    let names = answers
        .iter()
        .take(1)
        .flat_map(|answer| &answer.conclusion.summary)
        .map(|summary| summary.algorithm.name());
    writeln!(
        out,
        "Median time, and its factor over the size before. > marks a limit.\n"
    )?;
    writeln!(
        out,
        "size {}",
        String::from_iter(names.chain(["exact"]).map(|name| format!("{name:>20}")))
    )?;
    let mut before = Vec::new();
    for answer in answers {
        let exact = median(
            answer
                .boards
                .iter()
                .map(|raced| raced.reference.elapsed_us as f64),
        );
        let raced = answer.conclusion.summary.iter().map(|summary| {
            (
                summary.median_us,
                2 * hit_limits(summary) >= answer.boards.len(),
            )
        });
        let times = Vec::from_iter(raced.chain([(exact, false)]));
        let cell = |(at, &(time, is_cut)): (usize, &(Option<f64>, bool))| {
            let factor = match (time, before.get(at)) {
                (Some(time), Some(&(Some(earlier @ 0.001..), false))) if !is_cut => {
                    format!("×{:.1}", time / earlier)
                }
                _ => String::new(),
            };
            format!(
                "{:>12}{factor:>8}",
                format!(
                    "{}{}",
                    if is_cut { "> " } else { "" },
                    figure(time, duration)
                )
            )
        };
        writeln!(
            out,
            "{}",
            format!(
                "{:5}{}",
                size(answer),
                String::from_iter(times.iter().enumerate().map(cell))
            )
            .trim_end()
        )?;
        before = times;
    }
    Ok(())
}

pub const CSV_HEADER: &str = "index,board,minimum,algorithm,outcome,fallback,moves,optimal,work,runs,min_us,median_us,mean_us,\
                       max_us,cpu_us,truncated,rows,cols,game,seed,improved";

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

/// The records, without the header.
pub fn analysis_csv(
    answer: &AnalyzeAnswer,
    improved: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    for (index, raced) in answer.boards.iter().enumerate() {
        // A last `|` keeps a spreadsheet from taking the board for a number or a date, and a first
        // one from taking the caller's symbols for a formula.
        let rows = raced.board.join("|");
        let board = &format!(
            "{}{rows}|",
            if rows.starts_with(['=', '+', '-', '@']) {
                "|"
            } else {
                ""
            }
        );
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
                rows: raced.reference.rows,
                cols: raced.reference.cols,
                game: if raced.reference.states == 2 {
                    Game::LightsOut
                } else {
                    Game::FlipFlop
                },
                seed: answer.conclusion.seed,
                improved,
            })?;
        }
    }
    table.flush()
}
