//! The cells of one row parity and column parity. They see a choice only through its *view*: the
//! presses that it adds to a few independent cells of the class.

use super::linear::{Basis, Linear, column};
use crate::budget::{Budget, Lease, Stop};
use crate::solver::minimise::costs::{SCORE_NS, SCORE_WORD_NS};
use crate::solver::minimise::signal::Signal;
use crate::solver::minimise::transform::{Scanner, Shape};
use crate::solver::vector::bits;

pub struct Class {
    /// The form of each bit of a view.
    pub forms: Vec<u128>,
    /// From a choice to its view.
    pub view: Linear<u64>,
    /// From a view to its hash. The hash is linear so that a pair's is the XOR of two known ones.
    pub key: Linear<u32>,
    /// The standard deviation of the scores.
    pub deviation: f64,
    pub terms: usize,
    pub shape: Shape,
    pub block_ns: f64,
    pub scanner: Scanner,
    pub scorer: Scorer,
}

impl Class {
    pub fn new(mut signal: Signal, nullity: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut basis = Basis::new();
        for form in &mut signal.forms {
            budget.spend(2 * nullity)?;
            *form = basis.express(*form);
        }
        let (forms, terms) = (basis.members, signal.forms.len());
        let mut rng = fastrand::Rng::with_seed(0);
        let shape = Shape::binary(forms.len(), terms);
        Ok(Self {
            view: Linear::new(
                &(0..nullity)
                    .map(|bit| column(&forms, bit) as u64)
                    .collect::<Vec<_>>(),
            ),
            key: Linear::new(&forms.iter().map(|_| rng.u32(..)).collect::<Vec<_>>()),
            deviation: signal
                .terms()
                .map(|(_, scores)| f64::from(scores[0]).powi(2))
                .sum::<f64>()
                .sqrt(),
            block_ns: shape.block_ns(terms),
            scanner: Scanner::new(&signal, &shape, budget)?,
            scorer: Scorer::new(&signal, forms.len(), budget)?,
            terms,
            shape,
            forms,
        })
    }
}

/// Scores one view by popcount. A term has a bit in the words of each power of 2 in its size, which
/// is set when the term scores below 0.
pub struct Scorer {
    /// The sum of the terms' sizes.
    highest: i32,
    /// The power of 2 that each word stands for.
    powers: Vec<u32>,
    /// For each `chunk` bits of a view and each value of them, the words that they flip.
    tables: Vec<u64>,
    chunk: usize,
    chunks: usize,
    _lease: Lease,
}

impl Scorer {
    fn new(signal: &Signal, rank: usize, budget: &Budget) -> Result<Self, Stop> {
        let terms = signal
            .terms()
            .map(|(form, scores)| (form as u64, scores[0]));
        let sizes = terms
            .clone()
            .fold(0, |sizes, (_, score)| sizes | score.unsigned_abs());
        // For each word: the flips of each bit of a view, and last the word for view 0.
        let (mut powers, mut flips) = (Vec::new(), Vec::<[u64; 65]>::new());
        for power in bits(sizes.into()) {
            for (at, (form, score)) in terms
                .clone()
                .filter(|(_, score)| score.abs() >> power & 1 == 1)
                .enumerate()
            {
                budget.spend(rank)?;
                if at % 64 == 0 {
                    powers.push(power as u32);
                    flips.push([0; 65]);
                }
                let word = &mut flips[powers.len() - 1];
                (0..rank).for_each(|bit| word[bit] |= (form >> bit & 1) << (at % 64));
                word[64] |= u64::from(score < 0) << (at % 64);
            }
        }
        let words = powers.len();
        let chunk = if words <= 256 && rank > 18 { 8 } else { 4 };
        let chunks = rank.div_ceil(chunk).max(1);
        let lease = budget.reserve((size_of::<u64>() * words * chunks) << chunk)?;
        let mut tables = Vec::with_capacity((words * chunks) << chunk);
        for first in (0..chunks).map(|index| index * chunk) {
            budget.check()?;
            let start = tables.len();
            tables.extend(
                flips
                    .iter()
                    .map(|word| if first == 0 { word[64] } else { 0 }),
            );
            for value in 1..1usize << chunk {
                let (earlier, bit) = (
                    start + (value & (value - 1)) * words,
                    first + value.trailing_zeros() as usize,
                );
                (0..words).for_each(|word| tables.push(tables[earlier + word] ^ flips[word][bit]));
            }
        }
        let highest = terms.map(|(_, score)| score.abs()).sum();
        Ok(Self {
            highest,
            powers,
            tables,
            chunk,
            chunks,
            _lease: lease,
        })
    }

    /// Roughly the nanoseconds that one score takes.
    pub fn score_ns(&self) -> f64 {
        SCORE_NS + (self.powers.len() * (self.chunks + 2)) as f64 * SCORE_WORD_NS
    }

    #[inline(always)]
    pub fn score(&self, view: u64, scratch: &mut Vec<u64>) -> i32 {
        let words = self.powers.len();
        let row = |index: usize| {
            let value = (view >> (index * self.chunk)) as usize & ((1 << self.chunk) - 1);
            &self.tables[((index << self.chunk) + value) * words..][..words]
        };
        scratch.clear();
        scratch.extend_from_slice(row(0));
        for index in 1..self.chunks {
            scratch
                .iter_mut()
                .zip(row(index))
                .for_each(|(word, flips)| *word ^= flips);
        }
        let negative = scratch
            .iter()
            .zip(&self.powers)
            .fold(0u32, |sum, (word, &power)| {
                sum.wrapping_add(word.count_ones().wrapping_shl(power))
            });
        self.highest - 2 * negative as i32
    }
}
