//! Finds the lightest member of a coset. Each method is a [`Minimiser`], and a [`Search`] chooses
//! among them by their estimates.
//!
//! A *choice* says how often each generator of the kernel is added to the coset's origin, and so
//! names one solution. The solution's *weight* is the price of all its presses.
//!
//! `docs/architecture.md` has the steps for adding a method.

mod branch;
pub mod costs;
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
    /// Covers every solution.
    Prove,
}

/// What a step needs. It follows from the request alone, so that every machine chooses alike.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// On one thread.
    pub ns: f64,
    /// Claimed for the step before it starts. What it cannot foresee, it claims as it goes.
    pub bytes: usize,
}

impl Estimate {
    /// The estimate of a step that claims nothing before it starts.
    fn time(ns: f64) -> Self {
        Self { ns, bytes: 0 }
    }
}

/// What is known of a coset so far.
pub struct Standing<R: Ring> {
    pub best: Best<R>,
    /// No solution is lighter than this.
    pub bound: u64,
    /// Whether `best` is the answer.
    pub proven: bool,
}

/// One method at work on one coset.
pub trait Minimiser<R: Ring> {
    /// The needs of its next step of this kind, if it has one.
    fn estimate(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> Option<Estimate>;

    /// Whether its scouting seldom pays on rules like these, and so should get little time.
    fn is_long_shot(&self) -> bool {
        false
    }

    /// Takes a step that it has estimated. What it finds before a stop stays in `standing`.
    ///
    /// A proof that returns `Ok` marks the standing as proven. Scouting never does so by itself:
    /// a method whose scouting has settled the coset sets [`Standing::proven`].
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
        Method::Reduction | Method::OrderedSearch | Method::Meeting => return None,
        Method::GrayCode => Box::new(gray::GrayCode::open(coset)?),
        Method::Transform => Box::new(transform::Transform::open(coset)?),
        Method::Quarters => Box::new(quarters::Quarters::open(coset, tuning.list_len)?),
        Method::Elimination => Box::new(elimination::Elimination::open(coset)?),
        Method::Sweep => Box::new(sweep::Sweep::open(coset)?),
        Method::Matching => Box::new(matching::Matching::open(coset)?),
        Method::BranchAndBound => Box::new(branch::BranchAndBound::open(coset)?),
        Method::InformationSets => Box::new(information::Sampler::default()),
        Method::Beliefs => Box::new(information::Guided::open(coset)?),
        Method::Residues => Box::new(residues::Residues::open(coset, tuning)?),
    })
}
