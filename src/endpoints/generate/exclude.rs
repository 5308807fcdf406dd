//! Reads the boards that generate must not make again.
//!
//! Only a puzzle's board counts, and not its rules or its goal. A board with another size, other
//! holes or another number of states could never be made, and so is passed over.

use crate::api::puzzle::{ParsedPuzzle, PuzzleFields, Size, read_sheet};
use crate::api::read::{Field, Fields, Input, List, Object, Quota, Value};
use crate::api::{Code, Limits, Problem};
use crate::endpoints::batch::{BatchFields, BatchPuzzle, Pack, add_entry, board_of, entry_object};
use crate::endpoints::solve::SolveFields;
use crate::puzzle::notation::{FlipId, Sheet};

/// Gathers boards that have the size and the states of a puzzle.
pub struct Excluded<'a> {
    pub like: &'a ParsedPuzzle,
    pub boards: &'a mut Vec<Vec<u8>>,
}

impl Excluded<'_> {
    pub fn add_list(
        &mut self,
        list: Field<List<BatchPuzzle>>,
        quota: &mut Quota,
    ) -> Result<(), Problem> {
        let added = list.each(quota.limits.max_exclude(), |entry| {
            self.add(*entry, None, quota)
        });
        if self.boards.is_empty() && self.is_one_board(*list, quota.limits) {
            return Err(list.invalid(
                "has the rows of one board, and needs a list of boards. Put an outer list around \
                 them, as in [[\"11\",\"10\"]]",
            ));
        }
        added
    }

    /// Whether the items of a list are together one board of the size that is asked for.
    fn is_one_board(&self, list: Value, limits: &Limits) -> bool {
        let rules = self.like.puzzle.rules();
        let size = Size::any_for(rules);
        let sheet = read_sheet(list, Some(&self.like.alphabet), &size, limits);
        let has_size = |sheet: Sheet| sheet.rows == rules.rows() && sheet.cols == rules.cols();
        list.opens_with('[') && sheet.is_ok_and(has_size)
    }

    /// Adds the boards of a text that batch could read.
    pub fn add_pack(&mut self, text: &str, quota: &mut Quota) -> Result<(), Problem> {
        // A pack that has no levels yet excludes nothing.
        if text.trim().is_empty() {
            return Ok(());
        }
        let input = Input::bare(text);
        let pack = Pack::of(&input, BatchFields::names(), quota.budget)?;
        let mut index = 0;
        pack.each_entry(quota.limits, |entry| {
            let added = entry.source.clone().and_then(|source| {
                let mut value = pack.defaults.value("puzzles", source);
                value.place = value.place.index(index);
                self.add(value, Some(&pack.defaults), quota)
            });
            index += 1;
            added.map_err(|problem| entry.locate(problem))
        })
    }

    fn add<'v>(
        &mut self,
        entry: Value<'v>,
        defaults: Option<&'v Object<'v>>,
        quota: &mut Quota,
    ) -> Result<(), Problem> {
        let mut object = entry_object(entry, defaults);
        add_entry(&mut object, entry)?;
        let fields = SolveFields::of(&object);
        let board = board_of(entry, &object)?;
        let cells = self.cells_of(board, &fields.puzzle, quota.limits);
        let Some(cells) = cells.map_err(|problem| board.place.blame(problem))? else {
            return Ok(());
        };

        let limit = quota.limits.max_exclude();
        if self.boards.len() == limit.most {
            let detail = format!("There are more boards to exclude than the limit of {limit}.");
            return Err(Code::LimitExceeded.because(detail));
        }
        // The list may have room for twice as many.
        quota.hold(2 * size_of::<Vec<u8>>() + cells.capacity())?;
        self.boards.push(cells);
        Ok(())
    }

    /// The state of each cell, if this board could be made.
    fn cells_of(
        &self,
        board: Value,
        fields: &PuzzleFields,
        limits: &Limits,
    ) -> Result<Option<Vec<u8>>, Problem> {
        let rules = self.like.puzzle.rules();
        if let Some(id) = board.string().as_deref().and_then(FlipId::recognise) {
            let id = id?;
            let fits = id.rows == rules.rows() && id.cols == rules.cols() && rules.states() == 2;
            return Ok(if fits { Some(id.read()?.1) } else { None });
        }

        let own_alphabet = fields.game.alphabet(limits)?;
        let alphabet = own_alphabet.as_ref().unwrap_or(&self.like.alphabet);
        let size =
            Size::read(&fields.size, &fields.rules, limits)?.or_rows_like(rules, &fields.rules);
        let mut sheet = read_sheet(board, Some(alphabet), &size, limits)?;
        let is_one_line = sheet.rows == 1 && board.string().is_some();
        let has_size = sheet
            .fit(Some(rules.rows()), Some(rules.cols()), is_one_line)
            .is_ok();
        if !has_size || !sheet.has_outline_of(rules) || alphabet.states() != rules.states() {
            return Ok(None);
        }
        let mut cells = alphabet.read(sheet)?;
        cells.shrink_to_fit();
        Ok(Some(cells))
    }
}
