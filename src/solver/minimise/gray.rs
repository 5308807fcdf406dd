//! Tries every solution, in an order in which each differs from the last by one generator.
//!
//! This is the reflected mixed-radix Gray code (Knuth, TAOCP 7.2.1.1). It costs one pass over the
//! presses for each solution and needs no setting up, so it wins on the smallest kernels.

use super::costs::{GRAY_STEP_NS, PIECE_NS};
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

    fn take(&mut self, _: Step, coset: &Coset<R>, standing: &mut Standing<R>, budget: &Budget) -> Result<(), Stop> {
        minimise(coset, &mut standing.best, budget)
    }
}

fn step_ns<R: Ring>(words: usize) -> f64 {
    GRAY_STEP_NS + vector::pass_ns::<R>(words)
}

pub fn cost<R: Ring>(coset: &Coset<R>) -> f64 {
    coset.solutions() * step_ns::<R>(coset.origin.len())
}

fn minimise<R: Ring>(coset: &Coset<R>, best: &mut Best<R>, budget: &Budget) -> Result<(), Stop> {
    let (ring, orders, words) = (coset.ring, coset.kernel.orders(), coset.origin.len());
    let generators = coset.generators(budget)?;
    let generators = &*generators.vectors;

    // The first generators are walked inside a piece, and the others name the piece.
    let (mut inner, mut steps) = (0, 1.0);
    while inner < orders.len() && (steps < 16.0 || steps * step_ns::<R>(words) < PIECE_NS) {
        steps *= f64::from(orders[inner]);
        inner += 1;
    }
    let walk_from = |start: Vector<R>, best: &mut Best<R>| {
        Cpu::current().run(
            #[inline(always)]
            || walk(ring, start, &generators[..inner], orders, best),
        )
    };
    if inner == orders.len() {
        walk_from(coset.origin.clone(), best);
        return Ok(());
    }
    let pieces = orders[inner..].iter().fold(1u64, |count, &order| count.saturating_mul(order.into()));
    let work = |best: &mut Best<R>, mut piece: u64| {
        let mut start = coset.origin.clone();
        for (generator, &order) in generators.iter().zip(orders).skip(inner) {
            vector::add_scaled(ring, &mut start, generator, (piece % u64::from(order)) as u8);
            piece /= u64::from(order);
        }
        walk_from(start, best);
        Ok(true)
    };
    let (found, outcome) = budget.spread(pieces, cost(coset), || best.clone(), work);
    found.iter().for_each(|other| best.merge(ring, other));
    outcome
}

/// A reflected Gray code: each digit runs up and then down, and moves when those before it cannot.
#[inline(always)]
fn walk<R: Ring>(ring: R, mut presses: Vector<R>, generators: &[Vector<R>], orders: &[u8], best: &mut Best<R>) {
    let mut moved = [0u8; MAX_EXHAUSTIVE];
    let mut falling = [false; MAX_EXHAUSTIVE];
    best.offer(ring, &presses, vector::weight::<R>(&presses));
    let mut digit = 0;
    while digit < generators.len() {
        if moved[digit] + 1 == orders[digit] {
            (moved[digit], falling[digit]) = (0, !falling[digit]);
            digit += 1;
        } else {
            moved[digit] += 1;
            let weight = vector::add_and_weigh(ring, &mut presses, &generators[digit], falling[digit]);
            best.offer(ring, &presses, weight);
            digit = 0;
        }
    }
}
