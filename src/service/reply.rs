//! Turns answers and problems into responses.

use std::convert::Infallible;
use std::marker::PhantomData;

use axum::body::Body;
use axum::http::header::{
    ACCEPT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE,
};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;

use super::report::Report;
use crate::api::answer::Failure;
use crate::api::render::{Format, json_bytes};
use crate::api::{Code, Problem};

/// A large file goes out in pieces of this size, as a large answer does.
const PIECE: usize = 64 << 10;

/// The answer `A`, in whichever format was asked for. It is written already.
pub struct Answered<A>(Response, PhantomData<A>);

impl<A> IntoResponse for Answered<A> {
    fn into_response(self) -> Response {
        self.0
    }
}

impl<A> Answered<A> {
    pub(super) fn whole(format: Format, pieces: Vec<Bytes>) -> Self {
        Self(in_pieces(content_type(format), pieces), PhantomData)
    }

    /// A problem before the first line is the response. A later one is the last line.
    pub(super) async fn in_lines(
        lines: impl Stream<Item = Result<Bytes, Problem>> + Send + 'static,
        report: Report,
    ) -> Result<Self, Problem> {
        let mut lines = Box::pin(lines);
        let first = lines.next().await.transpose()?;
        let rest =
            lines.map(move |line| line.unwrap_or_else(|problem| last_line(problem, &report)));
        let all = stream::iter(first).chain(rest);
        let body = Body::from_stream(all.map(Ok::<_, Infallible>));
        let mut response = typed(content_type(Format::JsonLines), body);
        // Without this, nginx holds the lines back until the last has come.
        let unbuffered = HeaderValue::from_static("no");
        response
            .headers_mut()
            .insert("x-accel-buffering", unbuffered);
        Ok(Self(response, PhantomData))
    }
}

impl<A: Serialize> Answered<A> {
    /// For an answer that takes no job.
    pub fn json(answer: &A) -> Self {
        Self::whole(Format::Json, vec![json_bytes(answer)])
    }
}

fn content_type(format: Format) -> HeaderValue {
    HeaderValue::from_static(format.content_type())
}

fn typed(content_type: HeaderValue, body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}

pub fn respond(content_type: HeaderValue, bytes: Bytes) -> Response {
    let piece_at = |start: usize| bytes.slice(start..bytes.len().min(start + PIECE));
    let starts = (0..bytes.len()).step_by(PIECE);
    in_pieces(content_type, starts.map(piece_at).collect())
}

/// Other requests run between the pieces.
fn in_pieces(content_type: HeaderValue, mut pieces: Vec<Bytes>) -> Response {
    if pieces.len() <= 1 {
        let whole = pieces.pop().unwrap_or_default();
        return typed(content_type, whole.into());
    }
    let len: usize = pieces.iter().map(Bytes::len).sum();
    let pieces = stream::iter(pieces).then(async |piece| {
        if piece.len() >= PIECE {
            tokio::task::yield_now().await;
        }
        Ok::<_, Infallible>(piece)
    });
    let mut response = typed(content_type, Body::from_stream(pieces));
    response.headers_mut().insert(CONTENT_LENGTH, len.into());
    response
}

/// Ends a stream with a problem, after its 200 has gone out.
fn last_line(problem: Problem, report: &Report) -> Bytes {
    report.facts().problem = Some(problem.clone());
    json_bytes(&Failure::from(problem))
}

/// The header that tells a client how to do better, for the problems that have one.
fn advice(code: Code) -> Option<(HeaderName, &'static str)> {
    match code {
        Code::Overloaded => Some((RETRY_AFTER, "1")),
        Code::UnsupportedEncoding => Some((ACCEPT_ENCODING, "gzip")),
        Code::Unauthorized => Some((WWW_AUTHENTICATE, "Bearer")),
        _ => None,
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let content_type = HeaderValue::from_static("application/problem+json");
        let mut response = respond(content_type, json_bytes(&self));
        *response.status_mut() =
            StatusCode::from_u16(self.status).expect("every code has a valid status");
        if let Some((name, value)) = advice(self.code) {
            let value = HeaderValue::from_static(value);
            response.headers_mut().insert(name, value);
        }
        // The log takes it from here.
        response.extensions_mut().insert(self);
        response
    }
}
