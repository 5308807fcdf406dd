//! Reads a list that has an entry for each cell, or for each button.

use crate::api::Problem;
use crate::api::read::{NO_LIMIT, Value};
use crate::budget::Lease;
use crate::puzzle::Rules;
use crate::puzzle::notation::{SEPARATORS, is_gap};

/// Whether a field is written as a list: an array, or as in a flag a text of several words.
pub fn is_list(field: Value) -> bool {
    let has_gaps = |text: &str| text.trim().contains(is_gap) || text.starts_with('[');
    field.opens_with('[') || field.string().is_some_and(|text| has_gaps(&text))
}

/// Claims the memory for a field's entries, which are copied a few times on their way into the rules.
pub fn claim_entries(field: Value, count: usize) -> Result<Lease, Problem> {
    const ENTRY_BYTES: usize = 4 * size_of::<Option<u64>>();
    let lease = field.budget.reserve(ENTRY_BYTES * count);
    lease.map_err(|stop| Problem::stopped(stop, field.budget))
}

/// The entries of a list, in order. A `null` is `None`.
pub struct Entries<'a, T> {
    field: Value<'a>,
    pub all: Vec<Option<T>>,
    /// The length of each row, if it is written in rows.
    row_lengths: Vec<usize>,
}

impl<'a, T: Clone> Entries<'a, T> {
    /// Reads a flat list, rows or a text. It gives up beyond `most` entries.
    pub fn read(
        field: Value<'a>,
        most: usize,
        read: impl Fn(Value) -> Result<T, Problem>,
    ) -> Result<Self, Problem> {
        let mut all = Vec::new();
        let mut add = |entry: Value| {
            if all.len() == most {
                return Err(field.invalid(format_args!("has more than {most} entries")));
            }
            let is_null = entry.word() == "null";
            all.push(if is_null { None } else { Some(read(entry)?) });
            Ok(())
        };

        let mut row_lengths = Vec::new();
        match field.string() {
            Some(text) => {
                let text = text.trim().trim_matches(['[', ']']);
                if text.contains(['[', ']', '/']) {
                    return Err(
                        field.invalid("is a text, which cannot have rows. Give a flat list")
                    );
                }
                // Cutting at the separators first leaves an empty entry to be refused.
                for part in text.split(SEPARATORS) {
                    let mut words = part.split_whitespace();
                    let first = words.next().unwrap_or_default();
                    for word in [first].into_iter().chain(words) {
                        add(field.part(word.trim_matches('"')))?;
                    }
                }
            }
            None => field.items(NO_LIMIT.into(), |item| {
                if !item.opens_with('[') {
                    return add(item);
                }
                let mut len = 0;
                item.items(NO_LIMIT.into(), |entry| {
                    len += 1;
                    add(entry)
                })?;
                if len == 0 {
                    return Err(item.invalid("is an empty row"));
                }
                row_lengths.push(len);
                Ok(())
            })?,
        }
        Ok(Self {
            field,
            all,
            row_lengths,
        })
    }

    /// One for each of the rules' cells, holes included.
    fn for_cells(self, rules: &Rules) -> Result<Vec<Option<T>>, Problem> {
        let places = rules.places().count();
        self.check_len(places, "places on the board")?;
        let board_rows = (0..rules.rows()).map(|row| rules.row_len(row));
        if !self.row_lengths.is_empty() && !board_rows.eq(self.row_lengths.iter().copied()) {
            return Err(self.field.invalid(format_args!(
                "has rows, but not in the shape of the board, which is {}×{}",
                rules.rows(),
                rules.cols()
            )));
        }
        Ok(self.spread(rules.places(), rules))
    }

    /// The same, but a flat list may leave the holes out.
    pub fn for_cells_or_lights(self, rules: &Rules) -> Result<Vec<Option<T>>, Problem> {
        if self.row_lengths.is_empty() && self.all.len() == rules.playing_cells() {
            let lights = rules.places().filter(|&cell| !rules.is_hole(cell));
            return Ok(self.spread(lights, rules));
        }
        self.for_cells(rules)
    }

    /// One for each of the rules' buttons.
    pub fn for_buttons(self, rules: &Rules) -> Result<Vec<Option<T>>, Problem> {
        if rules.buttons_on_cells() {
            return self.for_cells(rules);
        }
        if !self.row_lengths.is_empty() {
            let rest = "has rows, but these buttons sit on no cells. Give one flat list";
            return Err(self.field.invalid(rest));
        }
        self.check_len(rules.button_count(), "buttons")?;
        Ok(self.all)
    }

    fn check_len(&self, wanted: usize, things: &str) -> Result<(), Problem> {
        let len = self.all.len();
        if len != wanted {
            let rest =
                format_args!("needs an entry for each of the {wanted} {things}, but has {len}");
            return Err(self.field.invalid(rest));
        }
        Ok(())
    }

    fn spread(self, cells: impl Iterator<Item = usize>, rules: &Rules) -> Vec<Option<T>> {
        let mut entries = vec![None; rules.cells()];
        for (cell, entry) in cells.zip(self.all) {
            entries[cell] = entry;
        }
        entries
    }
}
