//! Receives a request's body within the limits on its size, its time and the memory in flight.

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use futures_util::StreamExt;

use super::{App, negotiate};
use crate::api::render::Format;
use crate::api::{Code, Limit, Problem};
use crate::budget::{Budget, Lease};
use crate::service::Call;

pub async fn receive(app: &App, request: Request, offered: &[Format]) -> Result<Call, Problem> {
    let (head, body) = request.into_parts();
    let gzipped = is_gzipped(&head.headers)?;
    let budget = Budget::new(&app.service.engine.capacity);
    let (timeout, mut lease) = (app.config.body_timeout_ms, budget.lease());
    let late = |_| {
        Code::RequestTimeout.because(format!(
            "The body did not arrive within {} ms (--body-timeout-ms).",
            timeout.as_millis()
        ))
    };
    let body = collect(
        body,
        app.config.resources.limits.max_body_bytes(),
        &mut lease,
    );
    let body = tokio::time::timeout(timeout, body).await.map_err(late)??;
    let form = b"application/x-www-form-urlencoded";
    let label = head
        .headers
        .get(CONTENT_TYPE)
        .and_then(|label| label.as_bytes().get(..form.len()));
    Ok(Call {
        budget,
        body,
        gzipped,
        lease,
        options: form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes())
            .into_owned()
            .collect(),
        form: label.is_some_and(|label| label.eq_ignore_ascii_case(form)),
        format: negotiate::format(&head.headers, offered),
    })
}

fn is_gzipped(headers: &HeaderMap) -> Result<bool, Problem> {
    let codings = headers
        .get_all(CONTENT_ENCODING)
        .iter()
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    let mut codings = codings
        .map(<[u8]>::trim_ascii)
        .filter(|coding| !coding.is_empty() && !coding.eq_ignore_ascii_case(b"identity"));
    match (
        codings.next().map(<[u8]>::to_ascii_lowercase).as_deref(),
        codings.next(),
    ) {
        (None, _) => Ok(false),
        (Some(b"gzip" | b"x-gzip"), None) => Ok(true),
        _ => Err(Code::UnsupportedEncoding
            .because("The only `Content-Encoding` that is read is `gzip`, applied once.")),
    }
}

/// Memory is claimed as bytes arrive, so a client cannot hold any by merely announcing a length. A
/// body that gets none is still read to its end, so that the connection can carry the retry.
async fn collect(body: Body, limit: Limit, lease: &mut Lease) -> Result<Vec<u8>, Problem> {
    let (most, too_large) = (limit.most, || Problem::body_too_large(limit));
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let (mut chunks, mut bytes, mut len) = (body.into_data_stream(), Ok(Vec::new()), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk =
            chunk.map_err(|_| Code::MalformedBody.because("The body broke off before its end."))?;
        len += chunk.len();
        if len > most {
            return Err(too_large());
        }
        if let Ok(kept) = &mut bytes {
            match lease.grow(Call::READING * chunk.len()) {
                Ok(()) => kept.extend_from_slice(&chunk),
                Err(stop) => bytes = lease.resize(0).and(Err(stop)),
            }
        }
    }
    Ok(bytes?)
}
