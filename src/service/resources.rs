//! The settings for what all jobs may use together.

use clap::builder::RangedU64ValueParser;

use crate::api::Limits;
use crate::library::{MOST_THREADS, cpus};

/// The budget wherever there is room for it.
const USUAL_BUDGET_MB: u64 = 1024;
const LARGEST_BUDGET_MB: u64 = 1 << 20;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Solver threads; by default, the CPUs that the container allows
    #[arg(long, value_name = "N", default_value_t = cpus())]
    #[arg(value_parser = up_to(MOST_THREADS as u64))]
    pub threads: usize,
    /// MiB for bodies, searches, answers and cached plans together; by default, 1024 or three
    /// quarters of the memory that the process may have, whichever is less
    #[arg(long, value_name = "N", default_value_t = default_budget_mb())]
    #[arg(value_parser = up_to(LARGEST_BUDGET_MB))]
    pub memory_budget_mb: usize,
    #[command(flatten)]
    pub limits: Limits,
}

/// Reads a number from 1 to `most`.
fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

#[cfg(target_os = "linux")]
fn default_budget_mb() -> usize {
    use std::sync::LazyLock;
    // Each command's flags ask for it.
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(super::memory_limit::least);
    budget_mb_within(*LIMIT)
}

#[cfg(not(target_os = "linux"))]
fn default_budget_mb() -> usize {
    budget_mb_within(None)
}

/// A quarter of the memory is left for what the budget does not count: the program, its
/// stacks and sockets, and freed memory that the allocator has yet to give back.
fn budget_mb_within(limit_bytes: Option<u64>) -> usize {
    let room_mb = limit_bytes.map_or(u64::MAX, |bytes| (bytes / 4 * 3) >> 20);
    room_mb.clamp(1, USUAL_BUDGET_MB) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_budget_fits_the_limit() {
        assert_eq!(budget_mb_within(None), 1024);
        assert_eq!(budget_mb_within(Some(8 << 30)), 1024);
        assert_eq!(budget_mb_within(Some(1 << 30)), 768);
        assert_eq!(budget_mb_within(Some(256 << 20)), 192);
    }
}
