//! Looks for light solutions where there are many more buttons than cells. There the first buttons of
//! a random [window](super) nearly always include one that a light solution presses. So [`Beliefs`]
//! order each window, with the buttons that are least likely to be pressed first.

use super::beliefs::Beliefs;
use super::cost::round_ns;
use super::pool::Window;
use super::windows;
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::costs::DEEP_WINDOW_NS;
use crate::solver::minimise::{Estimate, Minimiser, Outlook, Standing, Step};
use crate::solver::ring::Ring;
use crate::solver::vector;

/// The buttons must move more cells than this on average. With no more, branch and bound soon
/// finds light solutions itself.
const FEW_CELLS_TO_A_BUTTON: f64 = 2.0;
/// The windows of one step.
const WINDOWS: usize = 2;
/// It ends after so many steps in a row that find nothing lighter, and leaves its time to the bounds.
const PATIENCE: usize = 8;

pub struct GuidedByBeliefs {
    buttons: usize,
    links: usize,
    /// The first step makes them.
    beliefs: Option<Beliefs>,
    rng: fastrand::Rng,
    steps_since_gain: usize,
}

impl GuidedByBeliefs {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let (buttons, links) = coset.kernel.effects_size()?;
        if !coset.is_wide() || links as f64 <= FEW_CELLS_TO_A_BUTTON * buttons as f64 {
            return None;
        }
        Some(Self {
            buttons,
            links,
            beliefs: None,
            rng: fastrand::Rng::with_seed(0),
            steps_since_gain: 0,
        })
    }

    fn depth<R: Ring>(&self, coset: &Coset<R>) -> usize {
        if round_ns(coset, self.buttons, 1, 2) <= DEEP_WINDOW_NS {
            2
        } else {
            1
        }
    }
}

impl<R: Ring> Minimiser<R> for GuidedByBeliefs {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        if step != Step::Scout || self.steps_since_gain == PATIENCE {
            return None;
        }
        let ordering_ns = WINDOWS as f64 * Beliefs::window_ns(self.links, coset.ring.states());
        let searching_ns = round_ns(coset, self.buttons, WINDOWS, self.depth(coset));
        Some(Estimate::new(ordering_ns + searching_ns, Outlook::Fair))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let beliefs = match &mut self.beliefs {
            Some(beliefs) => beliefs,
            unset => unset.insert(Beliefs::new(coset, budget)?),
        };
        let weight_before = standing.best.weight;
        let mut windows = Vec::new();
        for index in 0..WINDOWS {
            // Where cells share many buttons, beliefs mislead. So once they stall, chance has a turn.
            if index == 0 && self.steps_since_gain > 0 {
                windows.push(random_window(self.buttons, &standing.best, &mut self.rng));
                continue;
            }
            // The minimum is not known, so each window guesses at it: a quarter of the best so far,
            // up to all of it.
            let weight = weight_before as f64 * (0.25 + 0.75 * self.rng.f64());
            windows.push(beliefs.window(weight, &mut self.rng, budget)?);
        }
        windows::search(
            coset,
            &windows,
            self.depth(coset),
            &mut standing.best,
            budget,
        )?;
        self.steps_since_gain += 1;
        if standing.best.weight < weight_before {
            self.steps_since_gain = 0;
        }
        if self.steps_since_gain == PATIENCE {
            // Another method may need this memory.
            self.beliefs = None;
        }
        Ok(())
    }
}

/// All the buttons in a random order, but with the buttons of `best` at the end.
fn random_window<R: Ring>(buttons: usize, best: &Best<R>, rng: &mut fastrand::Rng) -> Window {
    let mut window = Vec::from_iter(0..buttons as u32);
    // Rolls of 32 bits are the same on every machine.
    window.sort_by_cached_key(|&button| {
        let is_pressed = vector::get::<R>(&best.presses, button as usize) != 0;
        (is_pressed, rng.u32(..))
    });
    window
}
