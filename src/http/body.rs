//! Receives a request's body within the limits on its size, its time and the memory in flight.

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use futures_util::StreamExt;

use super::{App, negotiate};
use crate::api::render::Format;
use crate::api::{Code, Problem};
use crate::budget::{Budget, Lease};
use crate::service::Call;

/// Reading a body takes at most this many times its size: a hole of one byte becomes a token and an
/// index of four.
const READING: usize = 6;

pub async fn receive(app: &App, request: Request, offered: &[Format]) -> Result<Call, Problem> {
    let (head, body) = request.into_parts();
    let budget = Budget::new(&app.service.engine.capacity);
    let (timeout, mut lease) = (app.config.body_timeout_ms, budget.lease());
    let late = |_| Code::RequestTimeout.because(format!("The body did not arrive within {} ms.", timeout.as_millis()));
    let body = collect(body, app.config.resources.limits.max_body_bytes, &mut lease);
    let body = tokio::time::timeout(timeout, body).await.map_err(late)??;
    let form = b"application/x-www-form-urlencoded";
    let label = head.headers.get(CONTENT_TYPE).and_then(|label| label.as_bytes().get(..form.len()));
    Ok(Call {
        budget,
        body,
        lease,
        options: form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect(),
        form: label.is_some_and(|label| label.eq_ignore_ascii_case(form)),
        format: negotiate::format(&head.headers, offered),
    })
}

/// Memory is claimed as bytes arrive, so a client cannot hold any by merely announcing a length.
async fn collect(body: Body, most: usize, lease: &mut Lease) -> Result<Vec<u8>, Problem> {
    let too_large = || Code::BodyTooLarge.because(format!("The body is larger than the limit of {most} bytes."));
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Code::MalformedBody.because("The body broke off before its end."))?;
        if bytes.len() + chunk.len() > most {
            return Err(too_large());
        }
        lease.grow(READING * chunk.len())?;
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
