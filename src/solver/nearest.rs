//! Finds the fewest cells to set otherwise, so that a board can be solved.
//!
//! A board can be solved just if each *check*, a weighted sum of cells that no press alters, has its value at the
//! goal. Setting a cell moves the checks by some multiple of that cell's weights. So this is a puzzle itself: the
//! checks are its cells, and each way of setting a cell is a button. Its minimum is the answer, since two
//! changes to one cell never beat a single one.

use hashbrown::HashMap;

use super::{Nearest, Outcome, Plan, Tuning, solve_freely};
use crate::budget::{Budget, Lease, Stop};
use crate::puzzle::{Goal, Rules, Touch, Wiring};

/// Looking a few changes up directly is tried while it takes no more look-ups than this.
const MOST_LOOKUPS: usize = 1 << 22;

/// Short of time or memory, it is at worst what [`chased`] leaves.
pub fn find(plan: &Plan, board: &[u8], goal: &Goal, budget: &Budget) -> Nearest {
    let rules = plan.rules();
    let changes = |steps: &[u8]| steps.iter().filter(|&&steps| steps != 0).count() as u64;
    let needs = |target| goal.change_from(rules, board, target);
    let mut best = goal
        .targets(rules)
        .map(|target| chased(rules, needs(target)))
        .min_by_key(|steps| changes(steps))
        .unwrap_or_default();
    let mut bounds = Vec::new();
    let searched = Repairs::new(plan, budget).and_then(|mut repairs| {
        goal.targets(rules).try_fold(None, |stopped, target| {
            let (steps, bound, stop) = repairs.fewest(&needs(target), budget)?;
            if changes(&steps) <= changes(&best) {
                best = steps;
            }
            bounds.push(bound);
            Ok(stopped.or(stop))
        })
    });
    let lower_bound = bounds
        .into_iter()
        .min()
        .filter(|_| searched.is_ok())
        .unwrap_or(1)
        .max(1);
    let board = Vec::from_iter(
        board
            .iter()
            .zip(&best)
            .map(|(state, steps)| (state + steps) % rules.states()),
    );
    Nearest {
        board,
        changes: changes(&best),
        lower_bound,
        stopped: searched.unwrap_or_else(Some),
    }
}

/// What is left of a `change` once presses have put right what they plainly can: on a plain board, all but the last row.
fn chased(rules: &Rules, mut change: Vec<u8>) -> Vec<u8> {
    let (cols, k) = (rules.cols(), rules.states());
    for below in if rules.is_plain() {
        cols..rules.cells()
    } else {
        0..0
    } {
        let (times, col) = (std::mem::take(&mut change[below - cols]), below % cols);
        for cell in [
            Some(below),
            (col > 0).then(|| below - 1),
            (col + 1 < cols).then_some(below + 1),
            Some(below + cols),
        ] {
            if let Some(steps) = cell.and_then(|cell| change.get_mut(cell)) {
                *steps = (*steps + k - times).min(steps.wrapping_sub(times));
            }
        }
    }
    change
}

/// The puzzle of setting cells.
struct Repairs {
    checks: Vec<Vec<u8>>,
    /// For each of its buttons, the cell and how far it moves.
    settings: Vec<(usize, u8)>,
    /// What each of them does to the checks, and the button for each such effect.
    effects: Vec<Vec<u8>>,
    buttons: HashMap<Vec<u8>, usize>,
    states: u8,
    /// Made when it is first needed.
    plan: Option<Plan>,
    lease: Lease,
}

impl Repairs {
    fn new(plan: &Plan, budget: &Budget) -> Result<Self, Stop> {
        let (rules, k, mut lease) = (plan.rules(), plan.rules().states(), budget.lease());
        let checks = checks(plan, &mut lease, budget)?;
        let (mut buttons, mut settings, mut effects) = (HashMap::new(), Vec::new(), Vec::new());
        for (cell, steps) in
            (0..rules.cells()).flat_map(|cell| (1..k).map(move |steps| (cell, steps)))
        {
            budget.spend(50 + 5 * checks.len())?;
            let effect = Vec::from_iter(checks.iter().map(|weights| weights[cell] * steps % k));
            if effect.iter().any(|&steps| steps != 0) && !buttons.contains_key(&effect) {
                lease.grow(2 * effect.len() + 8 * size_of::<Vec<u8>>())?;
                buttons.insert(effect.clone(), settings.len());
                settings.push((cell, steps));
                effects.push(effect);
            }
        }
        Ok(Self {
            checks,
            settings,
            effects,
            buttons,
            states: k,
            plan: None,
            lease,
        })
    }

    /// The steps for each cell after which presses can make the rest of a `change`; a bound; and why that is unproven.
    fn fewest(
        &mut self,
        change: &[u8],
        budget: &Budget,
    ) -> Result<(Vec<u8>, u64, Option<Stop>), Stop> {
        let k = self.states;
        let owed = |weights: &Vec<u8>| {
            budget.spend(change.len())?;
            Ok((weights
                .iter()
                .zip(change)
                .map(|(&weight, &steps)| u64::from(weight * steps))
                .sum::<u64>()
                % u64::from(k)) as u8)
        };
        let owed = self
            .checks
            .iter()
            .map(owed)
            .collect::<Result<Vec<u8>, Stop>>()?;
        let (presses, bound, stopped) = self.solve(owed, budget)?;
        let mut steps = vec![0; change.len()];
        presses
            .into_iter()
            .map(|button| self.settings[button])
            .for_each(|(cell, by)| steps[cell] = (steps[cell] + by) % k);
        Ok((steps, bound, stopped))
    }

