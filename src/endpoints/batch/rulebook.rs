//! Remembers the rules that a request has given, so that a batch's puzzles read and hold shared
//! ones once.

use hashbrown::HashMap;

use crate::api::puzzle::{RuleFields, read_rules};
use crate::api::read::{Fields, Object, Place};
use crate::api::{Limits, Problem};
use crate::puzzle::Rules;

/// All that a puzzle's rules depend on, beside the defaults of its batch.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    /// The size and the holes of its board.
    bare: Rules,
    /// The name and the text of each of the [`RuleFields`] that the puzzle itself gives.
    own_fields: Vec<(&'static str, &'a str)>,
}

impl<'a> Key<'a> {
    fn new(bare: Rules, object: &Object<'a>) -> Self {
        let is_of_rules = |&(name, _): &(&str, _)| RuleFields::names().find(name).is_some();
        let own_fields = object.texts().filter(is_of_rules).collect();
        Self { bare, own_fields }
    }

    /// The heap memory that it holds.
    fn bytes(&self) -> usize {
        self.bare.bytes() + size_of_val(self.own_fields.as_slice())
    }
}

/// One rulebook serves objects that all have the same defaults.
#[derive(Default)]
pub struct Rulebook<'a> {
    known: HashMap<Key<'a>, Rules>,
    unclaimed_bytes: usize,
}

impl<'a> Rulebook<'a> {
    /// The rules that the `fields` of `object` give to the `bare` ones of the board at the place `board`.
    pub fn rules(
        &mut self,
        bare: Rules,
        fields: &RuleFields,
        object: &Object<'a>,
        board: Place,
        limits: &Limits,
    ) -> Result<Rules, Problem> {
        // Short rules are read in less time than it takes to look them up.
        if !fields.has_long_list() {
            return read_rules(bare, fields, board, limits);
        }
        let key = Key::new(bare, object);
        if let Some(rules) = self.known.get(&key) {
            return Ok(rules.clone());
        }
        let rules = read_rules(key.bare.clone(), fields, board, limits)?;

        // The table doubles as it grows, so each entry counts twice.
        let entry_bytes = 2 * size_of::<(Key, Rules)>();
        self.unclaimed_bytes += entry_bytes + key.bytes() + rules.bytes();
        self.known.insert(key, rules.clone());
        Ok(rules)
    }

    /// The memory that it has come to hold since the last call, which the caller must claim.
    pub fn take_unclaimed_bytes(&mut self) -> usize {
        std::mem::take(&mut self.unclaimed_bytes)
    }
}
