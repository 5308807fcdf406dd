//! Row reduction mod k, prime or not, to Howell form.
//!
//! Each row leads with a divisor p of k. When p is not 1, the row times k/p vanishes at its lead,
//! and is inserted too. So every member of the span is, in exactly one way, a sum of the rows with
//! each taken fewer than k/p times, and the members that start at or after any column are spanned
//! by the rows that do.

use std::mem;

use super::ring::{Ring, WORD_DIGITS, normaliser};
use super::vector::{self, Vector, add_scaled, get};
use crate::budget::{Budget, Stopped, heap, pace};

/// Stands in `row_at` for a column at which no row leads. As an index, it lies past every row.
const NO_ROW: u32 = u32::MAX;

/// Rows of which no two lead at the same column.
pub struct Echelon<R: Ring> {
    ring: R,
    /// Rows may differ in length; missing words are 0.
    rows: Vec<Vector<R>>,
    /// The row that leads at each column.
    row_at: Vec<u32>,
}

/// A row with the place and value of its first digit.
pub struct Pivot<'a, R: Ring> {
    pub column: usize,
    pub lead: u8,
    pub row: &'a [R::Word],
}

impl<R: Ring> Echelon<R> {
    /// The Howell form of `rows`.
    pub fn of(
        ring: R,
        rows: impl IntoIterator<Item = Vector<R>>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut echelon = Self {
            ring,
            rows: Vec::new(),
            row_at: Vec::new(),
        };
        for row in rows {
            echelon.insert(row, budget)?;
        }
        // Most leads that are not 1 give way to a later row's, so the multiples wait until here.
        echelon.insert_multiples(budget)?;
        Ok(echelon)
    }

    /// For each row whose lead is not 1, adds the least multiple that vanishes at the lead.
    fn insert_multiples(&mut self, budget: &Budget) -> Result<(), Stopped> {
        // A multiple changes only later columns, so one pass will do. It may add to their number.
        let mut column = 0;
        while column < self.row_at.len() {
            if let Some(pivot) = self.pivot_at(column)
                && pivot.lead > 1
            {
                let multiple = scaled(self.ring, pivot.row, self.ring.states() / pivot.lead);
                debug_assert_eq!(get::<R>(&multiple, column), 0);
                self.insert(multiple, budget)?;
            }
            column += 1;
        }
        Ok(())
    }

    /// Adds a row. Unless k is prime, the result may fall short of Howell form.
    pub fn insert(&mut self, mut new: Vector<R>, budget: &Budget) -> Result<(), Stopped> {
        let each_row_ns = pace::ITEM + vector::pass_ns::<R>(new.len()) as usize;
        budget.spend(self.rows.len() * each_row_ns)?;
        let ring = self.ring;
        let mut from = 0;
        while let Some(column) = vector::leading::<R>(&new, from) {
            if self.row_at.len() <= column {
                self.row_at.resize(column + 1, NO_ROW);
            }
            let Some(row) = self.rows.get_mut(self.row_at[column] as usize) else {
                self.add_pivot(new, column);
                break;
            };
            // This is Euclid's algorithm on the two leads. The stored row is left with their gcd,
            // which still divides k, and the new one with 0. In a field one step does it.
            while cancel(ring, &mut new, row, column) != 0 {
                mem::swap(row, &mut new);
            }
            from = column;
        }
        Ok(())
    }

    /// Keeps a row that leads at a `column` where no other does, scaled so that its lead divides k.
    fn add_pivot(&mut self, mut row: Vector<R>, column: usize) {
        debug_assert_eq!(self.row_at[column], NO_ROW);
        let unit = normaliser(get::<R>(&row, column), self.ring.states());
        if unit != 1 {
            row = scaled(self.ring, &row, unit);
        }
        self.row_at[column] = self.rows.len() as u32;
        self.rows.push(row);
    }

