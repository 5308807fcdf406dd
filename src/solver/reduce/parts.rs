//! Splits any rules into parts that share no button, each a sparse system of its own.

use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Rules, Wiring};
use crate::solver::groups::Groups;
use crate::solver::sparse::Sparse;

#[derive(Default)]
pub struct Part {
    /// The puzzle's index of each of the part's cells and buttons.
    pub cells: Vec<u32>,
    pub buttons: Vec<u32>,
    /// For each button, the steps that it gives to each cell, in the part's own indices.
    pub effects: Sparse,
}

/// Where a cell of the puzzle has gone.
#[derive(Clone, Copy, Default)]
struct CellInPart {
    part: usize,
    /// Its index among the cells of that part.
    index: u32,
}

/// The parts hold every button that can be pressed, and every cell that the goal asks anything of.
pub fn split(rules: &Rules, lease: &mut Lease, budget: &Budget) -> Result<Vec<Part>, Stopped> {
    let pressable: Vec<usize> = (0..rules.button_count())
        .filter(|&button| rules.is_pressable(button))
        .collect();
    let mut groups = Groups::new(rules.cells());
    let effects = link_cells(rules, &pressable, &mut groups, budget)?;

    let mut parts = Vec::new();
    let places = place_cells(rules, &mut groups, &mut parts, lease)?;
    for (&button, effect) in pressable.iter().zip(effects.rows()) {
        budget.spend(pace::ITEM * (1 + effect.len()))?;
        place_button(button, effect, &places, &mut parts);
    }
    Ok(parts)
}

/// Joins the cells that each of the `buttons` moves, and returns a row of their steps for each.
/// Full turns and cells that do not count are left out, so they link nothing.
fn link_cells(
    rules: &Rules,
    buttons: &[usize],
    groups: &mut Groups,
    budget: &Budget,
) -> Result<Sparse, Stopped> {
    let mut wiring = Wiring::new(rules);
    let mut effects = Sparse::with_capacity(rules.entries());
    let mut touches = Vec::new();
    for (row, &button) in buttons.iter().enumerate() {
        wiring.effect(button).clone_into(&mut touches);
        budget.spend(pace::ITEM * (1 + touches.len()))?;
        if !rules.ignored().is_empty() {
            touches.retain(|touch| rules.counts(touch.cell as usize));
        }
        touches.sort_unstable_by_key(|touch| touch.cell);
        let entries = touches
            .iter()
            .map(|touch| (touch.cell, touch.net_steps(rules.states())))
            .filter(|&(_, steps)| steps != 0);
        effects.push(entries);

        for pair in effects.row(row).windows(2) {
            let (cell, _) = pair[0];
            let (next_cell, _) = pair[1];
            groups.join(cell, next_cell);
        }
    }
    Ok(effects)
}

/// Adds a part for each group of cells, and returns the place of each cell.
fn place_cells(
    rules: &Rules,
    groups: &mut Groups,
    parts: &mut Vec<Part>,
    lease: &mut Lease,
) -> Result<Vec<CellInPart>, Stopped> {
    let mut places = vec![CellInPart::default(); rules.cells()];
    for cell in (0..rules.cells()).filter(|&cell| rules.counts(cell)) {
        // A leader is the least cell of its group, so it has its place before the others do.
        let leader = groups.leader(cell as u32) as usize;
        debug_assert!(leader <= cell);
        let part = if leader == cell {
            // The list of parts may have room for twice as many.
            lease.grow(2 * size_of::<Part>())?;
            add_part(parts)
        } else {
            places[leader].part
        };
        let cells = &mut parts[part].cells;
        let index = cells.len() as u32;
        cells.push(cell as u32);
        places[cell] = CellInPart { part, index };
    }
    Ok(places)
}

/// Adds a button to the part that has all its cells.
fn place_button(button: usize, effect: &[(u32, u8)], places: &[CellInPart], parts: &mut Vec<Part>) {
    let part = match effect.first() {
        Some(&(cell, _)) => places[cell as usize].part,
        // A button that changes nothing is a part of its own.
        None => add_part(parts),
    };
    let renumbered = effect
        .iter()
        .map(|&(cell, steps)| (places[cell as usize].index, steps));
    parts[part].buttons.push(button as u32);
    parts[part].effects.push(renumbered);
}

/// Adds an empty part, and returns its index.
fn add_part(parts: &mut Vec<Part>) -> usize {
    parts.push(Part::default());
    parts.len() - 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    #[test]
    fn cells_that_share_no_button_fall_apart() {
        // The last button gives two cells a full turn each, so it does not link them.
        let rules = listed(3, 2, &[&[1], &[2, 0], &[0, 0, 1, 1]]);
        let budget = ample();
        let parts = split(&rules, &mut budget.lease(), &budget).unwrap();
        assert_eq!(parts.len(), 3);

        assert_eq!(parts[0].cells, [0, 2]);
        assert_eq!(parts[0].buttons, [1]);
        assert_eq!(parts[0].effects.row(0), [(0, 1), (1, 1)]);

        assert_eq!(parts[1].cells, [1]);
        assert_eq!(parts[1].buttons, [0]);

        assert!(parts[2].cells.is_empty());
        assert_eq!(parts[2].buttons, [2]);
    }
}
