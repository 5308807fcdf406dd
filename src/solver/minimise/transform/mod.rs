//! Scores all solutions at once: by the Walsh–Hadamard transform for 2 states, and by its radix-3
//! relative for 3. A score costs a nanosecond or less, whatever the size of the board.

mod butterfly;
mod scanner;
mod scores;

use std::cmp::Reverse;
use std::ops::Range;

use super::costs::{SIGNAL_BUTTON_NS, TRANSFORM_SETUP_NS};
use super::signal::{Signal, Term};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector;
use scanner::Scanner;

/// Receives the choices that score well.
pub trait Sink: Send {
    /// Lower scores are of no interest, though a few may still be handed over.
    fn floor(&self) -> i32;
    fn take(&mut self, choice: u64, score: i32);
}

/// How the digits of a choice are shared among lanes, rows and blocks.
#[derive(Clone, Copy)]
pub struct Shape {
    radix: u8,
    choices: u64,
    rows: usize,
    block_digits: usize,
}

impl Shape {
    pub fn new(radix: u8, digits: usize, terms: usize) -> Self {
        // The usual block fills a level-1 cache. It grows when adding the terms would dominate.
        let (lane_digits, step, least, usual, most) = if radix == 2 { (5, 3, 3, 9, 15) } else { (3, 1, 2, 5, 9) };
        let rows = |row_digits: usize| usize::from(radix).pow(row_digits as u32);
        let mut row_digits = least;
        while lane_digits + row_digits + step <= digits
            && (row_digits < usual || row_digits < most && terms > 12 * rows(row_digits))
        {
            row_digits += step;
        }
        let block_digits = digits.saturating_sub(lane_digits + row_digits);
        Self { radix, choices: u64::from(radix).pow(digits as u32), rows: rows(row_digits), block_digits }
    }

    pub fn blocks(&self) -> u64 {
        u64::from(self.radix).pow(self.block_digits as u32)
    }

    /// Roughly the nanoseconds that one block takes.
    pub fn block_ns(&self, terms: usize) -> f64 {
        let (row_ns, term_ns) = if self.radix == 2 { (3.0, 0.8) } else { (8.0, 1.6) };
        let beyond_cache = if self.rows > 512 { 2.5 } else { 1.0 };
        (self.rows as f64 * row_ns + terms as f64 * term_ns) * beyond_cache
    }
}

/// A signal laid out for scanning, in 16-bit lanes unless its scores could overflow them.
pub enum AnyScanner {
    Two(Scanner<i16, 2>),
    TwoWide(Scanner<i32, 2>),
    Three(Scanner<i16, 3>),
    ThreeWide(Scanner<i32, 3>),
}

impl AnyScanner {
    pub fn new(terms: &[Term], shape: Shape, budget: &Budget) -> Result<Self, Stop> {
        let largest: i32 =
            terms.iter().map(|term| term.scores.iter().fold(0, |most, score| score.abs().max(most))).sum();
        Ok(match (shape.radix, largest < i16::MAX.into()) {
            (2, true) => Self::Two(Scanner::new(terms, shape, budget)?),
            (2, false) => Self::TwoWide(Scanner::new(terms, shape, budget)?),
            (_, true) => Self::Three(Scanner::new(terms, shape, budget)?),
            (_, false) => Self::ThreeWide(Scanner::new(terms, shape, budget)?),
        })
    }

    /// See [`Scanner::scan`].
    pub fn scan<K: Sink>(
        &self,
        blocks: Range<u64>,
        sink: impl Fn() -> K + Sync,
        budget: &Budget,
    ) -> (Vec<K>, Result<(), Stop>) {
        match self {
            Self::Two(signal) => signal.scan(blocks, sink, budget),
            Self::TwoWide(signal) => signal.scan(blocks, sink, budget),
            Self::Three(signal) => signal.scan(blocks, sink, budget),
            Self::ThreeWide(signal) => signal.scan(blocks, sink, budget),
        }
    }
}

/// The first choice with the highest score.
struct Highest {
    score: i32,
    choice: u64,
}

impl Sink for Highest {
    #[inline(always)]
    fn floor(&self) -> i32 {
        self.score + 1
    }

    #[inline(always)]
    fn take(&mut self, choice: u64, score: i32) {
        if score > self.score {
            *self = Self { score, choice };
        }
    }
}

pub struct Transform {
    ns: f64,
}

impl Transform {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let (states, nullity, words) = (coset.ring.states(), coset.nullity(), coset.origin.len());
        matches!((states, nullity), (2, ..=62) | (3, ..=39)).then(|| {
            let terms = words * WORD_DIGITS / 2;
            let shape = Shape::new(states, nullity, terms);
            let distinct = terms.min(shape.choices.try_into().unwrap_or(usize::MAX));
            let setup =
                TRANSFORM_SETUP_NS + terms as f64 * SIGNAL_BUTTON_NS + vector::pass_ns::<R>(words) * nullity as f64;
            Self { ns: setup + shape.blocks() as f64 * shape.block_ns(distinct) }
        })
    }
}

impl<R: Ring> Minimiser<R> for Transform {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        (step == Step::Prove).then_some(Estimate::time(self.ns))
    }

    fn take(&mut self, _: Step, coset: &Coset<R>, standing: &mut Standing<R>, budget: &Budget) -> Result<(), Stop> {
        minimise(coset, &mut standing.best, budget)
    }
}

fn minimise<R: Ring>(coset: &Coset<R>, best: &mut Best<R>, budget: &Budget) -> Result<(), Stop> {
    let signal = Signal::new(coset, &coset.generators(budget)?.vectors, |_| u64::MAX, budget)?;
    let shape = Shape::new(coset.ring.states(), coset.nullity(), signal.terms.len());
    let transform = AnyScanner::new(&signal.terms, shape, budget)?;
    let (found, outcome) = transform.scan(0..shape.blocks(), || Highest { score: i32::MIN, choice: 0 }, budget);
    if let Some(highest) = found.iter().max_by_key(|highest| (highest.score, Reverse(highest.choice))) {
        best.merge(coset.ring, &Best::new(coset.solution_at(highest.choice.into())));
    }
    outcome
}
