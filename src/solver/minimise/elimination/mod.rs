//! Min-sum elimination over the kernel.
//!
//! If each generator presses few buttons, the number of presses is a sum of terms that each depend on
//! few generators. A generator can then be *eliminated*: its terms are replaced by one table that
//! gives their least sum for each setting of the other generators in them. This is Dechter's bucket
//! elimination, and it costs k^w for each generator, where w is the widest table.
//!
//! Where w is too large, some generators are *conditioned* on: each of their settings is tried in turn,
//! and the rest is eliminated. For the pattern `square`, whose kernel is spanned by patterns along
//! rows and along columns, trying the rows leaves each column to itself, at about k^(d/2) in all.

mod shorten;
mod strategy;
mod tables;
mod thin;
mod trace;

use strategy::Strategy;
use trace::Trace;

use super::costs::{SHORTEN_PAIR_NS, THIN_PAIR_NS, THIN_SETUP_NS};
use super::{Estimate, Minimiser, Standing, Step, Ties};
use crate::budget::{Budget, Lease, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::sparse::Sparse;
use crate::solver::vector::{self, Vector};

/// If the mean button is in more generators than this, even when they are thin, there is no structure to use.
const DENSE: usize = 8;
/// No more settings than this are ever tried.
const MOST_SETTINGS: f64 = (1u64 << 44) as f64;

/// Generators that span the kernel.
pub struct ThinBasis {
    /// For each generator, its buttons; and for each button, its generators.
    generators: Sparse,
    buttons: Sparse,
    /// How many distinct multiples each generator has.
    ranges: Vec<u8>,
    _lease: Lease,
}

enum Next<R: Ring> {
    Thin,
    /// Look for a narrow part of the kernel that the thin generators hide.
    Shorten(Vec<Vector<R>>, Lease),
    Nothing,
}

pub struct Elimination<R: Ring> {
    buttons: usize,
    next: Next<R>,
    best: Option<(ThinBasis, Strategy)>,
}

impl<R: Ring> Elimination<R> {
    pub fn open(coset: &Coset<R>) -> Option<Self> {
        coset.kernel.effects_size().map(|(buttons, _)| Self {
            buttons,
            next: Next::Thin,
            best: None,
        })
    }

    fn scout(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stop> {
        let (ring, words) = (coset.ring, coset.origin.len());
        // The generators, an echelon form or a second copy of them, and where they are not 0.
        let claim = || {
            budget.reserve(
                coset.nullity()
                    * (2 * vector::bytes_for::<R>(words) + 3 * words * size_of::<u64>()),
            )
        };
        let (mut vectors, conditioned, lease) =
            match std::mem::replace(&mut self.next, Next::Nothing) {
                Next::Shorten(vectors, lease) => {
                    match shorten::shorten(ring, vectors, self.buttons, budget)? {
                        Some((vectors, conditioned)) => (vectors, Some(conditioned), lease),
                        None => return Ok(()),
                    }
                }
                _ => claim().and_then(|lease| Ok((thin::fewest(coset, budget)?, None, lease)))?,
            };
        let conditioned_on = thin::thin(ring, &mut vectors, conditioned.unwrap_or(0), budget)?;
        let entries: usize = vectors
            .iter()
            .flatten()
            .map(|word| R::nonzero(word).count_ones() as usize)
            .sum();
        if entries > DENSE * self.buttons {
            return Ok(());
        }
        let basis = ThinBasis::new(ring, &vectors, entries, self.buttons, budget)?;
        let strategy = Strategy::best(&basis, ring.states(), conditioned_on, budget)?;
        if let Some(strategy) =
            strategy.filter(|new| self.best.as_ref().is_none_or(|(_, old)| new.ns < old.ns))
        {
            self.best = Some((basis, strategy));
        }
        if conditioned.is_none() {
            self.next = Next::Shorten(vectors, lease);
        }
        Ok(())
    }
}

impl ThinBasis {
    fn new<R: Ring>(
        ring: R,
        vectors: &[Vector<R>],
        entries: usize,
        buttons: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let lease = budget.reserve(
            2 * (entries * size_of::<(u32, u8)>() + (buttons + vectors.len()) * size_of::<u32>()),
        )?;
        let mut generators = Sparse::with_capacity(entries);
        for vector in vectors {
            generators
                .push(vector::entries::<R>(vector).map(|(button, digit)| (button as u32, digit)));
        }
        let ranges = vectors
            .iter()
            .map(|vector| vector::multiples(ring, vector))
            .collect();
        Ok(Self {
            buttons: generators.transposed(buttons, budget)?,
            generators,
            ranges,
            _lease: lease,
        })
    }

    /// How many settings some generators have.
    fn settings(&self, generators: &[u32]) -> f64 {
        generators
            .iter()
            .map(|&generator| f64::from(self.ranges[generator as usize]))
            .product()
    }
}

impl<R: Ring> Minimiser<R> for Elimination<R> {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        let (nullity, buttons) = (coset.nullity() as f64, self.buttons as f64);
        let thinning = THIN_SETUP_NS
            + nullity.powi(2) * THIN_PAIR_NS
            + nullity * buttons * (nullity / WORD_DIGITS as f64).min(1.0);
        match (step, &self.next) {
            (Step::Prove, _) => self.best.as_ref().map(|(_, strategy)| Estimate {
                ns: strategy.ns,
                bytes: strategy.bytes,
            }),
            (Step::Scout, Next::Thin) => Some(Estimate::time(thinning)),
            (Step::Scout, Next::Shorten(..)) => {
                let steps = (nullity / 2.0).min(MOST_SETTINGS.log(coset.ring.states().into()));
                Some(Estimate::time(
                    thinning + steps * buttons.powi(2) * SHORTEN_PAIR_NS,
                ))
            }
            (Step::Scout, Next::Nothing) => None,
        }
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        match (step, &self.best) {
            (Step::Prove, Some((basis, strategy))) => {
                Trace::new(coset, basis, strategy, budget)?.minimise(&mut standing.best, budget)
            }
            _ => self.scout(coset, budget),
        }
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stop> {
        let (basis, strategy) = self.best.as_ref().expect("it offered a proof");
        Trace::new(coset, basis, strategy, budget)?.ties(keep, budget)
    }
}
