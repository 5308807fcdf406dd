//! A request as it arrived, and the way from its bytes to a job.

use std::io::Read;
use std::sync::Arc;
use std::time::Instant;

use flate2::read::MultiGzDecoder;

use super::engine::Engine;
use super::job::Job;
use super::sharing::Seat;
use super::task::Task;
use crate::api::read::{Input, decode};
use crate::api::render::Format;
use crate::api::{Code, Limit, Problem};
use crate::budget::{Budget, Lease};

/// A body above this size takes a while to read.
const LARGE_BODY_BYTES: usize = 8 << 10;
/// A zipped body is unzipped this much at a time, with a look at the limits in between.
const UNZIP_CHUNK_BYTES: usize = 16 << 10;

pub struct Call {
    pub budget: Budget,
    pub seat: Arc<Seat>,
    pub body: Vec<u8>,
    pub gzipped: bool,
    /// Covers the body, and the reading of it.
    pub lease: Lease,
    /// The fields in the query string.
    pub options: Vec<(String, String)>,
    /// Whether the body is labelled as a form or as JSON.
    pub is_labelled_form_or_json: bool,
    /// The format of the answer.
    pub format: Format,
}

impl Call {
    /// Reading a body takes at most this many times its size: a hole of one byte becomes a token
    /// and an index of four.
    pub const READING: usize = 6;

    /// A zipped body counts as large, since its true size is not yet known.
    pub(super) fn is_large(&self) -> bool {
        self.gzipped || self.body.len() > LARGE_BODY_BYTES
    }

    pub(super) fn read<J: Job>(
        mut self,
        engine: &Engine,
        arrived: Instant,
    ) -> Result<Task<'_, J>, Problem> {
        if self.gzipped {
            self.body = self.unzipped(engine.resources.limits.max_body_bytes())?;
        }
        let input = Input {
            text: &decode(&self.body)?,
            options: &self.options,
            is_labelled_form_or_json: self.is_labelled_form_or_json,
        };
        Task::read(engine, &input, &self.budget, arrived)
    }

    fn unzipped(&mut self, limit: Limit) -> Result<Vec<u8>, Problem> {
        let broken =
            |error| Code::MalformedBody.because(format!("The body is not valid gzip: {error}."));
        let stopped = |stop| Problem::stopped(stop, &self.budget);
        let mut decoder = MultiGzDecoder::new(self.body.as_slice());
        let mut bytes = Vec::new();
        let mut chunk = [0; UNZIP_CHUNK_BYTES];
        loop {
            let len = decoder.read(&mut chunk).map_err(broken)?;
            if len == 0 {
                return Ok(bytes);
            }
            if bytes.len() + len > limit.most {
                return Err(Problem::body_too_large(limit));
            }
            // Unzipping takes about a nanosecond for each byte.
            self.budget.spend(len).map_err(stopped)?;
            self.lease.grow(Self::READING * len).map_err(stopped)?;
            bytes.extend_from_slice(&chunk[..len]);
        }
    }
}
