//! Tries every solution, in an order in which each differs from the last by one generator.
//!
//! This is the reflected mixed-radix Gray code (Knuth, TAOCP 7.2.1.1). It costs one pass over the
//! presses for each solution and needs no setting up, so it wins on the smallest kernels.

use super::costs::{GRAY_STEP_NS, PIECE_NS};
use super::ties::{Tally, Ties};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Cpu, Stop};
use crate::solver::coset::{Best, Coset, MAX_EXHAUSTIVE};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

pub struct GrayCode;

impl GrayCode {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        (coset.nullity() <= MAX_EXHAUSTIVE).then_some(Self)
    }
}

impl<R: Ring> Minimiser<R> for GrayCode {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        (step == Step::Prove).then(|| Estimate::time(cost(coset)))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (found, outcome) = visit_all(coset, &standing.best, budget);
        found
            .iter()
            .for_each(|other| standing.best.merge(coset.ring, other));
        outcome
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stop> {
        let (tallies, outcome) = visit_all(coset, &Tally::new(keep), budget);
        outcome.map(|()| {
            tallies
                .into_iter()
                .fold(Tally::new(keep), Tally::merged)
                .ties(|presses| presses)
        })
    }
}

trait Visitor<R: Ring>: Clone + Send + Sync {
    fn visit(&mut self, ring: R, presses: &[R::Word], weight: u64);
}

impl<R: Ring> Visitor<R> for Best<R> {
    #[inline(always)]
    fn visit(&mut self, ring: R, presses: &[R::Word], weight: u64) {
        self.offer(ring, presses, weight);
    }
}

impl<R: Ring> Visitor<R> for Tally<Vector<R>> {
    #[inline(always)]
    fn visit(&mut self, _: R, presses: &[R::Word], weight: u64) {
        if -(weight as i64) >= self.score {
            self.add(-(weight as i64), presses.to_vec());
        }
    }
}

fn step_ns<R: Ring>(words: usize) -> f64 {
    GRAY_STEP_NS + vector::pass_ns::<R>(words)
}

pub fn cost<R: Ring>(coset: &Coset<R>) -> f64 {
    coset.solutions() * step_ns::<R>(coset.origin.len())
}

/// Shows each solution to one of some copies of a visitor, which come back after a stop too.
fn visit_all<R: Ring, V: Visitor<R>>(
    coset: &Coset<R>,
    visitor: &V,
    budget: &Budget,
) -> (Vec<V>, Result<(), Stop>) {
    let (ring, orders, words) = (coset.ring, coset.kernel.orders(), coset.origin.len());
    let generators = match coset.generators(budget) {
        Ok(generators) => generators,
        Err(stop) => return (Vec::new(), Err(stop)),
    };
    let generators = &*generators.vectors;

    // The first generators are walked inside a piece, and the others name the piece.
    let (mut inner, mut steps) = (0, 1.0);
    while inner < orders.len() && (steps < 16.0 || steps * step_ns::<R>(words) < PIECE_NS) {
        steps *= f64::from(orders[inner]);
        inner += 1;
    }
    let walk_from = |start: Vector<R>, visitor: &mut V| {
        Cpu::current().run(
            #[inline(always)]
            || walk(ring, start, &generators[..inner], orders, visitor),
        )
    };
    if inner == orders.len() {
        let mut visitor = visitor.clone();
        walk_from(coset.origin.clone(), &mut visitor);
        return (vec![visitor], Ok(()));
    }
    let pieces = orders[inner..]
        .iter()
        .fold(1u64, |count, &order| count.saturating_mul(order.into()));
    let work = |visitor: &mut V, mut piece: u64| {
        let mut start = coset.origin.clone();
        for (generator, &order) in generators.iter().zip(orders).skip(inner) {
            vector::add_scaled(
                ring,
                &mut start,
                generator,
                (piece % u64::from(order)) as u8,
            );
            piece /= u64::from(order);
        }
        walk_from(start, visitor);
        Ok(true)
    };
    budget.spread(pieces, cost(coset), || visitor.clone(), work)
}

/// A reflected Gray code: each digit runs up and then down, and moves when those before it cannot.
#[inline(always)]
fn walk<R: Ring>(
    ring: R,
    mut presses: Vector<R>,
    generators: &[Vector<R>],
    orders: &[u8],
    visitor: &mut impl Visitor<R>,
) {
    let mut moved = [0u8; MAX_EXHAUSTIVE];
    let mut falling = [false; MAX_EXHAUSTIVE];
    visitor.visit(ring, &presses, vector::weight::<R>(&presses));
    let mut digit = 0;
    while digit < generators.len() {
        if moved[digit] + 1 == orders[digit] {
            (moved[digit], falling[digit]) = (0, !falling[digit]);
            digit += 1;
        } else {
            moved[digit] += 1;
            let weight =
                vector::add_and_weigh(ring, &mut presses, &generators[digit], falling[digit]);
            visitor.visit(ring, &presses, weight);
            digit = 0;
        }
    }
}
