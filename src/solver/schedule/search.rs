//! The search of one coset, by whichever methods apply to it.

use super::{FIRST_QUANTUM_NS, expected_ns};
use crate::budget::{Budget, Stopped};
use crate::solver::Tuning;
use crate::solver::coset::Coset;
use crate::solver::explain::{Note, Told};
use crate::solver::minimise::{
    Estimate, Method, Methods, Minimiser, Standing, Step, Ties, gray, open,
};
use crate::solver::ring::Ring;

/// A method that takes part in a search.
struct Entrant<R: Ring> {
    method: Method,
    minimiser: Box<dyn Minimiser<R>>,
    /// The estimates of its steps so far.
    worked_ns: f64,
}

/// Opens each method that is worth considering, is wanted, and applies to the coset.
fn entrants<R: Ring>(
    coset: &Coset<R>,
    tuning: &Tuning,
    is_wanted: impl Fn(Method) -> bool,
) -> Vec<Entrant<R>> {
    let considered = match &tuning.method {
        Some(forced) => std::slice::from_ref(forced),
        None if tuning.without.is_none() && gray::cost(coset) <= FIRST_QUANTUM_NS => {
            &[Method::GrayCode]
        }
        None => Method::ALL,
    };
    let mut entrants = Vec::new();
    for &method in considered {
        if is_wanted(method)
            && tuning.without != Some(method)
            && let Some(minimiser) = open(method, coset, tuning)
        {
            entrants.push(Entrant {
                method,
                minimiser,
                worked_ns: 0.0,
            });
        }
    }
    entrants
}

/// A step that a search could take.
#[derive(Clone, Copy)]
pub struct Offer {
    entrant: usize,
    method: Method,
    step: Step,
    pub estimate: Estimate,
    /// How long its method expects to need, to settle the coset.
    pub expected_ns: f64,
}

impl Offer {
    /// Whether the step tells how much of it is done.
    pub fn is_steady(&self) -> bool {
        self.step == Step::Prove && self.method.is_steady()
    }

    /// What there is to tell of it before it is taken.
    pub fn told(&self) -> Told {
        let step = match self.step {
            Step::Scout => "scout",
            Step::Prove => "prove",
        };
        Told {
            estimate_ns: Some(self.estimate.ns),
            ..Told::of(self.method, step)
        }
    }
}

/// A coset, what is known of it, and the methods that could tell more.
pub struct Search<'a, R: Ring> {
    coset: Coset<'a, R>,
    pub standing: Standing<R>,
    entrants: Vec<Entrant<R>>,
    /// The methods that found a lighter solution or a higher bound.
    pub methods: Methods,
    /// Whether a method had to leave the search, for want of memory.
    pub is_starved: bool,
    /// On a plain board, every exhaustive proof gives the lightest solution that reads first, so one
    /// can stand in for another. This is whether only such proofs have lacked memory.
    starved_read_first: bool,
    /// Whether the latest step was such a proof, and finished.
    latest_reads_first: bool,
}

impl<'a, R: Ring> Search<'a, R> {
    pub fn new(coset: Coset<'a, R>, is_nearly_done: bool, tuning: &Tuning) -> Self {
        let mut search = Self {
            standing: Standing {
                is_nearly_done,
                ..Standing::of_origin(&coset)
            },
            coset,
            entrants: Vec::new(),
            methods: Methods::default(),
            is_starved: false,
            starved_read_first: true,
            latest_reads_first: false,
        };
        if search.best_has_no_rival() {
            search.standing.settle();
        } else {
            search.entrants = entrants(&search.coset, tuning, |_| true);
        }
        search
    }

    /// Whether the best solution is the only one, or presses nothing.
    fn best_has_no_rival(&self) -> bool {
        self.coset.nullity() == 0 || self.standing.best.weight == 0
    }

    /// Frees what the methods hold.
    pub(super) fn close(&mut self) {
        self.entrants.clear();
    }

    /// The step of the method that expects to end soonest.
    pub(super) fn soonest(&self) -> Option<Offer> {
        let offers = self.offers(Step::Prove).chain(self.offers(Step::Scout));
        offers.min_by(|a, b| a.expected_ns.total_cmp(&b.expected_ns))
    }

    /// The time of the quickest proof that is on offer.
    pub(super) fn foreseen_ns(&self) -> Option<f64> {
        let times = self.offers(Step::Prove).map(|offer| offer.expected_ns);
        times.min_by(f64::total_cmp)
    }

    fn offers(&self, step: Step) -> impl Iterator<Item = Offer> {
        let entrants = self.entrants.iter().enumerate();
        entrants.filter_map(move |(index, entrant)| {
            let minimiser = &entrant.minimiser;
            let estimate = minimiser.estimate(step, &self.coset, &self.standing)?;
            Some(Offer {
                entrant: index,
                method: entrant.method,
                step,
                estimate,
                expected_ns: expected_ns(estimate.outlook, entrant.worked_ns + estimate.ns),
            })
        })
    }

    /// Takes a step. A method that cannot get its memory leaves the search to the others.
    pub(super) fn take(&mut self, offer: Offer, budget: &Budget) -> Result<(), Stopped> {
        budget.spend(offer.estimate.ns as usize)?;
        let weight_before = self.standing.best.weight;
        let bound_before = self.standing.bound;
        let ended = self.claim_and_take(offer, budget);

        self.entrants[offer.entrant].worked_ns += offer.estimate.ns;
        if self.standing.best.weight != weight_before || self.standing.bound != bound_before {
            self.methods.insert(offer.method);
        }
        let reads_first = self.coset.kernel.is_plain()
            && offer.step == Step::Prove
            && offer.method.is_exhaustive();
        self.latest_reads_first = reads_first && ended.is_ok();
        if ended == Err(Stopped::Memory) {
            self.starved_read_first &= reads_first;
            self.is_starved = true;
            self.entrants.remove(offer.entrant);
            return Ok(());
        }
        ended
    }

    /// Whether the proof that stood in for a starved one gave just the presses that that would have.
    pub fn has_true_stand_in(&self) -> bool {
        self.starved_read_first && self.latest_reads_first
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
        self.is_starved = false;
        let proof = self.scout_for_proof(budget)?;

        let list_bytes = self.list_bytes(keep, budget);
        let _lease = budget.reserve(proof.estimate.bytes.saturating_add(list_bytes))?;
        let mut minimiser = self.entrants.swap_remove(proof.entrant).minimiser;
        self.close();
        let note = Note::begin();
        let ties = minimiser.count(&self.coset, &self.standing.best, keep, budget);
        note.end(|| Told {
            step: "count",
            ..proof.told()
        });
        ties
    }

    /// Scouts until the soonest step is a proof, and gives that.
    fn scout_for_proof(&mut self, budget: &Budget) -> Result<Offer, Stopped> {
        loop {
            let offer = self.soonest();
            let expected_ns = offer.map_or(f64::INFINITY, |offer| offer.expected_ns);
            let offer = match offer {
                Some(offer) if expected_ns <= budget.reach_ns() => offer,
                _ if self.is_starved => return Err(Stopped::Memory),
                _ => return Err(budget.beyond_reach(expected_ns)),
            };
            if offer.step == Step::Prove {
                return Ok(offer);
            }
            let note = Note::begin();
            let ended = self.take(offer, budget);
            note.end(|| offer.told());
            ended?;
        }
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
