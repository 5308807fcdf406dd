//! A request as it arrived, and the way from its bytes to a job.

use std::io::Read;
use std::time::Instant;

use flate2::read::MultiGzDecoder;

use super::{Engine, Job, Task};
use crate::api::render::Format;
use crate::api::request::{Input, decode};
use crate::api::{Code, Limit, Problem};
use crate::budget::{Budget, Lease};

pub struct Call {
    pub budget: Budget,
    pub body: Vec<u8>,
    pub gzipped: bool,
    /// Covers the body, and the reading of it.
    pub lease: Lease,
    pub options: Vec<(String, String)>,
    pub form: bool,
    pub format: Format,
}

impl Call {
    /// Reading a body takes at most this many times its size: a hole of one byte becomes a token and
    /// an index of four.
    pub const READING: usize = 6;

    pub(super) fn read<J: Job>(mut self, engine: &Engine, arrived: Instant) -> Result<Task<'_, J>, Problem> {
        if self.gzipped {
            self.body = self.unzipped(engine.resources.limits.max_body_bytes())?;
        }
        let input = Input { text: &decode(&self.body)?, options: &self.options, form: self.form };
        Task::read(engine, &input, &self.budget, arrived)
    }

    fn unzipped(&mut self, limit: Limit) -> Result<Vec<u8>, Problem> {
        let (mut decoder, mut bytes, mut chunk) =
            (MultiGzDecoder::new(self.body.as_slice()), Vec::new(), [0; 16 << 10]);
        let broken = |error| Code::MalformedBody.because(format!("The body is not valid gzip: {error}."));
        while let len @ 1.. = decoder.read(&mut chunk).map_err(broken)? {
            if bytes.len() + len > limit.most {
                return Err(Problem::body_too_large(limit));
            }
            self.budget.spend(len)?;
            self.lease.grow(Self::READING * len)?;
            bytes.extend_from_slice(&chunk[..len]);
        }
        Ok(bytes)
    }
}
