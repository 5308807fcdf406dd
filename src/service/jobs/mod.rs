//! The work behind each route and command. A job is plain blocking code under a [`Budget`].

mod play;
mod race;
mod solve;

use std::io::{self, Write};
use std::time::Duration;

use bytes::Bytes;
use serde::Serialize;

use super::Engine;
use crate::api::render::{self, Format};
use crate::api::request::Request;
use crate::api::{Limits, Problem};
use crate::budget::{Budget, Lease};

/// A job that costs less than this, in nanoseconds, runs in the small lane.
pub const QUICK_NS: f64 = 2e6;

pub struct Context<'a> {
    pub engine: &'a Engine,
    pub budget: &'a Budget,
    /// Holds the memory of the request and its answer.
    pub lease: &'a mut Lease,
    /// Takes the lines of a stream that come before the last.
    pub progress: Option<&'a dyn Fn(Bytes)>,
}

pub trait Job: Request + Send + 'static {
    type Answer: Serialize;

    /// The formats of the answer, the default first.
    const FORMATS: &[Format] = &[Format::Json];

    /// How long the job may take from its arrival. It must end promptly once that has passed.
    fn allowed(&self, limits: &Limits) -> Duration;

    /// Roughly the nanoseconds that it takes, if that is quickly known.
    fn cost(&self, _: &Engine, _: &Budget) -> f64 {
        f64::INFINITY
    }

    fn run(&self, context: &mut Context) -> Result<Self::Answer, Problem>;

    fn write(&self, answer: &Self::Answer, _: Format, out: &mut impl Write) -> io::Result<()> {
        render::json_line(answer, out)
    }
}
