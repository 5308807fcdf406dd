//! Chasing in general form: a cell with one undecided button left forces that button. When no cell
//! has, a button is declared free. Only the free buttons and the unused cells need elimination.

use std::collections::VecDeque;

use crate::budget::{Budget, Stopped, heap, pace};
use crate::solver::ring::{gcd, normaliser};
use crate::solver::sparse::Sparse;

/// Cells wait in a queue for each count of undecided buttons. Larger counts share this one.
const LAST_QUEUE: usize = 8;

/// `cell` forces `button`, whose effect on it has the given inverse.
struct Step {
    cell: u32,
    button: u32,
    inverse: u8,
}

/// An order in which the presses of a few free buttons force those of all the others.
pub struct Chase {
    states: u8,
    /// For each cell, the buttons that advance it.
    causes: Sparse,
    steps: Vec<Step>,
    /// The buttons that no cell forces.
    pub free: Vec<u32>,
    /// The cells that force no button.
    pub rest: Vec<u32>,
}

impl Chase {
    /// Finds a chase for buttons with these `effects` on so many `cells`.
    pub fn new(
        effects: &Sparse,
        cells: usize,
        states: u8,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let causes = effects.transposed(cells, budget)?;
        let mut waiting = Waiting::new(&causes);
        let mut is_decided = vec![false; effects.len()];
        let mut is_forcing = vec![false; cells];
        let mut steps = Vec::new();
        let mut free = Vec::new();

        // The cell with the fewest undecided buttons is the nearest to forcing one.
        while let Some(cell) = waiting.most_decided() {
            let buttons = causes.row(cell as usize);
            budget.spend(pace::RECORD * buttons.len())?;
            let &(button, effect) = buttons
                .iter()
                .find(|&&(button, _)| !is_decided[button as usize])
                .expect("the cell has an undecided button");

            // Only an effect with an inverse can bring the cell to every state.
            if waiting.undecided[cell as usize] == 1 && gcd(effect, states) == 1 {
                steps.push(Step {
                    cell,
                    button,
                    inverse: normaliser(effect, states),
                });
                is_forcing[cell as usize] = true;
            } else {
                free.push(button);
            }
            is_decided[button as usize] = true;
            for &(moved, _) in effects.row(button as usize) {
                waiting.count_down(moved);
            }
        }

        // The buttons that are still undecided move no cell.
        free.extend((0..effects.len() as u32).filter(|&button| !is_decided[button as usize]));
        let rest = (0..cells as u32)
            .filter(|&cell| !is_forcing[cell as usize])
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
    /// `add_scaled(a, b, by)` is a + b × by.
    #[inline(always)]
    pub fn run<V: Copy>(
        &self,
        presses: &mut [V],
        zero: V,
        change: impl Fn(u32) -> V,
        add_scaled: impl Fn(V, V, u8) -> V,
    ) -> Vec<V> {
        // The forced button is the last of its cell's to be decided, so no later step undoes this.
        for step in &self.steps {
            let need = self.need(step.cell, presses, zero, &change, &add_scaled);
            presses[step.button as usize] = add_scaled(zero, need, step.inverse);
        }
        let mut needs = Vec::with_capacity(self.rest.len());
        for &cell in &self.rest {
            needs.push(self.need(cell, presses, zero, &change, &add_scaled));
        }
        needs
    }

    /// The change that a cell is to make, less the steps that the `presses` give it. It is inlined
    /// to keep the caller's vector instructions.
    #[inline(always)]
    fn need<V: Copy>(
        &self,
        cell: u32,
        presses: &[V],
        zero: V,
        change: &impl Fn(u32) -> V,
        add_scaled: &impl Fn(V, V, u8) -> V,
    ) -> V {
        let mut given = zero;
        for &(button, effect) in self.causes.row(cell as usize) {
            given = add_scaled(given, presses[button as usize], effect);
        }
        let minus_one = self.states - 1;
        add_scaled(change(cell), given, minus_one)
    }

    /// Extends weights on the rest to all cells, so that no forced button changes their sum.
    pub fn extend_weights(&self, rest: impl Iterator<Item = u8>, buttons: usize) -> Vec<u8> {
        let mut weights = vec![0; self.causes.len()];
        // What a press of each button adds to the weighted sum, over the cells weighed so far.
        let mut gains = vec![0u32; buttons];
        for (&cell, weight) in self.rest.iter().zip(rest) {
            weights[cell as usize] = weight;
            self.add_gains(&mut gains, cell, weight);
        }

        // A forced button moves no cell of an earlier step. So going backwards, its own cell is
        // the last of its cells to be weighed, and can cancel what the others add.
        let k = u32::from(self.states);
        for step in self.steps.iter().rev() {
            let missing = k - gains[step.button as usize] % k;
            let weight = (missing * u32::from(step.inverse) % k) as u8;
            weights[step.cell as usize] = weight;
            self.add_gains(&mut gains, step.cell, weight);
            debug_assert_eq!(gains[step.button as usize] % k, 0);
        }
        weights
    }

    fn add_gains(&self, gains: &mut [u32], cell: u32, weight: u8) {
        for &(button, effect) in self.causes.row(cell as usize) {
            gains[button as usize] += u32::from(effect * weight);
        }
    }

    pub fn bytes(&self) -> usize {
        self.causes.bytes() + heap(&self.steps) + heap(&self.free) + heap(&self.rest)
    }
}

/// The cells, sorted by how many of their buttons are undecided.
struct Waiting {
    /// That count, for each cell.
    undecided: Vec<usize>,
    /// The cells with each count, in the order in which they came to it. A cell that moves on
    /// stays in its old queue too, until it is found at the front.
    queues: [VecDeque<u32>; LAST_QUEUE + 1],
}

impl Waiting {
    fn new(causes: &Sparse) -> Self {
        let undecided = Vec::from_iter(causes.rows().map(|buttons| buttons.len()));
        let mut queues = [const { VecDeque::new() }; LAST_QUEUE + 1];
        for (cell, &count) in (0..).zip(&undecided) {
            queues[count.min(LAST_QUEUE)].push_back(cell);
        }
        Self { undecided, queues }
    }

