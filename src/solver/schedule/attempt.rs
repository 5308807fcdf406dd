//! How far the search for one target of a goal has come.

use super::Search;
use crate::solver::outcome::Progress;
use crate::solver::ring::Ring;

/// The way to one target.
pub struct Attempt<'a, R: Ring> {
    pub target: u8,
    /// The presses that are the same in every solution, and their weight.
    pub fixed: Vec<u8>,
    pub fixed_weight: u64,
    /// A bound from the number of steps that the cells need.
    pub floor: u64,
    /// One for each coset. They share no button, so their weights and bounds add up.
    pub searches: Vec<Search<'a, R>>,
}

impl<R: Ring> Attempt<'_, R> {
    /// The weight of the lightest solution so far.
    pub fn weight(&self) -> u64 {
        let weights = self
            .searches
            .iter()
            .map(|search| search.standing.best.weight);
        self.fixed_weight + weights.sum::<u64>()
    }

    /// No solution for this target is lighter than this.
    pub fn bound(&self) -> u64 {
        let bounds = self.searches.iter().map(|search| search.standing.bound);
        self.floor.max(self.fixed_weight + bounds.sum::<u64>())
    }
}

/// The least weight and the least bound over all the targets, unless none can be reached.
pub fn progress<R: Ring>(attempts: &[Attempt<R>]) -> Option<Progress> {
    Some(Progress {
        moves: attempts.iter().map(Attempt::weight).min()?,
        lower_bound: attempts.iter().map(Attempt::bound).min()?,
    })
}

/// The index of the attempt with the lightest solution. Of equally light ones, the first wins.
pub fn lightest<R: Ring>(attempts: &[Attempt<R>]) -> Option<usize> {
    (0..attempts.len()).min_by_key(|&at| attempts[at].weight())
}
