//! Min-sum elimination over the kernel.
//!
//! If each generator presses few buttons, the number of presses is a sum of terms that each depend
//! on few generators. A generator can then be *eliminated*: its terms are replaced by one table
//! that gives their least sum for each setting of the other generators in them. This is Dechter's
//! bucket elimination, and it costs k^w for each generator, where w is the widest table.
//!
//! Where w is too large, some generators are *conditioned* on: each of their settings is tried in
//! turn, and the rest is eliminated. For the pattern `square`, whose kernel is spanned by patterns
//! along rows and along columns, trying the rows leaves each column to itself, at about k^(d/2) in
//! all.
//!
//! # Terms
//!
//! - A generator's *value* is how often it is added, and its *range* is how many values it has.
//! - A *setting* is a value for each of some generators.
//! - A *bucket* is the elimination of one generator. Its *scope* is the generators that index its
//!   table.
//! - A *leaf* is the table of the buttons that depend alike on the eliminated generators.
//!
//! # Order of work
//!
//! Scouting makes a [`basis`] with [`thin`], and then another with [`shorten`]. For each it weighs
//! a [`strategy`], whose buckets come from the [`graph`] of the generators. A proof lays out the
//! [`network`] of the best strategy, and the [`search`] fills its [`tables`] for every setting of
//! the conditioned generators, many at once in [`lanes`]. Last, [`trace`] reads solutions from the
//! tables as the lightest settings leave them [`filled`].

mod basis;
mod filled;
mod graph;
mod lanes;
mod network;
mod search;
mod shorten;
mod strategy;
mod tables;
mod thin;
mod trace;

use std::mem;

use super::costs::{SHORTEN_PAIR_NS, THIN_PAIR_NS, THIN_PASSES, THIN_SETUP_NS};
use super::{Estimate, Minimiser, Outlook, Standing, Step, Ties};
use crate::budget::{Budget, Lease, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector};
use basis::ThinBasis;
use strategy::{MOST_SETTINGS, Strategy};
use trace::Trace;

/// Buttons that move no more cells than this on average are short.
const SHORT_REACH: usize = 9;

pub struct Elimination<R: Ring> {
    buttons: usize,
    /// Whether a button moves so many cells that the thin generators may hide a narrow part.
    has_long_buttons: bool,
    /// The estimate of making the generators thin, and weighing their strategies.
    thinning_ns: f64,
    next: Scouting<R>,
    /// The cheapest proof that scouting has found.
    best: Option<Proof>,
}

/// The next step of scouting.
enum Scouting<R: Ring> {
    /// Make the generators thin.
    Thin,
    /// Look for a narrow part of the kernel that these thin generators hide.
    Shorten {
        generators: Vec<Vector<R>>,
        _lease: Lease,
    },
    Done,
}

struct Proof {
    basis: ThinBasis,
    strategy: Strategy,
}

impl<R: Ring> Elimination<R> {
    pub fn open(coset: &Coset<R>) -> Option<Self> {
        let (buttons, entries) = coset.kernel.effects_size()?;
        Some(Self {
            buttons,
            has_long_buttons: entries > SHORT_REACH * buttons,
            thinning_ns: thinning_ns(coset, buttons),
            next: Scouting::Thin,
            best: None,
        })
    }

    /// The next step of scouting, if there is one.
    fn scouting_estimate(&self, coset: &Coset<R>) -> Option<Estimate> {
        match self.next {
            Scouting::Thin => Some(Estimate::new(self.thinning_ns, Outlook::Fair)),
            Scouting::Shorten { .. } => {
                let most_fixed = (MOST_SETTINGS as u64).ilog(coset.ring.states().into());
                let fixed = (coset.nullity() / 2).min(most_fixed as usize);
                let pairs = self.buttons as f64 * self.buttons as f64;
                let ns = self.thinning_ns + fixed as f64 * pairs * SHORTEN_PAIR_NS;
                let outlook = if self.has_long_buttons {
                    Outlook::Fair
                } else {
                    Outlook::Poor
                };
                Some(Estimate::new(ns, outlook))
            }
            Scouting::Done => None,
        }
    }

