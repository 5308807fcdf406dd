//! Receives a request's body within the limits on its size, its time and the memory in flight.

use std::borrow::Cow;
use std::io::Read;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::read::MultiGzDecoder;
use futures_util::StreamExt;
use tokio::time::timeout;

use super::Service;
use crate::api::read::decode;
use crate::api::{Code, Limit, Problem};
use crate::budget::{Budget, Lease};

/// Reading a body takes at most this many times its size: a hole of one byte becomes a token and an
/// index of four.
const READING: usize = 6;
/// A body above this size takes a while to read.
const LARGE_BYTES: usize = 8 << 10;
/// A zipped body is unzipped this much at a time, with a look at the limits in between.
const UNZIP_CHUNK_BYTES: usize = 16 << 10;

/// A body that has arrived whole.
pub struct Received {
    bytes: Vec<u8>,
    is_gzipped: bool,
    limit: Limit,
    /// Covers the body, and the reading of it.
    lease: Lease,
}

impl Received {
    pub async fn from(
        body: Body,
        headers: &HeaderMap,
        service: &Service,
        budget: &Budget,
    ) -> Result<Self, Problem> {
        let mut received = Self {
            bytes: Vec::new(),
            is_gzipped: is_gzipped(headers)?,
            limit: service.engine.resources.limits.max_body_bytes(),
            lease: budget.lease(),
        };
        let collected = timeout(service.body_timeout, received.collect(body, budget)).await;
        collected.map_err(|_| Problem::too_late(service.body_timeout))??;
        Ok(received)
    }

    /// Memory is claimed as bytes arrive, so a client cannot hold any by merely announcing a length.
    async fn collect(&mut self, body: Body, budget: &Budget) -> Result<(), Problem> {
        let mut chunks = Chunks::new(body, self.limit)?;
        while let Some(chunk) = chunks.next().await? {
            if let Err(stop) = self.lease.grow(READING * chunk.len()) {
                // A body that gets no memory gives back what it has. It is still read to its end, so
                // that the connection can carry the retry.
                drop(chunk);
                self.bytes = Vec::new();
                self.lease = budget.lease();
                chunks.discard_rest().await?;
                return Err(Problem::stopped(stop, budget));
            }
            self.bytes.extend_from_slice(&chunk);
        }
        Ok(())
    }

    /// A zipped body counts as large, since its true size is not yet known.
    pub fn is_large(&self) -> bool {
        self.is_gzipped || self.bytes.len() > LARGE_BYTES
    }

    /// This may take a while, so it is for the job's own thread.
    pub fn text(&mut self, budget: &Budget) -> Result<Cow<'_, str>, Problem> {
        if self.is_gzipped {
            self.bytes = self.unzipped(budget)?;
        }
        decode(&self.bytes)
    }

    fn unzipped(&mut self, budget: &Budget) -> Result<Vec<u8>, Problem> {
        let broken =
            |error| Code::MalformedBody.because(format!("The body is not valid gzip: {error}."));
        let stopped = |stop| Problem::stopped(stop, budget);
        let mut decoder = MultiGzDecoder::new(self.bytes.as_slice());
        let mut bytes = Vec::new();
        let mut chunk = [0; UNZIP_CHUNK_BYTES];
        loop {
            let len = decoder.read(&mut chunk).map_err(broken)?;
            if len == 0 {
                return Ok(bytes);
            }
            if bytes.len() + len > self.limit.most {
                return Err(Problem::body_too_large(self.limit));
            }
            // Unzipping takes about a nanosecond for each byte.
            budget.spend(len).map_err(stopped)?;
            self.lease.grow(READING * len).map_err(stopped)?;
            bytes.extend_from_slice(&chunk[..len]);
        }
    }
}

/// Fails if the body has any other coding than one gzip.
fn is_gzipped(headers: &HeaderMap) -> Result<bool, Problem> {
    let mut codings = headers
        .get_all(CONTENT_ENCODING)
        .iter()
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b','))
        .map(<[u8]>::trim_ascii)
        .filter(|coding| !coding.is_empty() && !coding.eq_ignore_ascii_case(b"identity"));
    let Some(first) = codings.next() else {
        return Ok(false);
    };
    let is_gzip = first.eq_ignore_ascii_case(b"gzip") || first.eq_ignore_ascii_case(b"x-gzip");
    if !is_gzip || codings.next().is_some() {
        return Err(Problem::unsupported_encoding());
    }
    Ok(true)
}

/// The chunks of a body, which fail once they pass the limit on its size.
struct Chunks {
    stream: BodyDataStream,
    limit: Limit,
    received: usize,
}

impl Chunks {
    fn new(body: Body, limit: Limit) -> Result<Self, Problem> {
        let announced = body.size_hint().lower();
        if announced > limit.most as u64 {
            return Err(Problem::body_too_large(limit));
        }
        Ok(Self {
            stream: body.into_data_stream(),
            limit,
            received: 0,
        })
    }

    async fn next(&mut self) -> Result<Option<Bytes>, Problem> {
        let Some(chunk) = self.stream.next().await else {
            return Ok(None);
        };
        let Ok(chunk) = chunk else {
            return Err(Code::MalformedBody.because("The body broke off before its end."));
        };
        self.received += chunk.len();
        if self.received > self.limit.most {
            return Err(Problem::body_too_large(self.limit));
        }
        Ok(Some(chunk))
    }

    async fn discard_rest(&mut self) -> Result<(), Problem> {
        while self.next().await?.is_some() {}
        Ok(())
    }
}
