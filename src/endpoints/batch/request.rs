//! The request of batch: a [pack](super::pack) of puzzles, and the defaults for them.

use std::time::Duration;

use super::items::ItemReader;
use super::pack::{Entry, Pack, PackFields};
use super::setting::BatchedPuzzle;
use crate::api::Problem;
use crate::api::puzzle::{Level, NoteFields};
use crate::api::read::{Fields, FromInput, Input, Quota, fields};
use crate::endpoints::check::PlayFields;
use crate::endpoints::solve::SolveOptions;

pub struct BatchItem {
    pub level: Level,
    pub reading: Reading,
}

/// What came of reading one puzzle of a batch.
pub enum Reading {
    Puzzle(BatchedPuzzle),
    Fault(Box<Problem>),
    /// The time ran out before its turn.
    OutOfTime,
}

impl BatchItem {
    pub fn puzzle(&self) -> Option<&BatchedPuzzle> {
        match &self.reading {
            Reading::Puzzle(puzzle) => Some(puzzle),
            Reading::Fault(_) | Reading::OutOfTime => None,
        }
    }
}

pub struct BatchRequest {
    pub items: Vec<BatchItem>,
    pub timeout: Duration,
    /// If it is a part of a longer pack, how many puzzles came before it.
    pub earlier: usize,
}

fields! {
    pub struct BatchFields<'a> for BatchRequest {
        pub pack: PackFields<'a>,
        #[heading = "Level"]
        pub notes: NoteFields<'a>,
        #[heading = "Answer"]
        #[overridable]
        pub options: SolveOptions<'a>,
        #[heading = "Play"]
        #[overridable]
        pub play: PlayFields<'a>,
    }
}

impl FromInput for BatchRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let limits = quota.limits;
        let pack = Pack::of(input, BatchFields::names(), quota.budget)?;
        let mut reader = ItemReader::new(&pack.defaults, 0, quota)?;
        pack.each_entry(limits, |entry| reader.add(entry))?;
        reader.finish()
    }
}

impl BatchRequest {
    /// Those that could be read.
    pub fn puzzles(&self) -> impl Iterator<Item = &BatchedPuzzle> {
        self.items.iter().filter_map(BatchItem::puzzle)
    }

    /// Reads some entries of a pack that has had so many `earlier` ones. Only the options of `input`
    /// are used.
    pub fn read_part<'a>(
        input: &Input,
        entries: impl Iterator<Item = Entry<'a>>,
        earlier: usize,
        quota: &mut Quota,
    ) -> Result<Self, Problem> {
        let defaults = input.options_only(BatchFields::names(), quota.budget)?;
        let mut reader = ItemReader::new(&defaults, earlier, quota)?;
        for entry in entries {
            reader.add(entry)?;
        }
        reader.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::api::Limits;
    use crate::budget::Budget;

    /// Reads a batch that has waited for longer than the default time.
    fn read_late(body: &str) -> BatchRequest {
        let arrived = Instant::now() - Duration::from_secs(6);
        let budget = Budget::alone(1, Duration::MAX).timed(arrived, Duration::MAX);
        let limits = Limits::default();
        let mut lease = budget.lease();
        let mut quota = Quota::new(&limits, &budget, &mut lease);
        BatchRequest::read(&Input::bare(body), &mut quota).unwrap()
    }

    #[test]
    fn a_puzzles_own_time_counts_while_the_batch_is_read() {
        let patient = read_late(r#"{"puzzles":[{"board":"10","timeout_ms":60000},"01"]}"#);
        assert_eq!(patient.puzzles().count(), 2);
        assert_eq!(patient.timeout, Duration::from_secs(60));

        let usual = read_late(r#"{"puzzles":[{"board":"10"},"01"]}"#);
        assert_eq!(usual.puzzles().count(), 0);
    }
}