    fn scout(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stopped> {
        match mem::replace(&mut self.next, Scouting::Done) {
            Scouting::Thin => self.scout_thin(coset, budget),
            Scouting::Shorten { generators, _lease } => {
                self.scout_shortened(coset, generators, budget)
            }
            Scouting::Done => unreachable!("no more scouting was offered"),
        }
    }

    fn scout_thin(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stopped> {
        // The claim is for the generators, an echelon form or a second copy of them, and where they
        // are not 0.
        let words = coset.origin.len();
        let generator_bytes = 2 * vector::bytes_for::<R>(words) + 3 * words * size_of::<u64>();
        let lease = budget.reserve(coset.nullity() * generator_bytes)?;

        let mut generators = thin::fewest(coset, budget)?;
        thin::thin(coset.ring, &mut generators, 0, budget)?;
        let Some(basis) =
            ThinBasis::new(coset.ring, coset.pricing, &generators, self.buttons, budget)?
        else {
            return Ok(());
        };
        self.consider(basis, 0, budget)?;
        self.next = Scouting::Shorten {
            generators,
            _lease: lease,
        };
        Ok(())
    }

    fn scout_shortened(
        &mut self,
        coset: &Coset<R>,
        generators: Vec<Vector<R>>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let ring = coset.ring;
        let Some(shortened) = shorten::shorten(ring, generators, self.buttons, budget)? else {
            return Ok(());
        };
        let mut generators = shortened.generators;
        let conditioned = thin::thin(ring, &mut generators, shortened.conditioned, budget)?;
        let Some(basis) = ThinBasis::new(ring, coset.pricing, &generators, self.buttons, budget)?
        else {
            return Ok(());
        };
        self.consider(basis, conditioned, budget)
    }

    /// Keeps a basis if it gives the cheapest proof so far. That must condition on its first
    /// `conditioned` generators.
    fn consider(
        &mut self,
        basis: ThinBasis,
        conditioned: usize,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let Some(strategy) = Strategy::best(&basis, conditioned, budget)? else {
            return Ok(());
        };
        let best = self.best.as_ref();
        if best.is_none_or(|best| strategy.ns < best.strategy.ns) {
            self.best = Some(Proof { basis, strategy });
        }
        Ok(())
    }

    fn trace<'a>(&'a self, coset: &'a Coset<R>, budget: &Budget) -> Result<Trace<'a, R>, Stopped> {
        let Proof { basis, strategy } = self.best.as_ref().expect("it offered a proof");
        Trace::new(coset, basis, strategy, budget)
    }
}

/// Roughly the nanoseconds that making the generators thin takes, with weighing their strategies.
fn thinning_ns<R: Ring>(coset: &Coset<R>, buttons: usize) -> f64 {
    // Two generators are added up only if they overlap. The first stands for them all.
    let first = coset.kernel.generator(0);
    let used_words = first.iter().filter(|&&word| word != R::ZERO).count();
    let overlap = used_words as f64 / first.len() as f64;
    let sums = overlap * f64::from(coset.ring.states() - 1);
    let pair_ns = THIN_PAIR_NS + sums * THIN_PASSES * vector::pass_ns::<R>(used_words);

    let nullity = coset.nullity() as f64;
    let laying_out_ns = nullity * buttons as f64 * (nullity / WORD_DIGITS as f64).min(1.0);
    THIN_SETUP_NS + nullity * nullity * pair_ns + laying_out_ns
}

impl<R: Ring> Minimiser<R> for Elimination<R> {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        match step {
            Step::Scout => self.scouting_estimate(coset),
            Step::Prove => {
                let Strategy { ns, bytes, .. } = self.best.as_ref()?.strategy;
                Some(Estimate::proof(ns).claiming(bytes))
            }
        }
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        match step {
            Step::Scout => self.scout(coset, budget),
            Step::Prove => {
                let trace = self.trace(coset, budget)?;
                trace.minimise(&mut standing.best, budget)?;
                standing.settle();
                Ok(())
            }
        }
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stopped> {
        self.trace(coset, budget)?.ties(keep, budget)
    }
}
