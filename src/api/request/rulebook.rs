//! Remembers the rules that a request has given, so that a batch's puzzles read and hold shared ones once.

use hashbrown::HashMap;

use super::object::Object;
use super::rules::PressFields;
use super::value::Place;
use crate::api::{Limits, Problem};
use crate::puzzle::Rules;

/// All that a puzzle's rules depend on, beside the defaults of its batch.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    /// The size and the holes of its board.
    shape: Rules,
    /// The text of each of the [`PressFields`] that the puzzle itself gives.
    own_fields: Vec<Option<&'a str>>,
}

/// One rulebook serves objects that all have the same defaults.
#[derive(Default)]
pub struct Rulebook<'a> {
    known: HashMap<Key<'a>, Rules>,
    unclaimed_bytes: usize,
}

impl<'a> Rulebook<'a> {
    /// The rules that `object` gives to a board of this `shape`, which stands at the place `board`.
    pub fn rules(
        &mut self,
        shape: Rules,
        object: &Object<'a>,
        board: Place,
        limits: &Limits,
    ) -> Result<Rules, Problem> {
        let presses = PressFields::of(object);
        if !presses.has_long_list() {
            return presses.apply(shape, board, limits);
        }
        let own_text = |name| object.own(name).map(|value| value.source.text());
        let key = Key {
            shape,
            own_fields: PressFields::NAMES.iter().copied().map(own_text).collect(),
        };
        if let Some(rules) = self.known.get(&key) {
            return Ok(rules.clone());
        }
        let rules = presses.apply(key.shape.clone(), board, limits)?;
        let entry_bytes = 2 * size_of::<(Key, Rules)>() + size_of_val(key.own_fields.as_slice());
        self.unclaimed_bytes += entry_bytes + key.shape.bytes() + rules.bytes();
        self.known.insert(key, rules.clone());
        Ok(rules)
    }

    /// The memory that it has come to hold since the last call, which the caller must claim.
    pub fn take_unclaimed_bytes(&mut self) -> usize {
        std::mem::take(&mut self.unclaimed_bytes)
    }
}
