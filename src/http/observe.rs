//! Gives each request a span, a line in the log and its metrics.

use std::mem;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::{MatchedPath, Request};
use axum::http::header::CONTENT_LENGTH;
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use metrics::{counter, histogram};
use tracing::{Instrument, Level, Span};

use super::export::{self, ExportedSpan};
use super::ids::{self, REQUEST_ID, TRACEPARENT};
use super::log::REQUESTS;
use crate::api::Named;
use crate::service::{Facts, Report};

/// What proxies call a client that left before it had its whole answer.
const HUNG_UP: u16 = 499;
/// The methods that are logged by name. Any other is the caller's own text.
const KNOWN_METHODS: [&str; 7] = ["GET", "POST", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"];

pub fn is_probe(path: &str) -> bool {
    matches!(path, "/healthz" | "/readyz" | "/metrics")
}

pub async fn observe(mut request: Request, next: Next) -> Response {
    let mut record = Record::begin(&request);
    request.extensions_mut().insert(record.report.clone());
    let mut response = next.run(request).instrument(record.span.clone()).await;

    record.exchange.to_headers = Some(record.start.elapsed());
    if let Some(problem) = response.extensions_mut().remove() {
        record.report.facts().problem = Some(problem);
    }
    let status = response.status().as_u16();
    let goes_in_pieces = response.body().size_hint().exact().is_none();
    if record.exchange.method == "POST" && goes_in_pieces {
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
    record.exchange.status = status;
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
            self.record.exchange.status = self.status;
        }
        Poll::Ready(piece)
    }
}

/// Records a request once it is dropped, which also happens if the client hangs up, and its job has
/// ended.
struct Record {
    start: Instant,
    span: Span,
    report: Report,
    exchange: Exchange,
}

impl Record {
    fn begin(request: &Request) -> Self {
        let start = Instant::now();
        let mut exchange = Exchange::of(request);
        let span = exchange.open_span(request.headers());
        Self {
            start,
            span,
            report: Report::default(),
            exchange,
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let elapsed = self.start.elapsed();
        let exchange = mem::take(&mut self.exchange);
        let span = mem::replace(&mut self.span, Span::none());
        self.report.when_complete(move |facts| {
            exchange.record(facts, elapsed);
            // The span takes attributes only while it is open.
            drop(span);
        });
    }
}

/// What HTTP itself knows of a request and its answer.
#[derive(Default)]
struct Exchange {
    method: &'static str,
    route: Option<MatchedPath>,
    id: Option<HeaderValue>,
    traceparent: Option<HeaderValue>,
    peer: Option<IpAddr>,
    exported: Option<ExportedSpan>,
    /// This is [`HUNG_UP`] until the whole answer has been handed over.
    status: u16,
    /// The time that it took to have the answer's headers.
    to_headers: Option<Duration>,
}

impl Exchange {
    fn of(request: &Request) -> Self {
        let headers = request.headers();
        let method = KNOWN_METHODS
            .into_iter()
            .find(|&method| request.method() == method);
        let peer = request.extensions().get::<SocketAddr>();
        Self {
            method: method.unwrap_or("other"),
            route: request.extensions().get().cloned(),
            id: headers.get(REQUEST_ID).cloned(),
            traceparent: headers.get(TRACEPARENT).cloned(),
            peer: peer.map(|peer| peer.ip().to_canonical()),
            exported: None,
            status: HUNG_UP,
            to_headers: None,
        }
    }

    fn open_span(&mut self, headers: &HeaderMap) -> Span {
        if is_probe(self.route()) {
            return Span::none();
        }
        let is_exported = export::is_on();
        let span = tracing::info_span!(
            target: REQUESTS,
            parent: None,
            "request",
            request_id = text(&self.id),
            otel.kind = is_exported.then_some("server"),
        );
        if is_exported {
            self.exported = Some(ExportedSpan::new(&span, headers));
        }
        span
    }

    fn record(mut self, facts: &Facts, elapsed: Duration) {
        if let Some(problem) = &facts.problem {
            // A stream that fails has sent its 200 already.
            self.status = problem.status;
        }
        self.count(facts, elapsed);
        self.log(facts, elapsed);
        if let Some(span) = &self.exported {
            span.describe_request(self.method, self.route(), self.status, self.peer);
            span.describe_work(facts);
        }
    }

    fn route(&self) -> &str {
        self.route.as_ref().map_or("unmatched", MatchedPath::as_str)
    }

    fn count(&self, facts: &Facts, elapsed: Duration) {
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

        if let Some(resource) = facts.resource() {
            counter!("flipflop_rejections_total", "resource" => resource).increment(1);
        }
    }

    fn log(&self, facts: &Facts, elapsed: Duration) {
        let trace_id = match &self.exported {
            Some(span) => Some(span.trace_id.as_str()),
            None => self.traceparent.as_ref().and_then(ids::trace_id),
        };
        // An event's level must be a constant, so each level needs its own copy of the event.
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    parent: None,
                    $level,
                    request_id = text(&self.id),
                    traceparent = text(&self.traceparent),
                    method = self.method,
                    route = self.route(),
                    status = self.status,
                    code = facts.code(),
                    duration_us = elapsed.as_micros() as u64,
                    trace_id,
                    peer = self.peer.map(display),
                    key = facts.key,
                    resource = facts.resource(),
                    outcome = facts.outcome.map(Named::name),
                    stopped = facts.stopped.map(Named::name),
                    rows = facts.rows,
                    cols = facts.cols,
                    states = facts.states,
                    puzzles = facts.puzzles,
                    waited_us = facts.waited_us,
                    cpu_us = facts.cpu_us,
                    "request"
                )
            };
        }
        match self.status {
            500 => log!(Level::ERROR),
            200 if is_probe(self.route()) => log!(Level::DEBUG),
            _ => log!(Level::INFO),
        }
    }
}

fn text(header: &Option<HeaderValue>) -> Option<&str> {
    header.as_ref()?.to_str().ok()
}
