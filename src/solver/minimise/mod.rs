//! Finds the lightest member of a coset. Costs are estimates in nanoseconds on one thread; they
//! depend on the request alone, so that every machine chooses the same methods.

mod gray;
mod information;
mod quarters;
mod signal;
mod transform;

use super::Tuning;
use super::coset::{Best, Coset, Kernel, MAX_EXHAUSTIVE};
use super::ring::Ring;
use crate::budget::{Budget, Stop};
use information::InformationSets;
use quarters::Quarters;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Gray,
    Transform,
    Quarters,
    InformationSets,
    /// No minimising at all: the first solution.
    First,
}

/// The cheapest method that tries every solution, and its cost. A `forced` one wins if it applies.
pub fn exhaustive<R: Ring>(ring: R, kernel: &dyn Kernel<R>, words: usize, forced: Option<Method>) -> (Method, f64) {
    let orders = kernel.orders();
    if orders.len() > MAX_EXHAUSTIVE || forced == Some(Method::InformationSets) && !orders.is_empty() {
        return (Method::InformationSets, f64::INFINITY);
    }
    let gray = (Method::Gray, gray::cost::<R>(orders.iter().map(|&order| f64::from(order)).product(), words));
    if gray.1 < 10_000.0 && forced.is_none() {
        return gray;
    }
    let transform = transform::cost(ring, orders.len(), words).map(|cost| (Method::Transform, cost));
    let quarters = quarters::cost(ring, kernel, words).map(|[setup, search]| (Method::Quarters, setup + search));
    let rank = |&(method, cost): &(Method, f64)| if forced == Some(method) { 0.0 } else { cost };
    transform
        .into_iter()
        .chain(quarters)
        .fold(gray, |best, other| if rank(&other) < rank(&best) { other } else { best })
}

/// The search of one coset.
pub struct Search<'a, R: Ring> {
    coset: Coset<'a, R>,
    pub best: Best<R>,
    /// No solution is lighter than this.
    pub bound: u64,
    method: Method,
    /// The cost of [`Self::exhaust`].
    pub cost: f64,
    sets: Option<Box<InformationSets>>,
    quarters: Option<Box<Quarters>>,
    /// The cost of the rounds of information sets so far, and of the samples of quarters.
    spent: [f64; 2],
}

impl<'a, R: Ring> Search<'a, R> {
    pub fn new(coset: Coset<'a, R>, tuning: &Tuning) -> Self {
        let (method, cost) = exhaustive(coset.ring, coset.kernel, coset.origin.len(), tuning.method);
        let best = Best::new(coset.origin.clone());
        let bound = if coset.nullity() == 0 { best.weight } else { 0 };
        Self { coset, best, bound, method, cost, sets: None, quarters: None, spent: [0.0; 2] }
    }

    pub fn is_proven(&self) -> bool {
        self.bound >= self.best.weight
    }

    /// Proves the minimum by trying every solution.
    pub fn exhaust(&mut self, tuning: &Tuning, budget: &Budget) -> Result<(), Stop> {
        let Self { coset, best, bound, .. } = self;
        match self.method {
            Method::Gray => gray::minimise(coset, best, tuning.cpu, budget)?,
            Method::Transform => transform::minimise(coset, best, tuning.cpu, budget)?,
            Method::Quarters => {
                let quarters = self.quarters.take().map_or_else(|| Quarters::new(coset, budget), |made| Ok(*made))?;
                quarters.minimise(coset, best, bound, tuning, budget)?;
            }
            Method::InformationSets | Method::First => unreachable!("its cost is infinite"),
        }
        *bound = best.weight;
        self.sets = None;
        Ok(())
    }

    pub fn spent(&self) -> f64 {
        self.spent[0] + self.spent[1]
    }

    /// Whether the next round is a sample of quarters, and its cost. Information sets go first,
    /// since they prove a board that is nearly done; after that they get a third of the time.
    pub fn next_round(&self) -> (bool, f64) {
        let Self { coset, best, .. } = self;
        let sets =
            self.sets.as_ref().map_or_else(|| InformationSets::first_cost(coset), |sets| sets.round_cost(coset, best));
        let setup = || {
            quarters::cost(coset.ring, coset.kernel, coset.origin.len()).map_or(f64::INFINITY, |[setup, _]| 2.0 * setup)
        };
        let sample = self.quarters.as_ref().map_or_else(setup, |quarters| quarters.sample_cost());
        let sample_next = self.sets.is_some()
            && self.method == Method::Quarters
            && self.spent[1] + sample < 2.0 * (self.spent[0] + sets);
        if sample_next { (true, sample) } else { (false, sets) }
    }

    /// One bounded step towards a lighter solution or a higher bound.
    pub fn round(&mut self, tuning: &Tuning, budget: &Budget) -> Result<(), Stop> {
        budget.check()?;
        let (sample, cost) = self.next_round();
        self.spent[usize::from(sample)] += cost;
        let Self { coset, best, .. } = self;
        if sample {
            let quarters = self.quarters.take().map_or_else(|| Quarters::new(coset, budget).map(Box::new), Ok)?;
            return self.quarters.insert(quarters).sample(coset, best, tuning, budget);
        }
        let sets = self.sets.take().map_or_else(|| InformationSets::new(coset, budget).map(Box::new), Ok)?;
        let sets = self.sets.insert(sets);
        sets.round(coset, best, tuning.cpu, budget)?;
        self.bound = self.bound.max(sets.bound().min(best.weight));
        Ok(())
    }
}
