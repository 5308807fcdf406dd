//! The puzzle of setting cells. Its own cells are the checks, and its buttons are *settings*: ways
//! to move one cell of the board by hand.

use std::iter;

use hashbrown::HashMap;

use super::checks::{self, listed_rules};
use super::{Repair, Setting};
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Touch, weighted_sum};
use crate::solver::outcome::Outcome;
use crate::solver::plan::Plan;
use crate::solver::ring::difference;
use crate::solver::wanted::Wanted;
use crate::solver::{Tuning, free};

/// Up to this many changes are looked up directly.
const MOST_LOOKED_UP: u32 = 3;
/// Looking a few changes up directly is tried while it takes no more look-ups than this.
const MOST_LOOKUPS: usize = 1 << 22;

/// The memory for a setting's places in the growing lists and table, beside its effect's digits.
const SETTING_BYTES: usize = 8 * size_of::<Vec<u8>>();

pub struct Repairs {
    /// Each has a weight for every cell of the board.
    checks: Vec<Vec<u8>>,
    /// The setting of each button.
    settings: Vec<Setting>,
    /// What each button does to the checks, and the button for each such effect.
    effects: Vec<Vec<u8>>,
    buttons: HashMap<Vec<u8>, usize>,
    states: u8,
    lease: Lease,
}

impl Repairs {
    pub fn new(plan: &Plan, budget: &Budget) -> Result<Self, Stopped> {
        let rules = plan.rules();
        let mut lease = budget.lease();
        let checks = checks::find(plan, &mut lease, budget)?;
        let mut repairs = Self {
            checks,
            settings: Vec::new(),
            effects: Vec::new(),
            buttons: HashMap::new(),
            states: rules.states(),
            lease,
        };
        for cell in 0..rules.cells() as u32 {
            for steps in 1..rules.states() {
                repairs.add_button(Setting { cell, steps }, budget)?;
            }
        }
        Ok(repairs)
    }

    /// Makes a button of a setting, unless it moves no check or an earlier one does just the same.
    fn add_button(&mut self, setting: Setting, budget: &Budget) -> Result<(), Stopped> {
        budget.spend(pace::RECORD + pace::ITEM * self.checks.len())?;
        let k = self.states;
        let effect: Vec<u8> = self
            .checks
            .iter()
            .map(|weights| weights[setting.cell as usize] * setting.steps % k)
            .collect();
        if effect.iter().all(|&steps| steps == 0) || self.buttons.contains_key(&effect) {
            return Ok(());
        }
        self.lease.grow(2 * effect.len() + SETTING_BYTES)?;
        self.buttons.insert(effect.clone(), self.settings.len());
        self.settings.push(setting);
        self.effects.push(effect);
        Ok(())
    }

    /// Finds the fewest cells to set, after which presses can make the rest of one of the `changes`.
    pub(super) fn improve(
        &mut self,
        best: &mut Repair,
        changes: &[Vec<u8>],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut owed_by_target = Vec::new();
        for change in changes {
            owed_by_target.push(self.owed(change, budget)?);
        }

        // Most boards are a slip or two from solvable, which is quicker to look up than to minimise.
        while !best.is_proven() {
            let count = best.lower_bound as u32;
            if !self.is_quick_to_look_up(count) {
                return self.minimise(best, &owed_by_target, budget);
            }
            for owed in &owed_by_target {
                if let Some(buttons) = self.look_up(owed, count, 0, budget)? {
                    self.offer(buttons, best);
                    return Ok(());
                }
            }
            best.lower_bound += 1;
        }
        Ok(())
    }

    fn offer(&self, buttons: Vec<usize>, best: &mut Repair) {
        let settings = buttons.into_iter().map(|button| self.settings[button]);
        best.offer(settings, self.states);
    }

