//! Runs the service's jobs with no server, and prints their answers.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::ending::Ending;
use super::interrupt::Interrupt;
use super::options::Local;
use super::outputs::Outputs;
use super::printer::Printer;
use super::progress::{Ordinal, Watched};
use crate::api::answer::Failure;
use crate::api::puzzle::id_of;
use crate::api::read::{Declared, Input, Quota};
use crate::api::render::{Format, json_line};
use crate::api::{Code, Named, Problem};
use crate::budget::Budget;
use crate::service::{Audience, Engine, Job, Resources, Task};
use crate::terminal::shows_colour;

/// A job that a command runs.
pub trait LocalJob: Job {
    fn ending(_: &Self::Answer) -> Ending {
        Ending::Solved
    }

    /// The longest that it may take, if that is less than it is allowed.
    fn longest(&self) -> Option<Duration> {
        None
    }
}

/// The text of one request, and where it stands.
#[derive(Clone, Copy)]
pub struct RequestText<'t> {
    pub text: &'t str,
    /// The number of its line, if it is one of JSON Lines.
    pub line: Option<usize>,
    pub ordinal: Ordinal,
}

impl<'t> RequestText<'t> {
    /// The request that is all of the input.
    pub fn only(text: &'t str) -> Self {
        Self {
            text,
            line: None,
            ordinal: Ordinal::ONLY,
        }
    }
}

/// A request that was run, and its answer.
pub struct Finished<C: LocalJob> {
    pub job: C,
    pub answer: C::Answer,
}

/// One run of a command, from its flags to its exit code.
pub struct Session {
    engine: Engine,
    /// The input, if a file is named.
    pub file: Option<PathBuf>,
    /// The input, if a flag holds it.
    pub text: Option<String>,
    /// The flags that stand for fields. They go with each request.
    pub options: Vec<(String, String)>,
    pub format: Format,
    pub printer: Printer,
    pub interrupt: Interrupt,
    pub outputs: Outputs,
    /// The input as far as it has been read, if the command is to write it back.
    pub kept_input: Option<Vec<u8>>,
    worst: Ending,
}

impl Session {
    pub fn new(local: Local<impl Declared>) -> io::Result<Self> {
        let format = if local.json {
            Format::Json
        } else if shows_colour(io::stdout()) {
            Format::Coloured
        } else {
            Format::Text
        };
        let engine = Engine::new(local.resources);
        let interrupt = Interrupt::watch(engine.capacity.closing_flag())?;
        Ok(Self {
            engine,
            file: local.file,
            text: local.text,
            options: local.fields.options,
            format,
            printer: Printer::new(),
            interrupt,
            outputs: Outputs::of_stdout(),
            kept_input: None,
            worst: Ending::Solved,
        })
    }

    pub fn resources(&self) -> &Resources {
        &self.engine.resources
    }

    /// A request's text, with the flags.
    pub fn input<'a>(&'a self, text: &'a str) -> Input<'a> {
        Input {
            text,
            options: &self.options,
            is_labelled_form_or_json: false,
        }
    }

    /// Runs a request and prints its answer, or else its problem.
    pub fn answer<C: LocalJob>(&mut self, request: RequestText) -> io::Result<Option<Finished<C>>> {
        let finished = self.run(request, C::read)?;
        if let Some(finished) = &finished {
            self.print(finished, request.line)?;
        }
        Ok(finished)
    }

    /// Prints an answer, which may be to one `line` of several.
    pub fn print<C: LocalJob>(
        &mut self,
        finished: &Finished<C>,
        line: Option<usize>,
    ) -> io::Result<()> {
        let Finished { job, answer } = finished;
        let format = self.format;
        self.printer.print(|out| match line {
            // People need the answers of several lines told apart.
            Some(line) if format != Format::Json => {
                write!(out, "line {line}: ")?;
                job.write(answer, format, out)?;
                writeln!(out)
            }
            _ => job.write(answer, format, out),
        })
    }

