//! Shares the time among the searches of one puzzle: one for each coset of each target of its goal.
//!
//! The steps depend on the request alone. The clock can only cut them short, and what is cut short
//! is never called optimal, so an optimal answer is the same on every machine.

use super::minimise::{Offer, Search, Step};
use super::ring::Ring;
use super::{Progress, Tuning};
use crate::budget::{Budget, Stop};

/// Proofs this cheap, in nanoseconds, are taken before anything else is weighed.
const CHEAP_NS: f64 = 500_000.0;
/// A proof is tried if its estimate is at most this many times the time allowed, since there may be
/// several threads, or fast ones.
const OPTIMISM: f64 = 4.0;

/// The longest estimate, in nanoseconds, of work that is worth trying.
pub fn horizon(budget: &Budget) -> f64 {
    OPTIMISM * budget.allowed().as_nanos() as f64
}

/// Why work is not tried, if its estimate of `ns` lies beyond the horizon.
pub fn beyond_horizon(ns: f64, budget: &Budget) -> Stop {
    budget.too_long(ns / OPTIMISM)
}

/// The way to one target.
pub struct Attempt<'a, R: Ring> {
    pub target: u8,
    /// The presses that are the same in every solution, and their sum.
    pub fixed: Vec<u8>,
    pub fixed_weight: u64,
    /// A bound from the number of steps that the cells need.
    pub floor: u64,
    pub searches: Vec<Search<'a, R>>,
}

impl<R: Ring> Attempt<'_, R> {
    pub fn weight(&self) -> u64 {
        self.fixed_weight
            + self
                .searches
                .iter()
                .map(|search| search.standing.best.weight)
                .sum::<u64>()
    }

    pub fn bound(&self) -> u64 {
        self.floor.max(
            self.fixed_weight
                + self
                    .searches
                    .iter()
                    .map(|search| search.standing.bound)
                    .sum::<u64>(),
        )
    }
}

pub struct Schedule<'s, 'a, R: Ring> {
    attempts: &'s mut [Attempt<'a, R>],
    tuning: &'s Tuning<'s>,
    budget: &'s Budget,
    reported: Option<Progress>,
    /// What is left of [`Tuning::most_work_ns`].
    work_left_ns: f64,
}

/// An attempt, and one of its searches.
type Place = (usize, usize);

/// Runs until the lightest solution is proven, or the budget ends.
pub fn run<R: Ring>(
    attempts: &mut [Attempt<R>],
    tuning: &Tuning,
    budget: &Budget,
) -> Result<(), Stop> {
    let work_left_ns = tuning.most_work_ns.unwrap_or(f64::INFINITY);
    let mut schedule = Schedule {
        attempts,
        tuning,
        budget,
        reported: None,
        work_left_ns,
    };
    let outcome = schedule.run();
    let _ = schedule.report();
    outcome
}

impl<'a, R: Ring> Schedule<'_, 'a, R> {
    fn search(&self, (at, index): Place) -> &Search<'a, R> {
        &self.attempts[at].searches[index]
    }

    /// Takes a step of one search, and counts its estimate as work done.
    fn take(&mut self, (at, index): Place, offer: Offer, budget: &Budget) -> Result<(), Stop> {
        if offer.work_ns() > self.work_left_ns {
            return Err(Stop::TooLittleTime);
        }
        // With no limit on work, an endless estimate would leave ∞ − ∞.
        if self.work_left_ns.is_finite() {
            self.work_left_ns -= offer.work_ns();
        }
        self.attempts[at].searches[index].take(offer, budget)
    }

    fn run(&mut self) -> Result<(), Stop> {
        self.report()?;
        for at in 0..self.attempts.len() {
            for place in (0..self.attempts[at].searches.len()).map(|index| (at, index)) {
                self.scout(place, CHEAP_NS)?;
                if let Some(proof) = self
                    .search(place)
                    .offer(Step::Prove)
                    .filter(|proof| proof.price <= CHEAP_NS)
                {
                    self.take(place, proof, self.budget)?;
                }
            }
        }

        // Scouting proves the boards that are nearly done, and leaves a good solution should a proof
        // be cut off.
        let mut allowed = horizon(self.budget).min(self.work_left_ns);
        let open = self.open();
        open.iter()
            .try_for_each(|&place| self.scout(place, allowed / open.len() as f64))?;
        loop {
            self.report()?;
            let open = self.open();
            let cheapest = |step| {
                let offers = open
                    .iter()
                    .filter_map(|&place| Some((place, self.search(place).offer(step)?)));
                offers.min_by(|a: &(Place, Offer), b| a.1.price.total_cmp(&b.1.price))
            };
            let (place, offer) = match (cheapest(Step::Prove), cheapest(Step::Scout)) {
                (Some((place, proof)), scout) if proof.price <= allowed || scout.is_none() => {
                    let scout = self
                        .search(place)
                        .offer(Step::Scout)
                        .filter(|scout| scout.price <= proof.price);
                    allowed -= scout.map_or(proof.price, |_| 0.0);
                    (place, scout.unwrap_or(proof))
                }
                (_, Some(scout)) => scout,
                (_, None) if open.is_empty() => return Ok(()),
                (_, None) => {
                    return Err(open
                        .iter()
                        .find_map(|&place| self.search(place).starved)
                        .unwrap_or(Stop::Cancelled));
                }
            };
            // The last proof is all that is left of the work.
            let is_last = self.tuning.observer.is_some()
                && open.len() == 1
                && self.search(place).is_steady(&offer);
            self.budget
                .gauged(is_last, |budget| self.take(place, offer, budget))?;
        }
    }

    /// Scouts for as long as a proof of the cheapest estimate, or of `horizon` if less, would justify.
    fn scout(&mut self, place: Place, horizon: f64) -> Result<(), Stop> {
        let next = |search: &Search<R>| {
            search
                .offer(Step::Scout)
                .filter(|scout| scout.price <= horizon.min(search.proof_ns()))
        };
        while let Some(scout) = next(self.search(place)) {
            self.take(place, scout, self.budget)?;
            if horizon > CHEAP_NS {
                self.report()?;
            }
        }
        Ok(())
    }

    /// The searches that could still change the answer. Of equally light targets, the first wins.
    fn open(&self) -> Vec<Place> {
        let lightest = self
            .attempts
            .iter()
            .map(Attempt::weight)
            .zip(0..)
            .min()
            .unwrap_or_default();
        let mut open = Vec::new();
        for (at, attempt) in self.attempts.iter().enumerate() {
            if (attempt.bound(), at) <= lightest && attempt.floor < attempt.weight() {
                open.extend((0..attempt.searches.len()).map(|index| (at, index)));
            }
        }
        open.retain(|&place| !self.search(place).standing.proven);
        open
    }

    /// Tells the observer of any gain. It may cancel the budget in return.
    fn report(&mut self) -> Result<(), Stop> {
        let Some(observer) = self.tuning.observer else {
            return Ok(());
        };
        let least = |figure: fn(&Attempt<'a, R>) -> u64| self.attempts.iter().map(figure).min();
        let now = least(Attempt::weight)
            .zip(least(Attempt::bound))
            .map(|(moves, lower_bound)| Progress { moves, lower_bound });
        if let Some(progress) = now.filter(|_| now != std::mem::replace(&mut self.reported, now)) {
            observer(progress);
        }
        if self.open().is_empty() {
            Ok(())
        } else {
            self.budget.check()
        }
    }
}
