//! Shares the time among the searches of one puzzle: one for each coset of each target of its goal.
//!
//! A search offers two kinds of step. A *proof* settles it. *Scouting* is bounded work towards a
//! lighter solution, a higher bound or a cheaper proof. Steps are *ranked* by a time: a proof by
//! its own, and scouting by that of a proof that would justify it. A search is *open* while it
//! could still change the answer.
//!
//! The steps depend on the request alone. The clock can only cut them short, and what is cut short
//! is never called optimal, so an optimal answer is the same on every machine.

pub mod attempt;
mod search;

pub use attempt::Attempt;
pub use search::{Offer, Search};

use super::Tuning;
use super::minimise::Step;
use super::outcome::Progress;
use super::ring::Ring;
use crate::budget::{Budget, Stopped};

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
pub fn beyond_horizon(ns: f64, budget: &Budget) -> Stopped {
    budget.too_long(ns / OPTIMISM)
}

/// Runs until the lightest solution is proven, or the budget ends.
pub fn run<R: Ring>(
    attempts: &mut [Attempt<R>],
    tuning: &Tuning,
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut schedule = Schedule {
        attempts,
        tuning,
        budget,
        reported: None,
        work_left_ns: tuning.most_work_ns.unwrap_or(f64::INFINITY),
    };
    let ended = schedule.run();
    // A step that was cut short may have gained something too. It is too late for the observer to
    // change how the work ended.
    let _ = schedule.report();
    ended
}

struct Schedule<'s, 'a, R: Ring> {
    attempts: &'s mut [Attempt<'a, R>],
    tuning: &'s Tuning<'s>,
    budget: &'s Budget,
    /// What the observer last heard.
    reported: Option<Progress>,
    /// What is left of [`Tuning::most_work_ns`].
    work_left_ns: f64,
}

/// The indices of an attempt, and of one of its searches.
#[derive(Clone, Copy)]
struct SearchIndex {
    attempt: usize,
    search: usize,
}

/// A step that the search at some place offers.
#[derive(Clone, Copy)]
struct Candidate {
    place: SearchIndex,
    step: Step,
    offer: Offer,
}

impl Candidate {
    fn rank_ns(&self) -> f64 {
        self.offer.rank_ns
    }
}

