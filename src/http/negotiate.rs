//! Chooses an answer's format by the `Accept` header.

use axum::http::HeaderMap;
use axum::http::header::ACCEPT;

use crate::api::render::Format;

/// The offered format that the client likes best; the first if it has no preference among them.
pub fn format(headers: &HeaderMap, offered: &[Format]) -> Format {
    let ranges =
        || headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok()).flat_map(|value| value.split(','));
    let liking = |format: &&Format| {
        let matches = ranges().filter_map(|range| Some((precision(range, **format)?, quality(range))));
        matches.max().filter(|&(_, quality)| quality > 0).map(|(precision, quality)| (quality, precision))
    };
    *offered.iter().rev().max_by_key(liking).expect("a format is offered")
}

fn essence(media_type: &str) -> (&str, &str) {
    media_type.split(';').next().unwrap_or_default().trim().split_once('/').unwrap_or_default()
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
    let quality = range.split(';').find_map(|parameter| parameter.trim().strip_prefix("q=")?.parse::<f32>().ok());
    (quality.unwrap_or(1.0) * 1000.0) as u32
}
