//! Chooses an answer's format by the `Accept` header, and keeps its coding from changing its status.

use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::{HeaderMap, HeaderName};

use crate::api::render::Format;

/// The offered format that the client likes best; the first if it has no preference among them.
pub fn format(headers: &HeaderMap, offered: &[Format]) -> Format {
    let liking = |format: &&Format| {
        let matches = list(headers, ACCEPT)
            .filter_map(|range| Some((precision(range, **format)?, quality(range))));
        matches
            .max()
            .filter(|&(_, quality)| quality > 0)
            .map(|(precision, quality)| (quality, precision))
    };
    *offered
        .iter()
        .rev()
        .max_by_key(liking)
        .expect("a format is offered")
}

/// Small answers and streams are never compressed. The compression layer would turn their status to
/// 406 for a client that refuses that, so the refusal is taken out, as RFC 9110 permits.
pub fn allow_identity(headers: &mut HeaderMap) {
    let codings = || list(headers, ACCEPT_ENCODING);
    let is_gzip = |coding: &str| coding.to_ascii_lowercase().contains("gzip");
    if codings().any(|coding| quality(coding) == 0) {
        let kept =
            Vec::from_iter(codings().filter(|coding| quality(coding) > 0 || is_gzip(coding)))
                .join(",");
        headers.insert(
            ACCEPT_ENCODING,
            kept.parse().expect("it is made of a header's text"),
        );
    }
}

fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers
        .get_all(name)
        .iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|value| value.split(','))
}

fn essence(media_type: &str) -> (&str, &str) {
    media_type
        .split(';')
        .next()
        .unwrap_or_default()
        .trim()
        .split_once('/')
        .unwrap_or_default()
}

/// How closely a media range names a format, if it covers it.
fn precision(range: &str, format: Format) -> Option<u8> {
    let (kind, subtype) = essence(format.content_type());
    match essence(range) {
        ("*", "*") => Some(0),
        (asked, _) if !asked.eq_ignore_ascii_case(kind) => None,
        (_, "*") => Some(1),
        (_, asked) => asked.eq_ignore_ascii_case(subtype).then_some(2),
    }
}

/// A range's `q`, in thousandths.
fn quality(range: &str) -> u32 {
    let quality = range.split(';').find_map(|parameter| {
        parameter
            .trim()
            .strip_prefix(['q', 'Q'])?
            .strip_prefix('=')?
            .parse::<f32>()
            .ok()
    });
    (quality.unwrap_or(1.0) * 1000.0) as u32
}
