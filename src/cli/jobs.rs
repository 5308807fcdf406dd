//! What each command does beside running its route's job.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::save::save;
use super::session::{Command, Ending, Request, Session};
use crate::api::answer::{BatchAnswer, BatchResult, CheckAnswer, CompareAnswer, SolveAnswer};
use crate::api::render::{self, Format};
use crate::api::request::{
    AnalyzeRequest, BatchRequest, Boards, CheckRequest, CompareRequest, GenerateRequest,
    InspectRequest, SolveRequest, WrittenPuzzle,
};
use crate::race::MAX_SIDE;
use crate::service::Job;

impl Command for SolveRequest {
    fn ending(answer: &SolveAnswer) -> Ending {
        answer.status.into()
    }
}

impl Command for BatchRequest {
    fn ending(answer: &BatchAnswer) -> Ending {
        let ending = |result: &BatchResult| result.status().map_or_else(Ending::from, Ending::from);
        answer
            .results
            .iter()
            .map(ending)
            .max()
            .unwrap_or(Ending::Solved)
    }
}

impl Command for CheckRequest {
    fn ending(answer: &CheckAnswer) -> Ending {
        answer.remaining.status.into()
    }
}

impl Command for CompareRequest {
    fn ending(answer: &CompareAnswer) -> Ending {
        answer.reference.status.into()
    }

    fn longest(&self) -> Option<Duration> {
        Some(self.racing_time())
    }
}

impl Command for GenerateRequest {}
impl Command for InspectRequest {}

impl Command for AnalyzeRequest {
    fn adapt(&mut self) {
        if let Boards::Drawn { may_be_fewer, .. } = &mut self.boards {
            *may_be_fewer = true;
        }
    }
}

pub fn compare(session: &mut Session) -> io::Result<()> {
    session
        .each_request(|session, request| session.answer::<CompareRequest>(request).map(drop))
        .map(drop)
}

pub fn check(session: &mut Session) -> io::Result<()> {
    session
        .each_request(|session, request| session.answer::<CheckRequest>(request).map(drop))
        .map(drop)
}

/// Answers the whole input as one request.
pub fn whole<C: Command>(
    session: &mut Session,
    needs_input: bool,
) -> io::Result<Option<(C, C::Answer)>> {
    let Some(text) = session.text(needs_input)? else {
        return Ok(None);
    };
    session.answer(Request {
        text: &text,
        line: None,
        place: (0, 1),
    })
}

