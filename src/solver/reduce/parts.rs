//! Splits any rules into parts that share no button, each a sparse system of its own.

use crate::budget::{Budget, Stop};
use crate::puzzle::{Rules, Wiring};

/// A sparse matrix: for each row, its `(column, digit)` entries.
#[derive(Default)]
pub struct Sparse {
    ends: Vec<u32>,
    entries: Vec<(u32, u8)>,
}

impl Sparse {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[(u32, u8)] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[row] as usize]
    }

    fn push(&mut self, row: impl Iterator<Item = (u32, u8)>) {
        self.entries.extend(row);
        self.ends.push(self.entries.len() as u32);
    }

    pub fn transposed(&self, columns: usize, budget: &Budget) -> Result<Self, Stop> {
        // Each end starts as its row's start, and moves up as the row fills.
        let mut ends = vec![0u32; columns];
        self.entries.iter().for_each(|&(column, _)| ends[column as usize] += 1);
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut entries = vec![(0, 0); self.entries.len()];
        for row in 0..self.len() {
            poll(row, budget)?;
            for &(column, digit) in self.row(row) {
                entries[ends[column as usize] as usize] = (row as u32, digit);
                ends[column as usize] += 1;
            }
        }
        Ok(Self { ends, entries })
    }

    pub fn bytes(&self) -> usize {
        4 * self.ends.capacity() + 8 * self.entries.capacity()
    }
}

/// Checks the budget on one step in 256.
pub fn poll(step: usize, budget: &Budget) -> Result<(), Stop> {
    if step % 256 == 255 { budget.check() } else { Ok(()) }
}

/// Sets of indices that can be joined.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(len: usize) -> Self {
        Self((0..len as u32).collect())
    }

    /// The least index in the set of `at`.
    pub fn leader(&mut self, mut at: u32) -> u32 {
        while self.0[at as usize] != at {
            self.0[at as usize] = self.0[self.0[at as usize] as usize];
            at = self.0[at as usize];
        }
        at
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

#[derive(Default)]
pub struct Part {
    /// The puzzle's index of each of the part's cells and buttons.
    pub cells: Vec<u32>,
    pub buttons: Vec<u32>,
    /// For each button, the steps that it gives to each cell, in the part's own indices.
    pub effects: Sparse,
}

pub fn split(rules: &Rules, budget: &Budget) -> Result<Vec<Part>, Stop> {
    let mut wiring = Wiring::new(rules);
    let mut groups = Groups::new(rules.cells());
    let mut effects = Sparse::default();
    effects.entries.reserve(rules.entries());
    let pressable: Vec<usize> = (0..rules.button_count()).filter(|&button| rules.is_pressable(button)).collect();
    let mut sorted = Vec::new();
    for (at, &button) in pressable.iter().enumerate() {
        poll(at, budget)?;
        wiring.touched(button).clone_into(&mut sorted);
        sorted.sort_unstable();
        let steps = sorted.chunk_by(|a, b| a == b).map(|run| (run[0], (run.len() % usize::from(rules.states)) as u8));
        effects.push(steps.filter(|&(_, steps)| steps != 0));
        effects.row(at).windows(2).for_each(|pair| groups.join(pair[0].0, pair[1].0));
    }

    let mut parts: Vec<Part> = Vec::new();
    // For each cell, its part and its index there.
    let mut place = vec![(0, 0); rules.cells()];
    for cell in (0..rules.cells()).filter(|&cell| !rules.is_hole(cell)) {
        let leader = groups.leader(cell as u32) as usize;
        let part = if leader == cell { parts.len() } else { place[leader].0 };
        parts.extend((leader == cell).then(Part::default));
        place[cell] = (part, parts[part].cells.len() as u32);
        parts[part].cells.push(cell as u32);
    }
    for (at, &button) in pressable.iter().enumerate() {
        poll(at, budget)?;
        let row = effects.row(at);
        // A button that changes nothing is a part of its own.
        let part = row.first().map_or(parts.len(), |&(cell, _)| place[cell as usize].0);
        parts.extend(row.is_empty().then(Part::default));
        parts[part].buttons.push(button as u32);
        parts[part].effects.push(row.iter().map(|&(cell, steps)| (place[cell as usize].1, steps)));
    }
    Ok(parts)
}