    /// Of the cells that have an undecided button, the first with the fewest.
    fn most_decided(&mut self) -> Option<u32> {
        for (count, queue) in self.queues.iter_mut().enumerate().skip(1) {
            while let Some(&cell) = queue.front() {
                if self.undecided[cell as usize].min(LAST_QUEUE) == count {
                    return Some(cell);
                }
                queue.pop_front();
            }
        }
        None
    }

    /// Notes that one more of the cell's buttons is decided.
    fn count_down(&mut self, cell: u32) {
        let count = &mut self.undecided[cell as usize];
        *count -= 1;
        if (1..LAST_QUEUE).contains(count) {
            self.queues[*count].push_back(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    /// Three cells in a row, with 3 states. Each button moves its own cell and those beside it.
    fn row_of_three() -> Chase {
        let mut effects = Sparse::default();
        for cells in [0..2, 0..3, 1..3] {
            effects.push(cells.map(|cell| (cell, 1)));
        }
        Chase::new(&effects, 3, 3, &ample()).unwrap()
    }

    #[test]
    fn the_first_button_of_a_row_forces_the_others() {
        let chase = row_of_three();
        assert_eq!(chase.free, [0]);
        assert_eq!(chase.rest, [2]);

        // Two presses of button 1 complete the turn of cells 0 and 1, and leave cell 2 one short.
        let mut presses = [1u8, 0, 0];
        let needs = chase.run(&mut presses, 0, |_| 0, |a, b, by| (a + b * by) % 3);
        assert_eq!(presses, [1, 2, 0]);
        assert_eq!(needs, [1]);
    }

    #[test]
    fn weights_extend_backwards_along_the_chase() {
        // Button 2 adds 2 + 1 to the weighted sum, and button 1 adds 0 + 2 + 1.
        let weights = row_of_three().extend_weights([1].into_iter(), 3);
        assert_eq!(weights, [0, 2, 1]);
    }
}
