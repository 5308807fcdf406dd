//! The limit on the contact sheets that `--png` draws.

use std::io;

use crate::cli::session::Session;

/// All the puzzles of a contact sheet are held at once, so they are limited as those of a batch are,
/// and by the memory.
pub fn check_sheet_len(session: &Session, puzzles: usize) -> io::Result<()> {
    const PUZZLES_PER_MB: usize = 10;
    let resources = session.resources();
    let limit = resources.limits.max_batch();
    let fitting = PUZZLES_PER_MB * resources.memory_budget_mb;
    let message = if puzzles > limit.most {
        format!("--png draws no more puzzles than the limit of {limit}")
    } else if puzzles > fitting {
        format!("--png draws no more than {fitting} puzzles, unless you raise --memory-budget-mb")
    } else {
        return Ok(());
    };
    Err(io::Error::other(message))
}
