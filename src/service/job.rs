//! What the work behind a route or a command must provide, and what it is given.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use bytes::Bytes;
use serde::Serialize;
use tokio::sync::mpsc::UnboundedSender;

use super::engine::{Engine, PlanCache};
use super::report::Facts;
use super::sharing::JobKind;
use crate::api::read::{FromInput, Quota};
use crate::api::render::{Format, json_line};
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Lease, Stopped};
use crate::operations::Operations;

/// A request that can be run. Running it is plain blocking code under a [`Budget`].
pub trait Job: FromInput + Send + 'static {
    type Answer: Serialize;

    /// The formats of the answer, the default first.
    const FORMATS: &[Format] = &[Format::Json, Format::Text];

    /// Whether its stream has lines of progress, which come from its budget's gauge.
    const STREAMS_PROGRESS: bool = false;

    /// Which of the places for long jobs it may take.
    const KIND: JobKind = JobKind::Other;

    /// How long the job may take from its arrival. It must end promptly once that has passed.
    fn timeout(&self, limits: &Limits) -> Duration;

    fn run(&self, context: &mut Context) -> Result<Self::Answer, Problem>;

    /// Notes the size of the work, for the log.
    fn report_size(&self, facts: &mut Facts);

    /// Notes how it ended, if an answer can say more than that it is one.
    fn report_ending(_: &Self::Answer, _: &mut Facts) {}

    /// Refuses one of the formats, if this request cannot be answered in it.
    fn check_format(&self, _: Format) -> Result<(), Problem> {
        Ok(())
    }

    /// The memory that writing takes, beside what it writes.
    fn writing_bytes(&self, _: Format) -> usize {
        0
    }

    fn write_json(answer: &Self::Answer, out: &mut impl Write) -> io::Result<()> {
        json_line(answer, out)
    }

    /// Writes the answer in any format but [`Format::Json`]. A command may also ask for text with
    /// colour.
    fn render(&self, answer: &Self::Answer, format: Format, out: &mut impl Write)
    -> io::Result<()>;

    fn write(&self, answer: &Self::Answer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Json => Self::write_json(answer, out),
            _ => self.render(answer, format, out),
        }
    }
}

/// A job that has been read, with its time and its memory.
pub struct Task<'a, J> {
    pub job: J,
    pub context: Context<'a>,
}

impl<'a, J: Job> Task<'a, J> {
    /// The job's time counts from when its input `arrived`.
    pub fn read(
        engine: &'a Engine,
        budget: &Budget,
        arrived: Instant,
        read: impl FnOnce(&mut Quota) -> Result<J, Problem>,
    ) -> Result<Self, Problem> {
        let limits = &engine.resources.limits;
        let mut lease = budget.lease();

        // Only the request can say how long it may take, so for now its budget has a start and no
        // deadline.
        let untimed = budget.timed(arrived, Duration::MAX);
        let read = read(&mut Quota::new(limits, &untimed, &mut lease));
        // A reader may have taken a stop for the end of its text, or for a fault in it. So a stop
        // comes first.
        untimed
            .check()
            .map_err(|stop| Problem::stopped(stop, &untimed))?;
        let job = read?;

        let ceiling = Duration::from_millis(limits.max_timeout_ms as u64);
        let context = Context {
            plans: &engine.plans,
            limits,
            budget: untimed
                .timed(arrived, job.timeout(limits))
                .with_ceiling(ceiling),
            lease,
            audience: Audience::Nobody,
        };
        Ok(Self { job, context })
    }
}

/// What a job has while it runs.
pub struct Context<'a> {
    plans: &'a PlanCache,
    pub limits: &'a Limits,
    pub budget: Budget,
    /// Holds the memory of the request and its answer.
    pub lease: Lease,
    pub audience: Audience,
}

impl Context<'_> {
    pub fn operations(&self) -> Operations<'_> {
        Operations {
            plans: self.plans,
            budget: &self.budget,
        }
    }

    /// Claims memory for as long as the job lasts.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Problem> {
        self.lease.grow(bytes).map_err(|stop| self.problem(stop))
    }

    /// The problem for a stop that leaves the job with no answer.
    pub fn problem(&self, stop: Stopped) -> Problem {
        Problem::stopped(stop, &self.budget)
    }
}

/// Who follows a job before its answer is ready.
pub enum Audience {
    Nobody,
    /// Someone reads the budget's gauge, as a command's progress bar does.
    Gauge,
    /// A client reads a stream. It gets the lines that come before the last, and the gauge is read
    /// too.
    Stream(Lines),
}

impl Audience {
    /// Keeping the gauge up to date costs a little, so a job does it only for a reader.
    pub fn reads_the_gauge(&self) -> bool {
        !matches!(self, Self::Nobody)
    }
}

/// The way to a client that reads a stream. The memory budget bounds the lines that it has not read.
#[derive(Clone)]
pub struct Lines(pub(super) UnboundedSender<Result<Bytes, Problem>>);

impl Lines {
    pub fn send(&self, line: Result<Vec<Bytes>, Problem>) {
        // Sending fails only if the client has gone, which has cancelled the job.
        match line {
            Ok(pieces) => {
                for piece in pieces {
                    let _ = self.0.send(Ok(piece));
                }
            }
            Err(problem) => drop(self.0.send(Err(problem))),
        }
    }
}
