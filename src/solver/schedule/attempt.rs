//! How far the search for one target of a goal has come.

use super::search::{Offer, Search};
use crate::solver::outcome::Progress;
use crate::solver::ring::Ring;

/// The way to one target. If the goal has wildcards, a target may have one for each way that they end.
pub struct Attempt<'a, R: Ring> {
    pub target: u8,
    /// The presses that are the same in every solution, and their weight.
    pub fixed: Vec<u8>,
    pub fixed_weight: u64,
    /// One for each coset. They share no button, so their weights and bounds add up.
    pub searches: Vec<Search<'a, R>>,
    /// A bound that is known without any search.
    floor: u64,
    /// The fixed weight plus each search's best weight, and the same with each one's bound.
    weight: u64,
    searched_bound: u64,
}

impl<'a, R: Ring> Attempt<'a, R> {
    pub fn new(
        target: u8,
        fixed: Vec<u8>,
        fixed_weight: u64,
        floor: u64,
        searches: Vec<Search<'a, R>>,
    ) -> Self {
        let mut weight = fixed_weight;
        let mut searched_bound = fixed_weight;
        for search in &searches {
            weight += search.standing.best.weight;
            searched_bound += search.standing.bound;
        }
        Self {
            target,
            fixed,
            fixed_weight,
            searches,
            floor,
            weight,
            searched_bound,
        }
    }

    /// No solution for this target is lighter than this.
    pub fn bound(&self) -> u64 {
        self.floor.max(self.searched_bound)
    }

    /// Whether it may have a solution with fewer than so many moves.
    pub fn could_beat(&self, moves: u64) -> bool {
        self.bound() < moves
    }

    /// The next step of one search, if that could help to beat so many `moves`.
    pub(super) fn offer(&mut self, index: usize, moves: u64) -> Option<Offer> {
        let could_beat = self.could_beat(moves);
        let search = &mut self.searches[index];
        if !could_beat || search.standing.is_settled() {
            search.close();
            return None;
        }
        // A target that loses needs no minimum. It is enough that its bound reaches the moves. So the
        // cutoff is the moves, less the fixed weight and the other searches' bounds.
        let missing = moves - self.searched_bound;
        search.standing.cutoff = search.standing.bound + missing;
        search.soonest()
    }

    /// Works on one search, and keeps the sums up to date.
    pub(super) fn change<T>(&mut self, index: usize, work: impl FnOnce(&mut Search<R>) -> T) -> T {
        let search = &mut self.searches[index];
        self.weight -= search.standing.best.weight;
        self.searched_bound -= search.standing.bound;
        let result = work(search);
        self.weight += search.standing.best.weight;
        self.searched_bound += search.standing.bound;
        result
    }
}

/// The least weight and the least bound of some attempts, of which there must be one.
pub fn progress<R: Ring>(attempts: &[Attempt<R>]) -> Progress {
    let bounds = attempts.iter().map(Attempt::bound);
    let least_bound = bounds.min().expect("there is an attempt");
    Progress::new(attempts[lightest(attempts)].weight, least_bound)
}

/// The index of the attempt with the lightest solution. Of equally light ones, the first wins.
pub fn lightest<R: Ring>(attempts: &[Attempt<R>]) -> usize {
    let lightest = (0..attempts.len()).min_by_key(|&at| attempts[at].weight);
    lightest.expect("there is an attempt")
}