    /// The row that leads at `column`, if one does.
    #[inline]
    fn pivot_at(&self, column: usize) -> Option<Pivot<'_, R>> {
        let at = *self.row_at.get(column)?;
        let row = self.rows.get(at as usize)?;
        let lead = get::<R>(row, column);
        Some(Pivot { column, lead, row })
    }

    /// How many rows it has.
    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// The rows in the order of their leading columns.
    pub fn pivots(&self) -> impl DoubleEndedIterator<Item = Pivot<'_, R>> {
        (0..self.row_at.len()).filter_map(|column| self.pivot_at(column))
    }

    /// Subtracts the rows that lead before column `end`, until `vector` is less than each at its
    /// lead. Over all columns, that gives the first member of its coset in reading order.
    pub fn reduce(&self, vector: &mut Vector<R>, end: usize) {
        for pivot in self.pivots().take_while(|pivot| pivot.column < end) {
            cancel(self.ring, vector, pivot.row, pivot.column);
        }
    }

    /// Reduces each row that leads at or after column `from` by the rows after it.
    pub fn reduce_rows(&mut self, from: usize, budget: &Budget) -> Result<(), Stopped> {
        let columns: Vec<usize> = self
            .pivots()
            .map(|pivot| pivot.column)
            .filter(|&column| column >= from)
            .collect();
        for (at, &column) in columns.iter().enumerate().rev() {
            budget.spend((columns.len() - at) * pace::RECORD)?;
            let place = self.row_at[column] as usize;
            let mut row = mem::take(&mut self.rows[place]);
            // A later row is 0 before its lead, so it leaves the columns already done as they are.
            for &later in &columns[at + 1..] {
                let later_row = &self.rows[self.row_at[later] as usize];
                cancel(self.ring, &mut row, later_row, later);
            }
            self.rows[place] = row;
        }
        Ok(())
    }

    /// A vector orthogonal to every row, but not to a reduced vector that leads at `column`.
    pub fn separator(&self, column: usize) -> Vector<R> {
        let ring = self.ring;
        let k = ring.states();
        // The weight k / lead takes a row that leads here to 0, but no smaller digit. Where no row
        // leads, the weight is 1.
        let lead = self.pivot_at(column).map_or(k, |pivot| pivot.lead);
        let mut weights = vec![R::ZERO; vector::words_for(column + 1)];
        vector::put::<R>(&mut weights, column, k / lead);

        // Each earlier row is brought to 0 by the weight at its lead, which no later row sees.
        for pivot in self.pivots().rev().filter(|pivot| pivot.column < column) {
            let missing = ring.minus(vector::dot(ring, pivot.row, &weights));
            // The lead divides this, because the later rows span this one times k / lead.
            debug_assert_eq!(missing % pivot.lead, 0);
            vector::put::<R>(&mut weights, pivot.column, missing / pivot.lead);
        }
        weights
    }

    pub fn bytes(&self) -> usize {
        let row_bytes = |row: &Vector<R>| vector::bytes_for::<R>(row.capacity());
        heap(&self.row_at) + self.rows.iter().map(row_bytes).sum::<usize>()
    }
}

fn scaled<R: Ring>(ring: R, row: &[R::Word], by: u8) -> Vector<R> {
    row.iter().map(|&word| ring.scale(word, by)).collect()
}

/// Takes `row`, which leads at `column`, from `vector` as often as it fits there, and returns the
/// digit that is left.
#[inline]
pub fn cancel<R: Ring>(ring: R, vector: &mut Vector<R>, row: &[R::Word], column: usize) -> u8 {
    let digit = get::<R>(vector, column);
    if digit == 0 {
        return 0;
    }
    // Nearly every lead is 1, which needs no division.
    let lead = get::<R>(row, column);
    let times = if lead == 1 { digit } else { digit / lead };
    if vector.len() < row.len() {
        vector.resize(row.len(), R::ZERO);
    }
    // The row's words before its lead are all 0.
    let first = column / WORD_DIGITS;
    add_scaled(ring, &mut vector[first..], &row[first..], ring.minus(times));
    digit - times * lead
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, digits, packed};
    use crate::solver::ring::{Many, Three, Two};

    fn echelon_of<R: Ring>(ring: R, rows: &[&[u8]]) -> Echelon<R> {
        let rows = rows.iter().map(|row| packed::<R>(row));
        Echelon::of(ring, rows, &ample()).unwrap()
    }

    fn rows_of<R: Ring>(echelon: &Echelon<R>, len: usize) -> Vec<Vec<u8>> {
        let rows = echelon.pivots().map(|pivot| digits::<R>(pivot.row, len));
        rows.collect()
    }

    #[test]
    fn in_a_field_every_row_leads_with_one() {
        // The first row is doubled. The second, less that, is 0 2 1, and is doubled too.
        let mut echelon = echelon_of(Three, &[&[2, 1, 0], &[1, 1, 1]]);
        assert_eq!(rows_of(&echelon, 3), [[1, 2, 0], [0, 1, 2]]);

        echelon.reduce_rows(0, &ample()).unwrap();
        assert_eq!(rows_of(&echelon, 3), [[1, 0, 2], [0, 1, 2]]);
    }

    #[test]
    fn a_lead_with_no_inverse_brings_a_multiple_of_its_row() {
        let echelon = echelon_of(Many(4), &[&[2, 1]]);
        assert_eq!(rows_of(&echelon, 2), [[2, 1], [0, 2]]);
    }

    #[test]
    fn two_leads_give_way_to_their_gcd() {
        let echelon = echelon_of(Many(6), &[&[2], &[3]]);
        assert_eq!(rows_of(&echelon, 1), [[1]]);
    }

    #[test]
    fn a_separator_tells_a_vector_from_the_span() {
        // These rows span the vectors with an even sum, so the weights must be all 1.
        let echelon = echelon_of(Two, &[&[1, 1, 0], &[0, 1, 1]]);
        let mut odd = packed::<Two>(&[1, 0, 0]);
        echelon.reduce(&mut odd, 3);
        assert_eq!(digits::<Two>(&odd, 3), [0, 0, 1]);
        assert_eq!(digits::<Two>(&echelon.separator(2), 3), [1, 1, 1]);
    }
}
