//! A puzzle's *setting* is all of it but its board, its level and any presses. The puzzles of a batch mostly have
//! few settings among them, so within a run of entries that give the same fields, each setting is
//! read and held once.
//!
//! Entries that differ, as in their goals, may still share long rules. The
//! [rulebook](super::rulebook) is for those.

use std::sync::Arc;
use std::time::Duration;

use crate::api::puzzle::{
    LevelFields, ParsedPuzzle, PuzzleFields, Size, WrittenPuzzle, gives_shape, read_sheet,
};
use crate::api::read::{Fields, Object, Value};
use crate::api::{Limits, Problem};
use crate::endpoints::check::Playthrough;
use crate::endpoints::solve::Wishes;
use crate::puzzle::notation::{Alphabet, FlipId, Sheet};
use crate::puzzle::{Rules, alphabet_of};

/// So many settings are remembered, which may differ in their size, holes or alphabet.
const MOST_KNOWN: usize = 32;

pub struct Setting {
    /// The first puzzle that had it. Its board is of no account, unless the rules are extended: then
    /// no other puzzle shares the setting.
    pub template: ParsedPuzzle,
    pub wishes: Wishes,
    /// With `echo`, the template as it was read.
    pub written: Option<WrittenPuzzle>,
    /// The puzzle's own `timeout_ms`, which no try at it may pass.
    pub timeout: Option<Duration>,
}

pub struct BatchedPuzzle {
    pub setting: Arc<Setting>,
    pub board: Vec<u8>,
    /// Only if it has `presses`.
    pub playthrough: Option<Box<Playthrough>>,
}

impl BatchedPuzzle {
    pub fn rules(&self) -> &Rules {
        self.setting.template.puzzle.rules()
    }

    /// The puzzle as it was read, if that is wished for.
    pub fn echo(&self) -> Option<Box<WrittenPuzzle>> {
        let Setting {
            template, written, ..
        } = &*self.setting;
        Some(Box::new(
            written.as_ref()?.with_board(template, &self.board),
        ))
    }

    /// The board after any presses.
    pub fn board_left(&self) -> &[u8] {
        match &self.playthrough {
            Some(playthrough) => playthrough.played.puzzle.board(),
            None => &self.board,
        }
    }
}

/// The settings of the latest puzzles, which all gave the same fields.
pub struct Precedents<'a> {
    /// Those fields, as they were written.
    own_fields: Vec<(&'static str, &'a str)>,
    named: Option<Alphabet>,
    size: Size,
    has_shape: bool,
    known: Vec<Arc<Setting>>,
}

impl<'a> Precedents<'a> {
    /// For puzzles with the `fields` of this object.
    pub fn new(
        object: &Object<'a>,
        fields: &PuzzleFields,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        Ok(Self {
            own_fields: setting_fields(object).collect(),
            named: fields.game.alphabet(limits)?,
            size: Size::read(&fields.size, &fields.rules, limits)?,
            has_shape: gives_shape(fields),
            known: Vec::new(),
        })
    }

    pub fn apply_to(&self, object: &Object<'a>) -> bool {
        setting_fields(object).eq(self.own_fields.iter().copied())
    }

    pub fn add(&mut self, setting: &Arc<Setting>) {
        // A game ID has rules of its own.
        let template = &setting.template;
        let can_be_shared = !template.is_flip_id && !template.puzzle.rules().is_extended();
        if self.known.len() < MOST_KNOWN && can_be_shared {
            self.known.push(setting.clone());
        }
    }

    /// The puzzle with this board, if it has a known setting. Any other is left to be read in full,
    /// which also finds the words for a fault.
    pub fn read(&self, board: Value, limits: &Limits) -> Option<BatchedPuzzle> {
        if self.known.is_empty() {
            return None;
        }
        let text = board.string();
        if text.is_some_and(|text| FlipId::recognise(&text).is_some()) {
            return None;
        }
        let sheet = read_sheet(board, self.named.as_ref(), &self.size, limits).ok()?;
        if !self.has_shape {
            sheet.refuse_possible_square().ok()?;
        }
        let setting = self
            .known
            .iter()
            .find(|setting| self.fits(&sheet, setting))?;
        Some(BatchedPuzzle {
            board: setting.template.alphabet.read(sheet).ok()?,
            setting: setting.clone(),
            playthrough: None,
        })
    }

    /// Whether reading a sheet in full would give it the rules and the alphabet of this setting.
    fn fits(&self, sheet: &Sheet, setting: &Setting) -> bool {
        let rules = setting.template.puzzle.rules();
        if !sheet.has_outline_of(rules) {
            return false;
        }
        let alphabet = alphabet_of(sheet, rules, self.named.clone());
        alphabet.is_ok_and(|alphabet| alphabet == setting.template.alphabet)
    }
}

/// The name and the text of each field of a setting that an entry itself gives.
fn setting_fields<'a>(object: &Object<'a>) -> impl Iterator<Item = (&'static str, &'a str)> {
    let is_of_setting =
        |name| !matches!(name, "board" | "presses") && LevelFields::names().find(name).is_none();
    object.texts().filter(move |&(name, _)| is_of_setting(name))
}
