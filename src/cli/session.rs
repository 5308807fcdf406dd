//! Runs the service's jobs with no server, and prints their answers.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::complain;
use super::input::Source;
use super::interrupt::Interrupt;
use super::options::{Fields, Local};
use super::progress::{Progress, Watched};
use crate::api::answer::{Failure, Status};
use crate::api::render::{self, Format};
use crate::api::request::{Body, Input, decode, is_whole_request};
use crate::api::shapes::Named;
use crate::api::{Code, Problem};
use crate::budget::Budget;
use crate::error::Cause;
use crate::service::{Audience, Engine, Job, Task};
use crate::terminal::shows_colour;

/// How a request ended, the gravest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Solved,
    Unsolvable,
    NoAnswer,
    BadInput,
}

impl From<Ending> for ExitCode {
    fn from(ending: Ending) -> Self {
        Self::from(match ending {
            Ending::Solved => 0,
            Ending::Unsolvable => 1,
            Ending::BadInput => 2,
            Ending::NoAnswer => 3,
        })
    }
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Feasible => Self::Solved,
            Status::Unsolvable => Self::Unsolvable,
            Status::Unknown => Self::NoAnswer,
        }
    }
}

impl From<&Problem> for Ending {
    fn from(problem: &Problem) -> Self {
        let may_pass = problem.code == Code::Overloaded || problem.cause == Some(Cause::Time);
        if may_pass {
            Self::NoAnswer
        } else {
            Self::BadInput
        }
    }
}

/// A job that a command runs.
pub trait Command: Job {
    fn ending(_: &Self::Answer) -> Ending {
        Ending::Solved
    }

    /// Makes the changes by which the command differs from its route.
    fn adapt(&mut self) {}

    /// The longest that it may take, if that is less than it is allowed.
    fn longest(&self) -> Option<Duration> {
        None
    }
}

/// A request's text, and the number of its line if it is one of several.
#[derive(Clone, Copy)]
pub struct Request<'t> {
    pub text: &'t str,
    pub line: Option<usize>,
    /// How many requests came before it, and how many there are.
    pub place: (usize, usize),
}

pub struct Session {
    engine: Engine,
    file: Option<PathBuf>,
    pub options: Vec<(String, String)>,
    pub format: Format,
    out: BufWriter<StdoutLock<'static>>,
    /// Whether the work goes on when nobody reads what is printed, because it also makes a file.
    pub makes_a_file: bool,
    /// Whether the reader of what is printed has gone, as `head` does.
    is_pipe_closed: bool,
    worst: Ending,
    interrupt: Interrupt,
    progress: Option<Progress>,
}

impl Session {
    pub fn new(local: Local<impl Fields>) -> io::Result<Self> {
        let format = if local.json {
            Format::Json
        } else if shows_colour(io::stdout()) {
            Format::Coloured
        } else {
            Format::Text
        };
        let engine = Engine::new(local.resources, 0);
        let interrupt = Interrupt::watch(engine.capacity.closing_flag())?;
        Ok(Self {
            engine,
            file: local.file,
            options: local.fields.into_options(),
            format,
            out: BufWriter::new(io::stdout().lock()),
            makes_a_file: false,
            is_pipe_closed: false,
            worst: Ending::Solved,
            interrupt,
            progress: None,
        })
    }

    /// Reports an error that ended the command.
    pub fn fail(&mut self, error: io::Error) {
        self.complain(error);
        self.worst = Ending::BadInput;
    }

    /// Gives the exit code, unless a signal has come: then the program dies of it here.
    pub fn end(mut self) -> ExitCode {
        // This takes the bar off the terminal.
        self.progress = None;
        self.interrupt.die_if_it_came();
        self.worst.into()
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.has_come()
    }

    fn source(&self) -> io::Result<Source> {
        Source::open(
            self.file.as_deref(),
            (self.engine.resources.memory_budget_mb as u64) << 20,
        )
    }