    /// How far a `change` moves each check. No press does that, so the settings must.
    fn owed(&self, change: &[u8], budget: &Budget) -> Result<Vec<u8>, Stopped> {
        let mut owed = Vec::with_capacity(self.checks.len());
        for weights in &self.checks {
            budget.spend(pace::WORD * change.len())?;
            owed.push(weighted_sum(weights, change, self.states));
        }
        Ok(owed)
    }

    fn is_quick_to_look_up(&self, count: u32) -> bool {
        // All the buttons but the last are tried in every way.
        count <= MOST_LOOKED_UP && self.effects.len().saturating_pow(count - 1) <= MOST_LOOKUPS
    }

    /// So many buttons that make up what is `owed`, of which all but the last are from `first` on.
    fn look_up(
        &self,
        owed: &[u8],
        count: u32,
        first: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stopped> {
        if count == 1 {
            return Ok(self.buttons.get(owed).map(|&button| vec![button]));
        }
        let k = self.states;
        let mut still_owed = owed.to_vec();
        for (button, effect) in self.effects.iter().enumerate().skip(first) {
            budget.spend(pace::ITEM + pace::WORD * owed.len())?;
            for ((still_owed, &owed), &steps) in still_owed.iter_mut().zip(owed).zip(effect) {
                *still_owed = difference(owed, steps, k);
            }
            // The order of the buttons does not matter, so only rising ones are tried.
            if let Some(mut buttons) = self.look_up(&still_owed, count - 1, button + 1, budget)? {
                buttons.push(button);
                return Ok(Some(buttons));
            }
        }
        Ok(None)
    }

    /// Solves it as any other puzzle.
    fn minimise(
        &mut self,
        best: &mut Repair,
        owed_by_target: &[Vec<u8>],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let plan = self.new_plan(budget)?;
        let wanted = Wanted::Changes(owed_by_target);
        let tuning = Tuning {
            at_least: best.lower_bound,
            ..Tuning::default()
        };
        let outcome = free::solve(&plan, wanted, &tuning, &mut budget.lease(), budget)?;
        let Outcome::Solved(solution) = outcome else {
            unreachable!("setting every cell would do")
        };

        let buttons = solution
            .presses()
            .flat_map(|press| iter::repeat_n(press.button, press.moves() as usize));
        self.offer(buttons.collect(), best);
        best.lower_bound = solution.lower_bound;
        solution.stopped.map_or(Ok(()), Err)
    }

    fn new_plan(&mut self, budget: &Budget) -> Result<Plan, Stopped> {
        let mut lists = Vec::new();
        for effect in &self.effects {
            budget.spend(pace::ITEM * effect.len())?;
            let touches: Vec<Touch> = (0..)
                .zip(effect)
                .filter(|&(_, &steps)| steps > 0)
                .map(|(check, &steps)| Touch {
                    cell: check,
                    steps: steps.into(),
                })
                .collect();
            let list_bytes = size_of::<Touch>() * touches.capacity() + size_of::<Vec<Touch>>();
            self.lease.grow(2 * list_bytes)?;
            lists.push(touches);
        }
        let plan = Plan::new(&listed_rules(self.checks.len(), self.states, lists), budget)?;
        self.lease.grow(plan.bytes())?;
        Ok(plan)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    #[test]
    fn few_changes_are_looked_up_and_more_are_minimised() {
        // The only button moves the first cell, so each of the others must be set by hand.
        let plan = Plan::new(&listed(5, 3, &[&[0]]), &ample()).unwrap();
        let mut repairs = Repairs::new(&plan, &ample()).unwrap();

        for change in [vec![1, 2, 0, 1, 0], vec![1, 2, 2, 1, 1]] {
            let mut best = Repair {
                steps: change.clone(),
                lower_bound: 2,
            };
            let by_hand = [&[0], &change[1..]].concat();
            repairs.improve(&mut best, &[change], &ample()).unwrap();
            assert_eq!(best.steps, by_hand);
            assert!(best.is_proven());
        }
    }
}
