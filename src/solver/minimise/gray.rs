//! Tries every solution, in an order in which each differs from the last by one generator.
//!
//! This is the reflected mixed-radix Gray code (Knuth, TAOCP 7.2.1.1). It costs one pass over the
//! presses for each solution and needs no setting up, so it wins on the smallest kernels.

use super::costs::{GRAY_STEP_NS, PIECE_NS};
use super::ties::{Tally, Ties};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Cpu, Stopped};
use crate::puzzle::Pricing;
use crate::solver::coset::{Best, Coset, MOST_IN_ECHELON};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

/// A piece has at least so many steps, so that the passes that find its start are a small part.
const LEAST_PIECE_STEPS: f64 = 16.0;

pub struct GrayCode;

impl GrayCode {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        (coset.nullity() <= MOST_IN_ECHELON).then_some(Self)
    }
}

impl<R: Ring> Minimiser<R> for GrayCode {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        match step {
            Step::Scout => None,
            Step::Prove => Some(Estimate::proof(cost(coset))),
        }
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (found, outcome) = visit_all(coset, &standing.best, budget);
        for best in &found {
            standing.best.merge(coset.ring, best);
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
        let (tallies, outcome) = visit_all(coset, &Tally::new(keep), budget);
        outcome?;
        let tally = tallies.into_iter().fold(Tally::new(keep), Tally::merged);
        Ok(tally.ties(coset.pricing, |presses| presses))
    }
}

/// Is shown each solution in turn.
trait Visitor<R: Ring>: Clone + Send + Sync {
    fn visit(&mut self, ring: R, presses: &[R::Word], weight: u64);
}

/// A proof keeps the solution that reads first. It overwrites one vector, and so allocates nothing.
impl<R: Ring> Visitor<R> for Best<R> {
    #[inline(always)]
    fn visit(&mut self, ring: R, presses: &[R::Word], weight: u64) {
        self.offer(ring, presses, weight);
    }
}

impl<R: Ring> Visitor<R> for Tally<Vector<R>> {
    #[inline(always)]
    fn visit(&mut self, _: R, presses: &[R::Word], weight: u64) {
        let score = -(weight as i64);
        // Only a solution that counts is worth copying.
        if score >= self.score {
            self.add(score, presses.to_vec());
        }
    }
}

/// The nanoseconds from one solution to the next.
fn step_ns<R: Ring>(coset: &Coset<R>) -> f64 {
    GRAY_STEP_NS + vector::pass_ns::<R>(coset.origin.len())
}

/// The nanoseconds that visiting every solution takes.
pub fn cost<R: Ring>(coset: &Coset<R>) -> f64 {
    coset.solutions() * step_ns(coset)
}

/// Shows each solution to one of some copies of a visitor, which come back after a stop too.
fn visit_all<R: Ring, V: Visitor<R>>(
    coset: &Coset<R>,
    visitor: &V,
    budget: &Budget,
) -> (Vec<V>, Result<(), Stopped>) {
    let generators = match coset.generators(budget) {
        Ok(generators) => generators,
        Err(stop) => return (Vec::new(), Err(stop)),
    };

    // The first generators are walked inside a piece, and the others name the piece.
    let orders = coset.kernel.orders();
    let inner_len = generators_in_a_piece(orders, step_ns(coset));
    let (inner, outer) = generators.vectors.split_at(inner_len);
    let (inner_orders, outer_orders) = orders.split_at(inner_len);
    let walk_from = |start: Vector<R>, visitor: &mut V| {
        Cpu::current().run(
            #[inline(always)]
            || {
                walk(
                    coset.ring,
                    coset.pricing,
                    start,
                    inner,
                    inner_orders,
                    visitor,
                )
            },
        )
    };
    if outer.is_empty() {
        let mut visitor = visitor.clone();
        walk_from(coset.origin.clone(), &mut visitor);
        return (vec![visitor], Ok(()));
    }

    let pieces = outer_orders
        .iter()
        .fold(1u64, |count, &order| count.saturating_mul(order.into()));
    let walk_piece = |visitor: &mut V, piece: u64| {
        walk_from(piece_start(coset, outer, outer_orders, piece), visitor);
        Ok(true)
    };
    budget.spread(pieces, cost(coset), || visitor.clone(), walk_piece)
}

