//! No `Accept` header chooses a format that it does not cover, other than the default.
#![no_main]

#[path = "../../src/service/negotiate.rs"]
mod negotiate;

use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::{HeaderMap, HeaderValue};
use flipflop::internal::Format;

/// Where `negotiate` looks for it.
mod api {
    pub mod render {
        pub use flipflop::internal::Format;
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each line of the input is a value of both headers.
    let mut headers = HeaderMap::new();
    for line in bytes.split(|&byte| byte == b'\n') {
        if let Ok(value) = HeaderValue::from_bytes(line) {
            headers.append(ACCEPT, value.clone());
            headers.append(ACCEPT_ENCODING, value);
        }
    }

    negotiate::allow_identity(&mut headers);
    let chosen = negotiate::format(&headers, &[Format::Json, Format::Csv]);
    let mentions = |word: &[u8]| {
        bytes
            .windows(word.len())
            .any(|window| window.eq_ignore_ascii_case(word))
    };
    assert!(chosen == Format::Json || mentions(b"text/") || mentions(b"*/*"));
});
