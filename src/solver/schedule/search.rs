//! The search of one coset, by whichever methods apply to it.

use crate::budget::{Budget, Stopped};
use crate::solver::Tuning;
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::costs::{self, TRIVIAL_NS};
use crate::solver::minimise::{
    Estimate, Method, Methods, Minimiser, Standing, Step, Ties, gray, open,
};
use crate::solver::ring::Ring;
use crate::solver::schedule::{beyond_horizon, horizon};

/// A method that takes part in a search.
struct Entrant<R: Ring> {
    method: Method,
    minimiser: Box<dyn Minimiser<R>>,
    /// The estimates of its scouting so far.
    scouted_ns: f64,
}

impl<R: Ring> Entrant<R> {
    /// See [`Offer::rank_ns`].
    fn rank_ns(&self, step: Step, estimate: Estimate) -> f64 {
        match step {
            Step::Prove => estimate.ns,
            Step::Scout => (self.scouted_ns + estimate.ns) / self.scouting_share(),
        }
    }

    fn scouting_share(&self) -> f64 {
        if self.minimiser.is_long_shot() {
            costs::LONG_SHOT_SHARE
        } else {
            costs::scouting_share(self.method)
        }
    }
}

/// Opens each method that is worth considering, is wanted, and applies to the coset.
fn entrants<R: Ring>(
    coset: &Coset<R>,
    tuning: &Tuning,
    is_wanted: impl Fn(Method) -> bool,
) -> Vec<Entrant<R>> {
    let considered = match &tuning.method {
        Some(forced) => std::slice::from_ref(forced),
        None if gray::cost(coset) < TRIVIAL_NS => &[Method::GrayCode],
        None => Method::ALL,
    };
    let mut entrants = Vec::new();
    for &method in considered {
        if is_wanted(method)
            && let Some(minimiser) = open(method, coset, tuning)
        {
            entrants.push(Entrant {
                method,
                minimiser,
                scouted_ns: 0.0,
            });
        }
    }
    entrants
}

/// A step that a search could take.
#[derive(Clone, Copy)]
pub struct Offer {
    entrant: usize,
    step: Step,
    estimate: Estimate,
    /// For a proof, its time. For scouting, the time of a proof that would justify it.
    pub rank_ns: f64,
}

impl Offer {
    /// The estimate of the step's own time.
    pub fn work_ns(&self) -> f64 {
        self.estimate.ns
    }
}

/// A coset, what is known of it, and the methods that could tell more.
pub struct Search<'a, R: Ring> {
    coset: Coset<'a, R>,
    pub standing: Standing<R>,
    entrants: Vec<Entrant<R>>,
    /// The methods that found a lighter solution, a higher bound or the proof.
    pub methods: Methods,
    /// Why a method had to leave the search.
    pub starved: Option<Stopped>,
}

impl<'a, R: Ring> Search<'a, R> {
    pub fn new(coset: Coset<'a, R>, tuning: &Tuning) -> Self {
        let standing = Standing {
            best: Best::new(coset.origin.clone(), coset.pricing),
            bound: 0,
            proven: false,
        };
        let mut search = Self {
            coset,
            standing,
            entrants: Vec::new(),
            methods: Methods::default(),
            starved: None,
        };
        if search.best_has_no_rival() {
            search.conclude();
        } else {
            search.entrants = entrants(&search.coset, tuning, |_| true);
        }
        search
    }

    /// Whether the best solution is the only one, or presses nothing.
    fn best_has_no_rival(&self) -> bool {
        self.coset.nullity() == 0 || self.standing.best.weight == 0
    }

    /// Takes the best solution as the answer, and frees what the methods hold.
    fn conclude(&mut self) {
        self.standing.proven = true;
        self.standing.bound = self.standing.best.weight;
        self.entrants.clear();
    }

    /// The cheapest step of this kind.
    pub fn offer(&self, step: Step) -> Option<Offer> {
        (0..self.entrants.len())
            .filter_map(|entrant| self.offer_of(entrant, step))
            .min_by(|a, b| a.rank_ns.total_cmp(&b.rank_ns))
    }

    fn offer_of(&self, entrant: usize, step: Step) -> Option<Offer> {
        let minimiser = &self.entrants[entrant].minimiser;
        let estimate = minimiser.estimate(step, &self.coset, &self.standing)?;
        Some(Offer {
            entrant,
            step,
            estimate,
            rank_ns: self.entrants[entrant].rank_ns(step, estimate),
        })
    }