/// How many of the first generators it takes to make a walk as long as a piece of work.
fn generators_in_a_piece(orders: &[u8], step_ns: f64) -> usize {
    let mut steps = 1.0;
    for (count, &order) in orders.iter().enumerate() {
        if steps >= LEAST_PIECE_STEPS && steps * step_ns >= PIECE_NS {
            return count;
        }
        steps *= f64::from(order);
    }
    orders.len()
}

/// The origin, plus each of `generators` times its digit of the piece's number.
fn piece_start<R: Ring>(
    coset: &Coset<R>,
    generators: &[Vector<R>],
    orders: &[u8],
    mut piece: u64,
) -> Vector<R> {
    let mut start = coset.origin.clone();
    for (generator, &order) in generators.iter().zip(orders) {
        let times = (piece % u64::from(order)) as u8;
        piece /= u64::from(order);
        vector::add_scaled(coset.ring, &mut start, generator, times);
    }
    start
}

/// Visits `presses` plus each sum of `generators`, by a reflected Gray code: each digit runs up and
/// then down, and moves when those before it cannot.
#[inline(always)]
fn walk<R: Ring>(
    ring: R,
    pricing: Pricing,
    mut presses: Vector<R>,
    generators: &[Vector<R>],
    orders: &[u8],
    visitor: &mut impl Visitor<R>,
) {
    debug_assert!(generators.len() == orders.len() && orders.len() <= MOST_IN_ECHELON);
    // For each digit, its steps since it last turned round, and its direction.
    let mut moved = [0u8; MOST_IN_ECHELON];
    let mut falling = [false; MOST_IN_ECHELON];
    visitor.visit(ring, &presses, vector::weight::<R>(&presses, pricing));
    let mut digit = 0;
    while digit < generators.len() {
        if moved[digit] + 1 == orders[digit] {
            // This digit has had all its values. Once a higher one has moved, running back through
            // them gives new solutions, and needs no jump to the start.
            moved[digit] = 0;
            falling[digit] = !falling[digit];
            digit += 1;
        } else {
            moved[digit] += 1;
            let weight = vector::add_and_weigh(
                ring,
                pricing,
                &mut presses,
                &generators[digit],
                falling[digit],
            );
            visitor.visit(ring, &presses, weight);
            digit = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::minimise::example::packed;
    use crate::solver::ring::Many;

    /// Notes the first two digits of each solution, and checks its weight against their prices.
    impl Visitor<Many> for Vec<[u8; 2]> {
        fn visit(&mut self, _: Many, presses: &[<Many as Ring>::Word], weight: u64) {
            let digits = [0, 1].map(|position| vector::get::<Many>(presses, position));
            assert_eq!(weight, Pricing::FORWARDS.total(&digits));
            self.push(digits);
        }
    }

    #[test]
    fn the_first_digit_runs_up_and_then_down() {
        let generators = [packed(&[1, 0]), packed(&[0, 3])];
        let mut visited: Vec<[u8; 2]> = Vec::new();
        walk(
            Many(6),
            Pricing::FORWARDS,
            packed(&[0, 0]),
            &generators,
            &[3, 2],
            &mut visited,
        );
        assert_eq!(visited, [[0, 0], [1, 0], [2, 0], [2, 3], [1, 3], [0, 3]]);
    }

    #[test]
    fn a_piece_takes_generators_until_it_is_long_enough() {
        // 3⁴ is the first power of 3 to reach 50, and 3³ the first to reach 16.
        assert_eq!(generators_in_a_piece(&[3; 9], PIECE_NS / 50.0), 4);
        assert_eq!(generators_in_a_piece(&[3; 9], PIECE_NS), 3);
        assert_eq!(generators_in_a_piece(&[3; 2], PIECE_NS), 2);
    }
}
