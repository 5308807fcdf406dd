//! Finds light solutions and a lower bound when there are too many solutions to try.
//!
//! An information set is some buttons whose presses determine the solution. Once disjoint sets have
//! each been searched up to t presses, any unseen solution presses each of them more than t times.
//! The rounds are fixed and seeded, so every replica takes the same steps.
//!
//! The bound is Brouwer and Zimmermann's, from their algorithm for a code's minimum distance, and
//! the fresh sets are Lee and Brickell's decoding. For nullity d, searching one set to t presses
//! costs about d^t / t! passes over the presses.
//!
//! # Terms
//!
//! - The [`pool`] has the buttons that some choice changes. Only they can be in a set.
//! - A *window* is some buttons drawn from the pool. Its first independent ones are a [`set`], if
//!   there are enough of them.
//! - The *depth* of a search is the most presses that it allows on the set.
//! - Each step is one of the [`rounds`], and searches several [`windows`] at once.
//!
//! [`guided`] is a second method on the same windows, which [`beliefs`] order for it.

mod beliefs;
mod cost;
mod guided;
mod pool;
mod rounds;
mod set;
mod windows;

use super::{Estimate, Minimiser, Outlook, Standing, Step};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::Coset;
use crate::solver::ring::Ring;
pub use cost::round_ns;
pub use guided::GuidedByBeliefs;
use rounds::Rounds;
pub use windows::search as search_windows;

#[derive(Default)]
pub struct InformationSets {
    /// They are set up only when the first is taken.
    rounds: Option<Rounds>,
}

impl<R: Ring> Minimiser<R> for InformationSets {
    fn estimate(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> Option<Estimate> {
        let Some(rounds) = &self.rounds else {
            let first = Estimate::new(Rounds::first_ns(coset), standing.outlook_if_light());
            return (step == Step::Scout).then_some(first);
        };
        let outlook = match step {
            Step::Scout => standing.outlook_if_light(),
            Step::Prove => Outlook::Foreseen {
                ns: rounds.proof_ns(coset, standing)?,
            },
        };
        Some(Estimate::new(
            rounds.next_ns(step, coset, standing),
            outlook,
        ))
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let rounds = match &mut self.rounds {
            Some(rounds) => rounds,
            unset => unset.insert(Rounds::new(coset, budget)?),
        };
        rounds.take_next(step, coset, standing, budget)?;

        // The lightest solution is either the best that was seen, or one that is still unseen.
        let bound = rounds.bound().min(standing.best.weight);
        standing.bound = standing.bound.max(bound);
        Ok(())
    }
}
