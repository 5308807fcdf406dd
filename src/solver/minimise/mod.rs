//! Finds the lightest member of a coset. Each method is a [`Minimiser`], and the schedule chooses
//! among them by their estimates.
//!
//! A *choice* says how often each generator of the kernel is added to the coset's origin, and so
//! names one solution. The solution's *weight* is the price of all its presses.
//!
//! `docs/architecture.md` has the steps for adding a method.

mod branch;
mod costs;
mod elimination;
#[cfg(test)]
mod example;
pub mod gray;
mod information;
mod matching;
mod method;
mod quarters;
mod residues;
mod score;
mod signal;
mod sweep;
mod table;
mod ties;
mod transform;

pub use costs::PIECE_NS;
pub use method::{Method, Methods};
pub use ties::{Odometer, Ties};

use super::Tuning;
use super::coset::{Best, Coset};
use super::ring::Ring;
use crate::budget::{Budget, Stopped};

/// The two kinds of work that a method may offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Bounded work towards a lighter solution, a higher bound, or a cheaper proof.
    Scout,
    /// Work whose end is foreseen, and settles the coset. Most methods do it in one step.
    Prove,
}

/// When a method's steps will have settled the coset.
#[derive(Clone, Copy, Debug)]
pub enum Outlook {
    /// After so many nanoseconds, for this step and all that must follow it.
    Foreseen { ns: f64 },
    /// It cannot tell, but on rules like these it mostly ends long before any proof would.
    Good,
    /// It cannot tell, but it may find a far lighter solution or a far cheaper proof.
    Fair,
    /// It seldom settles a coset like this one.
    Poor,
}

/// What a step needs. It follows from the request alone, so that every machine chooses alike.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// This step alone, on one thread.
    pub ns: f64,
    /// Claimed for the step before it starts. What it cannot foresee, it claims as it goes.
    pub bytes: usize,
    pub outlook: Outlook,
}

impl Estimate {
    /// A step that claims nothing before it starts.
    fn new(ns: f64, outlook: Outlook) -> Self {
        Self {
            ns,
            bytes: 0,
            outlook,
        }
    }

    /// A step that is the whole proof.
    fn proof(ns: f64) -> Self {
        Self::new(ns, Outlook::Foreseen { ns })
    }

    fn claiming(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }
}

/// What is known of a coset so far.
#[derive(Clone)]
pub struct Standing<R: Ring> {
    pub best: Best<R>,
    /// No solution is lighter than this.
    pub bound: u64,
    /// Only a solution that is lighter than this is of any use, since another target does as well.
    pub cutoff: u64,
    /// Whether so few cells are wrong that the lightest solution is likely to be very light.
    pub is_nearly_done: bool,
}

impl<R: Ring> Standing<R> {
    /// What is known before any search.
    pub fn of_origin(coset: &Coset<R>) -> Self {
        Self {
            best: Best::new(coset.origin.clone(), coset.pricing),
            bound: 0,
            cutoff: u64::MAX,
            is_nearly_done: false,
        }
    }

    /// The outlook of a method that settles a coset only if its lightest solution is very light.
    pub fn outlook_if_light(&self) -> Outlook {
        if self.is_nearly_done {
            Outlook::Good
        } else {
            Outlook::Poor
        }
    }

    /// The bound that would end the search.
    pub fn enough(&self) -> u64 {
        self.best.weight.min(self.cutoff)
    }

    /// Whether the bound is not yet high enough.
    pub fn is_open(&self) -> bool {
        self.bound < self.enough()
    }

    /// Whether the best solution is proven to be a lightest one.
    pub fn is_settled(&self) -> bool {
        self.bound == self.best.weight
    }

    /// Notes that it is.
    pub fn settle(&mut self) {
        self.bound = self.best.weight;
    }
}

/// One method at work on one coset.
pub trait Minimiser<R: Ring> {
    /// The needs of its next step of this kind, if it has one.
    fn estimate(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> Option<Estimate>;

    /// Takes a step that it has estimated. What it finds before a stop stays in `standing`.
    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped>;

    /// In place of a proof that it has estimated, and at about its cost: counts the lightest
    /// solutions, and lists `keep` of them. Only a method that
    /// [is exhaustive](Method::is_exhaustive) is asked.
    fn count(
        &mut self,
        _coset: &Coset<R>,
        _best: &Best<R>,
        _keep: usize,
        _budget: &Budget,
    ) -> Result<Ties<R>, Stopped> {
        unreachable!("this method sees only some of the lightest solutions")
    }
}

/// A method's minimiser for this coset, if it applies.
pub fn open<R: Ring>(
    method: Method,
    coset: &Coset<R>,
    tuning: &Tuning,
) -> Option<Box<dyn Minimiser<R>>> {
    Some(match method {
        Method::Reduction
        | Method::Lattice
        | Method::LockSearch
        | Method::OrderedSearch
        | Method::Meeting => return None,
        Method::GrayCode => Box::new(gray::GrayCode::open(coset)?),
        Method::Transform => Box::new(transform::Transform::open(coset)?),
        Method::Quarters => Box::new(quarters::Quarters::open(coset, tuning.list_len)?),
        Method::Elimination => Box::new(elimination::Elimination::open(coset)?),
        Method::Sweep => Box::new(sweep::Sweep::open(coset)?),
        Method::Matching => Box::new(matching::Matching::open(coset)?),
        Method::BranchAndBound => Box::new(branch::BranchAndBound::open(coset)?),
        Method::InformationSets => Box::new(information::InformationSets::default()),
        Method::Beliefs => Box::new(information::GuidedByBeliefs::open(coset)?),
        Method::Residues => Box::new(residues::Residues::open(coset, tuning.method.is_some())?),
    })
}
