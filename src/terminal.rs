//! What the terminal can show.

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};

/// Whether to write escape codes for colour to a stream. `NO_COLOR` and `CLICOLOR_FORCE` have their
/// say.
pub fn shows_colour(stream: impl RawStream) -> bool {
    // Making the stream is what turns on a Windows console's escape codes.
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}
