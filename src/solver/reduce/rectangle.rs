//! A plain board as packed rows, and chasing down it.
//!
//! S is the map that gives each cell of a row the sum of its left and right neighbours, and e is
//! the row 100…0. The row p(S)·e stands for the polynomial p.

use std::marker::PhantomData;
use std::mem;

use super::polynomial::Polynomial;
use crate::solver::ring::{Sliced, WORD_DIGITS};
use crate::solver::vector::{self, Vector};

/// Unpacking writes this many cells at a time, so it needs as much room past the last.
const UNPACKED_AT_ONCE: usize = 8;

/// Each row starts a new word, and the lanes past its end hold 0.
pub struct Rectangle<R> {
    pub rows: usize,
    pub cols: usize,
    pub row_words: usize,
    /// The lanes of a row's last word that are cells.
    last_lanes: u64,
    ring: PhantomData<R>,
}

impl<R: Sliced> Rectangle<R> {
    pub fn new(rows: usize, cols: usize) -> Self {
        let row_words = vector::words_for(cols);
        let spare_lanes = row_words * WORD_DIGITS - cols;
        Self {
            rows,
            cols,
            row_words,
            last_lanes: u64::MAX >> spare_lanes,
            ring: PhantomData,
        }
    }

    /// The words in a whole board.
    pub fn words(&self) -> usize {
        self.rows * self.row_words
    }

    pub fn pack(&self, cells: &[u8]) -> Vector<R> {
        let mut words = Vec::with_capacity(self.words());
        for row in 0..self.rows {
            let digits = &cells[row * self.cols..][..self.cols];
            words.extend(digits.chunks(WORD_DIGITS).map(R::pack));
        }
        words
    }

    pub fn unpack<'a>(&self, rows: impl Iterator<Item = &'a [R::Word]>) -> Vec<u8> {
        let mut cells = Vec::with_capacity(self.rows * self.cols + UNPACKED_AT_ONCE);
        for row in rows {
            for (at, word) in row.iter().enumerate() {
                let len = WORD_DIGITS.min(self.cols - at * WORD_DIGITS);
                R::unpack(word, len, &mut cells);
            }
        }
        cells
    }

    /// The row that is 1 at `col` and 0 elsewhere.
    pub fn unit_row(&self, col: usize) -> Vector<R> {
        let mut row = vec![R::ZERO; self.row_words];
        vector::put::<R>(&mut row, col, 1);
        row
    }

    /// S·`row`.
    pub fn sides(&self, row: &[R::Word]) -> Vector<R> {
        let mut out = vec![R::ZERO; self.row_words];
        self.with_sides(row, &mut out, |_, sides| sides);
        out
    }

    /// Sets each word of `out` to `combine(index, sides)`, where `sides` is that word of S·`row`.
    #[inline(always)]
    fn with_sides(
        &self,
        row: &[R::Word],
        out: &mut [R::Word],
        combine: impl Fn(usize, R::Word) -> R::Word,
    ) {
        // Cutting both to the same length spares the loop its checks of bounds.
        let last = self.row_words - 1;
        let row = &row[..=last];
        let out = &mut out[..=last];
        let mut before = R::ZERO;
        for at in 0..last {
            out[at] = combine(at, word_sides::<R>(before, row[at], row[at + 1]));
            before = row[at];
        }
        // The last cell is the left neighbour of a lane past the end, which must stay 0.
        let overrun = combine(last, word_sides::<R>(before, row[last], R::ZERO));
        out[last] = R::zip(overrun, R::ZERO, |plane, _| plane & self.last_lanes);
    }

    /// Forces every row of `presses` after the first, so that the row above it gets its `change`
    /// (none, if that is empty). `presses` has one row more than the board: what the last row
    /// still needs.
    pub fn chase(&self, presses: &mut [R::Word], change: &[R::Word]) {
        debug_assert_eq!(presses.len(), self.words() + self.row_words);
        let ring = R::default();
        let width = self.row_words;
        let word_or_zero = |words: &[R::Word], at: usize| words.get(at).copied().unwrap_or(R::ZERO);
        for row in 0..self.rows {
            let (decided, below) = presses.split_at_mut((row + 1) * width);
            let (earlier, own) = decided.split_at(row * width);
            // For the first row, this is empty.
            let above = &earlier[earlier.len().saturating_sub(width)..];
            let wanted = change.get(row * width..).unwrap_or_default();

            // Of the five buttons that move a cell, only the one below it is undecided. That one
            // must give whatever the other four leave wanting.
            self.with_sides(own, below, |at, sides| {
                let wanting = ring.sub(word_or_zero(wanted, at), word_or_zero(above, at));
                ring.sub(wanting, ring.add(own[at], sides))
            });
        }
    }

    /// The presses that follow from `first_row` when no cell is to change.
    pub fn quiet_from(&self, first_row: &[R::Word]) -> Vector<R> {
        let mut presses = vec![R::ZERO; self.words() + self.row_words];
        presses[..self.row_words].copy_from_slice(first_row);
        self.chase(&mut presses, &[]);
        presses.truncate(self.words());
        presses
    }

    /// p(S)·`row`, by Horner's rule.
    pub fn apply(&self, p: &Polynomial<R>, row: &[R::Word]) -> Vector<R> {
        let ring = R::default();
        let mut sum = vec![R::ZERO; self.row_words];
        let mut next = vec![R::ZERO; self.row_words];
        for power in (0..p.len()).rev() {
            let by = p.coefficient(power);
            self.with_sides(&sum, &mut next, |at, sides| {
                ring.add(sides, ring.scale(row[at], by))
            });
            mem::swap(&mut sum, &mut next);
        }
        sum
    }

    /// The row that stands for `p`.
    pub fn row_of(&self, p: &Polynomial<R>) -> Vector<R> {
        self.apply(p, &self.unit_row(0))
    }

    /// The least polynomial that `row` stands for.
    pub fn polynomial_of(&self, row: &[R::Word]) -> Polynomial<R> {
        // Each unit row is S times the one before it, less the one before that. Clenshaw's
        // recurrence adds up multiples of such a series, starting from the last.
        let digits = (0..self.cols).rev().map(|col| vector::get::<R>(row, col));
        Polynomial::recurrence(1, 0, digits)
    }
}

