//! Finds the checks of some rules: the weighted sums of cells that no press alters.
//!
//! Weights y are a check if y·A = 0. So the checks are the quiet patterns of the *mirror* rules,
//! which have cells and buttons exchanged.

use std::mem;

use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Rules, Touch, Wiring};
use crate::solver::plan::Plan;

/// The mirror's effects are claimed this many times over, for the spare room of growing lists and
/// for the plan that is made of them.
const MIRROR_COPIES: usize = 3;

/// Generators of all the checks, each with a weight for every cell. They are added to `lease`.
pub fn find(plan: &Plan, lease: &mut Lease, budget: &Budget) -> Result<Vec<Vec<u8>>, Stopped> {
    let rules = plan.rules();
    // Plain rules are their own mirror.
    if rules.is_plain() {
        return quiet_patterns(plan, rules.cells(), lease, budget);
    }

    let effect_bytes =
        size_of::<Touch>() * rules.entries() + size_of::<Vec<Touch>>() * rules.cells();
    let _mirror_lease = budget.reserve(MIRROR_COPIES * effect_bytes)?;
    let counted = Vec::from_iter((0..rules.cells()).filter(|&cell| rules.counts(cell)));
    let mirror = Plan::new(&mirror_rules(rules, &counted, budget)?, budget)?;
    let mut checks = quiet_patterns(&mirror, rules.cells(), lease, budget)?;

    // The mirror has a button only for each cell that counts. The others get no weight.
    for check in &mut checks {
        let mut weights = vec![0; rules.cells()];
        for (&cell, &weight) in counted.iter().zip(check.iter()) {
            weights[cell] = weight;
        }
        *check = weights;
    }
    Ok(checks)
}

/// The generators of the mirror's kernel, with a claim for two copies of them on so many `cells`.
fn quiet_patterns(
    mirror: &Plan,
    cells: usize,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Vec<u8>>, Stopped> {
    lease.grow(2 * mirror.nullity() * cells)?;
    let patterns = mirror.quiet_patterns(usize::MAX, budget)?;
    Ok(patterns.into_iter().map(|(grid, _)| grid).collect())
}

/// The rules that have a cell for each button, and a button for each of the `counted` cells.
fn mirror_rules(rules: &Rules, counted: &[usize], budget: &Budget) -> Result<Rules, Stopped> {
    let mut wiring = Wiring::new(rules);
    let mut causes = vec![Vec::new(); rules.cells()];
    for button in (0..rules.button_count()).filter(|&button| rules.is_pressable(button)) {
        let effect = wiring.effect(button);
        budget.spend(pace::ITEM * effect.len())?;
        for touch in effect {
            causes[touch.cell as usize].push(Touch {
                cell: button as u32,
                steps: touch.steps,
            });
        }
    }
    let mut effects = Vec::with_capacity(counted.len());
    for &cell in counted {
        effects.push(mem::take(&mut causes[cell]));
    }
    Ok(listed_rules(rules.button_count(), rules.states(), effects))
}

/// The rules of a row of cells, with a button for each of the `effects`.
pub fn listed_rules(cells: usize, states: u8, effects: Vec<Vec<Touch>>) -> Rules {
    Rules::grid(1, cells, states)
        .and_then(|rules| rules.listed(effects.into(), false))
        .expect("an unsolvable board has a check and a cell")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    #[test]
    fn a_check_weighs_only_the_cells_that_count() {
        // A press adds 1 + 2 to this sum, which is nothing mod 3.
        let rules = listed(3, 3, &[&[0, 1, 2]]).with_ignored([1]).unwrap();
        let budget = ample();
        let plan = Plan::new(&rules, &budget).unwrap();
        let checks = find(&plan, &mut budget.lease(), &budget).unwrap();
        assert_eq!(checks, [[1, 0, 2]]);
    }
}
