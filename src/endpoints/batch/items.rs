//! Reads each entry of a pack into an item of the batch, within the batch's time and memory.

use std::mem;
use std::sync::Arc;

use super::pack::{Entry, EntryFields, add_entry, board_of, entry_object};
use super::request::{BatchFields, BatchItem, BatchRequest, Reading};
use super::rulebook::Rulebook;
use super::setting::{BatchedPuzzle, Precedents, Setting};
use crate::api::puzzle::{Level, LevelFields, WrittenPuzzle, read_puzzle_with};
use crate::api::read::{Fields, NO_LIMIT, Object, Place, Quota, READING_GRACE, Value};
use crate::api::{Code, Problem};
use crate::endpoints::check::{PlayFields, Playthrough};
use crate::endpoints::solve::{SolveFields, SolveOptions};

/// While puzzles have a known setting, the clock is read once for so many.
const BOARDS_PER_LOOK: usize = 64;
/// All cores contend for the count of memory, so small items are claimed so many bytes at a time.
const BYTES_PER_CLAIM: usize = 16 << 10;

/// Collects the items of a batch. A fault in a puzzle becomes its item, so the errors that these
/// methods return are those of the whole batch.
pub struct ItemReader<'a, 'q> {
    batch: BatchRequest,
    defaults: &'a Object<'a>,
    /// The place of the list. Errors point into `puzzles` however the body is written.
    place: Place,
    rulebook: Rulebook<'a>,
    precedents: Option<Precedents<'a>>,
    quota: &'a mut Quota<'q>,
    /// The memory that it has come to hold since its last claim.
    unclaimed_bytes: usize,
}

impl<'a, 'q> ItemReader<'a, 'q> {
    pub fn new(
        defaults: &'a Object<'a>,
        earlier: usize,
        quota: &'a mut Quota<'q>,
    ) -> Result<Self, Problem> {
        // A fault in these is that of the batch, and not of each puzzle.
        let BatchFields {
            pack,
            options,
            notes,
            play,
        } = BatchFields::of(defaults);
        if let Some(seed) = pack.seed {
            seed.get()?;
        }
        if let Some(short) = pack.short {
            short.each(NO_LIMIT, |minimum| minimum.get().map(drop))?;
        }
        options.wishes(quota.limits)?;
        notes.read_par(quota.limits)?;
        play.is_graded()?;
        Ok(Self {
            batch: BatchRequest {
                items: Vec::new(),
                timeout: options.timeout(quota)?,
                earlier,
            },
            defaults,
            place: defaults.place.field("puzzles"),
            rulebook: Rulebook::default(),
            precedents: None,
            unclaimed_bytes: 0,
            quota,
        })
    }

    pub fn finish(self) -> Result<BatchRequest, Problem> {
        self.quota.hold(self.unclaimed_bytes)?;
        Ok(self.batch)
    }

    pub fn add(&mut self, entry: Entry<'a>) -> Result<(), Problem> {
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
            Err(problem) => Reading::Fault(Box::new(entry.locate(place.blame(problem)))),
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
        let level_fields = LevelFields::of(&object);
        level.id = level_fields.read_id(limits)?;
        added?;
        level.par = level_fields.notes.read_par(limits)?;
        match self.read_puzzle(entry, &object)? {
            Reading::Puzzle(puzzle) => self.add_presses(puzzle, &object),
            unread => Ok(unread),
        }
    }

    /// Makes a playthrough of a puzzle that has `presses`, or that itself asks for a grade.
    fn add_presses(&self, mut puzzle: BatchedPuzzle, object: &Object) -> Result<Reading, Problem> {
        // Looking up all the fields of each entry would slow every batch.
        let play = PlayFields::of(object);
        let asks_for_a_grade = object.own("grade").is_some() && play.is_graded()?;
        if play.presses.is_none() && !asks_for_a_grade {
            return Ok(Reading::Puzzle(puzzle));
        }
        // Presses that are a default are played anew on each board.
        if object.own("presses").is_none() && self.is_late() {
            return Ok(Reading::OutOfTime);
        }
        let template = &puzzle.setting.template.puzzle;
        let start = template.with_board(puzzle.board.clone());
        let playthrough =
            Playthrough::read(start, &play, &SolveOptions::of(object), self.quota.limits)?;
        puzzle.playthrough = Some(Box::new(playthrough));
        Ok(Reading::Puzzle(puzzle))
    }

