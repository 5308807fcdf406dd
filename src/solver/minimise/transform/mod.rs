//! Scores all solutions at once, in a fraction of a nanosecond each, whatever the size of the
//! board.
//!
//! The score is a sum of terms that each depend on one linear form of the choice. Terms whose forms
//! agree in all the digits not yet decided can be added up once, and then shared by every way of
//! deciding those. Doing so a digit at a time is Yates's algorithm: for 2 states it is the fast
//! Walsh–Hadamard transform, and for k states it needs only adds, if a score is kept for each
//! phase.
//!
//! [`super::signal`] turns a coset into those terms, and explains forms and phases.
//!
//! The choices go in blocks that fit the cache. With n terms and r rows to a block, a vector of
//! choices costs about k·(n/r + log r) adds.
//!
//! - The lowest digits of a choice pick a *lane* of a vector, the next a *row* of a block, and the
//!   highest the *block*. A [`Shape`] says which digits are which.
//! - A *level* is the place of a row digit, and a *region* is the rows whose forms have the same
//!   highest row digit that is not 0.
//! - A *pattern* is a term's scores across the lanes, at each phase.

mod block;
mod butterfly;
mod patterns;
mod regions;
mod runs;
mod scaling;
mod scan_plan;
mod scanner;
mod scores;
mod shape;
mod sink;

pub use scanner::Scanner;
pub use shape::Shape;
pub use sink::Sink;

use shape::GeneratorOrders;
use sink::Counter;

use super::costs::{SIGNAL_BUTTON_NS, TRANSFORM_SETUP_NS};
use super::signal::{Signal, digit_bits};
use super::ties::{Tally, Ties};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector};

/// A choice is numbered in 64 bits.
const MOST_CHOICES: f64 = (1u64 << 62) as f64;

pub struct Transform {
    generators: Vec<GeneratorOrders>,
    /// The estimate of its proof.
    ns: f64,
}

impl Transform {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let states = coset.ring.states();
        let form_bits = coset.nullity() * digit_bits(states);
        if coset.solutions() > MOST_CHOICES || form_bits > u128::BITS as usize {
            return None;
        }
        let generators: Vec<GeneratorOrders> = (0..coset.nullity())
            .map(|index| generator(coset, index))
            .collect();

        // Finding the terms is much of the work, so the estimate guesses that a choice can change
        // three buttons in four. There are no more forms than choices.
        let words = coset.origin.len();
        let buttons = words * WORD_DIGITS * 3 / 4;
        let terms = buttons.min(coset.solutions() as usize);
        let shape = Shape::new(states, &generators, terms);
        if shape.choices() > MOST_CHOICES {
            return None;
        }
        let setup_ns = TRANSFORM_SETUP_NS
            + buttons as f64 * SIGNAL_BUTTON_NS
            + vector::pass_ns::<R>(words) * coset.nullity() as f64;
        let scan_ns = shape.blocks() as f64 * shape.block_ns(terms);
        Some(Self {
            generators,
            ns: setup_ns + shape.layout_ns(terms) + scan_ns,
        })
    }

    fn scanner<R: Ring>(&self, coset: &Coset<R>, budget: &Budget) -> Result<Scanner, Stopped> {
        let signal = whole_signal(coset, budget)?;
        let shape = Shape::new(signal.states, &self.generators, signal.forms.len());
        Scanner::new(&signal, &shape, budget)
    }
}

impl<R: Ring> Minimiser<R> for Transform {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        match step {
            Step::Scout => None,
            Step::Prove => Some(Estimate::proof(self.ns)),
        }
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let scanner = self.scanner(coset, budget)?;
        let shape = scanner.shape();
        let (tallies, outcome) = scanner.scan(0..shape.blocks(), || Tally::<u64>::new(1), budget);
        let tally = tallies.into_iter().fold(Tally::new(1), Tally::merged);
        // A scan that was cut off may still have found something lighter.
        if let Some(&choice) = tally.first.first() {
            let found = Best::new(solution(coset, shape, choice), coset.pricing);
            standing.best.merge(coset.ring, &found);
        }
        outcome?;
        standing.settle();
        Ok(())
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stopped> {
        let scanner = self.scanner(coset, budget)?;
        let shape = scanner.shape();
        let orders = coset.kernel.orders();
        let counter = || Counter::new(keep, shape, orders);
        let (counters, outcome) = scanner.scan(0..shape.blocks(), counter, budget);
        outcome?;
        let tallies = counters.into_iter().map(|counter| counter.tally);
        let tally = tallies.fold(Tally::new(keep), Tally::merged);
        Ok(tally.ties(coset.pricing, |choice| solution(coset, shape, choice)))
    }
}

