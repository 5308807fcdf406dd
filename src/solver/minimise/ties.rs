//! All the lightest members of a coset: how many there are, and some of them.

use std::collections::BTreeSet;

use hashbrown::HashSet;
use num_bigint::BigUint;

use crate::budget::{Budget, Stop};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

pub struct Ties<R: Ring> {
    pub weight: u64,
    pub count: BigUint,
    /// As many as were asked for, if there are so many. Which they are depends on the request alone.
    pub members: Vec<Vector<R>>,
}

/// Counts the choices that have the highest score, and keeps the first few.
#[derive(Clone)]
pub struct Tally<C> {
    pub score: i64,
    pub count: u64,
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
        if score >= self.score {
            self.join(score, 1, [choice]);
        }
    }

    fn join(&mut self, score: i64, count: u64, choices: impl IntoIterator<Item = C>) {
        if score > self.score {
            (self.score, self.count, self.first) = (score, 0, BTreeSet::new());
        }
        self.count += count;
        for choice in choices {
            self.first.insert(choice);
            if self.first.len() > self.keep {
                self.first.pop_last();
            }
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        if other.score >= self.score {
            self.join(other.score, other.count, other.first);
        }
        self
    }

    pub fn ties<R: Ring>(self, solution: impl Fn(C) -> Vector<R>) -> Ties<R> {
        let members = Vec::from_iter(self.first.into_iter().map(solution));
        Ties {
            weight: vector::weight::<R>(&members[0]),
            count: self.count.into(),
            members,
        }
    }
}

/// Goes through every way of making a series of choices, of which each may depend on those before.
#[derive(Default)]
pub struct Odometer {
    /// Each choice so far, and how many options it had.
    dials: Vec<(usize, usize)>,
    next: usize,
}

impl Odometer {
    /// The next choice of this way, among so many options.
    pub fn pick(&mut self, options: usize) -> usize {
        if self.next == self.dials.len() {
            self.dials.push((0, options));
        }
        self.next += 1;
        self.dials[self.next - 1].0
    }

    /// The results of the first ways, until `keep` differ. Each takes about `ns`.
    pub fn list<T: Clone + Eq + std::hash::Hash>(
        keep: usize,
        ns: usize,
        budget: &Budget,
        mut make: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        let (mut odometer, mut seen, mut made) = (Self::default(), HashSet::new(), Vec::new());
        while made.len() < keep {
            budget.spend(ns)?;
            let result = make(&mut odometer)?;
            made.extend(seen.insert(result.clone()).then_some(result));
            let Some(last) = odometer
                .dials
                .iter()
                .rposition(|&(choice, options)| choice + 1 < options)
            else {
                break;
            };
            odometer.dials.truncate(last + 1);
            (odometer.dials[last].0, odometer.next) = (odometer.dials[last].0 + 1, 0);
        }
        Ok(made)
    }
}
