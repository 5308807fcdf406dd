//! The rules as the cells see them: which buttons move each cell, and which cells share a button.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::stage::Stage;
use crate::budget::{Budget, Lease, Stopped, heap, pace};
use crate::puzzle::Pricing;
use crate::solver::coset::Coset;
use crate::solver::minimise::table::MOST_ENTRIES;
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;

/// The memory for an entry of the rules: in the effects, the causes and the stages of two orders,
/// with their room to grow.
const ENTRY_BYTES: usize = 2 * (size_of::<(u32, u8)>() + 3 * size_of::<u32>());
/// The memory for a button: its stage in two orders, with their room to grow.
const BUTTON_BYTES: usize = 4 * size_of::<Stage>();
/// The memory for a cell: its two lists, and its counts while an order is sought.
const CELL_BYTES: usize = 3 * size_of::<Vec<u32>>();

pub struct CellGraph {
    pub states: u8,
    pub pricing: Pricing,
    /// For each button, the cells that it moves and their steps.
    pub effects: Sparse,
    /// For each cell, its buttons. Of buttons that do the same, only the first is ever pressed.
    pub causes: Vec<Vec<u32>>,
    /// For each cell, the others that share a button with it.
    pub neighbours: Vec<Vec<u32>>,
    /// It covers the orders of the buttons too.
    _lease: Lease,
}

impl CellGraph {
    /// The graph of rules with so many `entries`, unless one button alone opens too many cells.
    pub fn of_coset<R: Ring>(
        coset: &Coset<R>,
        entries: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let lease = budget.reserve(entries * ENTRY_BYTES)?;
        budget.spend(pace::ITEM * entries)?;
        let states = coset.ring.states();
        let effects = coset.kernel.effects().unwrap_or_default();

        // At least half of a button's cells are open just before it, or just after. Cells that only
        // this button moves are never open, but they are rare.
        let least_table = |cells: usize| libm::pow(states.into(), (cells / 2) as f64);
        if effects
            .rows()
            .any(|row| least_table(row.len()) > MOST_ENTRIES)
        {
            return Ok(None);
        }
        Self::new(states, coset.pricing, effects, lease, budget).map(Some)
    }

    fn new(
        states: u8,
        pricing: Pricing,
        effects: Sparse,
        mut lease: Lease,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let cells = effects.columns();
        lease.grow(effects.len() * BUTTON_BYTES + cells * CELL_BYTES)?;
        let causes = causes(&effects, cells);
        let neighbours = neighbours(&effects, &causes, &mut lease, budget)?;
        Ok(Self {
            states,
            pricing,
            effects,
            causes,
            neighbours,
            _lease: lease,
        })
    }

    pub fn cells(&self) -> usize {
        self.causes.len()
    }

    /// The last cell that a breadth-first search from `start` meets, which is as far from it as
    /// any. The start itself is met among the cells two steps away.
    pub fn farthest(&self, start: u32) -> u32 {
        let mut is_met = vec![false; self.cells()];
        let mut queue = VecDeque::from([start]);
        let mut last = start;
        while let Some(cell) = queue.pop_front() {
            last = cell;
            for &near in &self.neighbours[cell as usize] {
                if !is_met[near as usize] {
                    is_met[near as usize] = true;
                    queue.push_back(near);
                }
            }
        }
        last
    }
}

/// See [`CellGraph::causes`].
fn causes(effects: &Sparse, cells: usize) -> Vec<Vec<u32>> {
    let mut causes = vec![Vec::new(); cells];
    let mut seen = HashSet::new();
    for (button, effect) in (0..).zip(effects.rows()) {
        let is_first_twin = seen.insert(effect);
        if is_first_twin {
            for &(cell, _) in effect {
                causes[cell as usize].push(button);
            }
        }
    }
    causes
}

/// See [`CellGraph::neighbours`]. Their memory is added to `lease`.
fn neighbours(
    effects: &Sparse,
    causes: &[Vec<u32>],
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Vec<u32>>, Stopped> {
    let mut neighbours = Vec::with_capacity(causes.len());
    // Each cell is marked with the last one that met it, so the marks need no clearing.
    let mut met_by = vec![None; causes.len()];
    for (cell, buttons) in (0u32..).zip(causes) {
        met_by[cell as usize] = Some(cell);
        let mut near = Vec::new();
        for &button in buttons {
            for &(other, _) in effects.row(button as usize) {
                if met_by[other as usize] != Some(cell) {
                    met_by[other as usize] = Some(cell);
                    near.push(other);
                }
            }
        }
        budget.spend(pace::ITEM * (buttons.len() + near.len()))?;
        lease.grow(heap(&near))?;
        neighbours.push(near);
    }
    Ok(neighbours)
}

#[cfg(test)]
impl CellGraph {
    /// The graph of buttons that each move these cells by one step.
    pub fn example(states: u8, buttons: &[&[u32]]) -> Self {
        let budget = crate::solver::fixtures::ample();
        let mut effects = Sparse::default();
        for cells in buttons {
            effects.push(cells.iter().map(|&cell| (cell, 1)));
        }
        Self::new(states, Pricing::FORWARDS, effects, budget.lease(), &budget).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_cells_leads_to_its_far_end() {
        // Button 2 is a twin of button 0.
        let graph = CellGraph::example(2, &[&[0, 1], &[1, 2], &[0, 1], &[2, 3]]);
        assert_eq!(graph.causes, [vec![0], vec![0, 1], vec![1, 3], vec![3]]);
        assert_eq!(graph.neighbours, [vec![1], vec![0, 2], vec![1, 3], vec![2]]);
        assert_eq!(graph.farthest(0), 3);
    }
}
