//! What the work behind a route or a command must provide, and what it is given.

use std::io::{self, Write};
use std::time::Duration;

use bytes::Bytes;
use serde::Serialize;

use super::sharing::JobKind;
use crate::api::read::Request;
use crate::api::render::{self, Format};
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Lease};
use crate::operations::Operations;

/// A request that can be run. Running it is plain blocking code under a [`Budget`].
pub trait Job: Request + Send + 'static {
    type Answer: Serialize;

    /// The formats of the answer, the default first.
    const FORMATS: &[Format] = &[Format::Json];

    /// Whether its stream has lines of progress, which come from its budget's gauge.
    const STREAMS_PROGRESS: bool = false;

    /// Which of the places for long jobs it may take.
    const KIND: JobKind = JobKind::Other;

    /// How long the job may take from its arrival. It must end promptly once that has passed.
    fn allowed(&self, limits: &Limits) -> Duration;

    fn run(&self, context: &mut Context) -> Result<Self::Answer, Problem>;

    /// The memory that writing takes, beside what it writes.
    fn writing_bytes(&self, _: Format) -> usize {
        0
    }

    /// Writes the answer in any format but [`Format::Json`].
    fn render(&self, answer: &Self::Answer, format: Format, out: &mut impl Write)
    -> io::Result<()>;

    fn write(&self, answer: &Self::Answer, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Json => render::json_line(answer, out),
            _ => self.render(answer, format, out),
        }
    }
}

/// What a job has while it runs.
pub struct Context<'a> {
    pub operations: Operations<'a>,
    pub limits: &'a Limits,
    /// Holds the memory of the request and its answer.
    pub lease: &'a mut Lease,
    pub audience: Audience<'a>,
}

impl<'a> Context<'a> {
    pub fn budget(&self) -> &'a Budget {
        self.operations.budget
    }

    /// Claims memory for as long as the job lasts.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Problem> {
        let claimed = self.lease.grow(bytes);
        claimed.map_err(|stop| Problem::stopped(stop, self.budget()))
    }
}

/// Who follows a job before its answer is ready.
#[derive(Clone, Copy)]
pub enum Audience<'a> {
    Nobody,
    /// Someone reads the budget's gauge, as a command's progress bar does.
    Gauge,
    /// A client reads a stream. This sends it the lines that come before the last, and the gauge is
    /// read too.
    Stream(&'a dyn Fn(Bytes)),
}

impl Audience<'_> {
    /// Keeping the gauge up to date costs a little, so a job does it only for a reader.
    pub fn reads_the_gauge(self) -> bool {
        !matches!(self, Self::Nobody)
    }
}
