//! The work behind each route and command. A job is plain blocking code under a [`Budget`].

mod batch;
mod listing;
mod play;
mod race;
mod solve;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use bytes::Bytes;
use serde::Serialize;

pub use solve::count_solves;

use super::Engine;
use crate::api::render::{self, Format};
use crate::api::request::{Input, Quota, Request};
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Lease};

pub struct Context<'a> {
    pub engine: &'a Engine,
    pub budget: &'a Budget,
    /// Holds the memory of the request and its answer.
    pub lease: &'a mut Lease,
    /// Takes the lines of a stream that come before the last. With it, a job also keeps its gauge up to date.
    pub progress: Option<&'a dyn Fn(Bytes)>,
}

pub trait Job: Request + Send + 'static {
    type Answer: Serialize;

    /// The formats of the answer, the default first.
    const FORMATS: &[Format] = &[Format::Json];

    /// Whether its stream has lines of progress, which come from its budget's gauge.
    const STREAMS_PROGRESS: bool = false;

    /// How long the job may take from its arrival. It must end promptly once that has passed.
    fn allowed(&self, limits: &Limits) -> Duration;

    fn run(&self, context: &mut Context) -> Result<Self::Answer, Problem>;

    /// The memory that writing takes, beside what it writes.
    fn writing_bytes(&self, _: Format) -> usize {
        0
    }

    /// Writes text for people, or another of its formats.
    fn render(&self, answer: &Self::Answer, format: Format, out: &mut impl Write) -> io::Result<()>;

    fn write(&self, answer: &Self::Answer, format: Format, out: &mut impl Write) -> io::Result<()> {
        if format == Format::Json { render::json_line(answer, out) } else { self.render(answer, format, out) }
    }
}

/// A job that has been read, with its time and its memory.
pub struct Task<'a, J> {
    pub job: J,
    engine: &'a Engine,
    budget: Budget,
    lease: Lease,
}

impl<'a, J: Job> Task<'a, J> {
    /// The job's time counts from when its input `arrived`.
    pub fn read(engine: &'a Engine, input: &Input, budget: &Budget, arrived: Instant) -> Result<Self, Problem> {
        let (limits, mut lease) = (&engine.resources.limits, budget.lease());
        // Only the request can say how long it may take, so for now its budget has a start and no deadline.
        let budget = &budget.timed(arrived, Duration::MAX);
        let read = J::read(input, &mut Quota::new(limits, budget, &mut lease));
        // A reader may have taken a stop for the end of its text, or for a fault in it. So a stop comes first.
        budget.check()?;
        let job = read?;
        let ceiling = Duration::from_millis(limits.max_timeout_ms as u64);
        let budget = budget.timed(arrived, job.allowed(limits)).with_ceiling(ceiling);
        Ok(Self { job, engine, budget, lease })
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn run(&mut self, progress: Option<&dyn Fn(Bytes)>) -> Result<J::Answer, Problem> {
        self.job.run(&mut Context { engine: self.engine, budget: &self.budget, lease: &mut self.lease, progress })
    }
}
