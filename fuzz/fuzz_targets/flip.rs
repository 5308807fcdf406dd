//! A Flip game ID that reads is written back with the same digits.
#![no_main]

use flipflop::internal::notation::FlipId;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(Ok(id)) = FlipId::recognise(text) else {
        return;
    };
    // The service applies its limit on cells at this point.
    if id.rows.saturating_mul(id.cols) > 4096 {
        return;
    }
    let Ok((rules, board)) = id.read() else {
        return;
    };
    let digits = |id: &str| {
        id.split_once(':')
            .map(|(_, rest)| rest.replace(char::is_whitespace, "").to_lowercase())
    };
    let written = FlipId::write(&rules, &board);
    assert_eq!(digits(&written), digits(without_quotes(text.trim())));
});

/// One pair of quotes may stand around the whole ID.
fn without_quotes(text: &str) -> &str {
    let between = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or(between('\'')).unwrap_or(text)
}
