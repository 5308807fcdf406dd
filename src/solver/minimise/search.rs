//! The search of one coset, by whichever methods apply to it.

use super::costs::{self, TRIVIAL_NS};
use super::{Estimate, Method, Methods, Minimiser, Standing, Step, Ties, gray, open};
use crate::budget::{Budget, Stop};
use crate::solver::Tuning;
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::schedule::{beyond_horizon, horizon};

struct Entrant<R: Ring> {
    method: Method,
    minimiser: Box<dyn Minimiser<R>>,
    /// The estimates of its scouting so far.
    scouted_ns: f64,
}

/// A step that a search could take.
#[derive(Clone, Copy)]
pub struct Offer {
    entrant: usize,
    step: Step,
    estimate: Estimate,
    /// For a proof, its time. For scouting, the time of a proof that would justify it.
    pub price: f64,
}

impl Offer {
    /// The estimate of the step's own time.
    pub fn work_ns(&self) -> f64 {
        self.estimate.ns
    }
}

pub struct Search<'a, R: Ring> {
    coset: Coset<'a, R>,
    pub standing: Standing<R>,
    entrants: Vec<Entrant<R>>,
    /// The methods that found a lighter solution, a higher bound or the proof.
    pub methods: Methods,
    /// Why a method had to leave the search.
    pub starved: Option<Stop>,
}

fn entrants<R: Ring>(
    coset: &Coset<R>,
    tuning: &Tuning,
    is_fit: impl Fn(Method) -> bool,
) -> Vec<Entrant<R>> {
    let methods = match &tuning.method {
        Some(forced) => std::slice::from_ref(forced),
        None if gray::cost(coset) < TRIVIAL_NS => &[Method::GrayCode],
        None => Method::ALL,
    };
    let entrant = |method| {
        Some(Entrant {
            method,
            minimiser: open(method, coset, tuning)?,
            scouted_ns: 0.0,
        })
    };
    methods
        .iter()
        .copied()
        .filter(|&method| is_fit(method))
        .filter_map(entrant)
        .collect()
}

impl<'a, R: Ring> Search<'a, R> {
    pub fn new(coset: Coset<'a, R>, tuning: &Tuning) -> Self {
        let best = Best::new(coset.origin.clone());
        let proven = coset.nullity() == 0 || best.weight == 0;
        let entrants = if proven {
            Vec::new()
        } else {
            entrants(&coset, tuning, |_| true)
        };
        let standing = Standing {
            bound: if proven { best.weight } else { 0 },
            best,
            proven,
        };
        Self {
            coset,
            standing,
            entrants,
            methods: Methods::default(),
            starved: None,
        }
    }

    /// The cheapest step of this kind.
    pub fn offer(&self, step: Step) -> Option<Offer> {
        let offer = |(at, entrant): (usize, &Entrant<R>)| {
            let estimate = entrant
                .minimiser
                .estimate(step, &self.coset, &self.standing)?;
            let price = match step {
                Step::Prove => estimate.ns,
                Step::Scout => {
                    (entrant.scouted_ns + estimate.ns) / costs::scouting_share(entrant.method)
                }
            };
            Some(Offer {
                entrant: at,
                step,
                estimate,
                price,
            })
        };
        self.entrants
            .iter()
            .enumerate()
            .filter_map(offer)
            .min_by(|a, b| a.price.total_cmp(&b.price))
    }

    /// The time of the cheapest proof.
    pub fn proof_ns(&self) -> f64 {
        self.offer(Step::Prove)
            .map_or(f64::INFINITY, |offer| offer.price)
    }

    /// Whether a step tells how much of it is done.
    pub fn is_steady(&self, offer: &Offer) -> bool {
        offer.step == Step::Prove && self.entrants[offer.entrant].method.is_steady()
    }

    /// Counts the lightest solutions and lists `keep` of them. A count that could not end in time is not begun.
    pub fn ties(&mut self, keep: usize, tuning: &Tuning, budget: &Budget) -> Result<Ties<R>, Stop> {
        let horizon = horizon(budget);
        let Best { presses, weight } = self.standing.best.clone();
        if self.coset.nullity() == 0 || weight == 0 {
            return Ok(Ties {
                weight,
                count: 1u8.into(),
                members: vec![presses],
            });
        }
        (self.entrants, self.starved, self.standing.proven) = (
            entrants(&self.coset, tuning, Method::is_exhaustive),
            None,
            false,
        );
        while let Some(scout) = self
            .offer(Step::Scout)
            .filter(|scout| scout.price <= horizon.min(self.proof_ns()))
        {
            self.take(scout, budget)?;
        }
        let Some(proof) = self
            .offer(Step::Prove)
            .filter(|proof| proof.price <= horizon)
        else {
            // More time would go to more scouting, which may find a cheaper proof.
            let scouting_ns = self
                .offer(Step::Scout)
                .map_or(f64::INFINITY, |scout| scout.price);
            let next_step_ns = scouting_ns.min(self.proof_ns());
            return Err(self
                .starved
                .unwrap_or_else(|| beyond_horizon(next_step_ns, budget)));
        };
        // A method may hold each member that it keeps twice, or once on each thread.
        let kept = keep.min(self.coset.solutions() as usize);
        let member_bytes = size_of_val(self.coset.origin.as_slice());
        let kept_bytes = kept
            .saturating_mul(member_bytes)
            .saturating_mul(1 + budget.threads());
        let _lease = budget.reserve(proof.estimate.bytes.saturating_add(kept_bytes))?;
        let mut entrant = self.entrants.swap_remove(proof.entrant);
        self.entrants.clear();
        entrant
            .minimiser
            .count(&self.coset, &self.standing.best, keep, budget)
    }

    /// A method that cannot get its memory leaves the search to the others.
    pub fn take(&mut self, offer: Offer, budget: &Budget) -> Result<(), Stop> {
        let (entrant, standing) = (&mut self.entrants[offer.entrant], &mut self.standing);
        budget.spend(offer.estimate.ns as usize)?;
        let before = (standing.best.weight, standing.bound);
        let claim = (offer.estimate.bytes > 0)
            .then(|| budget.reserve(offer.estimate.bytes))
            .transpose();
        let outcome = claim.and_then(|_lease| {
            entrant
                .minimiser
                .take(offer.step, &self.coset, standing, budget)
        });
        match offer.step {
            Step::Scout => entrant.scouted_ns += offer.estimate.ns,
            Step::Prove => standing.proven = outcome.is_ok(),
        }
        if standing.proven || before != (standing.best.weight, standing.bound) {
            self.methods.insert(entrant.method);
        }
        if standing.proven {
            standing.bound = standing.best.weight;
            self.entrants.clear();
        } else if outcome.is_err_and(Stop::is_memory) {
            self.starved = outcome.err();
            self.entrants.remove(offer.entrant);
            return Ok(());
        }
        outcome
    }
}