    /// Runs the job that `read` makes of a request, and prints just its problem, if it has one.
    pub fn run<C: LocalJob>(
        &mut self,
        request: RequestText,
        read: impl FnOnce(&Input, &mut Quota) -> Result<C, Problem>,
    ) -> io::Result<Option<Finished<C>>> {
        match self.run_unseen(request, read) {
            Ok(finished) => {
                self.note_ending(&finished);
                Ok(Some(finished))
            }
            Err(error) => {
                let budget = Budget::new(&self.engine.capacity);
                let id = id_of(&self.input(request.text), &self.resources().limits, &budget);
                self.report(Failure { id, error }, request.line)?;
                Ok(None)
            }
        }
    }

    /// Has an answer count towards the exit code.
    pub fn note_ending<C: LocalJob>(&mut self, finished: &Finished<C>) {
        self.worst = self.worst.max(C::ending(&finished.answer));
    }

    /// Runs such a job with nothing printed, and no bearing on the exit code.
    pub fn run_unseen<C: LocalJob>(
        &mut self,
        request: RequestText,
        read: impl FnOnce(&Input, &mut Quota) -> Result<C, Problem>,
    ) -> Result<Finished<C>, Problem> {
        let Task { job, mut context } = read_task(&self.engine, &self.input(request.text), read)?;
        let limits = &self.engine.resources.limits;
        self.printer.watch(Watched {
            budget: context.budget.clone(),
            longest: job.longest().unwrap_or(job.timeout(limits)),
            ordinal: request.ordinal,
        });
        context.audience = Audience::Gauge;
        let answer = job.run(&mut context)?;
        Ok(Finished { job, answer })
    }

    /// Only reads such a job.
    pub fn read_unseen<C: LocalJob>(
        &self,
        text: &str,
        read: impl FnOnce(&Input, &mut Quota) -> Result<C, Problem>,
    ) -> Result<C, Problem> {
        Ok(read_task(&self.engine, &self.input(text), read)?.job)
    }

    /// Reports a problem with the input, or with one `line` of it.
    pub fn refuse(&mut self, problem: Problem, line: Option<usize>) -> io::Result<()> {
        self.report(problem.into(), line)
    }

    /// With `--json` the failure also takes the answer's place, as it does in a batch.
    fn report(&mut self, mut failure: Failure, line: Option<usize>) -> io::Result<()> {
        let problem = &mut failure.error;
        self.worst = self.worst.max(Ending::from(&*problem));
        if problem.code == Code::Overloaded && self.interrupt.has_come() {
            problem.detail = "It was interrupted before it had an answer.".into();
        }

        // Advice that names a route names its command here.
        for name in ["batch", "inspect"] {
            let command = format!("`flipflop {name}`");
            problem.detail = problem.detail.replace(&format!("/v1/{name}"), &command);
        }

        let code = problem.code.name();
        self.remark(line, format_args!("{code}: {}", problem.detail));
        if self.format == Format::Json {
            self.printer.print(|out| json_line(&failure, out))?;
        }
        Ok(())
    }

    /// Says something on standard error, about the input or one `line` of it.
    pub fn remark(&self, line: Option<usize>, message: impl Display) {
        match line {
            Some(line) => self
                .printer
                .complain(format_args!("line {line}: {message}")),
            None => self.printer.complain(message),
        }
    }

    /// Reports an error that ended the command.
    pub fn fail(&mut self, error: io::Error) {
        self.printer.complain(error);
        self.worst = Ending::BadInput;
    }

    /// Gives the exit code, unless a signal has come: then the program dies of it here.
    pub fn end(mut self) -> ExitCode {
        self.printer.hide_progress();
        self.interrupt.die_if_it_came();
        self.worst.into()
    }
}

fn read_task<'e, C: LocalJob>(
    engine: &'e Engine,
    input: &Input,
    read: impl FnOnce(&Input, &mut Quota) -> Result<C, Problem>,
) -> Result<Task<'e, C>, Problem> {
    let limit = engine.resources.limits.max_body_bytes();
    if input.text.len() > limit.most {
        return Err(Problem::body_too_large(limit));
    }
    let budget = Budget::new(&engine.capacity);
    Task::read(engine, &budget, Instant::now(), |quota| read(input, quota))
}
