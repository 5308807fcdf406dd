//! Guesses which buttons a light solution presses, by belief propagation (Gallager; Pearl).
//!
//! At first each button is believed to be pressed about as rarely as the whole solution's buttons are.
//! Each cell then *advises* each of its buttons: given the beliefs about my other buttons, this is how
//! likely each number of your presses is to bring me to my goal. A button's belief is its first one,
//! times all its advice.
//!
//! The buttons that end up least likely to be pressed make a good information set (Fossorier and Lin's
//! ordered statistics). The beliefs only order a window, so nothing that is claimed depends on them.
//! All the arithmetic is IEEE's or the `libm` crate's, so every machine gets the same order.

use super::pool::Window;
use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::{Pricing, Rules};
use crate::solver::coset::Coset;
use crate::solver::minimise::costs::BELIEF_PRODUCT_NS;
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;

/// How often every cell gives its advice.
const PASSES: usize = 30;
/// New advice keeps this share of the old, which damps the swings that short cycles cause.
const DAMPING: f64 = 0.3;
/// Advice is never 0, since beliefs are later divided by it.
const LEAST_CHANCE: f64 = 1e-9;
/// Each first belief is off by up to this factor either way, so that equals do not stay tied.
const JITTER: f64 = 1.3;

pub struct Beliefs {
    states: usize,
    pricing: Pricing,
    buttons: usize,
    /// For each cell, its buttons and their steps. Each such entry is a *link*.
    causes: Sparse,
    links: usize,
    /// How far each cell must be moved.
    change: Vec<u8>,
    _lease: Lease,
}

impl Beliefs {
    /// Roughly the nanoseconds of one [`Self::window`], for rules with so many links.
    pub fn window_ns(links: usize, states: u8) -> f64 {
        (PASSES * links * usize::from(states).pow(2)) as f64 * 3.0 * BELIEF_PRODUCT_NS
    }

    /// The coset must have sparse rules.
    pub fn new<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Self, Stopped> {
        let (buttons, links) = coset.kernel.effects_size().expect("it has sparse rules");
        let states = usize::from(coset.ring.states());
        // A link has its advice and two passing figures, and a button has its belief and its sum.
        let chance_bytes = (3 * links + 2 * buttons) * states * size_of::<f64>();
        let lease = budget.reserve(chance_bytes + 3 * links * size_of::<(u32, u8)>())?;

        let effects = coset.kernel.effects().unwrap_or_default();
        let change = coset.change(&effects);
        Ok(Self {
            states,
            pricing: coset.pricing,
            buttons,
            causes: effects.transposed(change.len(), budget)?,
            links,
            change,
            _lease: lease,
        })
    }