/// What a shape needs to know of one generator.
fn generator<R: Ring>(coset: &Coset<R>, index: usize) -> GeneratorOrders {
    let order = coset.kernel.orders()[index];
    // The multiples are at least the order and at most the states, which may spare a look.
    let multiples = if order == coset.ring.states() {
        order
    } else {
        vector::multiples(coset.ring, &coset.kernel.generator(index))
    };
    GeneratorOrders { order, multiples }
}

/// The terms of all the buttons.
fn whole_signal<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Signal, Stopped> {
    let generators = coset.generators(budget)?;
    Signal::new(coset, &generators.vectors, |_| u64::MAX, budget)
}

/// The solution that a choice's number stands for.
fn solution<R: Ring>(coset: &Coset<R>, shape: &Shape, choice: u64) -> Vector<R> {
    let multipliers = shape.multipliers(choice);
    let digits = multipliers.iter().map(|times| times % shape.states);
    coset.solution(&vector::collect::<R>(digits))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::example::{WrittenKernel, packed};
    use crate::solver::ring::Many;

    /// Takes every choice with its score.
    impl Sink for Vec<(u64, i32)> {
        fn floor(&self) -> i32 {
            i32::MIN
        }

        fn take(&mut self, choice: u64, score: i32) {
            self.push((choice, score));
        }
    }

    #[test]
    fn a_score_falls_in_step_with_the_price_of_the_presses() {
        const BUTTONS: usize = 20;
        let mut rng = fastrand::Rng::with_seed(1);
        for (states, nullity) in [(2, 9), (3, 6), (4, 4), (5, 4)] {
            let mut random_row = || [0; BUTTONS].map(|_| rng.u8(..states));
            let generators: Vec<_> = (0..nullity).map(|_| random_row()).collect();
            let kernel = WrittenKernel::new(states, &generators);
            let coset = kernel.coset(&random_row());
            let transform = Transform::open(&coset).unwrap();
            let scanner = transform.scanner(&coset, &ample()).unwrap();
            let shape = scanner.shape();
            let (sinks, _) = scanner.scan(0..shape.blocks(), Vec::<(u64, i32)>::new, &ample());

            let points_a_move = if states == 2 { 2 } else { 1 };
            let score_with_no_moves = |&(choice, score): &(u64, i32)| {
                let presses = solution(&coset, shape, choice);
                let grid: Vec<u8> = (0..BUTTONS)
                    .map(|button| vector::get::<Many>(&presses, button))
                    .collect();
                score + points_a_move * coset.pricing.total(&grid) as i32
            };
            let sums: Vec<i32> = sinks[0].iter().map(score_with_no_moves).collect();
            assert_eq!(sums.len() as f64, shape.choices());
            assert!(sums.iter().all(|&sum| sum == sums[0]), "{states} states");
        }
    }

    #[test]
    fn of_equally_light_solutions_the_proof_gives_the_one_that_reads_first() {
        // The solutions are 00111, 01100, 10010 and 11001.
        let kernel = WrittenKernel::new(2, &[[1, 0, 1, 0, 1], [0, 1, 0, 1, 1]]);
        let coset = kernel.coset(&[0, 0, 1, 1, 1]);
        let mut standing = Standing::of_origin(&coset);
        let mut transform = Transform::open(&coset).unwrap();
        let outcome = transform.take(Step::Prove, &coset, &mut standing, &ample());
        assert_eq!(outcome, Ok(()));
        assert_eq!(standing.best.presses, packed(&[0, 1, 1, 0, 0]));

        let ties = transform.count(&coset, &standing.best, 1, &ample());
        assert_eq!(ties.unwrap().count, 2u8.into());
    }
}
