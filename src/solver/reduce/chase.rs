//! Chasing in general form: a cell with one undecided button left forces that button. When no cell
//! has, a button is declared free. Only the free buttons and the unused cells need elimination.

use std::collections::VecDeque;

use crate::budget::{Budget, Stop, heap};
use crate::solver::ring::{gcd, normaliser};
use crate::solver::sparse::{ENTRY_NS, Sparse};

/// `cell` forces `button`, whose effect on it has the given inverse.
struct Step {
    cell: u32,
    button: u32,
    inverse: u8,
}

pub struct Chase {
    states: u8,
    /// For each cell, the buttons that advance it.
    causes: Sparse,
    steps: Vec<Step>,
    pub free: Vec<u32>,
    /// The cells that force no button.
    pub rest: Vec<u32>,
}

/// Cells wait in a queue for each count of undecided buttons. Larger counts share the last.
const QUEUES: usize = 8;

impl Chase {
    pub fn new(effects: &Sparse, cells: usize, states: u8, budget: &Budget) -> Result<Self, Stop> {
        let causes = effects.transposed(cells, budget)?;
        let mut undecided: Vec<usize> = (0..cells).map(|cell| causes.row(cell).len()).collect();
        let mut decided = vec![false; effects.len()];
        let mut forces = vec![false; cells];
        let mut queues: [VecDeque<u32>; QUEUES + 1] = Default::default();
        (0..cells).for_each(|cell| queues[undecided[cell].min(QUEUES)].push_back(cell as u32));
        let (mut steps, mut free) = (Vec::new(), Vec::new());

        // The cell with the fewest undecided buttons is the nearest to forcing one.
        while let Some(count) = (1..=QUEUES).find(|&count| !queues[count].is_empty()) {
            let cell = queues[count][0];
            if undecided[cell as usize].min(QUEUES) != count {
                queues[count].pop_front();
                continue;
            }
            budget.spend(4 * ENTRY_NS * causes.row(cell as usize).len())?;
            let open = causes
                .row(cell as usize)
                .iter()
                .find(|&&(button, _)| !decided[button as usize]);
            let &(button, effect) = open.expect("the cell has an undecided button");
            if count == 1 && gcd(effect, states) == 1 {
                steps.push(Step {
                    cell,
                    button,
                    inverse: normaliser(effect, states),
                });
                forces[cell as usize] = true;
            } else {
                free.push(button);
            }
            decided[button as usize] = true;
            for &(touched, _) in effects.row(button as usize) {
                let left = &mut undecided[touched as usize];
                *left -= 1;
                if (1..QUEUES).contains(left) {
                    queues[*left].push_back(touched);
                }
            }
        }
        free.extend((0..effects.len() as u32).filter(|&button| !decided[button as usize]));
        let rest = (0..cells as u32)
            .filter(|&cell| !forces[cell as usize])
            .collect();
        Ok(Self {
            states,
            causes,
            steps,
            free,
            rest,
        })
    }

    /// Forces the other `presses`, which start at `zero`, from the free ones. Returns what each
    /// cell of the rest still needs. A value is a digit, or a word to chase 64 boards at once;
    /// `add(a, b, by)` is a + b × by.
    #[inline(always)]
    pub fn run<V: Copy>(
        &self,
        presses: &mut [V],
        zero: V,
        change: impl Fn(u32) -> V,
        add: impl Fn(V, V, u8) -> V,
    ) -> Vec<V> {
        // One loop for both kinds of cell, since a closure would lose the caller's vector instructions.
        let mut needs = Vec::with_capacity(self.rest.len());
        let forcing = self.steps.iter().map(|step| (step.cell, Some(step)));
        for (cell, step) in forcing.chain(self.rest.iter().map(|&cell| (cell, None))) {
            let mut given = zero;
            for &(button, effect) in self.causes.row(cell as usize) {
                given = add(given, presses[button as usize], effect);
            }
            let need = add(change(cell), given, self.states - 1);
            match step {
                Some(step) => presses[step.button as usize] = add(zero, need, step.inverse),
                None => needs.push(need),
            }
        }
        needs
    }

    /// Extends weights on the rest to all cells, so that no forced button changes their sum.
    pub fn extend_weights(&self, rest: impl Iterator<Item = u8>, buttons: usize) -> Vec<u8> {
        let k = u32::from(self.states);
        let mut weights = vec![0; self.causes.len()];
        let mut sums = vec![0u32; buttons];
        let mut weigh = |sums: &mut [u32], cell: u32, weight: u8| {
            weights[cell as usize] = weight;
            for &(button, effect) in self.causes.row(cell as usize) {
                sums[button as usize] += u32::from(effect * weight);
            }
        };
        self.rest
            .iter()
            .zip(rest)
            .for_each(|(&cell, weight)| weigh(&mut sums, cell, weight));
        for step in self.steps.iter().rev() {
            let weight = (k - sums[step.button as usize] % k) * u32::from(step.inverse) % k;
            weigh(&mut sums, step.cell, weight as u8);
        }
        weights
    }

    pub fn bytes(&self) -> usize {
        self.causes.bytes() + heap(&self.steps) + heap(&self.free) + heap(&self.rest)
    }
}
