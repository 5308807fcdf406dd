//! All the lightest members of a coset: how many there are, and some of them.

use std::collections::BTreeSet;
use std::hash::Hash;

use hashbrown::HashSet;
use num_bigint::BigUint;

use crate::budget::{Budget, Stopped};
use crate::puzzle::Pricing;
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

/// The lightest members of a coset.
pub struct Ties<R: Ring> {
    pub weight: u64,
    pub count: BigUint,
    /// As many as were asked for, if there are so many. Which they are depends on the request
    /// alone.
    pub members: Vec<Vector<R>>,
}

/// Counts the choices that have the highest score, and keeps the first few. A proof keeps one.
///
/// The result does not depend on the order in which the choices come, so each thread can have a
/// tally of its own.
#[derive(Clone)]
pub struct Tally<C> {
    /// The highest score so far, which is `i64::MIN` before the first choice.
    pub score: i64,
    /// How many choices have that score.
    pub count: u64,
    /// The least of those choices.
    pub first: BTreeSet<C>,
    keep: usize,
}

impl<C: Ord> Tally<C> {
    /// It keeps at least one, to show what the score means.
    pub fn new(keep: usize) -> Self {
        Self {
            score: i64::MIN,
            count: 0,
            first: BTreeSet::new(),
            keep: keep.max(1),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, score: i64, choice: C) {
        if score < self.score {
            return;
        }
        // Where ties abound, nearly all come after those that are kept, and need only be counted.
        if score == self.score && self.is_full_before(&choice) {
            self.count += 1;
            return;
        }
        self.join(score, 1, [choice]);
    }

    /// Whether there is no more room, and no choice that is kept comes after this one.
    #[inline(always)]
    fn is_full_before(&self, choice: &C) -> bool {
        self.first.len() == self.keep && self.first.last().is_some_and(|last| last <= choice)
    }

    /// Takes in `count` choices that reach the highest score, of which these are the first.
    #[inline(never)]
    fn join(&mut self, score: i64, count: u64, choices: impl IntoIterator<Item = C>) {
        debug_assert!(score >= self.score);
        if score > self.score {
            self.score = score;
            self.count = 0;
            self.first.clear();
        }
        self.count += count;
        for choice in choices {
            self.first.insert(choice);
            if self.first.len() > self.keep {
                self.first.pop_last();
            }
        }
    }

    /// The tally of all the choices that either has seen.
    pub fn merged(mut self, other: Self) -> Self {
        if other.score >= self.score {
            self.join(other.score, other.count, other.first);
        }
        self
    }

    /// Turns each choice that is kept into its `solution`. There must have been a choice.
    pub fn ties<R: Ring>(self, pricing: Pricing, solution: impl Fn(C) -> Vector<R>) -> Ties<R> {
        let members: Vec<_> = self.first.into_iter().map(solution).collect();
        Ties {
            weight: vector::weight::<R>(&members[0], pricing),
            count: self.count.into(),
            members,
        }
    }
}

/// Goes through every way of making a series of choices, of which each may depend on those before.
/// The first way takes option 0 each time.
#[derive(Default)]
pub struct Odometer {
    dials: Vec<Dial>,
    /// The dial that the next pick reads.
    next: usize,
}

/// One choice of the series.
struct Dial {
    picked: usize,
    options: usize,
}

impl Odometer {
    /// The next choice of this way, among so many options.
    pub fn pick(&mut self, options: usize) -> usize {
        if self.next == self.dials.len() {
            self.dials.push(Dial { picked: 0, options });
        }
        let picked = self.dials[self.next].picked;
        self.next += 1;
        picked
    }

    /// Moves on to the next way, and tells whether there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        // The last dial that has an option left turns. Those after it are dropped, since their
        // options may depend on it.
        while let Some(dial) = self.dials.last_mut() {
            if dial.picked + 1 < dial.options {
                dial.picked += 1;
                return true;
            }
            self.dials.pop();
        }
        false
    }

    /// The results of the first ways, until `keep` differ. Each takes about `ns`.
    pub fn list<T: Clone + Eq + Hash>(
        keep: usize,
        ns: usize,
        budget: &Budget,
        mut make: impl FnMut(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Vec<T>, Stopped> {
        let mut odometer = Self::default();
        let mut seen = HashSet::new();
        let mut results = Vec::new();
        while results.len() < keep {
            budget.spend(ns)?;
            let result = make(&mut odometer)?;
            if seen.insert(result.clone()) {
                results.push(result);
            }
            if !odometer.advance() {
                break;
            }
        }
        Ok(results)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn tally(keep: usize, scored: &[(i64, char)]) -> Tally<char> {
        let mut tally = Tally::new(keep);
        for &(score, choice) in scored {
            tally.add(score, choice);
        }
        tally
    }

    #[test]
    fn a_tally_counts_every_tie_and_keeps_the_first() {
        let scored = [(1, 'a'), (5, 'e'), (5, 'd'), (5, 'f'), (4, 'b'), (5, 'c')];
        for (keep, first) in [(0, "c"), (1, "c"), (2, "cd"), (9, "cdef")] {
            let tally = tally(keep, &scored);
            assert_eq!(tally.score, 5);
            assert_eq!(tally.count, 4);
            assert_eq!(String::from_iter(tally.first), first);
        }
    }

    #[test]
    fn merging_adds_up_ties_and_drops_lower_scores() {
        let merged = tally(2, &[(4, 'a')])
            .merged(tally(2, &[(5, 'c'), (5, 'd'), (5, 'e')]))
            .merged(tally(2, &[(5, 'b')]))
            .merged(tally(2, &[]));
        assert_eq!(merged.count, 4);
        assert_eq!(String::from_iter(merged.first), "bc");
    }

    #[test]
    fn an_odometer_lets_a_choice_depend_on_the_one_before() {
        let falling_digits = |choices: &mut Odometer| {
            let tens = choices.pick(3);
            let units = choices.pick(tens + 1);
            Ok(10 * tens + units)
        };
        let list = |keep| Odometer::list(keep, 1, &ample(), falling_digits).unwrap();
        assert_eq!(list(9), [0, 10, 11, 20, 21, 22]);
        assert_eq!(list(2), [0, 10]);
    }
}
