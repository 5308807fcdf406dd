//! What is worked out once for a coset with four classes, and serves every sample and proof of it.

use super::class::{CLASSES, Class};
use super::list::List;
use super::pairing::Pairing;
use super::partition;
use super::walk::{Reach, Walk};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::costs::WALK_VIEW_NS;
use crate::solver::minimise::signal::Signal;
use crate::solver::minimise::ties::Tally;
use crate::solver::minimise::transform::Shape;
use crate::solver::ring::Ring;
use crate::solver::vector;

/// Roughly the nanoseconds that a proof takes after its setup, if each class has this rank and so
/// many terms, and two classes leave so many choices `unseen`.
pub fn search_ns(rank: usize, terms: usize, unseen: usize) -> f64 {
    let shape = Shape::binary(rank, terms);
    let transforms_ns = CLASSES as f64 * shape.blocks() as f64 * shape.block_ns(terms);
    let views = libm::exp2(rank as f64);
    transforms_ns + views * unseen as f64 * WALK_VIEW_NS
}

pub struct Tables {
    pub classes: Vec<Class>,
    pairings: Vec<Pairing>,
    /// A solution's score is this less twice its weight.
    zero_score: i64,
}

impl Tables {
    /// `None` if the buttons do not fall into classes.
    pub fn new<R: Ring>(
        coset: &Coset<R>,
        setup_ns: f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let generators = coset.generators(budget)?;
        let Some(partition) = partition::of(coset, &generators.vectors, budget)? else {
            return Ok(None);
        };
        let classes = budget.map(CLASSES, setup_ns, |class| {
            let lanes = |word: usize| partition[class][word];
            let signal = Signal::new(coset, &generators.vectors, lanes, budget)?;
            Class::new(signal, coset.nullity(), budget)
        })?;

        // The classes leave out the buttons that no choice changes, so their sum is off by a
        // constant. The origin reveals it, since its weight is known and all its views are 0.
        let origin_score: i32 = classes
            .iter()
            .map(|class| class.scorer.score(0, &mut Vec::new()))
            .sum();
        let origin_weight = vector::weight::<R>(&coset.origin, coset.pricing) as i64;
        Ok(Some(Self {
            pairings: Pairing::all(&classes, coset.nullity()),
            classes,
            zero_score: i64::from(origin_score) + 2 * origin_weight,
        }))
    }

    /// Roughly the nanoseconds that a proof takes, as if every class were like the slowest.
    pub fn search_ns(&self) -> f64 {
        let unseen = self.pairings.iter().map(|pairing| pairing.unseen.len());
        let mean_unseen = unseen.sum::<usize>().div_ceil(self.pairings.len());
        self.classes
            .iter()
            .map(|class| search_ns(class.rank(), class.terms, mean_unseen))
            .fold(0.0, f64::max)
    }

    /// What the classes of a solution of this weight score together.
    pub fn score_of(&self, weight: u64) -> i32 {
        (self.zero_score - 2 * weight as i64) as i32
    }

    /// No solution is lighter than this, if none scores above `ceiling`.
    pub fn least_weight(&self, ceiling: i64) -> u64 {
        (self.zero_score - ceiling).max(0) as u64 / 2
    }

    /// Pairs the views of `lists`, and tallies the best choices that score as much as `best`. The
    /// first of them is offered to `best`, even after a stop.
    pub fn walk<R: Ring>(
        &self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        lists: &[List],
        reach: Reach,
        keep: usize,
        budget: &Budget,
    ) -> Result<Tally<u128>, Stopped> {
        let target = self.score_of(best.weight);
        let walk = Walk::new(&self.classes, &self.pairings, lists, reach, target, budget)?;
        let mut found = Tally::new(keep);
        let outcome = walk.run(&mut found);

        // Choices are in the order of their solutions, so the first is the one that reads first.
        if let Some(&choice) = found.first.first() {
            let solution = Best::new(coset.solution_at(choice), coset.pricing);
            assert_eq!(
                found.score,
                i64::from(self.score_of(solution.weight)),
                "the classes add up to the whole board"
            );
            best.merge(coset.ring, &solution);
        }
        outcome?;
        Ok(found)
    }
}
