//! Scores all solutions at once, in a fraction of a nanosecond each, whatever the size of the board.
//!
//! The score is a sum of terms that each depend on one linear form of the choice. Terms whose forms
//! agree in all the digits not yet decided can be added up once, and then shared by every way of
//! deciding those. Doing so a digit at a time is Yates's algorithm: for 2 states it is the fast
//! Walsh–Hadamard transform, and for k states it needs only adds, if a score is kept for each phase.
//!
//! The choices go in blocks that fit the cache. With n terms and r rows to a block, a vector of
//! choices costs about k·(n/r + log r) adds.

mod butterfly;
mod layout;
mod scanner;
mod scores;
mod shape;

use std::cmp::Reverse;

pub use scanner::{Scanner, Sink};
pub use shape::Shape;

use super::costs::{SIGNAL_BUTTON_NS, TRANSFORM_SETUP_NS};
use super::signal::{Signal, digit_bits};
use super::ties::{Tally, Ties};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector};

/// A choice is numbered in 64 bits.
const MOST_CHOICES: f64 = (1u64 << 62) as f64;

pub struct Transform {
    /// Each generator's order in the kernel's echelon form, and the number of its distinct multiples.
    orders: Vec<(u8, u8)>,
    ns: f64,
}

impl Transform {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let (ring, nullity, words) = (coset.ring, coset.nullity(), coset.origin.len());
        if coset.solutions() > MOST_CHOICES
            || nullity * digit_bits(ring.states()) > u128::BITS as usize
        {
            return None;
        }
        let multiples = |(index, &order)| match order == ring.states() {
            true => (order, order),
            false => (
                order,
                vector::multiples(ring, &coset.kernel.generator(index)),
            ),
        };
        let orders: Vec<_> = coset
            .kernel
            .orders()
            .iter()
            .enumerate()
            .map(multiples)
            .collect();
        let terms = words * WORD_DIGITS * 3 / 4;
        let distinct = terms.min(coset.solutions() as usize);
        let shape = Shape::new(ring.states(), &orders, distinct);
        let setup = TRANSFORM_SETUP_NS
            + terms as f64 * SIGNAL_BUTTON_NS
            + vector::pass_ns::<R>(words) * nullity as f64;
        let ns =
            setup + shape.layout_ns(distinct) + shape.blocks() as f64 * shape.block_ns(distinct);
        (shape.choices() <= MOST_CHOICES).then_some(Self { orders, ns })
    }

    fn scanner<R: Ring>(
        &self,
        coset: &Coset<R>,
        budget: &Budget,
    ) -> Result<(Scanner, Shape), Stop> {
        let signal = Signal::new(
            coset,
            &coset.generators(budget)?.vectors,
            |_| u64::MAX,
            budget,
        )?;
        let shape = Shape::new(coset.ring.states(), &self.orders, signal.forms.len());
        Ok((Scanner::new(&signal, &shape, budget)?, shape))
    }
}

impl<R: Ring> Minimiser<R> for Transform {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        (step == Step::Prove).then_some(Estimate::time(self.ns))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (scanner, shape) = self.scanner(coset, budget)?;
        let (found, outcome) =
            scanner.scan(0..shape.blocks(), || Highest(i32::MIN, Reverse(0)), budget);
        if let Some(Highest(_, Reverse(choice))) = found.into_iter().max() {
            standing
                .best
                .merge(coset.ring, &Best::new(solution(coset, &shape, choice)));
        }
        outcome
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stop> {
        let (scanner, shape) = self.scanner(coset, budget)?;
        let orders = (shape.choices() > coset.solutions()).then(|| coset.kernel.orders());
        let (counters, outcome) = scanner.scan(
            0..shape.blocks(),
            || Counter {
                tally: Tally::new(keep),
                shape: &shape,
                orders,
            },
            budget,
        );
        let tally = counters
            .into_iter()
            .map(|counter| counter.tally)
            .fold(Tally::new(keep), Tally::merged);
        outcome.map(|()| tally.ties(|choice| solution(coset, &shape, choice)))
    }
}

fn solution<R: Ring>(coset: &Coset<R>, shape: &Shape, choice: u64) -> Vector<R> {
    coset.solution(&vector::collect::<R>(
        shape
            .multipliers(choice)
            .into_iter()
            .map(|times| times % shape.states),
    ))
}

struct Counter<'a> {
    tally: Tally<u64>,
    shape: &'a Shape,
    /// Where several choices give one solution, just the one that stays within these orders counts.
    orders: Option<&'a [u8]>,
}

impl Sink for Counter<'_> {
    fn floor(&self) -> i32 {
        self.tally.score.max(i32::MIN.into()) as i32
    }

    fn take(&mut self, choice: u64, score: i32) {
        if self.orders.is_none_or(|orders| {
            self.shape
                .multipliers(choice)
                .iter()
                .zip(orders)
                .all(|(times, order)| times < order)
        }) {
            self.tally.add(score.into(), choice);
        }
    }
}

/// The highest score, and the first choice that has it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Highest(i32, Reverse<u64>);

impl Sink for Highest {
    #[inline(always)]
    fn floor(&self) -> i32 {
        self.0
    }

    #[inline(always)]
    fn take(&mut self, choice: u64, score: i32) {
        if Self(score, Reverse(choice)) > *self {
            *self = Self(score, Reverse(choice));
        }
    }
}