    /// All the buttons, those least likely to be pressed first, if a solution has about this `weight`.
    pub fn window(
        &self,
        weight: f64,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Result<Window, Stopped> {
        let k = self.states;
        let mut beliefs = self.first_beliefs(weight, rng);
        let mut advice = vec![1.0 / k as f64; k * self.links];
        // Beliefs may swing from pass to pass, so the order goes by their sums.
        let mut chances_pressed = vec![0.0; self.buttons];
        let mut scratch = Scratch::default();
        for _ in 0..PASSES {
            let mut first_link = 0;
            for (cell, links) in self.causes.rows().enumerate() {
                budget.spend((Self::window_ns(links.len(), k as u8) as usize) / PASSES)?;
                let own_advice = &mut advice[k * first_link..][..k * links.len()];
                // With the states as a constant, the loops over them unroll.
                match k {
                    2 => self.advise(2, cell, own_advice, &mut beliefs, &mut scratch),
                    3 => self.advise(3, cell, own_advice, &mut beliefs, &mut scratch),
                    _ => self.advise(k, cell, own_advice, &mut beliefs, &mut scratch),
                }
                first_link += links.len();
            }
            for (sum, belief) in chances_pressed.iter_mut().zip(beliefs.chunks(k)) {
                *sum += belief[1..].iter().sum::<f64>();
            }
        }

        let mut window = Vec::from_iter(0..self.buttons as u32);
        window
            .sort_by(|&a, &b| chances_pressed[a as usize].total_cmp(&chances_pressed[b as usize]));
        Ok(window)
    }

    /// For each button, a chance for each digit. That is in proportion to its odds, to the power of
    /// the digit's price.
    fn first_beliefs(&self, weight: f64, rng: &mut fastrand::Rng) -> Vec<f64> {
        let usual_odds = (weight / self.buttons as f64).clamp(LEAST_CHANCE, 0.5);
        let mut beliefs = Vec::with_capacity(self.states * self.buttons);
        for _ in 0..self.buttons {
            let odds = usual_odds * libm::pow(JITTER, 2.0 * rng.f64() - 1.0);
            let chance = |digit| libm::pow(odds, self.pricing.price(digit).into());
            beliefs.extend((0..self.states as u8).map(chance));
        }
        for belief in beliefs.chunks_mut(self.states) {
            normalise(belief);
        }
        beliefs
    }

    /// Has one cell replace its `advice` to each of its buttons. There are `k` states.
    #[inline(always)]
    fn advise(
        &self,
        k: usize,
        cell: usize,
        advice: &mut [f64],
        beliefs: &mut [f64],
        scratch: &mut Scratch,
    ) {
        let links = self.causes.row(cell);
        let Scratch { without, before } = scratch;

        // A cell must not hear its own advice back, so that is divided out of each belief.
        without.clear();
        for (&(button, _), old) in links.iter().zip(advice.chunks(k)) {
            let belief = &beliefs[k * button as usize..][..k];
            without.extend(belief.iter().zip(old).map(|(belief, old)| belief / old));
        }
        for chances in without.chunks_mut(k) {
            normalise(chances);
        }

        // For each link, the chance of each sum of the steps of the links before it.
        before.clear();
        let mut sums = NOTHING;
        for (&(_, steps), chances) in links.iter().zip(without.chunks(k)) {
            before.extend_from_slice(&sums[..k]);
            sums = with_button(&sums[..k], chances, steps);
        }

        // Going back, `needs` has the chance of each sum that the links so far must still make.
        let mut needs = [0.0; MOST_STATES];
        needs[usize::from(self.change[cell])] = 1.0;
        for (link, &(button, steps)) in links.iter().enumerate().rev() {
            let own = k * link..k * (link + 1);
            let new = chances_to_meet(&before[own.clone()], &needs[..k], steps);
            let chances = &without[own.clone()];
            let belief = &mut beliefs[k * button as usize..][..k];
            for (presses, old) in advice[own].iter_mut().enumerate() {
                *old = (DAMPING * *old + (1.0 - DAMPING) * new[presses]).max(LEAST_CHANCE);
                belief[presses] = chances[presses] * *old;
            }
            normalise(belief);
            needs = with_button(&needs[..k], chances, k as u8 - steps);
        }
    }
}

/// Lists that [`Beliefs::advise`] uses anew for each cell.
#[derive(Default)]
struct Scratch {
    without: Vec<f64>,
    before: Vec<f64>,
}

const MOST_STATES: usize = Rules::MOST_STATES as usize;
/// A chance for each sum of steps mod k, or for each number of presses.
type Chances = [f64; MOST_STATES];
/// With no buttons, the sum is 0.
const NOTHING: Chances = {
    let mut chances = [0.0; MOST_STATES];
    chances[0] = 1.0;
    chances
};

/// The chance of each sum, once a button is added that has these `chances` and moves by `steps`.
#[inline(always)]
fn with_button(sums: &[f64], chances: &[f64], steps: u8) -> Chances {
    let k = sums.len();
    let mut new = [0.0; MOST_STATES];
    let mut moved = 0;
    for chance in chances {
        for (sum, old) in sums.iter().enumerate() {
            new[wrapped(sum + moved, k)] += old * chance;
        }
        moved = wrapped(moved + usize::from(steps), k);
    }
    new
}

/// For each number of presses of a button, the chance that it takes one of the `sums` to one of the
/// `needs`. They are scaled to sum to 1.
#[inline(always)]
fn chances_to_meet(sums: &[f64], needs: &[f64], steps: u8) -> Chances {
    let k = sums.len();
    let mut chances = [0.0; MOST_STATES];
    let mut moved = 0;
    for chance in &mut chances[..k] {
        for (sum, old) in sums.iter().enumerate() {
            *chance += old * needs[wrapped(sum + moved, k)];
        }
        moved = wrapped(moved + usize::from(steps), k);
    }
    normalise(&mut chances[..k]);
    chances
}

/// `sum` mod k, for a sum below 2k.
#[inline(always)]
fn wrapped(sum: usize, k: usize) -> usize {
    if sum < k { sum } else { sum - k }
}

/// Scales some chances to sum to 1. If all are 0, they stay so.
#[inline(always)]
fn normalise(chances: &mut [f64]) {
    let scale = 1.0 / chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    for chance in chances {
        *chance *= scale;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    /// Two cells must each be moved by 1. Button 1 does that alone, and the others move one each.
    #[test]
    fn the_button_that_does_the_most_is_the_likeliest() {
        let budget = ample();
        let mut causes = Sparse::default();
        causes.push([(0, 1), (1, 1)].into_iter());
        causes.push([(1, 1), (2, 1)].into_iter());
        for states in [2, 3, 6] {
            let beliefs = Beliefs {
                states,
                pricing: Pricing::FORWARDS,
                buttons: 3,
                causes: causes.selected(&[0, 1]),
                links: 4,
                change: vec![1, 1],
                _lease: budget.lease(),
            };
            let window = beliefs.window(0.3, &mut fastrand::Rng::with_seed(0), &budget);
            assert_eq!(window.unwrap()[2], 1);
        }
    }
}
