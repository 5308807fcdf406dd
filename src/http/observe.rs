//! Gives each request an ID, a line in the log and its metrics.
//!
//! Nothing that a caller wrote is logged, but for an ID and a `traceparent` of the expected form.

use std::task::{Poll, ready};
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request};
use axum::http::header::{CONTENT_LENGTH, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use metrics::{counter, histogram};
use tracing::Level;

use crate::api::{Code, shapes::Named};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// What proxies call a client that left before it had its whole answer.
const HUNG_UP: u16 = 499;

pub fn is_probe(path: &str) -> bool {
    matches!(path, "/healthz" | "/readyz" | "/metrics")
}

/// Records a request when it is dropped, which also happens if the client hangs up.
struct Record {
    start: Instant,
    method: &'static str,
    route: Option<MatchedPath>,
    id: HeaderValue,
    traceparent: Option<HeaderValue>,
    status: u16,
    code: Option<Code>,
    to_headers: Option<Duration>,
}

pub async fn observe(request: Request, next: Next) -> Response {
    let methods = ["GET", "POST", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"];
    let mut record = Record {
        start: Instant::now(),
        method: methods
            .into_iter()
            .find(|&method| request.method() == method)
            .unwrap_or("other"),
        route: request.extensions().get().cloned(),
        id: request_id(request.headers()),
        traceparent: request
            .headers()
            .get(TRACEPARENT)
            .filter(|value| is_traceparent(value.as_bytes()))
            .cloned(),
        status: HUNG_UP,
        code: None,
        to_headers: None,
    };
    let mut response = next.run(request).await;
    (record.status, record.code) = (
        response.status().as_u16(),
        response.extensions().get().copied(),
    );
    response.headers_mut().insert(REQUEST_ID, record.id.clone());
    response
        .headers_mut()
        .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    record.to_headers = Some(record.start.elapsed());
    if record.method == "POST" && response.body().size_hint().exact().is_none() {
        let len = response
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|len| len.to_str().ok()?.parse().ok());
        return response.map(|body| record.follow(body, len));
    }
    response
}

impl Record {
    /// An answer that goes out in pieces gets its status only once the last has been taken. With a
    /// known `len`, nothing asks for the end of the stream.
    fn follow(mut self, body: Body, mut len: Option<usize>) -> Body {
        let (status, mut pieces) = (
            std::mem::replace(&mut self.status, HUNG_UP),
            body.into_data_stream(),
        );
        Body::from_stream(stream::poll_fn(move |context| {
            let piece = ready!(pieces.poll_next_unpin(context));
            let sent = piece.iter().flatten().map(Bytes::len).sum();
            len = len.map(|len| len.saturating_sub(sent));
            let record = &mut self;
            record.status = if piece.is_none() || len == Some(0) {
                status
            } else {
                HUNG_UP
            };
            Poll::Ready(piece)
        }))
    }
}

fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=128).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte))
    };
    let fresh = || {
        format!("{:016x}", fastrand::u64(..))
            .try_into()
            .expect("hex is a header's value")
    };
    headers
        .get(REQUEST_ID)
        .filter(is_plain)
        .cloned()
        .unwrap_or_else(fresh)
}

/// W3C Trace Context: a version other than `ff`, two IDs that are not zero, and flags, in lower-case hex.
fn is_traceparent(value: &[u8]) -> bool {
    let is_hex = |part: &[u8]| {
        part.iter()
            .all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    };
    let is_zero_id = |part: &[u8]| part.len() > 2 && part.iter().all(|&digit| digit == b'0');
    let valid_len = |part: &[u8]| {
        if is_hex(part) && !is_zero_id(part) {
            part.len()
        } else {
            0
        }
    };
    value
        .split(|&byte| byte == b'-')
        .map(valid_len)
        .eq([2, 32, 16, 2])
        && !value.starts_with(b"ff")
}

impl Drop for Record {
    fn drop(&mut self) {
        let (route, elapsed) = (
            self.route.as_ref().map_or("unmatched", MatchedPath::as_str),
            self.start.elapsed(),
        );
        counter!("flipflop_requests_total", "route" => route.to_owned(), "status" => self.status.to_string())
            .increment(1);
        histogram!("flipflop_request_duration_seconds", "route" => route.to_owned())
            .record(self.to_headers.unwrap_or(elapsed));
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    $level,
                    request_id = self.id.to_str().ok(),
                    traceparent = self
                        .traceparent
                        .as_ref()
                        .and_then(|value| value.to_str().ok()),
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