    /// Reads only the board if the setting is known, and else the whole puzzle.
    fn read_puzzle(&mut self, entry: Value<'a>, object: &Object<'a>) -> Result<Reading, Problem> {
        let precedents = self.precedents.as_ref();
        let has_same_fields = precedents.is_some_and(|precedents| precedents.apply_to(object));
        if !has_same_fields {
            self.precedents = None;
            self.allow_own_timeout(object);
        }

        let is_time_to_look = self.batch.items.len().is_multiple_of(BOARDS_PER_LOOK);
        if is_time_to_look && self.is_late() {
            // This closes the short cut, so that every later puzzle meets the check below.
            self.precedents = None;
            return Ok(Reading::OutOfTime);
        }
        if let Some(precedents) = &self.precedents
            && let Some(puzzle) = precedents.read(board_of(entry, object)?, self.quota.limits)
        {
            return Ok(Reading::Puzzle(puzzle));
        }

        // Reading a setting means reading its defaults again, so a batch's work can outgrow its body.
        if self.is_late() {
            return Ok(Reading::OutOfTime);
        }
        let puzzle = self.read_in_full(board_of(entry, object)?, object)?;
        Ok(Reading::Puzzle(puzzle))
    }

    /// A batch that names no time has at least that of its most patient puzzle. A faulty
    /// `timeout_ms` is reported when the puzzle is read in full.
    fn allow_own_timeout(&mut self, object: &Object<'a>) {
        if self.defaults.own("timeout_ms").is_none()
            && let Ok(own) = SolveOptions::of(object).timeout(self.quota)
        {
            self.batch.timeout = self.batch.timeout.max(own);
        }
    }

    /// Whether the puzzles that are left must stay unread.
    fn is_late(&self) -> bool {
        self.quota.budget.elapsed() > self.batch.timeout + READING_GRACE
    }

    fn read_in_full(
        &mut self,
        board: Value,
        object: &Object<'a>,
    ) -> Result<BatchedPuzzle, Problem> {
        let limits = self.quota.limits;
        let EntryFields { solve, play } = EntryFields::of(object);
        let SolveFields {
            puzzle, options, ..
        } = &solve;
        play.is_graded()?;
        let rules_for = |bare| {
            self.rulebook
                .rules(bare, &puzzle.rules, object, board.place, limits)
        };
        let template = read_puzzle_with(board, puzzle, rules_for, limits)?;

        options.check_rules(template.puzzle.rules())?;
        let timeout = match object.own("timeout_ms") {
            Some(_) => Some(options.timeout(self.quota)?),
            None => None,
        };
        let wishes = options.wishes(limits)?;
        if wishes.echo {
            let board_bytes = WrittenPuzzle::board_bytes(&template);
            self.unclaimed_bytes += WrittenPuzzle::shared_bytes(&template) + board_bytes;
        }
        let setting = Arc::new(Setting {
            wishes,
            written: wishes.echo.then(|| WrittenPuzzle::of(&template)),
            timeout,
            template,
        });
        let precedents = match &mut self.precedents {
            Some(precedents) => precedents,
            none => none.insert(Precedents::new(object, puzzle, limits)?),
        };
        precedents.add(&setting);
        self.unclaimed_bytes += size_of::<Setting>() + setting.template.bytes();
        let board = setting.template.puzzle.board().to_vec();
        Ok(BatchedPuzzle {
            setting,
            board,
            playthrough: None,
        })
    }

    /// Counts an item against the quota, and adds it to the list.
    fn keep(&mut self, item: BatchItem) -> Result<(), Problem> {
        // An item's result repeats its fault and its ID, so each of those counts twice.
        let reading_bytes = match &item.reading {
            Reading::Puzzle(puzzle) => {
                let counted = self.quota.count_cells(puzzle.rules().cells());
                counted.map_err(|problem| self.place.blame(problem))?;
                let playthrough = puzzle.playthrough.as_deref();
                puzzle.board.capacity() + playthrough.map_or(0, Playthrough::bytes)
            }
            Reading::Fault(problem) => 2 * (size_of::<Problem>() + problem.detail.len()),
            Reading::OutOfTime => 0,
        };
        let id_bytes = item.level.id.as_ref().map_or(0, |id| id.get().len());
        self.unclaimed_bytes += size_of::<BatchItem>() + reading_bytes + 2 * id_bytes;
        self.unclaimed_bytes += self.rulebook.take_unclaimed_bytes();
        if self.unclaimed_bytes >= BYTES_PER_CLAIM {
            self.quota.hold(mem::take(&mut self.unclaimed_bytes))?;
        }
        self.batch.items.push(item);
        Ok(())
    }
}