    /// The rank of the cheapest step of this kind, which is endless if there is none.
    fn least_rank_ns(&self, step: Step) -> f64 {
        self.offer(step)
            .map_or(f64::INFINITY, |offer| offer.rank_ns)
    }

    /// The time of the cheapest proof.
    pub fn proof_ns(&self) -> f64 {
        self.least_rank_ns(Step::Prove)
    }

    /// Whether a step tells how much of it is done.
    pub fn is_steady(&self, offer: &Offer) -> bool {
        offer.step == Step::Prove && self.entrants[offer.entrant].method.is_steady()
    }

    /// Takes a step. A method that cannot get its memory leaves the search to the others.
    pub fn take(&mut self, offer: Offer, budget: &Budget) -> Result<(), Stopped> {
        budget.spend(offer.estimate.ns as usize)?;
        let weight_before = self.standing.best.weight;
        let bound_before = self.standing.bound;
        let outcome = self.claim_and_take(offer, budget);

        let entrant = &mut self.entrants[offer.entrant];
        let standing = &mut self.standing;
        match offer.step {
            Step::Scout => entrant.scouted_ns += offer.estimate.ns,
            Step::Prove => standing.proven = outcome.is_ok(),
        }
        let has_gained = standing.best.weight != weight_before || standing.bound != bound_before;
        if standing.proven || has_gained {
            self.methods.insert(entrant.method);
        }

        if standing.proven {
            self.conclude();
        } else if let Err(stop) = outcome
            && stop == Stopped::Memory
        {
            self.starved = Some(stop);
            self.entrants.remove(offer.entrant);
            return Ok(());
        }
        outcome
    }

    /// Has the method take its step, while the memory that it foresaw is claimed.
    fn claim_and_take(&mut self, offer: Offer, budget: &Budget) -> Result<(), Stopped> {
        let _lease = budget.reserve(offer.estimate.bytes)?;
        let minimiser = &mut self.entrants[offer.entrant].minimiser;
        minimiser.take(offer.step, &self.coset, &mut self.standing, budget)
    }

    /// Counts the lightest solutions and lists `keep` of them. A count that could not end in time
    /// is not begun.
    pub fn ties(
        &mut self,
        keep: usize,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Ties<R>, Stopped> {
        if self.best_has_no_rival() {
            return Ok(Ties {
                weight: self.standing.best.weight,
                count: 1u8.into(),
                members: vec![self.standing.best.presses.clone()],
            });
        }

        // A count takes the place of a proof, so the search begins again with those that can count.
        self.entrants = entrants(&self.coset, tuning, Method::is_exhaustive);
        self.starved = None;
        self.standing.proven = false;
        let proof = self.scout_for_proof(budget)?;

        let list_bytes = self.list_bytes(keep, budget);
        let _lease = budget.reserve(proof.estimate.bytes.saturating_add(list_bytes))?;
        let mut minimiser = self.entrants.swap_remove(proof.entrant).minimiser;
        self.entrants.clear();
        minimiser.count(&self.coset, &self.standing.best, keep, budget)
    }

    /// Scouts for as long as that is justified, and gives the cheapest proof if it is worth trying.
    fn scout_for_proof(&mut self, budget: &Budget) -> Result<Offer, Stopped> {
        let horizon = horizon(budget);
        while let Some(scout) = self.offer(Step::Scout)
            && scout.rank_ns <= horizon.min(self.proof_ns())
        {
            self.take(scout, budget)?;
        }
        if let Some(proof) = self.offer(Step::Prove)
            && proof.rank_ns <= horizon
        {
            return Ok(proof);
        }
        if let Some(stop) = self.starved {
            return Err(stop);
        }
        // More time would go to more scouting, which may find a cheaper proof.
        let next_step_ns = self.least_rank_ns(Step::Scout).min(self.proof_ns());
        Err(beyond_horizon(next_step_ns, budget))
    }

    /// The memory for listing `keep` solutions. A method may hold each of them twice, or once on
    /// each thread.
    fn list_bytes(&self, keep: usize, budget: &Budget) -> usize {
        let members = keep.min(self.coset.solutions() as usize);
        let member_bytes = size_of_val(self.coset.origin.as_slice());
        let copies = 1 + budget.threads();
        members.saturating_mul(member_bytes).saturating_mul(copies)
    }
}