    /// Most boards are a slip or two from solvable, which is quicker to look up than to minimise.
    fn solve(
        &mut self,
        owed: Vec<u8>,
        budget: &Budget,
    ) -> Result<(Vec<usize>, u64, Option<Stop>), Stop> {
        let mut count = 1;
        while count <= 3 && self.effects.len().saturating_pow(count - 1) <= MOST_LOOKUPS {
            if let Some(presses) = self.look_up(&owed, count, 0, budget)? {
                return Ok((presses, count.into(), None));
            }
            count += 1;
        }
        let plan = self.plan.take().map_or_else(|| self.new_plan(budget), Ok)?;
        let outcome = solve_freely(
            self.plan.insert(plan),
            &vec![0; owed.len()],
            &Goal::Board(owed),
            &Tuning::default(),
            budget,
        )?;
        let Outcome::Solved(solution) = outcome else {
            unreachable!("setting every cell would do")
        };
        let presses = solution
            .presses()
            .flat_map(|(button, times)| std::iter::repeat_n(button, times.into()))
            .collect();
        let bound = solution.lower_bound.max(count.into());
        Ok((
            presses,
            bound,
            solution.stopped.filter(|_| bound < solution.moves),
        ))
    }

    /// So many buttons that make up what is `owed`, of which all but the last are from `first` on.
    fn look_up(
        &self,
        owed: &[u8],
        count: u32,
        first: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        if count == 1 {
            return Ok(self.buttons.get(owed).map(|&button| vec![button]));
        }
        let (mut rest, k) = (owed.to_vec(), self.states);
        for (button, effect) in self.effects.iter().enumerate().skip(first) {
            budget.spend(30 + owed.len())?;
            for ((rest, owed), steps) in rest.iter_mut().zip(owed).zip(effect) {
                *rest = (owed + k - steps).min(owed.wrapping_sub(*steps));
            }
            if let Some(others) = self.look_up(&rest, count - 1, button + 1, budget)? {
                return Ok(Some([others, vec![button]].concat()));
            }
        }
        Ok(None)
    }

    fn new_plan(&mut self, budget: &Budget) -> Result<Plan, Stop> {
        let mut lists = Vec::new();
        for effect in &self.effects {
            budget.spend(5 * effect.len())?;
            let moved = (0..).zip(effect).filter(|&(_, &steps)| steps > 0);
            let list = Vec::from_iter(moved.map(|(check, &steps)| Touch {
                cell: check,
                steps: steps.into(),
            }));
            self.lease
                .grow(2 * (size_of::<Touch>() * list.capacity() + size_of::<Vec<Touch>>()))?;
            lists.push(list);
        }
        let plan = Plan::new(&listed(self.checks.len(), self.states, lists), budget)?;
        self.lease.grow(plan.bytes()).map(|()| plan)
    }
}

fn listed(cells: usize, states: u8, lists: Vec<Vec<Touch>>) -> Rules {
    Rules::grid(1, cells, states)
        .and_then(|rules| rules.listed(lists.into(), false))
        .expect("an unsolvable board has a check and a cell")
}

/// The checks are the quiet patterns of the rules with cells and buttons exchanged. Plain rules are their own mirror.
fn checks(plan: &Plan, lease: &mut Lease, budget: &Budget) -> Result<Vec<Vec<u8>>, Stop> {
    let rules = plan.rules();
    let patterns = |plan: &Plan, lease: &mut Lease| {
        lease.grow(2 * plan.nullity() * rules.cells())?;
        Ok::<_, Stop>(
            plan.quiet_patterns(usize::MAX, budget)?
                .into_iter()
                .map(|(weights, _)| weights),
        )
    };
    if rules.is_plain() {
        return Ok(patterns(plan, lease)?.collect());
    }
    let _lease = budget.reserve(
        3 * (size_of::<Touch>() * rules.entries() + size_of::<Vec<u32>>() * rules.cells()),
    )?;
    let (mut wiring, mut causes) = (Wiring::new(rules), vec![Vec::new(); rules.cells()]);
    for button in (0..rules.button_count()).filter(|&button| rules.is_pressable(button)) {
        let effect = wiring.effect(button);
        budget.spend(20 * effect.len())?;
        for touch in effect {
            causes[touch.cell as usize].push(Touch {
                cell: button as u32,
                steps: touch.steps,
            });
        }
    }
    let counted = Vec::from_iter((0..rules.cells()).filter(|&cell| rules.counts(cell)));
    let lists = counted
        .iter()
        .map(|&cell| std::mem::take(&mut causes[cell]))
        .collect();
    let spread = |weights: Vec<u8>| {
        let mut all = vec![0; rules.cells()];
        counted
            .iter()
            .zip(weights)
            .for_each(|(&cell, weight)| all[cell] = weight);
        all
    };
    Ok(patterns(
        &Plan::new(&listed(rules.button_count(), rules.states(), lists), budget)?,
        lease,
    )?
    .map(spread)
    .collect())
}
