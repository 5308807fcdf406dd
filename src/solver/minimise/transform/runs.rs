//! Puts the terms in the order in which a block adds them up.
//!
//! Each row is the sum of its terms. Narrow lanes add fastest, so a row whose terms could overflow
//! them is cut into several sums. Sums of the same length are then done together, as a *run*.

use super::regions::PhaseRow;
use crate::budget::{Budget, Stopped, pace};

/// A term that has been given its row and its pattern.
#[derive(Clone, Copy)]
pub struct Placed {
    /// Its number in the signal.
    pub term: u32,
    pub row: PhaseRow,
    /// What its form is scaled by.
    pub unit: u8,
    /// The first vector of its pattern.
    pub start: u32,
    /// The phase of that pattern in block 0.
    pub phase: u8,
    /// None of its scores is further from 0 than this.
    pub size: i32,
}

/// What a sum does to its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Write {
    /// It is the row's first sum, and replaces what the last block left there.
    Set,
    /// Its terms did not fit the row's first sum, and are added to that.
    Add,
}

/// Rows with equally many terms, so that the processor foresees the length of each sum.
pub struct Run {
    pub terms: usize,
    pub rows: Vec<PhaseRow>,
    pub write: Write,
}

/// Terms of one row that can be added in narrow lanes.
struct Sum<'a> {
    row: PhaseRow,
    terms: &'a [Placed],
    write: Write,
}

/// The runs of a block, and its terms in the order in which those take them.
pub struct Arrangement {
    pub runs: Vec<Run>,
    pub terms: Vec<Placed>,
}

impl Arrangement {
    /// The memory that arranging takes: two lists of the terms, and the sums with room to grow.
    pub fn working_bytes(terms: usize, vectors: usize) -> usize {
        2 * terms * size_of::<Placed>() + 2 * vectors * size_of::<Sum>()
    }

    /// `rows` are all those of the block, rising. No sum may pass `most`, and no term alone does.
    pub fn new(
        rows: impl Iterator<Item = PhaseRow>,
        terms: Vec<Placed>,
        most: i32,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let by_row = sorted_by_row(terms);
        let mut sums = cut_into_sums(rows, &by_row, most, budget)?;
        // Every row must be set before any is added to.
        let kind = |sum: &Sum| (sum.write, sum.terms.len());
        sums.sort_by_key(kind);

        let mut runs = Vec::new();
        let mut terms = Vec::with_capacity(by_row.len());
        for alike in sums.chunk_by(|a, b| kind(a) == kind(b)) {
            runs.push(Run {
                terms: alike[0].terms.len(),
                rows: alike.iter().map(|sum| sum.row).collect(),
                write: alike[0].write,
            });
            for sum in alike {
                terms.extend_from_slice(sum.terms);
            }
        }
        Ok(Self { runs, terms })
    }
}

/// A counting sort, since on a small board a comparing one would take as long as the scan.
fn sorted_by_row(terms: Vec<Placed>) -> Vec<Placed> {
    let row_of = |term: &Placed| term.row.first as usize;
    let rows = terms.iter().map(|term| row_of(term) + 1).max().unwrap_or(0);

    // Each row's count of terms becomes the place for its next term.
    let mut places = vec![0; rows];
    for term in &terms {
        places[row_of(term)] += 1;
    }
    let mut earlier = 0;
    for place in &mut places {
        let count = *place;
        *place = earlier;
        earlier += count;
    }

    let mut sorted = terms.clone();
    for term in terms {
        let place = &mut places[row_of(&term)];
        sorted[*place] = term;
        *place += 1;
    }
    sorted
}

/// Cuts each row's terms into sums that cannot pass `most`.
fn cut_into_sums<'a>(
    rows: impl Iterator<Item = PhaseRow>,
    by_row: &'a [Placed],
    most: i32,
    budget: &Budget,
) -> Result<Vec<Sum<'a>>, Stopped> {
    let mut sums = Vec::new();
    let mut left = by_row;
    for row in rows {
        // A row with no terms gets a sum too, which sets it to 0.
        let mut write = Write::Set;
        loop {
            let (terms, rest) = left.split_at(count_fitting(left, row, most));
            budget.spend(pace::ITEM + pace::WORD * terms.len())?;
            sums.push(Sum { row, terms, write });
            left = rest;
            if left.first().is_none_or(|next| next.row != row) {
                break;
            }
            debug_assert!(!terms.is_empty(), "each term fits a sum alone");
            write = Write::Add;
        }
    }
    debug_assert!(left.is_empty(), "each term has one of the rows");
    Ok(sums)
}

/// How many of the first `terms` belong to `row`, and cannot pass `most` together.
#[inline]
fn count_fitting(terms: &[Placed], row: PhaseRow, most: i32) -> usize {
    let mut room = most;
    for (count, term) in terms.iter().enumerate() {
        if term.row != row || term.size > room {
            return count;
        }
        room -= term.size;
    }
    terms.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn a_row_that_could_overflow_is_cut_and_added_to_last() {
        let row = |first| PhaseRow { first, stride: 1 };
        let placed = |term, first, size| Placed {
            term,
            row: row(first),
            unit: 1,
            start: 0,
            phase: 0,
            size,
        };
        // Row 1 has the sizes 60, 60 and 10, of which the last does not fit 127.
        let terms = vec![
            placed(0, 1, 60),
            placed(1, 0, 5),
            placed(2, 1, 60),
            placed(3, 1, 10),
        ];
        let arrangement = Arrangement::new((0..3).map(row), terms, 127, &ample()).unwrap();

        let summary = |run: &Run| (run.write, run.terms, run.rows[0].first);
        let runs: Vec<_> = arrangement.runs.iter().map(summary).collect();
        let expected = [
            (Write::Set, 0, 2),
            (Write::Set, 1, 0),
            (Write::Set, 2, 1),
            (Write::Add, 1, 1),
        ];
        assert_eq!(runs, expected);
        let order: Vec<u32> = arrangement.terms.iter().map(|term| term.term).collect();
        assert_eq!(order, [1, 0, 2, 3]);
    }
}
