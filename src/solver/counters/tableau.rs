//! A table of linear equations in whole numbers, and the step that trades one variable for another.
//!
//! Each *row* gives one variable in terms of those that have a *column*. A column's variable stands
//! at some whole number. A row has its own variable's value at that point, and then how that changes
//! as each column's variable rises by 1.
//!
//! All entries are fractions with one denominator, the *scale*. After a trade they can all be
//! divided by the old scale (Bareiss, 1968), so they grow no larger than determinants do.

use super::int::{Divisor, Int};

/// Where a row has its variable's value. The entries for the columns follow.
const VALUE: usize = 0;

#[derive(Clone)]
pub struct Tableau {
    /// The rows, end to end.
    entries: Vec<Int>,
    row_len: usize,
    /// It is positive.
    pub scale: Int,
}

impl Tableau {
    /// `entry` gives each row's entry for each column.
    pub fn new(values: &[Int], columns: usize, entry: impl Fn(usize, usize) -> Int) -> Self {
        let row_len = 1 + columns;
        let mut entries = Vec::with_capacity(values.len() * row_len);
        for (row, value) in values.iter().enumerate() {
            entries.push(value.clone());
            entries.extend((0..columns).map(|column| entry(row, column)));
        }
        Self {
            entries,
            row_len,
            scale: Int::ONE,
        }
    }

    /// A copy without one of its columns.
    pub fn without(&self, column: usize) -> Self {
        let mut entries = Vec::with_capacity(self.entries.len());
        for row in self.entries.chunks_exact(self.row_len) {
            entries.extend_from_slice(&row[..1 + column]);
            entries.extend_from_slice(&row[2 + column..]);
        }
        Self {
            entries,
            row_len: self.row_len - 1,
            scale: self.scale.clone(),
        }
    }

    #[inline]
    pub fn value(&self, row: usize) -> &Int {
        &self.entries[row * self.row_len + VALUE]
    }

    #[inline]
    pub fn entry(&self, row: usize, column: usize) -> &Int {
        &self.entries[row * self.row_len + 1 + column]
    }

    /// Adds a whole number to a row's value.
    pub fn add_to_value(&mut self, row: usize, number: &Int) {
        self.entries[row * self.row_len + VALUE].add_product(number, &self.scale);
    }

    /// Adds a whole number to an entry.
    pub fn add_to_entry(&mut self, row: usize, column: usize, number: &Int) {
        self.entries[row * self.row_len + 1 + column].add_product(number, &self.scale);
    }

    /// Adds a multiple of one row to another.
    pub fn add_row(&mut self, to: usize, from: usize, multiple: &Int) {
        let ranges = [to, from].map(|row| row * self.row_len..(row + 1) * self.row_len);
        let [to, from] = self.entries.get_disjoint_mut(ranges).expect("they differ");
        for (entry, added) in to.iter_mut().zip(from) {
            entry.add_product(multiple, added);
        }
    }

    /// Moves a column's variable by so much.
    pub fn shift(&mut self, column: usize, by: &Int) {
        for row in self.entries.chunks_exact_mut(self.row_len) {
            let (value, entries) = row.split_first_mut().expect("a row has a value");
            value.add_product(by, &entries[column]);
        }
    }

    /// Trades the variables of a row and a column. Both must stand for how far they are from a
    /// whole number: the row's is brought to 0, and the column's starts from 0.
    pub fn pivot(&mut self, row: usize, column: usize) {
        let at = 1 + column;
        let (above, rest) = self.entries.split_at_mut(row * self.row_len);
        let (own, below) = rest.split_at_mut(self.row_len);
        let sign = Int::from(own[at].sign());
        let new_scale = own[at].abs();

        let old_scale = Divisor::new(&self.scale);
        let others = above.chunks_exact_mut(self.row_len);
        for other in others.chain(below.chunks_exact_mut(self.row_len)) {
            if other[at].is_zero() && new_scale == self.scale {
                continue;
            }
            let factor = &other[at] * &sign;
            for (entry, owns) in other.iter_mut().zip(&*own) {
                entry.eliminate(&new_scale, &factor, owns, &old_scale);
            }
            other[at] = factor;
        }

        let opposite = -&sign;
        for entry in own.iter_mut() {
            *entry = &*entry * &opposite;
        }
        own[at] = &self.scale * &sign;
        self.scale = new_scale;
    }

    /// About how long a pivot or a copy takes.
    pub fn pivot_ns(&self) -> usize {
        self.entries.len() * Int::step_ns(self.scale.words())
    }

    pub fn bytes(&self) -> usize {
        let bytes = self.entries.iter().map(|entry| Int::bytes(entry.words()));
        bytes.sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trade_solves_a_row_for_its_column() {
        // With a = 6 − 4x and b = 1 + 3x, it follows that x = (6 − a) / 4 and b = (22 − 3a) / 4.
        let entries = [-4, 3];
        let mut tableau = Tableau::new(&[6.into(), 1.into()], 1, |row, _| entries[row].into());
        tableau.pivot(0, 0);
        assert_eq!(tableau.scale, 4.into());
        assert_eq!(tableau.entries, [6, -1, 22, -3].map(Int::from));
    }
}
