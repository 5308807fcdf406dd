//! Receives a request's body within the limits on its size, its time and the memory in flight.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use futures_util::StreamExt;
use tokio::time::timeout;

use super::{App, negotiate};
use crate::api::render::Format;
use crate::api::{Code, Limit, Problem};
use crate::budget::{Budget, Lease};
use crate::service::{Call, JobKind};

/// Reads a request into a call, whose answer will have one of the `offered` formats.
pub async fn receive(
    app: &App,
    request: Request,
    offered: &[Format],
    kind: JobKind,
) -> Result<Call, Problem> {
    let (head, body) = request.into_parts();
    let gzipped = is_gzipped(&head.headers)?;
    let seat = app.service.seat(kind);
    let budget = Budget::sharing(&app.service.engine.capacity, seat.clone());
    let mut lease = budget.lease();

    let most_bytes = app.config.resources.limits.max_body_bytes();
    let most_time = app.config.body_timeout_ms;
    let body = match timeout(most_time, collect(body, most_bytes, &budget, &mut lease)).await {
        Ok(collected) => collected?,
        Err(_) => return Err(too_late(most_time)),
    };

    let query = head.uri.query().unwrap_or_default().as_bytes();
    Ok(Call {
        budget,
        seat,
        body,
        gzipped,
        lease,
        options: form_urlencoded::parse(query).into_owned().collect(),
        is_labelled_form_or_json: is_labelled_form_or_json(&head.headers),
        format: negotiate::format(&head.headers, offered),
    })
}

fn too_late(most_time: Duration) -> Problem {
    Code::RequestTimeout.because(format!(
        "The body did not arrive within {} ms (--body-timeout-ms).",
        most_time.as_millis()
    ))
}

fn is_labelled_form_or_json(headers: &HeaderMap) -> bool {
    const LABELS: [&[u8]; 2] = [b"application/x-www-form-urlencoded", b"application/json"];
    let Some(label) = headers.get(CONTENT_TYPE) else {
        return false;
    };
    LABELS.into_iter().any(|known| {
        let start = label.as_bytes().get(..known.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(known))
    })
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
        return Err(Code::UnsupportedEncoding
            .because("The only `Content-Encoding` that is read is `gzip`, applied once."));
    }
    Ok(true)
}

/// Memory is claimed as bytes arrive, so a client cannot hold any by merely announcing a length.
async fn collect(
    body: Body,
    limit: Limit,
    budget: &Budget,
    lease: &mut Lease,
) -> Result<Vec<u8>, Problem> {
    let mut chunks = Chunks::new(body, limit)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = chunks.next().await? {
        if let Err(stop) = lease.grow(Call::READING * chunk.len()) {
            // A body that gets no memory gives back what it has. It is still read to its end, so
            // that the connection can carry the retry.
            drop(chunk);
            drop(bytes);
            *lease = budget.lease();
            chunks.discard_rest().await?;
            return Err(Problem::stopped(stop, budget));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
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
