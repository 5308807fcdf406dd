//! Chooses an answer's format by the `Accept` header, and keeps its coding from changing its
//! status.
//!
//! `Accept` is a list of *ranges*, such as `text/plain` or `text/*`. Each may have a *quality*,
//! such as `;q=0.5`, that says how much the client wants it. A quality of 0 is a refusal.

use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::{HeaderMap, HeaderName};
use mediatype::names::{_STAR, Q};
use mediatype::{MediaType, MediaTypeList, ReadParams};

use crate::api::render::Format;

/// The offered format that the client likes best; the first if it has no preference among them.
///
/// The order of the ranges is no preference, so `text/plain, application/json` is a tie.
pub fn format(headers: &HeaderMap, offered: &[Format]) -> Format {
    let mut best = offered[0];
    // Most requests have no `Accept`, or take anything, and need no parsing.
    if headers.get_all(ACCEPT).iter().all(|value| value == "*/*") {
        return best;
    }
    let mut best_liking = None;
    for &format in offered {
        let liking = liking(headers, format);
        if liking > best_liking {
            best = format;
            best_liking = liking;
        }
    }
    best
}

/// How much a client wants a format. Of two with the same quality, it would rather have the one
/// that it names more closely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Liking {
    quality: Quality,
    precision: Precision,
}

/// A `q`, in thousandths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Quality(u32);

impl Quality {
    const REFUSED: Self = Self(0);

    /// A `q` that is absent, or is not a number, counts as 1.
    fn read(text: Option<&str>) -> Self {
        let q: f32 = text.and_then(|text| text.parse().ok()).unwrap_or(1.0);
        Self((q * 1000.0) as u32)
    }
}

/// How closely a range names a format.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precision {
    AnyType,
    AnySubtype,
    Exact,
}

/// `None` if the client refuses the format, or no range covers it. A range that cannot be parsed
/// covers nothing.
fn liking(headers: &HeaderMap, format: Format) -> Option<Liking> {
    let offered = MediaType::parse(format.content_type()).expect("a format has a valid type");
    // The closest range decides, so `*/*, text/plain;q=0` refuses text.
    let closest = values(headers, ACCEPT)
        .flat_map(MediaTypeList::new)
        .filter_map(|range| liking_by(&range.ok()?, &offered))
        .max_by_key(|liking| (liking.precision, liking.quality));
    closest.filter(|liking| liking.quality != Quality::REFUSED)
}

/// What one range says of a format, if it covers it. Parameters other than `q` are ignored.
fn liking_by(range: &MediaType, offered: &MediaType) -> Option<Liking> {
    let precision = if range.essence() == offered.essence() {
        Precision::Exact
    } else if range.ty == offered.ty && range.subty == _STAR {
        Precision::AnySubtype
    } else if range.ty == _STAR && range.subty == _STAR {
        Precision::AnyType
    } else {
        return None;
    };
    let quality = Quality::read(range.get_param(Q).map(|q| q.as_str()));
    Some(Liking { quality, precision })
}

/// Small answers and streams are never compressed. The compression layer would turn their status to
/// 406 for a client that refuses that, so the refusal is taken out, as RFC 9110 permits.
pub fn allow_identity(headers: &mut HeaderMap) {
    let codings = || values(headers, ACCEPT_ENCODING).flat_map(|value| value.split(','));
    if !codings().any(is_refusal) {
        return;
    }
    // A refusal of gzip stays, since that one can be honoured.
    let is_gzip = |coding: &str| coding.to_ascii_lowercase().contains("gzip");
    let kept: Vec<&str> = codings()
        .filter(|coding| !is_refusal(coding) || is_gzip(coding))
        .collect();
    let value = kept.join(",").parse().expect("it is a header's own text");
    headers.insert(ACCEPT_ENCODING, value);
}

/// Whether an item of `Accept-Encoding` is like `identity;q=0`.
fn is_refusal(coding: &str) -> bool {
    let q = coding
        .split(';')
        .find_map(|parameter| parameter.trim().strip_prefix(['q', 'Q'])?.strip_prefix('='));
    Quality::read(q) == Quality::REFUSED
}

/// The values of a header that are text.
fn values(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter();
    values.filter_map(|value| value.to_str().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(values: &[&str]) -> Format {
        let mut headers = HeaderMap::new();
        for value in values {
            headers.append(ACCEPT, value.parse().unwrap());
        }
        format(&headers, &[Format::Json, Format::Text, Format::Png])
    }

    #[test]
    fn a_tie_goes_to_the_first_format_that_is_offered() {
        assert_eq!(chosen(&[]), Format::Json);
        assert_eq!(chosen(&["*/*"]), Format::Json);
        assert_eq!(chosen(&["text/plain, application/json"]), Format::Json);
        assert_eq!(chosen(&["image/png , text/plain"]), Format::Text);
    }

    #[test]
    fn quality_counts_before_precision() {
        assert_eq!(chosen(&["*/*", "IMAGE/PNG"]), Format::Png);
        assert_eq!(chosen(&["text/plain; Q=0.5, image/*"]), Format::Png);
    }

    #[test]
    fn the_closest_range_gives_a_format_its_quality() {
        assert_eq!(chosen(&["*/*, application/json;q=0"]), Format::Text);
        assert_eq!(chosen(&["text/*, text/plain;q=0"]), Format::Json);
    }

    #[test]
    fn other_parameters_are_ignored() {
        assert_eq!(chosen(&["text/plain;charset=ascii"]), Format::Text);
        assert_eq!(chosen(&[r#"text/html;a="b,image/png;c""#]), Format::Json);
    }

    #[test]
    fn what_cannot_be_parsed_asks_for_nothing() {
        for value in ["", "nonsense", "text/", "text/plain;q", "text/plain;a=\""] {
            assert_eq!(chosen(&[value]), Format::Json, "{value}");
        }
        assert_eq!(chosen(&["*; q=.2,, text/plain"]), Format::Text);
    }
}
