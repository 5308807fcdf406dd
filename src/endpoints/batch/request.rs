//! The request of batch: a [pack](super::pack) of puzzles, and the defaults for them.

use std::time::Duration;

use super::pack::{Entry, EntryFields, Pack, PackFields, add_entry, board_of, entry_object};
use super::rulebook::Rulebook;
use crate::api::puzzle::{Level, NoteFields, ParsedPuzzle, read_puzzle_with};
use crate::api::read::{
    Fields, Input, Object, Place, Quota, READING_GRACE, Request, Value, fields,
};
use crate::api::{Code, Problem};
use crate::endpoints::solve::{SolveOptions, Wishes};

pub struct BatchItem {
    pub level: Level,
    pub reading: Reading,
}

/// What came of reading one puzzle of a batch.
pub enum Reading {
    Puzzle(BatchedPuzzle),
    Fault(Problem),
    /// The time ran out before its turn.
    OutOfTime,
}

/// A puzzle, with its own options or else those of its batch.
pub struct BatchedPuzzle {
    pub parsed: ParsedPuzzle,
    pub wishes: Wishes,
    /// Its own `timeout_ms`, which no try at it may pass.
    pub timeout: Option<Duration>,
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
    }
}

impl Request for BatchRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let limits = quota.limits;
        let pack = Pack::of(input, BatchFields::names(), quota.budget)?;
        let mut reader = ItemReader::new(&pack.defaults, 0, quota)?;
        pack.each_entry(limits, |entry| reader.add(entry))?;
        Ok(reader.finish())
    }
}

impl BatchRequest {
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
        Ok(reader.finish())
    }
}

/// Collects the items of a batch. A fault in a puzzle becomes its item, so the errors that these
/// methods return are those of the whole batch.
struct ItemReader<'a, 'q> {
    batch: BatchRequest,
    defaults: &'a Object<'a>,
    /// The place of the list. Errors point into `puzzles` however the body is written.
    place: Place,
    rulebook: Rulebook<'a>,
    quota: &'a mut Quota<'q>,
}

impl<'a, 'q> ItemReader<'a, 'q> {
    fn new(
        defaults: &'a Object<'a>,
        earlier: usize,
        quota: &'a mut Quota<'q>,
    ) -> Result<Self, Problem> {
        // A fault in these is that of the batch, and not of each puzzle.
        let BatchFields {
            pack,
            options,
            notes,
        } = BatchFields::of(defaults);
        pack.seed.map(|seed| seed.get()).transpose()?;
        options.wishes(quota.limits)?;
        notes.read_par(quota.limits)?;
        Ok(Self {
            batch: BatchRequest {
                items: Vec::new(),
                timeout: options.timeout(quota)?,
                earlier,
            },
            defaults,
            place: defaults.place.field("puzzles"),
            rulebook: Rulebook::default(),
            quota,
        })
    }

    /// A batch that names no time has at least that of its most patient puzzle.
    fn finish(mut self) -> BatchRequest {
        if SolveOptions::of(self.defaults).timeout_ms.is_none() {
            let puzzles = self.batch.items.iter().filter_map(BatchItem::puzzle);
            let own_timeouts = puzzles.filter_map(|puzzle| puzzle.timeout);
            self.batch.timeout = own_timeouts.fold(self.batch.timeout, Duration::max);
        }
        self.batch
    }

    fn add(&mut self, entry: Entry<'a>) -> Result<(), Problem> {
        let place = self.next_place()?;
        let mut level = Level::default();
        let reading = entry.source.clone().and_then(|source| {
            let budget = self.quota.budget;
            let value = Value {
                source,
                place,
                budget,
            };
            self.read_entry(value, &mut level)
        });
        let reading = match reading {
            Ok(reading) => reading,
            Err(problem) => Reading::Fault(entry.locate(place.blame(problem))),
        };
        self.keep(BatchItem { level, reading })
    }

    /// The place of the next item, if the batch may have another.
    fn next_place(&self) -> Result<Place, Problem> {
        let limit = self.quota.limits.max_batch();
        let len = self.batch.items.len();
        if len == limit.most {
            let rest = format!("has more items than the limit of {limit}");
            return Err(self.place.refuse(Code::LimitExceeded, rest));
        }
        Ok(self.place.index(self.batch.earlier + len))
    }

    /// It fills in the `level` first, so that a result has its ID whatever is wrong with the rest.
    fn read_entry(&mut self, entry: Value<'a>, level: &mut Level) -> Result<Reading, Problem> {
        let limits = self.quota.limits;
        let mut object = entry_object(entry, Some(self.defaults));
        let added = add_entry(&mut object, entry);
        let fields = &EntryFields::of(&object).solve;
        level.id = fields.level.read_id(limits)?;
        added?;
        level.par = fields.level.notes.read_par(limits)?;

        // Once the time is up, the puzzle is left unread. Reading it means reading its defaults
        // again, so a batch's work can outgrow its body.
        if entry.budget.elapsed() > self.batch.timeout + READING_GRACE {
            return Ok(Reading::OutOfTime);
        }
        let board = board_of(entry, fields, &object)?;
        let rules = &fields.puzzle.rules;
        let rules_for = |bare| {
            self.rulebook
                .rules(bare, rules, &object, board.place, limits)
        };
        let parsed = read_puzzle_with(board, &fields.puzzle, rules_for, limits)?;

        let options = &fields.options;
        options.check_mode(&parsed)?;
        let timeout = match object.own("timeout_ms") {
            Some(_) => Some(options.timeout(self.quota)?),
            None => None,
        };
        Ok(Reading::Puzzle(BatchedPuzzle {
            parsed,
            wishes: options.wishes(limits)?,
            timeout,
        }))
    }

    /// Counts an item against the quota, and adds it to the list.
    fn keep(&mut self, item: BatchItem) -> Result<(), Problem> {
        // An item's result repeats its fault and its ID, so each of those counts twice.
        match &item.reading {
            Reading::Puzzle(puzzle) => {
                let admitted = puzzle.parsed.charge(self.quota, 1);
                admitted.map_err(|problem| self.place.blame(problem))?;
            }
            Reading::Fault(problem) => {
                let fault_bytes = size_of::<Problem>() + problem.detail.len();
                self.quota.hold(2 * fault_bytes)?;
            }
            Reading::OutOfTime => {}
        }
        let id_bytes = item.level.id.as_ref().map_or(0, |id| id.get().len());
        let rules_bytes = self.rulebook.take_unclaimed_bytes();
        self.quota
            .hold(size_of::<BatchItem>() + 2 * id_bytes + rules_bytes)?;
        self.batch.items.push(item);
        Ok(())
    }
}
