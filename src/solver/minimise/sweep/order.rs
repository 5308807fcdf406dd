//! Looks for an order of the buttons that keeps few cells open.
//!
//! The best order is itself hard to find. Each try starts at some cell, and always takes the button
//! that opens the fewest cells, next to the cell that is nearest to closing.

use std::collections::VecDeque;

use hashbrown::HashSet;

use crate::budget::{Budget, Lease, Stop};
use crate::solver::coset::Coset;
use crate::solver::minimise::table::MOST_ENTRIES;
use crate::solver::ring::Ring;
use crate::solver::sparse::{ENTRY_NS, Sparse};

/// Decides how often to press a button, or one binary digit of that.
pub struct Stage {
    pub button: usize,
    binary_digit: Option<u8>,
    pub opens: Vec<u32>,
    pub closes: Vec<u32>,
}

impl Stage {
    /// The numbers of presses to choose from.
    pub fn times(&self, states: u8) -> impl Iterator<Item = u8> + use<> {
        self.binary_digit.map_or((0..states).step_by(1), |digit| {
            (0..digit + 1).step_by(digit.into())
        })
    }
}

pub struct ButtonOrder {
    pub stages: Vec<Stage>,
    /// How many entries its tables have, and how many times one is written.
    pub entries: f64,
    pub work: f64,
}

pub struct CellGraph {
    states: u8,
    pub effects: Sparse,
    /// For each cell, its buttons. Of buttons that do the same, only the first is ever pressed.
    causes: Vec<Vec<u32>>,
    /// For each cell, the others that share a button with it.
    neighbours: Vec<Vec<u32>>,
}

impl CellGraph {
    /// `None` if one button alone opens too many cells.
    pub fn new<R: Ring>(
        coset: &Coset<R>,
        entries: usize,
        budget: &Budget,
    ) -> Result<Option<(Self, Lease)>, Stop> {
        // The effects, the causes and the stages of two orders, with their room to grow.
        let mut lease =
            budget.reserve(entries * 2 * (size_of::<(u32, u8)>() + 3 * size_of::<u32>()))?;
        budget.spend(ENTRY_NS * entries)?;
        let (states, effects) = (
            coset.ring.states(),
            coset.kernel.effects().unwrap_or_default(),
        );
        // Cells that only this button moves are never open, but they are rare.
        if effects
            .rows()
            .any(|row| f64::from(states).powi(row.len() as i32 / 2) > MOST_ENTRIES)
        {
            return Ok(None);
        }
        let (cells, mut seen) = (effects.columns(), HashSet::new());
        lease.grow(effects.len() * 4 * size_of::<Stage>() + cells * 3 * size_of::<Vec<u32>>())?;
        let (mut causes, mut neighbours) = (vec![Vec::new(); cells], Vec::with_capacity(cells));
        for (button, row) in (0..)
            .zip(effects.rows())
            .filter(|(_, row)| seen.insert(*row))
        {
            row.iter()
                .for_each(|&(cell, _)| causes[cell as usize].push(button));
        }
        drop(seen);
        let mut met_by = vec![usize::MAX; cells];
        for (cell, buttons) in causes.iter().enumerate() {
            met_by[cell] = cell;
            let near = buttons
                .iter()
                .flat_map(|&button| effects.row(button as usize))
                .map(|&(other, _)| other);
            let near = Vec::from_iter(
                near.filter(|&other| std::mem::replace(&mut met_by[other as usize], cell) != cell),
            );
            budget.spend(ENTRY_NS * (buttons.len() + near.len()))?;
            lease.grow(crate::budget::heap(&near))?;
            neighbours.push(near);
        }
        Ok(Some((
            Self {
                states,
                effects,
                causes,
                neighbours,
            },
            lease,
        )))
    }

    /// A cell that is as far from `start` as any.
    fn farthest(&self, start: u32) -> u32 {
        let (mut seen, mut queue, mut last) = (
            vec![false; self.causes.len()],
            VecDeque::from([start]),
            start,
        );
        while let Some(cell) = queue.pop_front() {
            last = cell;
            queue.extend(
                self.neighbours[cell as usize]
                    .iter()
                    .filter(|&&near| !std::mem::replace(&mut seen[near as usize], true)),
            );
        }
        last
    }

