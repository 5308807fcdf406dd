//! Runs the service's jobs on a file, with no server.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};

use super::options::{Fields, Local};
use super::progress::Progress;
use super::{complain, quietly};
use crate::api::Problem;
use crate::api::answer::{CompareAnswer, Failure, SolveAnswer, Status};
use crate::api::render::{self, Format};
use crate::api::request::{CompareRequest, Input, SolveRequest, decode, json_lines};
use crate::api::shapes::Named;
use crate::budget::Budget;
use crate::service::{Engine, Job, Task};

pub const EXIT_CODES: &str = "Exit codes: 0 solved, 1 unsolvable, 2 bad input, 3 no answer in time.\n\
                              With several puzzles, 2 goes before 3, and 3 before 1.";
pub const BAD_INPUT: u8 = 2;

/// How a puzzle ended, the gravest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Solved,
    Unsolvable,
    NoAnswer,
    BadInput,
}

/// A job that a command runs.
pub trait Command: Job {
    fn longest(&self) -> Duration;
    fn status(answer: &Self::Answer) -> Status;
}

impl Command for SolveRequest {
    fn longest(&self) -> Duration {
        self.timeout
    }

    fn status(answer: &SolveAnswer) -> Status {
        answer.status
    }
}

impl Command for CompareRequest {
    fn longest(&self) -> Duration {
        self.racing_time()
    }

    fn status(answer: &CompareAnswer) -> Status {
        answer.reference.status
    }
}

struct Session {
    engine: Engine,
    options: Vec<(String, String)>,
    format: Format,
    worst: Ending,
}

pub fn run<C: Command>(local: Local<impl Fields>) -> io::Result<ExitCode> {
    let bytes = read(local.file.as_deref(), (local.resources.memory_budget_mb as u64) << 20)?;
    let format = match AutoStream::choice(&io::stdout()) {
        _ if local.json => Format::Json,
        ColorChoice::Never => Format::Text,
        _ => Format::Coloured,
    };
    let options = [local.game.into_options(), local.fields.into_options()].concat();
    let mut session = Session { engine: Engine::new(local.resources, 0), options, format, worst: Ending::Solved };
    let out = &mut BufWriter::new(io::stdout().lock());
    quietly(match decode(&bytes) {
        Ok(text) => session.answer_all::<C>(&text, out),
        Err(problem) => session.refuse(problem, None, out),
    })?;
    Ok([0, 1, 3, BAD_INPUT][session.worst as usize].into())
}

fn read(file: Option<&Path>, most: u64) -> io::Result<Vec<u8>> {
    let file = file.filter(|&file| file != Path::new("-"));
    let mut bytes = Vec::new();
    let read = match file {
        Some(file) => File::open(file).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
        None => io::stdin().take(most + 1).read_to_end(&mut bytes),
    };
    let cause = match read {
        Ok(len) if len as u64 <= most => return Ok(bytes),
        Ok(_) => "it is larger than --memory-budget-mb".into(),
        Err(error) => error.to_string(),
    };
    Err(io::Error::other(format!("cannot read {}: {cause}", file.unwrap_or(Path::new("standard input")).display())))
}

impl Session {
    fn answer_all<C: Command>(&mut self, text: &str, out: &mut impl Write) -> io::Result<()> {
        let puzzles = match json_lines(text) {
            Some(lines) => lines.map(|(number, line)| (Some(number), line)).collect(),
            None => vec![(None, text)],
        };
        Progress::during(puzzles.len(), |progress| {
            puzzles.iter().try_for_each(|&(line, text)| {
                let answered = self.answer::<C>(text, progress);
                progress.finished(|| match answered {
                    Ok((command, answer)) => self.print(&command, &answer, line, out),
                    Err(problem) => self.refuse(problem, line, out),
                })
            })
        })
    }

    fn answer<C: Command>(&self, text: &str, progress: &Progress) -> Result<(C, C::Answer), Problem> {
        let (engine, start) = (&self.engine, Instant::now());
        let limits = &engine.resources.limits;
        if text.len() > limits.max_body_bytes {
            return Err(Problem::body_too_large(limits.max_body_bytes()));
        }
        let input = Input { text, options: &self.options, form: false };
        let mut task = Task::<C>::read(engine, &input, &Budget::new(&engine.capacity), start)?;
        progress.starting(task.job.longest());
        task.run(None).map(|answer| (task.job, answer))
    }

    fn print<C: Command>(
        &mut self,
        command: &C,
        answer: &C::Answer,
        line: Option<usize>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.worst = self.worst.max(match C::status(answer) {
            Status::Optimal | Status::Feasible => Ending::Solved,
            Status::Unsolvable => Ending::Unsolvable,
            Status::Unknown => Ending::NoAnswer,
        });
        match line.filter(|_| self.format != Format::Json) {
            Some(line) => write!(out, "line {line}: ")
                .and_then(|()| command.write(answer, self.format, out))
                .and_then(|()| writeln!(out)),
            None => command.write(answer, self.format, out),
        }?;
        out.flush()
    }

    /// With `--json` the problem also takes the answer's place, as it does in a batch.
    fn refuse(&mut self, error: Problem, line: Option<usize>, out: &mut impl Write) -> io::Result<()> {
        self.worst = Ending::BadInput;
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        complain(format_args!("{line}{}: {}", error.code.name(), error.detail));
        if self.format == Format::Json {
            render::json_line(&Failure::from(error), out)?;
        }
        out.flush()
    }
}