/// For each lane of `word`, the sum of the lanes on either side. Those at its ends have a neighbour
/// in the word `before` or `after` it.
#[inline(always)]
fn word_sides<R: Sliced>(before: R::Word, word: R::Word, after: R::Word) -> R::Word {
    let left = R::zip(word, before, |word, before| word << 1 | before >> 63);
    let right = R::zip(word, after, |word, after| word >> 1 | after << 63);
    R::default().add(left, right)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{digits, packed};
    use crate::solver::ring::{Three, Two};

    #[test]
    fn neighbours_reach_across_words_but_not_past_the_edge() {
        let board = Rectangle::<Two>::new(1, 65);
        let neighbours = |col| {
            let sides = board.sides(&board.unit_row(col));
            Vec::from_iter(vector::entries::<Two>(&sides).map(|(col, _)| col))
        };
        assert_eq!(neighbours(0), [1]);
        assert_eq!(neighbours(63), [62, 64]);
        assert_eq!(neighbours(64), [63]);
    }

    #[test]
    fn each_row_of_a_chase_clears_the_one_above() {
        // The corner lights 110 in the first row. With 110 pressed below, the second shows 101.
        let board = Rectangle::<Two>::new(3, 3);
        let presses = board.quiet_from(&board.unit_row(0));
        assert_eq!(board.unpack(presses.chunks(1)), [1, 0, 0, 1, 1, 0, 1, 0, 1]);
    }

    #[test]
    fn a_row_stands_for_a_polynomial() {
        // S·e = 010 and S²·e = 101, so the row 001 is t² − 1.
        let board = Rectangle::<Three>::new(1, 3);
        let p = board.polynomial_of(&packed::<Three>(&[0, 0, 1]));
        assert_eq!([0, 1, 2].map(|power| p.coefficient(power)), [2, 0, 1]);
        assert_eq!(digits::<Three>(&board.row_of(&p), 3), [0, 0, 1]);
    }
}