#[derive(Args)]
pub struct SolveFiles {
    /// Write a picture of the board and its presses
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the puzzles as JSON Lines, with what --nearest found in place of unsolvable boards
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn solve(session: &mut Session, files: SolveFiles) -> io::Result<()> {
    session.makes_a_file = files.png.is_some() || files.save.is_some();
    let mut requests = 0;
    let mut has_answered_a_puzzle = false;
    let mut picture = Vec::new();
    let mut pack = Vec::new();
    let has_read_it_all = session.each_request(|session, request| {
        requests += 1;
        if files.png.is_some() && requests.max(request.place.1) > 1 {
            return Err(io::Error::other(
                "--png draws one puzzle, and the input has several",
            ));
        }
        let Some((job, answer)) = session.answer::<SolveRequest>(request)? else {
            // A request that was refused stays as it was written.
            return if files.save.is_some() {
                writeln!(pack, "{}", request.text.trim_end())
            } else {
                Ok(())
            };
        };
        has_answered_a_puzzle = true;
        if files.png.is_some() {
            job.write(&answer, Format::Png, &mut picture)?;
        }
        if files.save.is_some() {
            let board = answer
                .nearest
                .as_ref()
                .map_or(job.parsed.puzzle.board(), |nearest| &nearest.cells);
            render::json_line(&WrittenPuzzle::writer(&job.parsed)(board), &mut pack)?;
        }
        Ok(())
    })?;

    // A file may be the input, or hold what an earlier run made. So only a whole result replaces it.
    for (file, contents) in [(files.png, picture), (files.save, pack)] {
        let Some(file) = file else { continue };
        if !has_read_it_all {
            session.complain(format_args!(
                "{} was not written, since it would be incomplete",
                file.display()
            ));
        } else if !has_answered_a_puzzle {
            session.complain(format_args!(
                "{} was not written, since no puzzle was answered",
                file.display()
            ));
        } else {
            save(&file, &contents)?;
        }
    }
    Ok(())
}

#[derive(Args)]
pub struct GenerateFiles {
    /// Write the puzzles as JSON Lines, which solve, batch and check read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn generate(session: &mut Session, files: GenerateFiles) -> io::Result<()> {
    session.makes_a_file = files.save.is_some();
    let generated = whole::<GenerateRequest>(session, false)?;
    let Some(file) = files.save else {
        return Ok(());
    };
    let Some((_, answer)) = generated else {
        session.complain(format_args!(
            "{} was not written, since no boards were made",
            file.display()
        ));
        return Ok(());
    };
    if session.is_interrupted() {
        session.complain(format_args!(
            "{} was not written, since the command was interrupted",
            file.display()
        ));
        return Ok(());
    }
    let mut pack = Vec::new();
    for made in &answer.puzzles {
        render::json_line(&made.puzzle, &mut pack)?;
    }
    save(&file, &pack)
}

#[derive(Args)]
pub struct Series {
    /// Analyse each of these sizes, such as 2-6 or 3,4x5, and print how the times grow
    #[arg(long, value_delimiter = ',', value_parser = sizes, conflicts_with_all = ["rows", "cols"])]
    sizes: Vec<Sizes>,
    /// Print a record for each board and algorithm
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Clone)]
struct Sizes(Vec<[usize; 2]>);

fn sizes(text: &str) -> Result<Sizes, String> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let sizes = match (text.split_once('-'), text.split_once(['x', 'X', '×'])) {
        (Some((first, last)), _) => side(first)
            .zip(side(last))
            .map(|(first, last)| (first..=last).map(|side| [side; 2]).collect()),
        (_, Some((rows, cols))) => side(rows).zip(side(cols)).map(|size| vec![size.into()]),
        _ => side(text).map(|side| vec![[side; 2]]),
    };
    let sizes = sizes.filter(|sizes: &Vec<_>| !sizes.is_empty()).map(Sizes);
    sizes.ok_or(format!(
        "write a side, a rising range such as 2-6, or rows by columns such as 4x5, from 1 to {MAX_SIDE}"
    ))
}

pub fn analyze(session: &mut Session, series: Series) -> io::Result<()> {
    let Some(text) = session.text(false)? else {
        return Ok(());
    };
    let sizes = Vec::from_iter(series.sizes.iter().flat_map(|sizes| &sizes.0));
    let (count, options, format, mut answers) = (
        sizes.len().max(1),
        session.options.clone(),
        session.format,
        Vec::new(),
    );
    for at in 0..count {
        let size = sizes
            .get(at)
            .into_iter()
            .flat_map(|size| ["rows", "cols"].into_iter().zip(size.iter()));
        session.options = options
            .iter()
            .cloned()
            .chain(size.map(|(name, side)| (name.into(), side.to_string())))
            .collect();
        let Some((job, answer)) = session.run::<AnalyzeRequest>(Request {
            text: &text,
            line: None,
            place: (at, count),
        })?
        else {
            break;
        };
        session.print(|out| match (series.csv, at) {
            (true, 0) => job.write(&answer, Format::Csv, out),
            (true, _) => render::analysis_csv(&answer, job.options.improved, out),
            _ if count == 1 || format == Format::Json => job.write(&answer, format, out),
            _ => job.write(&answer, format, out).and_then(|()| writeln!(out)),
        })?;
        answers.push(answer);
    }
    let shows_growth = answers.len() > 1 && !series.csv && format != Format::Json;
    session.print(|out| {
        if shows_growth {
            render::growth_table(&answers, out)
        } else {
            Ok(())
        }
    })
}
