//! Looks for one cell whose setting makes a board solvable, with no list of the checks.
//!
//! A certificate is a check that the board fails, and only some settings would put that right. The
//! first of those is tried. If it does not do, the board then has another certificate, which rules
//! that setting out, and most often about half of the others.

use super::Setting;
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::weighted_sum;
use crate::solver::plan::Plan;

/// The first setting after which presses can make the rest of a `change`, which they cannot yet.
pub(super) fn find(
    plan: &Plan,
    change: &[u8],
    budget: &Budget,
) -> Result<Option<Setting>, Stopped> {
    let states = plan.rules().states();
    let first = plan.certificate(change, budget)?;
    let first = Check::new(first.expect("the board has no solution"), change, states);
    // Two checks and the rest of the change are held at a time.
    let mut lease = budget.reserve(3 * change.len())?;
    let mut candidates = Vec::new();
    for cell in 0..change.len() as u32 {
        let settings = (1..states).map(|steps| Setting { cell, steps });
        candidates.extend(settings.filter(|&setting| first.is_mended_by(setting)));
    }
    lease.grow(size_of::<Setting>() * candidates.capacity())?;

    while let Some(&candidate) = candidates.first() {
        budget.spend(pace::WORD * change.len())?;
        let Some(weights) = plan.certificate(&candidate.rest_of(change, states), budget)? else {
            return Ok(Some(candidate));
        };
        let check = Check::new(weights, change, states);
        candidates.retain(|&setting| check.is_mended_by(setting));
    }
    Ok(None)
}

/// A weighted sum of the cells that no press alters.
struct Check {
    weights: Vec<u8>,
    /// How far the change moves it. A setting must do that.
    owed: u8,
    states: u8,
}

impl Check {
    fn new(weights: Vec<u8>, change: &[u8], states: u8) -> Self {
        Self {
            owed: weighted_sum(&weights, change, states),
            weights,
            states,
        }
    }

    fn is_mended_by(&self, setting: Setting) -> bool {
        self.weights[setting.cell as usize] * setting.steps % self.states == self.owed
    }
}