    /// One try, unless its work reaches `to_beat` or its tables grow too large.
    pub fn order(
        &self,
        seed: u64,
        to_beat: f64,
        budget: &Budget,
    ) -> Result<Option<ButtonOrder>, Stop> {
        let (cells, k, mut rng) = (
            self.causes.len(),
            f64::from(self.states),
            fastrand::Rng::with_seed(seed),
        );
        let mut order = ButtonOrder {
            stages: Vec::new(),
            entries: 0.0,
            work: 0.0,
        };
        let mut undecided: Vec<usize> = self.causes.iter().map(Vec::len).collect();
        let mut unopened_near: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let (mut decided, mut opened, mut open) = (
            vec![false; self.effects.len()],
            vec![false; cells],
            Vec::<u32>::new(),
        );
        budget.spend(ENTRY_NS * cells)?;
        // A strip is best swept from one end. A graph may have no ends, so other tries start anywhere.
        let start = (cells > 0).then(|| rng.u32(..cells as u32)).map(|cell| {
            if seed.is_multiple_of(2) {
                self.farthest(cell)
            } else {
                cell
            }
        });
        let mut starts = start.into_iter().chain(0..cells as u32);
        while let Some(start) = open
            .first()
            .copied()
            .or_else(|| starts.find(|&cell| !opened[cell as usize]))
        {
            let (mut choice, mut looked_at) = (None, 0);
            for &cell in if open.is_empty() {
                std::slice::from_ref(&start)
            } else {
                &open
            } {
                for &button in self.causes[cell as usize]
                    .iter()
                    .filter(|&&button| !decided[button as usize])
                {
                    let row = self.effects.row(button as usize);
                    let new = row
                        .iter()
                        .map(|&(cell, _)| cell as usize)
                        .filter(|&cell| !opened[cell]);
                    let (count, beyond) = new.fold((0, 0), |(count, beyond), cell| {
                        (count + 1, beyond + unopened_near[cell])
                    });
                    let luck = if seed % 4 < 2 { 0 } else { rng.u8(..) };
                    let left = if count == 0 {
                        undecided[cell as usize]
                    } else {
                        0
                    };
                    let beyond = if seed % 8 < 4 && seed > 0 { beyond } else { 0 };
                    let key = (count, unopened_near[cell as usize], left, beyond, luck);
                    choice = choice
                        .filter(|(least, _)| *least <= key)
                        .or(Some((key, button as usize)));
                    looked_at += row.len();
                }
            }
            budget.spend(100 + 2 * looked_at)?;
            let (_, button) = choice.expect("an open cell has an undecided button");
            decided[button] = true;
            let (mut opens, mut closes) = (Vec::new(), Vec::new());
            for &(cell, _) in self.effects.row(button) {
                if !std::mem::replace(&mut opened[cell as usize], true) {
                    self.neighbours[cell as usize]
                        .iter()
                        .for_each(|&near| unopened_near[near as usize] -= 1);
                    opens.push(cell);
                }
                undecided[cell as usize] -= 1;
                closes.extend((undecided[cell as usize] == 0).then_some(cell));
            }
            let kept = k.powi(open.iter().filter(|cell| !closes.contains(cell)).count() as i32);
            open.extend(&opens);
            open.retain(|cell| !closes.contains(cell));

            // Within one table, a pass for each binary digit of the presses does for a pass for each number.
            if opens.is_empty() && closes.is_empty() && self.states > 4 {
                for digit in [1, 2, 4, 8]
                    .into_iter()
                    .filter(|&digit| digit < self.states)
                {
                    order.stages.push(Stage {
                        button,
                        binary_digit: Some(digit),
                        opens: Vec::new(),
                        closes: Vec::new(),
                    });
                    (order.entries, order.work) = (order.entries + kept, order.work + 1.5 * kept);
                }
            } else {
                order.stages.push(Stage {
                    button,
                    binary_digit: None,
                    opens,
                    closes,
                });
                (order.entries, order.work) = (
                    order.entries + k.powi(open.len() as i32),
                    order.work + k * kept,
                );
            }
            if order.work >= to_beat || order.entries > 2.0 * MOST_ENTRIES {
                return Ok(None);
            }
        }
        Ok(Some(order))
    }
}
