//! Scores one view of a class by popcount.
//!
//! A view only sets the sign of each term. So its score is the sum of the terms' sizes, less twice
//! the sizes of those that are negative. Each size is split into powers of 2, and a *word* holds
//! the signs of 64 terms that have one power. A popcount then sums a word's negative parts.
//!
//! The signs are linear in the view, so the words are the XOR of one table row for each *chunk* of
//! the view's bits.

use crate::budget::{Budget, Lease, Stopped, pace};
use crate::solver::minimise::costs::{SCORE_NS, SCORE_WORD_NS};
use crate::solver::vector::bits;

const WORD_BITS: usize = u64::BITS as usize;

/// Wide chunks halve the rows that a score reads, but their tables are eight times as large. They
/// are for classes that have few words, and enough views to repay the filling.
const WIDE_CHUNK_BITS: usize = 8;
const NARROW_CHUNK_BITS: usize = 4;
const MOST_WIDE_WORDS: usize = 256;
const LEAST_WIDE_RANK: usize = 19;

/// It scores `score` if a view has an even number of the bits of `form`, and else the negative.
#[derive(Clone, Copy)]
pub struct Term {
    pub form: u64,
    pub score: i32,
}

/// The signs of up to 64 terms. A term's bit is set when it scores below 0.
struct Word {
    /// Each of the terms has 2 to this power in its size.
    power: u32,
    /// The signs under view 0.
    at_zero: u64,
    /// For each bit of a view, the signs that it flips.
    flips: [u64; WORD_BITS],
}

pub struct Scorer {
    /// The sum of the terms' sizes.
    highest: i32,
    /// The power of 2 that each word stands for.
    powers: Vec<u32>,
    /// For each chunk and each value of it, a row with the signs that it flips in each word.
    tables: Vec<u64>,
    chunk_bits: usize,
    chunks: usize,
    _lease: Lease,
}

impl Scorer {
    /// The scorer for views of `rank` bits.
    pub fn new(
        terms: impl Iterator<Item = Term> + Clone,
        rank: usize,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let words = words_of(terms.clone(), rank, budget)?;
        let chunk_bits = if words.len() <= MOST_WIDE_WORDS && rank >= LEAST_WIDE_RANK {
            WIDE_CHUNK_BITS
        } else {
            NARROW_CHUNK_BITS
        };
        let chunks = rank.div_ceil(chunk_bits).max(1);

        let entries = (words.len() * chunks) << chunk_bits;
        let lease = budget.reserve(entries * size_of::<u64>())?;
        let mut tables = Vec::with_capacity(entries);
        for chunk in 0..chunks {
            budget.check()?;
            append_table(&mut tables, &words, chunk, chunk_bits);
        }
        Ok(Self {
            highest: terms.map(|term| term.score.abs()).sum(),
            powers: words.iter().map(|word| word.power).collect(),
            tables,
            chunk_bits,
            chunks,
            _lease: lease,
        })
    }

    /// Roughly the nanoseconds that one score takes.
    pub fn score_ns(&self) -> f64 {
        // Each word is read once for each chunk, and its popcount costs as much as two reads.
        SCORE_NS + (self.powers.len() * (self.chunks + 2)) as f64 * SCORE_WORD_NS
    }

    /// The score of `view`. `signs` is room to work in, which spares an allocation.
    #[inline(always)]
    pub fn score(&self, view: u64, signs: &mut Vec<u64>) -> i32 {
        signs.clear();
        signs.extend_from_slice(self.row(view, 0));
        for chunk in 1..self.chunks {
            for (word, flips) in signs.iter_mut().zip(self.row(view, chunk)) {
                *word ^= flips;
            }
        }
        // The sum cannot pass `highest`. A check for overflow would keep it from being vectorised.
        let mut negative = 0u32;
        for (word, &power) in signs.iter().zip(&self.powers) {
            negative = negative.wrapping_add(word.count_ones().wrapping_shl(power));
        }
        debug_assert!(negative <= self.highest as u32);
        self.highest - 2 * negative as i32
    }

    /// What one chunk of `view` does to the signs.
    #[inline(always)]
    fn row(&self, view: u64, chunk: usize) -> &[u64] {
        let value = (view >> (chunk * self.chunk_bits)) as usize & ((1 << self.chunk_bits) - 1);
        let row = (chunk << self.chunk_bits) + value;
        let words = self.powers.len();
        &self.tables[row * words..][..words]
    }
}

/// Gives each term a bit in a word for each power of 2 in its size.
fn words_of(
    terms: impl Iterator<Item = Term> + Clone,
    rank: usize,
    budget: &Budget,
) -> Result<Vec<Word>, Stopped> {
    let powers = terms
        .clone()
        .fold(0, |powers, term| powers | term.score.unsigned_abs());
    let mut words = Vec::new();
    for power in bits(powers.into()) {
        let has_power = |term: &Term| term.score.abs() >> power & 1 == 1;
        for (at, term) in terms.clone().filter(has_power).enumerate() {
            budget.spend(pace::WORD * rank)?;
            let lane = at % WORD_BITS;
            if lane == 0 {
                words.push(Word {
                    power: power as u32,
                    at_zero: 0,
                    flips: [0; WORD_BITS],
                });
            }
            let word = words.last_mut().expect("lane 0 starts a word");
            word.at_zero |= u64::from(term.score < 0) << lane;
            for (bit, flips) in word.flips[..rank].iter_mut().enumerate() {
                *flips |= (term.form >> bit & 1) << lane;
            }
        }
    }
    Ok(words)
}

/// Appends a row for each value of one chunk.
fn append_table(tables: &mut Vec<u64>, words: &[Word], chunk: usize, chunk_bits: usize) {
    let start = tables.len();
    // Every score reads one row of the first table, so that table also carries the signs of view 0.
    for word in words {
        tables.push(if chunk == 0 { word.at_zero } else { 0 });
    }
    for value in 1..1usize << chunk_bits {
        // Without its lowest bit the value is smaller, so that row is there already.
        let smaller = start + (value & (value - 1)) * words.len();
        let lowest_bit = chunk * chunk_bits + value.trailing_zeros() as usize;
        for (at, word) in words.iter().enumerate() {
            tables.push(tables[smaller + at] ^ word.flips[lowest_bit]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn scorer(terms: &[(u64, i32)], rank: usize) -> Scorer {
        let terms = terms.iter().map(|&(form, score)| Term { form, score });
        Scorer::new(terms, rank, &ample()).unwrap()
    }

    #[test]
    fn a_view_sets_the_sign_of_each_term() {
        let scorer = scorer(&[(0b01, 3), (0b10, -1), (0b11, 2)], 2);
        let scores = [0b00, 0b01, 0b10, 0b11].map(|view| scorer.score(view, &mut Vec::new()));
        assert_eq!(scores, [3 - 1 + 2, -3 - 1 - 2, 3 + 1 - 2, -3 + 1 + 2]);
    }

    #[test]
    fn each_press_takes_twice_its_price_from_the_score() {
        // Each bit of the view presses one button, in either of two chunks.
        let scorer = scorer(&[0, 1, 2, 3, 4].map(|bit| (1 << bit, 1)), 5);
        for view in 0..32u8 {
            let weight: u8 = (0..5).map(|bit| view >> bit & 1).sum();
            let score = scorer.score(view.into(), &mut Vec::new());
            assert_eq!(score, 5 - 2 * i32::from(weight));
        }
    }
}
