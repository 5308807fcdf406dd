//! The puzzle of setting cells. Its own cells are the checks, and its buttons are *settings*: ways
//! to move one cell of the board by hand.

use std::iter;

use hashbrown::HashMap;

use super::checks::{self, listed_rules};
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Goal, Touch};
use crate::solver::outcome::Outcome;
use crate::solver::plan::Plan;
use crate::solver::ring::difference;
use crate::solver::{Tuning, free};

/// Up to this many changes are looked up directly.
const MOST_LOOKED_UP: u32 = 3;
/// Looking a few changes up directly is tried while it takes no more look-ups than this.
const MOST_LOOKUPS: usize = 1 << 22;

/// The memory for a setting's places in the growing lists and table, beside its effect's digits.
const SETTING_BYTES: usize = 8 * size_of::<Vec<u8>>();

/// A way to make a board solvable.
pub struct Repair {
    /// How far to move each cell.
    pub steps: Vec<u8>,
    /// No repair changes fewer cells.
    pub lower_bound: u64,
    /// Why it is not proven to change the fewest.
    pub stopped: Option<Stopped>,
}

/// One cell of the board, moved by hand.
#[derive(Clone, Copy)]
struct Setting {
    cell: usize,
    steps: u8,
}

/// The buttons that solve the puzzle of setting cells, with the bound and the stop of a [`Repair`].
struct Presses {
    buttons: Vec<usize>,
    lower_bound: u64,
    stopped: Option<Stopped>,
}

pub struct Repairs {
    /// Each has a weight for every cell of the board.
    checks: Vec<Vec<u8>>,
    /// The setting of each button.
    settings: Vec<Setting>,
    /// What each button does to the checks, and the button for each such effect.
    effects: Vec<Vec<u8>>,
    buttons: HashMap<Vec<u8>, usize>,
    states: u8,
    /// Made when it is first needed.
    plan: Option<Plan>,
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
            plan: None,
            lease,
        };
        for cell in 0..rules.cells() {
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
            .map(|weights| weights[setting.cell] * setting.steps % k)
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

    /// The fewest cells to set, after which presses can make the rest of a `change`.
    pub fn fewest(&mut self, change: &[u8], budget: &Budget) -> Result<Repair, Stopped> {
        let owed = self.owed(change, budget)?;
        let presses = self.solve(owed, budget)?;
        let mut steps = vec![0; change.len()];
        for button in presses.buttons {
            let setting = self.settings[button];
            steps[setting.cell] = (steps[setting.cell] + setting.steps) % self.states;
        }
        Ok(Repair {
            steps,
            lower_bound: presses.lower_bound,
            stopped: presses.stopped,
        })
    }

    /// How far a `change` moves each check. No press does that, so the settings must.
    fn owed(&self, change: &[u8], budget: &Budget) -> Result<Vec<u8>, Stopped> {
        let mut owed = Vec::with_capacity(self.checks.len());
        for weights in &self.checks {
            budget.spend(pace::WORD * change.len())?;
            let sum: u64 = weights
                .iter()
                .zip(change)
                .map(|(&weight, &steps)| u64::from(weight * steps))
                .sum();
            owed.push((sum % u64::from(self.states)) as u8);
        }
        Ok(owed)
    }

    /// Most boards are a slip or two from solvable, which is quicker to look up than to minimise.
    fn solve(&mut self, owed: Vec<u8>, budget: &Budget) -> Result<Presses, Stopped> {
        let mut count = 1;
        while self.is_quick_to_look_up(count) {
            if let Some(buttons) = self.look_up(&owed, count, 0, budget)? {
                return Ok(Presses {
                    buttons,
                    lower_bound: count.into(),
                    stopped: None,
                });
            }
            count += 1;
        }
        self.minimise(owed, count.into(), budget)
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

    /// Solves it as any other puzzle, given that it takes `at_least` so many presses.
    fn minimise(
        &mut self,
        owed: Vec<u8>,
        at_least: u64,
        budget: &Budget,
    ) -> Result<Presses, Stopped> {
        let plan = self.plan(budget)?;
        let start = vec![0; owed.len()];
        let goal = Goal::Board(owed);
        let tuning = Tuning {
            at_least,
            ..Tuning::default()
        };
        let outcome = free::solve(plan, &start, &goal, &tuning, &mut budget.lease(), budget)?;
        let Outcome::Solved(solution) = outcome else {
            unreachable!("setting every cell would do")
        };

        let buttons = solution
            .presses()
            .flat_map(|press| iter::repeat_n(press.button, press.moves() as usize))
            .collect();
        let is_proven = solution.lower_bound == solution.moves;
        Ok(Presses {
            buttons,
            lower_bound: solution.lower_bound,
            stopped: if is_proven { None } else { solution.stopped },
        })
    }

    fn plan(&mut self, budget: &Budget) -> Result<&Plan, Stopped> {
        let plan = match self.plan.take() {
            Some(plan) => plan,
            None => self.new_plan(budget)?,
        };
        Ok(self.plan.insert(plan))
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

        let two = repairs.fewest(&[1, 2, 0, 1, 0], &ample()).unwrap();
        assert_eq!(two.steps, [0, 2, 0, 1, 0]);
        assert_eq!(two.lower_bound, 2);
        assert!(repairs.plan.is_none());

        let four = repairs.fewest(&[1, 2, 2, 1, 1], &ample()).unwrap();
        assert_eq!(four.steps, [0, 2, 2, 1, 1]);
        assert_eq!(four.lower_bound, 4);
        assert!(repairs.plan.is_some());
    }
}
