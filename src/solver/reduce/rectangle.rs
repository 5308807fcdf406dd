//! A plain board as packed rows, and chasing down it.

use std::marker::PhantomData;

use super::polynomial::Polynomial;
use crate::solver::ring::{Sliced, WORD_DIGITS};
use crate::solver::vector::{self, Vector};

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
        Self {
            rows,
            cols,
            row_words,
            last_lanes: u64::MAX >> (row_words * WORD_DIGITS - cols),
            ring: PhantomData,
        }
    }

    pub fn words(&self) -> usize {
        self.rows * self.row_words
    }

    pub fn pack(&self, cells: &[u8]) -> Vector<R> {
        let mut words = Vec::with_capacity(self.words());
        for row in 0..self.rows {
            words.extend(
                cells[row * self.cols..][..self.cols]
                    .chunks(WORD_DIGITS)
                    .map(R::pack),
            );
        }
        words
    }

    pub fn unpack<'a>(&self, rows: impl Iterator<Item = &'a [R::Word]>) -> Vec<u8> {
        let mut cells = Vec::with_capacity(self.rows * self.cols + 8);
        for row in rows {
            for (at, word) in row.iter().enumerate() {
                R::unpack(
                    word,
                    WORD_DIGITS.min(self.cols - at * WORD_DIGITS),
                    &mut cells,
                );
            }
        }
        cells
    }

    /// Sets each word of `out` to `combine(index, sides)`, where `sides` is S·`row`: for each cell,
    /// the sum of its left and right neighbours.
    #[inline(always)]
    pub fn with_sides(
        &self,
        row: &[R::Word],
        out: &mut [R::Word],
        combine: impl Fn(usize, R::Word) -> R::Word,
    ) {
        let sides = |below, word, above| {
            let left = R::zip(word, below, |word, below| word << 1 | below >> 63);
            let right = R::zip(word, above, |word, above| word >> 1 | above << 63);
            R::default().add(left, right)
        };
        let last = self.row_words - 1;
        let (row, out) = (&row[..=last], &mut out[..=last]);
        let mut below = R::ZERO;
        for at in 0..last {
            out[at] = combine(at, sides(below, row[at], row[at + 1]));
            below = row[at];
        }
        out[last] = R::zip(
            combine(last, sides(below, row[last], R::ZERO)),
            R::ZERO,
            |word, _| word & self.last_lanes,
        );
    }

    /// Forces every row of `presses` after the first, so that the row above it gets its `change`
    /// (none, if that is empty). `presses` has one row more than the board: what the last row
    /// still needs.
    pub fn chase(&self, presses: &mut [R::Word], change: &[R::Word]) {
        let (ring, width) = (R::default(), self.row_words);
        for row in 0..self.rows {
            let (done, next) = presses.split_at_mut((row + 1) * width);
            let (earlier, current) = done.split_at(row * width);
            let above = &earlier[earlier.len().saturating_sub(width)..];
            let change = change.get(row * width..).unwrap_or_default();
            let word = |words: &[R::Word], at: usize| words.get(at).copied().unwrap_or(R::ZERO);
            self.with_sides(current, next, |at, sides| {
                ring.sub(
                    ring.sub(word(change, at), word(above, at)),
                    ring.add(current[at], sides),
                )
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
        let (mut sum, mut next) = (vec![R::ZERO; self.row_words], vec![R::ZERO; self.row_words]);
        for power in (0..p.len()).rev() {
            let by = p.coefficient(power);
            self.with_sides(&sum, &mut next, |at, sides| {
                ring.add(sides, ring.scale(row[at], by))
            });
            std::mem::swap(&mut sum, &mut next);
        }
        sum
    }

    /// The row that is 1 at `col` and 0 elsewhere.
    pub fn unit_row(&self, col: usize) -> Vector<R> {
        let mut row = vec![R::ZERO; self.row_words];
        vector::put::<R>(&mut row, col, 1);
        row
    }
}
