//! Splits any rules into parts that share no button, each a sparse system of its own.

use crate::budget::{Budget, Lease, Stop};
use crate::puzzle::{Rules, Wiring};
use crate::solver::sparse::{ENTRY_NS, Groups, Sparse};

#[derive(Default)]
pub struct Part {
    /// The puzzle's index of each of the part's cells and buttons.
    pub cells: Vec<u32>,
    pub buttons: Vec<u32>,
    /// For each button, the steps that it gives to each cell, in the part's own indices.
    pub effects: Sparse,
}

pub fn split(rules: &Rules, lease: &mut Lease, budget: &Budget) -> Result<Vec<Part>, Stop> {
    let mut wiring = Wiring::new(rules);
    let mut groups = Groups::new(rules.cells());
    let mut effects = Sparse::with_capacity(rules.entries());
    let pressable: Vec<usize> = (0..rules.button_count())
        .filter(|&button| rules.is_pressable(button))
        .collect();
    let mut sorted = Vec::new();
    for (at, &button) in pressable.iter().enumerate() {
        wiring.effect(button).clone_into(&mut sorted);
        budget.spend(ENTRY_NS * (1 + sorted.len()))?;
        if !rules.ignored().is_empty() {
            sorted.retain(|touch| rules.counts(touch.cell as usize));
        }
        sorted.sort_unstable_by_key(|touch| touch.cell);
        let steps = sorted
            .iter()
            .map(|touch| (touch.cell, touch.net_steps(rules.states())));
        effects.push(steps.filter(|&(_, steps)| steps != 0));
        effects
            .row(at)
            .windows(2)
            .for_each(|pair| groups.join(pair[0].0, pair[1].0));
    }

    let mut parts: Vec<Part> = Vec::new();
    // For each cell, its part and its index there.
    let mut place = vec![(0, 0); rules.cells()];
    for cell in (0..rules.cells()).filter(|&cell| rules.counts(cell)) {
        let leader = groups.leader(cell as u32) as usize;
        let part = if leader == cell {
            parts.len()
        } else {
            place[leader].0
        };
        lease.grow(if leader == cell {
            2 * size_of::<Part>()
        } else {
            0
        })?;
        parts.extend((leader == cell).then(Part::default));
        place[cell] = (part, parts[part].cells.len() as u32);
        parts[part].cells.push(cell as u32);
    }
    for (at, &button) in pressable.iter().enumerate() {
        let row = effects.row(at);
        budget.spend(ENTRY_NS * (1 + row.len()))?;
        // A button that changes nothing is a part of its own.
        let part = row
            .first()
            .map_or(parts.len(), |&(cell, _)| place[cell as usize].0);
        parts.extend(row.is_empty().then(Part::default));
        parts[part].buttons.push(button as u32);
        parts[part].effects.push(
            row.iter()
                .map(|&(cell, steps)| (place[cell as usize].1, steps)),
        );
    }
    Ok(parts)
}
