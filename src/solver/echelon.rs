//! Row reduction mod k, prime or not, to Howell form.
//!
//! Each row leads with a divisor p of k. When p is not 1, the row times k/p vanishes at its lead,
//! and is inserted too. So every member of the span is, in exactly one way, a sum of the rows with
//! each taken fewer than k/p times, and the members that start at or after any column are spanned
//! by the rows that do.

use super::ring::{Ring, WORD_DIGITS, normaliser};
use super::vector::{self, Vector, add_scaled, get};
use crate::budget::{Budget, Stop, heap};

const NO_ROW: u32 = u32::MAX;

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
    ) -> Result<Self, Stop> {
        let mut echelon = Self {
            ring,
            rows: Vec::new(),
            row_at: Vec::new(),
        };
        rows.into_iter()
            .try_for_each(|row| echelon.insert(row, budget))?;
        // Most leads that are not 1 give way to a later row's, so the multiples wait until here.
        // Each changes only later columns.
        let mut column = 0;
        while let Some(&at) = echelon.row_at.get(column) {
            if let Some(row) = echelon.rows.get(at as usize)
                && let lead @ 2.. = get::<R>(row, column)
            {
                echelon.insert(scaled(ring, row, ring.states() / lead), budget)?;
            }
            column += 1;
        }
        Ok(echelon)
    }

    /// Adds a row. Unless k is prime, the result may fall short of Howell form.
    pub fn insert(&mut self, mut new: Vector<R>, budget: &Budget) -> Result<(), Stop> {
        budget.spend(self.rows.len() * (10 + vector::pass_ns::<R>(new.len()) as usize))?;
        let (ring, k) = (self.ring, self.ring.states());
        let mut from = 0;
        while let Some(column) = vector::leading::<R>(&new, from) {
            from = column;
            if self.row_at.len() <= column {
                self.row_at.resize(column + 1, NO_ROW);
            }
            let Some(row) = self.rows.get_mut(self.row_at[column] as usize) else {
                let unit = normaliser(get::<R>(&new, column), k);
                self.row_at[column] = self.rows.len() as u32;
                self.rows.push(if unit == 1 {
                    new
                } else {
                    scaled(ring, &new, unit)
                });
                break;
            };
            // Euclid's algorithm on the two leads. In a field it ends after the first step.
            while cancel(ring, &mut new, row, column) != 0 {
                std::mem::swap(row, &mut new);
            }
        }
        Ok(())
    }

    /// The rows in the order of their leading columns.
    pub fn pivots(&self) -> impl DoubleEndedIterator<Item = Pivot<'_, R>> {
        self.row_at.iter().enumerate().filter_map(|(column, &at)| {
            let row = self.rows.get(at as usize)?;
            Some(Pivot {
                column,
                lead: get::<R>(row, column),
                row,
            })
        })
    }

    /// Subtracts the rows that lead before column `end`, until `vector` is less than each at its
    /// lead. Over all columns, that gives the first member of its coset in reading order.
    pub fn reduce(&self, vector: &mut Vector<R>, end: usize) {
        for pivot in self.pivots().take_while(|pivot| pivot.column < end) {
            cancel(self.ring, vector, pivot.row, pivot.column);
        }
    }

    /// Reduces each row that leads at or after column `from` by the rows after it.
    pub fn reduce_rows(&mut self, from: usize, budget: &Budget) -> Result<(), Stop> {
        let columns: Vec<usize> = self
            .pivots()
            .map(|pivot| pivot.column)
            .filter(|&column| column >= from)
            .collect();
        for (at, &column) in columns.iter().enumerate().rev() {
            budget.spend((columns.len() - at) * 50)?;
            let place = self.row_at[column] as usize;
            let mut row = std::mem::take(&mut self.rows[place]);
            for &later in &columns[at + 1..] {
                cancel(
                    self.ring,
                    &mut row,
                    &self.rows[self.row_at[later] as usize],
                    later,
                );
            }
            self.rows[place] = row;
        }
        Ok(())
    }

    /// A vector orthogonal to every row, but not to a reduced vector that leads at `column`.
    pub fn separator(&self, column: usize) -> Vector<R> {
        let (ring, k) = (self.ring, self.ring.states());
        let lead = self
            .pivots()
            .find(|pivot| pivot.column == column)
            .map_or(k, |pivot| pivot.lead);
        let mut weights = vec![R::ZERO; vector::words_for(column + 1)];
        vector::put::<R>(&mut weights, column, k / lead);
        for pivot in self.pivots().rev().filter(|pivot| pivot.column < column) {
            // The lead divides this sum, because the later rows span this one times k / lead.
            let sum = vector::dot(ring, pivot.row, &weights);
            vector::put::<R>(&mut weights, pivot.column, ring.minus(sum) / pivot.lead);
        }
        weights
    }

    pub fn bytes(&self) -> usize {
        heap(&self.row_at)
            + self
                .rows
                .iter()
                .map(|row| vector::bytes_for::<R>(row.capacity()))
                .sum::<usize>()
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
    let (times, left) = match get::<R>(row, column) {
        1 => (digit, 0),
        lead => (digit / lead, digit % lead),
    };
    if vector.len() < row.len() {
        vector.resize(row.len(), R::ZERO);
    }
    add_scaled(
        ring,
        &mut vector[column / WORD_DIGITS..],
        &row[column / WORD_DIGITS..],
        ring.minus(times),
    );
    left
}
