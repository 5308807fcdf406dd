//! The IDs by which a request is followed: its own, and that of its caller's trace. They are all of a
//! caller's text that is ever logged, so each is taken only in its expected form.

use axum::http::{HeaderMap, HeaderName, HeaderValue, Request};
use tower_http::request_id::{MakeRequestId, RequestId};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// The most bytes in an ID that is taken from the caller.
const LONGEST_ID: usize = 128;

/// Names the requests that come with no ID.
#[derive(Clone)]
pub struct RandomId;

impl MakeRequestId for RandomId {
    fn make_request_id<B>(&mut self, _: &Request<B>) -> Option<RequestId> {
        let id = format!("{:016x}", fastrand::u64(..));
        id.parse().ok().map(RequestId::new)
    }
}

/// Takes out each of the two headers if it is not in its form.
pub fn drop_unfit(headers: &mut HeaderMap) {
    if headers
        .get(REQUEST_ID)
        .is_some_and(|id| !is_plain_id(id.as_bytes()))
    {
        headers.remove(REQUEST_ID);
    }
    if headers
        .get(TRACEPARENT)
        .is_some_and(|value| trace_id(value).is_none())
    {
        headers.remove(TRACEPARENT);
    }
}

fn is_plain_id(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    (1..=LONGEST_ID).contains(&id.len()) && id.iter().all(is_plain)
}

/// The trace that a `traceparent` names, if it has the form that W3C Trace Context gives: a version
/// other than `ff`, two IDs that are not zero, and flags.
pub fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut parts = traceparent.to_str().ok()?.split('-');
    let version = parts.next()?;
    let trace_id = parts.next()?;
    let parent_id = parts.next()?;
    let flags = parts.next()?;

    let is_version = is_lower_hex(version, 2) && version != "ff";
    let is_id = |id: &str, len| is_lower_hex(id, len) && id.bytes().any(|digit| digit != b'0');
    let are_fit =
        is_version && is_id(trace_id, 32) && is_id(parent_id, 16) && is_lower_hex(flags, 2);
    (are_fit && parts.next().is_none()).then_some(trace_id)
}

fn is_lower_hex(text: &str, len: usize) -> bool {
    let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    text.len() == len && text.bytes().all(is_digit)
}
