//! Carries a strategy out, and follows its tables back to one lightest solution or to all of them.
//!
//! The search keeps only the numbers of the lightest settings. Their tables are then filled again,
//! one setting at a time.

use std::time::Duration;

use num_bigint::BigUint;

use super::basis::ThinBasis;
use super::filled::Filled;
use super::network::Network;
use super::search::lightest_settings;
use super::strategy::Strategy;
use crate::budget::{Budget, Stopped, pace};
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::ties::{Odometer, Tally, Ties};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

/// Each of the lightest settings is counted on its own, so more than this would never end.
const MOST_TIED_SETTINGS: usize = 1 << 20;
/// The bytes that a setting takes in a thread's tally.
const SETTING_BYTES: usize = 3 * size_of::<u64>();
/// The time that is taken after a stop, to trace the best setting so far.
const GRACE: Duration = Duration::from_millis(10);
/// The one setting that there is if no generator is conditioned on.
const EMPTY_SETTING: u64 = 0;

pub struct Trace<'a, R: Ring> {
    coset: &'a Coset<'a, R>,
    strategy: &'a Strategy,
    network: Network<'a>,
    /// The digits of the coset's origin.
    origin: Vec<u8>,
}

impl<'a, R: Ring> Trace<'a, R> {
    pub fn new(
        coset: &'a Coset<R>,
        basis: &'a ThinBasis,
        strategy: &'a Strategy,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let origin = (0..basis.buttons.len())
            .map(|button| vector::get::<R>(&coset.origin, button))
            .collect();
        Ok(Self {
            coset,
            strategy,
            network: Network::new(basis, &strategy.buckets, budget)?,
            origin,
        })
    }

    /// Sets `best` to a lightest solution. After a stop, it is offered the best that was seen.
    pub fn minimise(&self, best: &mut Best<R>, budget: &Budget) -> Result<(), Stopped> {
        if !self.strategy.is_conditioned() {
            *best = self.first_solution(EMPTY_SETTING, budget)?;
            return Ok(());
        }

        let mut found = Tally::new(1);
        let outcome = self.search(&mut found, budget);
        let Some(&setting) = found.first.first() else {
            return outcome;
        };
        let trace = |budget: &Budget| -> Result<Best<R>, Stopped> {
            let solution = self.first_solution(setting, budget)?;
            let score = -(solution.weight as i64);
            assert_eq!(score, found.score, "the tables add up to the presses");
            Ok(solution)
        };
        if outcome.is_ok() {
            *best = trace(budget)?;
        } else if let Ok(solution) = trace(&Budget::alone(1, GRACE)) {
            best.merge(self.coset.ring, &solution);
        }
        outcome
    }

    /// Counts the lightest solutions, and lists `keep` of them.
    pub fn ties(&self, keep: usize, budget: &Budget) -> Result<Ties<R>, Stopped> {
        let basis = self.network.basis;
        let all = basis.settings(&self.strategy.across) * basis.settings(&self.strategy.in_turn);
        let most_tied = all.min(MOST_TIED_SETTINGS as f64) as usize;
        let _lease = budget.reserve(most_tied * SETTING_BYTES * budget.threads())?;
        let settings = self.tied_settings(budget)?;

        let mut filled = self.fill(settings[0], budget)?;
        let mut ways = BigUint::ZERO;
        for &setting in &settings {
            self.refill(&mut filled, setting, budget)?;
            ways += filled.ways(budget)?;
        }
        // The thin generators need not be independent, but they give each solution equally often.
        let count = ways * product(self.coset.kernel.orders()) / product(&basis.ranges);

        let wanted = keep.min(usize::try_from(&count).unwrap_or(keep));
        let solution_ns = pace::RECORD * basis.ranges.len();
        let members = Odometer::list(wanted, solution_ns, budget, |choices| {
            let pick = choices.pick(settings.len());
            self.refill(&mut filled, settings[pick], budget)?;
            Ok(Self::solution(&filled, choices))
        })?;
        Ok(Ties {
            weight: filled.weight(),
            count,
            members,
        })
    }

    fn search(&self, found: &mut Tally<u64>, budget: &Budget) -> Result<(), Stopped> {
        lightest_settings(&self.network, self.strategy, &self.origin, found, budget)
    }

    /// All the lightest settings, in rising order.
    fn tied_settings(&self, budget: &Budget) -> Result<Vec<u64>, Stopped> {
        if !self.strategy.is_conditioned() {
            return Ok(vec![EMPTY_SETTING]);
        }
        let mut found = Tally::new(MOST_TIED_SETTINGS);
        self.search(&mut found, budget)?;
        if found.count > MOST_TIED_SETTINGS as u64 {
            return Err(Stopped::OutOfReach);
        }
        Ok(Vec::from_iter(found.first))
    }

    fn fill(&self, setting: u64, budget: &Budget) -> Result<Filled<'_>, Stopped> {
        Filled::new(&self.network, self.strategy, &self.origin, setting, budget)
    }

    /// Fills the tables for `setting`, unless they stand at it already.
    fn refill<'b>(
        &'b self,
        filled: &mut Filled<'b>,
        setting: u64,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if filled.setting != setting {
            *filled = self.fill(setting, budget)?;
        }
        Ok(())
    }

    /// The lightest solution under a setting that takes the lowest value wherever values tie.
    fn first_solution(&self, setting: u64, budget: &Budget) -> Result<Best<R>, Stopped> {
        let filled = self.fill(setting, budget)?;
        let presses = Self::solution(&filled, &mut Odometer::default());
        let solution = Best::new(presses, self.coset.pricing);
        assert_eq!(
            solution.weight,
            filled.weight(),
            "the tables add up to the presses"
        );
        Ok(solution)
    }

    fn solution(filled: &Filled, choices: &mut Odometer) -> Vector<R> {
        let presses = filled.solution(choices);
        vector::collect::<R>(presses.into_iter())
    }
}

fn product(factors: &[u8]) -> BigUint {
    factors.iter().copied().map(BigUint::from).product()
}
