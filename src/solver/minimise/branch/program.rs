//! The puzzle as an integer program: whole numbers to choose, and equations that they must meet.
//!
//! The numbers are *counts*. Each button has a count of its presses forwards, and if it goes both
//! ways, another of its presses backwards. A lightest solution never uses both, so its weight is
//! just the total of its counts.
//!
//! Each cell has an *equation*: its counts, each times its steps, must add up to the cell's
//! change, mod the states.

use crate::budget::{Budget, Stopped};
use crate::puzzle::{Pricing, Rules};
use crate::solver::sparse::Sparse;

// Sums of steps are worked out in bytes: a digit, plus a digit times a digit.
const _: () =
    assert!(Rules::MOST_STATES as u32 * (Rules::MOST_STATES as u32 - 1) <= u8::MAX as u32);

pub struct Program {
    pub states: u8,
    buttons: usize,
    /// The most that each count can be. The forward counts come first, in the order of the buttons.
    pub most: Vec<u8>,
    /// For each cell, its counts and their steps.
    pub equations: Sparse,
    /// How far each cell must be moved.
    pub change: Vec<u8>,
}

impl Program {
    /// `effects` has the cells that each button moves.
    pub fn new(
        states: u8,
        pricing: Pricing,
        mut effects: Sparse,
        change: Vec<u8>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let buttons = effects.len();
        let most_forwards = pricing.dearest(states);
        let mut most = vec![most_forwards; buttons];
        if pricing.goes_backwards() {
            // The digits that are not reached forwards are reached backwards.
            most.resize(2 * buttons, states - 1 - most_forwards);
            for button in 0..buttons {
                let forwards = effects.row(button).to_vec();
                effects.push(forwards.iter().map(|&(cell, steps)| (cell, states - steps)));
            }
        }
        Ok(Self {
            states,
            buttons,
            most,
            equations: effects.transposed(change.len(), budget)?,
            change,
        })
    }

    /// Rules in which each button moves the cells that are listed for it by one step, forwards.
    #[cfg(test)]
    pub fn example(states: u8, buttons: &[&[u32]], change: &[u8]) -> Self {
        let mut effects = Sparse::default();
        for cells in buttons {
            effects.push(cells.iter().map(|&cell| (cell, 1)));
        }
        let budget = crate::solver::fixtures::ample();
        Self::new(states, Pricing::FORWARDS, effects, change.to_vec(), &budget).unwrap()
    }

    /// Whether these counts meet every equation.
    pub fn is_solved_by(&self, counts: &[u8]) -> bool {
        let moved = |equation: &[(u32, u8)]| {
            let steps = equation
                .iter()
                .map(|&(count, steps)| usize::from(steps) * usize::from(counts[count as usize]));
            (steps.sum::<usize>() % usize::from(self.states)) as u8
        };
        self.equations.rows().map(moved).eq(self.change.clone())
    }

    /// All the buttons, in the rising order of their counts' highest `figures`.
    pub fn buttons_by(&self, figures: &[f64]) -> Vec<u32> {
        let highest = |&button: &u32| {
            let own = figures[button as usize..].iter().step_by(self.buttons);
            own.copied().fold(f64::NEG_INFINITY, f64::max)
        };
        let mut buttons = Vec::from_iter(0..self.buttons as u32);
        buttons.sort_by(|a, b| highest(a).total_cmp(&highest(b)));
        buttons
    }

    /// Each button's digit: its presses forwards less its presses backwards, mod the states.
    pub fn presses(&self, counts: &[u8]) -> Vec<u8> {
        let (forwards, backwards) = counts.split_at(self.buttons);
        let mut presses = forwards.to_vec();
        for (digit, back) in presses.iter_mut().zip(backwards) {
            *digit = (*digit + self.states - back) % self.states;
        }
        presses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn a_button_that_goes_both_ways_has_two_counts() {
        let mut effects = Sparse::default();
        effects.push([(0, 1)].into_iter());
        let program = Program::new(6, Pricing::both_ways(6), effects, vec![4], &ample()).unwrap();
        assert_eq!(program.most, [3, 2]);
        assert_eq!(program.equations.row(0), [(0, 1), (1, 5)]);

        // Two presses backwards move the cell as four forwards would.
        assert!(program.is_solved_by(&[0, 2]));
        assert!(!program.is_solved_by(&[2, 0]));
        assert_eq!(program.presses(&[0, 2]), [4]);
    }
}
