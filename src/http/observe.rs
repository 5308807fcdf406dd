//! Gives each request an ID, a line in the log and its metrics.
//!
//! Nothing that a caller wrote is logged, but for an ID and a `traceparent` of the expected form.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::{MatchedPath, Request};
use axum::http::header::{CONTENT_LENGTH, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use metrics::{counter, histogram};
use tracing::Level;

use crate::api::{Code, Named};
use crate::budget::Label;
use crate::service::LateProblem;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// What proxies call a client that left before it had its whole answer.
const HUNG_UP: u16 = 499;
/// The methods that are logged by name. Any other is the caller's own text.
const KNOWN_METHODS: [&str; 7] = ["GET", "POST", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"];
/// The most bytes in an ID that is taken from the caller.
const LONGEST_ID: usize = 128;

pub fn is_probe(path: &str) -> bool {
    matches!(path, "/healthz" | "/readyz" | "/metrics")
}

pub async fn observe(request: Request, next: Next) -> Response {
    let mut record = Record::begin(&request);
    let label = Label::new(record.id.to_str().unwrap_or_default());
    let mut answering = pin!(next.run(request));
    // Any thread may take the next step, so each step bears the label anew.
    let mut response = poll_fn(|context| label.during(|| answering.as_mut().poll(context))).await;

    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, record.id.clone());
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    record.code = response.extensions().get().copied();
    record.late_problem = response.extensions().get().cloned();
    record.to_headers = Some(record.start.elapsed());

    let status = response.status().as_u16();
    let goes_in_pieces = response.body().size_hint().exact().is_none();
    if record.method == "POST" && goes_in_pieces {
        let unsent = content_length(response.headers());
        return response.map(|body| {
            Body::from_stream(Delivery {
                pieces: body.into_data_stream(),
                unsent,
                status,
                record,
            })
        });
    }
    record.status = status;
    response
}

fn content_length(headers: &HeaderMap) -> Option<usize> {
    headers.get(CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}

/// An answer that goes out in pieces. Its record gets its status only once the last has been taken.
struct Delivery {
    pieces: BodyDataStream,
    /// The bytes still to go, if the answer's length is known.
    unsent: Option<usize>,
    status: u16,
    record: Record,
}

impl Stream for Delivery {
    type Item = Result<Bytes, axum::Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        let piece = ready!(self.pieces.poll_next_unpin(context));
        if let Some(Ok(bytes)) = &piece
            && let Some(unsent) = &mut self.unsent
        {
            *unsent = unsent.saturating_sub(bytes.len());
        }
        // When the length is known, nothing asks for the end of the stream.
        if piece.is_none() || self.unsent == Some(0) {
            self.record.status = self.status;
        }
        Poll::Ready(piece)
    }
}

/// The caller's ID if it is plain, and otherwise a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    if let Some(id) = headers.get(REQUEST_ID)
        && is_plain_id(id.as_bytes())
    {
        return id.clone();
    }
    let fresh = format!("{:016x}", fastrand::u64(..));
    fresh.try_into().expect("hex is a header's value")
}

fn is_plain_id(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    (1..=LONGEST_ID).contains(&id.len()) && id.iter().all(is_plain)
}

/// The caller's `traceparent`, if it has the form that W3C Trace Context gives: a version other
/// than `ff`, two IDs that are not zero, and flags.
fn traceparent(headers: &HeaderMap) -> Option<HeaderValue> {
    let value = headers.get(TRACEPARENT)?;
    let mut parts = value.to_str().ok()?.split('-');
    let version = parts.next()?;
    let trace_id = parts.next()?;
    let parent_id = parts.next()?;
    let flags = parts.next()?;
    if parts.next().is_some() {
        return None;
    }

    let is_version = is_lower_hex(version, 2) && version != "ff";
    let is_id = |id: &str, len| is_lower_hex(id, len) && id.bytes().any(|digit| digit != b'0');
    if is_version && is_id(trace_id, 32) && is_id(parent_id, 16) && is_lower_hex(flags, 2) {
        return Some(value.clone());
    }
    None
}

fn is_lower_hex(text: &str, len: usize) -> bool {
    let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    text.len() == len && text.bytes().all(is_digit)
}

/// Records a request when it is dropped, which also happens if the client hangs up.
struct Record {
    start: Instant,
    method: &'static str,
    route: Option<MatchedPath>,
    id: HeaderValue,
    traceparent: Option<HeaderValue>,
    /// This is [`HUNG_UP`] until the whole answer has been handed over.
    status: u16,
    code: Option<Code>,
    /// For a stream. If it is ever set, it gives the status and the code.
    late_problem: Option<LateProblem>,
    /// The time that it took to have the answer's headers.
    to_headers: Option<Duration>,
}

impl Record {
    fn begin(request: &Request) -> Self {
        let start = Instant::now();
        let method = KNOWN_METHODS
            .into_iter()
            .find(|&method| request.method() == method);
        Self {
            start,
            method: method.unwrap_or("other"),
            route: request.extensions().get().cloned(),
            id: request_id(request.headers()),
            traceparent: traceparent(request.headers()),
            status: HUNG_UP,
            code: None,
            late_problem: None,
            to_headers: None,
        }
    }

    fn route(&self) -> &str {
        self.route.as_ref().map_or("unmatched", MatchedPath::as_str)
    }

    fn count(&self, elapsed: Duration) {
        let requests = counter!(
            "flipflop_requests_total",
            "route" => self.route().to_owned(),
            "status" => self.status.to_string()
        );
        requests.increment(1);

        let durations = histogram!(
            "flipflop_request_duration_seconds",
            "route" => self.route().to_owned()
        );
        durations.record(self.to_headers.unwrap_or(elapsed));
    }

    fn log(&self, elapsed: Duration) {
        let route = self.route();
        let traceparent = self.traceparent.as_ref();
        // An event's level must be a constant, so each level needs its own copy of the event.
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    $level,
                    request_id = self.id.to_str().ok(),
                    traceparent = traceparent.and_then(|value| value.to_str().ok()),
                    method = self.method,
                    route,
                    status = self.status,
                    code = self.code.map(Code::name),
                    duration_us = elapsed.as_micros() as u64,
                    "request"
                )
            };
        }
        match self.status {
            500 => log!(Level::ERROR),
            200 if is_probe(route) => log!(Level::DEBUG),
            _ => log!(Level::INFO),
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        if let Some(problem) = self.late_problem.as_ref().and_then(|late| late.get()) {
            self.status = problem.status;
            self.code = Some(problem.code);
        }
        let elapsed = self.start.elapsed();
        self.count(elapsed);
        self.log(elapsed);
    }
}