impl<'a, R: Ring> Schedule<'_, 'a, R> {
    fn run(&mut self) -> Result<(), Stopped> {
        self.report()?;
        self.settle_cheap_searches()?;

        let allowed_ns = horizon(self.budget).min(self.work_left_ns);
        self.scout_open_searches(allowed_ns)?;
        self.settle_open_searches(allowed_ns)
    }

    /// Proves each search that is so cheap that it is not worth weighing against the others.
    fn settle_cheap_searches(&mut self) -> Result<(), Stopped> {
        for attempt in 0..self.attempts.len() {
            for search in 0..self.attempts[attempt].searches.len() {
                let place = SearchIndex { attempt, search };
                self.scout(place, CHEAP_NS)?;
                if let Some(proof) = self.candidate(place, Step::Prove)
                    && proof.rank_ns() <= CHEAP_NS
                {
                    self.take(proof, self.budget)?;
                }
            }
        }
        Ok(())
    }

    /// Scouts each open search, on an equal share of the time. That proves the boards that are
    /// nearly done, and leaves a good solution should a proof be cut off.
    fn scout_open_searches(&mut self, allowed_ns: f64) -> Result<(), Stopped> {
        let open = self.open();
        for &place in &open {
            self.scout(place, allowed_ns / open.len() as f64)?;
        }
        Ok(())
    }

    /// Takes one step after another until no search is open. The proofs share `allowed_ns`.
    fn settle_open_searches(&mut self, mut allowed_ns: f64) -> Result<(), Stopped> {
        loop {
            self.report()?;
            // A step can close other searches too, by showing that their target cannot win.
            let open = self.open();
            if open.is_empty() {
                return Ok(());
            }
            let Some(next) = self.choose(&open, allowed_ns) else {
                return Err(self.why_stuck(&open));
            };
            if next.step == Step::Prove {
                allowed_ns -= next.rank_ns();
            }

            // The last proof is all that is left of the work, so it can tell how much is done.
            let moves_gauge = self.tuning.observer.is_some()
                && open.len() == 1
                && self.search(next.place).is_steady(&next.offer);
            self.budget
                .gauged(moves_gauge, |budget| self.take(next, budget))?;
        }
    }

    /// The next step, if any of the `open` searches offers one.
    fn choose(&self, open: &[SearchIndex], allowed_ns: f64) -> Option<Candidate> {
        let cheapest_scout = self.cheapest(open, Step::Scout);
        let Some(proof) = self.cheapest(open, Step::Prove) else {
            return cheapest_scout;
        };

        // A proof that is unlikely to end in time is tried only when there is nothing else to do.
        let is_affordable = proof.rank_ns() <= allowed_ns;
        if !is_affordable && cheapest_scout.is_some() {
            return cheapest_scout;
        }

        // Before a proof, its own search gets all the scouting that the proof justifies.
        match self.candidate(proof.place, Step::Scout) {
            Some(scout) if scout.rank_ns() <= proof.rank_ns() => Some(scout),
            _ => Some(proof),
        }
    }

    /// Why none of the `open` searches offers a step.
    fn why_stuck(&self, open: &[SearchIndex]) -> Stopped {
        // Unless memory ran short, the caller has forced a method that cannot finish.
        let starved = open.iter().find_map(|&place| self.search(place).starved);
        starved.unwrap_or(Stopped::OutOfReach)
    }

    /// Scouts for as long as the search's cheapest proof would justify, or a proof that takes
    /// `limit_ns` if that is less.
    fn scout(&mut self, place: SearchIndex, limit_ns: f64) -> Result<(), Stopped> {
        while let Some(scout) = self.candidate(place, Step::Scout)
            && scout.rank_ns() <= limit_ns.min(self.search(place).proof_ns())
        {
            self.take(scout, self.budget)?;
            // A report looks at every search, which would outweigh a cheap step.
            if limit_ns > CHEAP_NS {
                self.report()?;
            }
        }
        Ok(())
    }

    /// Takes a step of one search, and counts its estimate as work done.
    fn take(&mut self, candidate: Candidate, budget: &Budget) -> Result<(), Stopped> {
        let Candidate { place, offer, .. } = candidate;
        if offer.work_ns() > self.work_left_ns {
            return Err(Stopped::TooLittleTime);
        }
        // With no limit on work, an endless estimate would leave ∞ − ∞.
        if self.work_left_ns.is_finite() {
            self.work_left_ns -= offer.work_ns();
        }
        self.attempts[place.attempt].searches[place.search].take(offer, budget)
    }

    fn search(&self, place: SearchIndex) -> &Search<'a, R> {
        &self.attempts[place.attempt].searches[place.search]
    }

    /// The cheapest step of this kind that one search offers.
    fn candidate(&self, place: SearchIndex, step: Step) -> Option<Candidate> {
        let offer = self.search(place).offer(step)?;
        Some(Candidate { place, step, offer })
    }

    /// The cheapest step of this kind that any of these searches offers.
    fn cheapest(&self, places: &[SearchIndex], step: Step) -> Option<Candidate> {
        places
            .iter()
            .filter_map(|&place| self.candidate(place, step))
            .min_by(|a, b| a.rank_ns().total_cmp(&b.rank_ns()))
    }

    /// The searches that could still change the answer.
    fn open(&self) -> Vec<SearchIndex> {
        let mut open = Vec::new();
        let Some(leader) = attempt::lightest(self.attempts) else {
            return open;
        };
        let to_beat = self.attempts[leader].weight();
        for (at, attempt) in self.attempts.iter().enumerate() {
            // Of equally light targets the first wins, so a tie is no use to a later one.
            let bound = attempt.bound();
            let could_win = bound < to_beat || (bound == to_beat && at <= leader);
            let could_improve = attempt.floor < attempt.weight();
            if !could_win || !could_improve {
                continue;
            }
            for (index, search) in attempt.searches.iter().enumerate() {
                if !search.standing.proven {
                    open.push(SearchIndex {
                        attempt: at,
                        search: index,
                    });
                }
            }
        }
        open
    }

    /// Tells the observer of any gain. It may cancel the budget in return.
    fn report(&mut self) -> Result<(), Stopped> {
        let Some(observer) = self.tuning.observer else {
            return Ok(());
        };
        if let Some(progress) = attempt::progress(self.attempts)
            && self.reported != Some(progress)
        {
            self.reported = Some(progress);
            observer(progress);
        }
        // Once the answer is proven, there is nothing left to cancel.
        if self.open().is_empty() {
            return Ok(());
        }
        self.budget.check()
    }
}