    /// The whole input as one text. Unless it `is_needed`, only a file that is named is read.
    pub fn text(&mut self, is_needed: bool) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        if is_needed || self.file.is_some() {
            self.interrupt
                .awaiting(|| self.source()?.rest(&mut bytes))?;
        }
        decode(&bytes)
            .map(|text| Some(text.into()))
            .or_else(|problem| self.refuse(problem, None).map(|()| None))
    }

    /// Visits the input's one request, or each of its JSON Lines: with `--json`, as soon as it has come.
    /// Says whether all of it was visited, with no interruption.
    pub fn each_request(
        &mut self,
        mut visit: impl FnMut(&mut Self, Request) -> io::Result<()>,
    ) -> io::Result<bool> {
        let (mut source, mut bytes, mut number) = (self.source()?, Vec::new(), 1);
        self.interrupt.awaiting(|| source.line(&mut bytes))?;
        if self.format == Format::Json && is_whole_request(&bytes) {
            let mut is_whole = true;
            loop {
                match decode(&bytes) {
                    Ok(text) if text.trim().is_empty() => {}
                    Ok(text) => visit(
                        self,
                        Request {
                            text: &text,
                            line: Some(number),
                            place: (0, 1),
                        },
                    )?,
                    Err(problem) => {
                        is_whole = false;
                        self.refuse(problem, Some(number))?;
                    }
                }
                (bytes, number, self.progress) = (Vec::new(), number + 1, None);
                if self.is_interrupted() || !self.interrupt.awaiting(|| source.line(&mut bytes))? {
                    return Ok(is_whole && !self.is_interrupted());
                }
            }
        }
        self.interrupt.awaiting(|| source.rest(&mut bytes))?;
        let text = match decode(&bytes) {
            Ok(text) => text,
            Err(problem) => return self.refuse(problem, None).map(|()| false),
        };
        let requests = match Body::of(&text) {
            Body::Lines(lines) => lines.map(|(number, line)| (Some(number), line)).collect(),
            Body::One(_) => vec![(None, &*text)],
        };
        for (at, &(line, text)) in requests.iter().enumerate() {
            if self.is_interrupted() {
                break;
            }
            visit(
                self,
                Request {
                    text,
                    line,
                    place: (at, requests.len()),
                },
            )?;
        }
        Ok(!self.is_interrupted())
    }

    /// Runs a request and prints its answer, or else its problem.
    pub fn answer<C: Command>(&mut self, request: Request) -> io::Result<Option<(C, C::Answer)>> {
        let Some((command, answer)) = self.run::<C>(request)? else {
            return Ok(None);
        };
        let format = self.format;
        self.print(
            |out| match request.line.filter(|_| format != Format::Json) {
                Some(line) => write!(out, "line {line}: ")
                    .and_then(|()| command.write(&answer, format, out))
                    .and_then(|()| writeln!(out)),
                None => command.write(&answer, format, out),
            },
        )?;
        Ok(Some((command, answer)))
    }

    /// Runs a request, and prints just its problem, if it has one.
    pub fn run<C: Command>(&mut self, request: Request) -> io::Result<Option<(C, C::Answer)>> {
        let (engine, progress) = (
            &self.engine,
            self.progress.get_or_insert_with(Progress::start),
        );
        let (limits, input) = (
            &engine.resources.limits,
            Input {
                text: request.text,
                options: &self.options,
                form: false,
            },
        );
        let run = || {
            if request.text.len() > limits.max_body_bytes {
                return Err(Problem::body_too_large(limits.max_body_bytes()));
            }
            let mut task = Task::<C>::read(
                engine,
                &input,
                &Budget::new(&engine.capacity),
                Instant::now(),
            )?;
            task.job.adapt();
            let longest = task.job.longest().unwrap_or(task.job.allowed(limits));
            progress.watch(Some(Watched {
                budget: task.budget().clone(),
                longest,
                place: request.place,
            }));
            task.run(Audience::Gauge).map(|answer| (task.job, answer))
        };
        match run() {
            Ok((command, answer)) => {
                self.worst = self.worst.max(C::ending(&answer));
                Ok(Some((command, answer)))
            }
            Err(problem) => self.refuse(problem, request.line).map(|()| None),
        }
    }

    /// Prints to standard output. A closed pipe is an error that ends the command, unless it makes a file.
    pub fn print(
        &mut self,
        write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_pipe_closed {
            return Ok(());
        }
        let printed = beside(self.progress.as_ref(), || {
            write(&mut self.out)?;
            self.out.flush()
        });
        match printed {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.makes_a_file => {
                self.is_pipe_closed = true;
                Ok(())
            }
            printed => printed,
        }
    }

    /// Prints to standard error.
    pub fn complain(&self, message: impl Display) {
        beside(self.progress.as_ref(), || complain(message));
    }

    /// With `--json` the problem also takes the answer's place, as it does in a batch.
    fn refuse(&mut self, mut error: Problem, line: Option<usize>) -> io::Result<()> {
        self.worst = self.worst.max((&error).into());
        if error.code == Code::Overloaded && self.is_interrupted() {
            error.detail = "It was interrupted before it had an answer.".into();
        }
        let place = line
            .map(|line| format!("line {line}: "))
            .unwrap_or_default();
        self.complain(format_args!(
            "{place}{}: {}",
            error.code.name(),
            error.detail
        ));
        if self.format == Format::Json {
            self.print(|out| render::json_line(&Failure::from(error), out))?;
        }
        Ok(())
    }
}

/// Lets `print` write clear of the progress bar, if there is one.
fn beside<T>(progress: Option<&Progress>, print: impl FnOnce() -> T) -> T {
    match progress {
        Some(progress) => progress.beside(print),
        None => print(),
    }
}
