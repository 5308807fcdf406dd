//! Tries every solution, in an order in which each differs from the last by one generator.

use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset, MAX_EXHAUSTIVE};
use crate::solver::cpu::Cpu;
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

/// A piece of the walk is about this many nanoseconds of work.
const PIECE_NS: f64 = 200_000.0;

pub fn cost<R: Ring>(solutions: f64, words: usize) -> f64 {
    solutions * (3.0 + vector::pass_ns::<R>(words))
}

pub fn minimise<R: Ring>(coset: &Coset<R>, best: &mut Best<R>, cpu: Cpu, budget: &Budget) -> Result<(), Stop> {
    let (ring, orders, words) = (coset.ring, coset.kernel.orders(), coset.origin.len());
    let generators = coset.generators(budget)?;
    let generators = &*generators.vectors;

    // The first generators are walked inside a piece, and the others name the piece.
    let (mut inner, mut steps) = (0, 1.0);
    while inner < orders.len() && (steps < 16.0 || cost::<R>(steps, words) < PIECE_NS) {
        steps *= f64::from(orders[inner]);
        inner += 1;
    }
    let walk_from = |start: Vector<R>, best: &mut Best<R>| {
        cpu.run(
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
    let (found, outcome) = budget.spread(pieces, cost::<R>(steps * pieces as f64, words), || best.clone(), work);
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
