//! The rules, as a lower bound sees them that lets each cell choose its own presses.
//!
//! Split the price of each number of presses of a button among its cells, in any way. Each cell
//! then takes the cheapest presses that bring it to its goal, and no solution costs less than their
//! sum. The best split gives the bound of linear programming decoding (Feldman, Wainwright and
//! Karger).
//!
//! A *link* joins a button to one of its cells, and carries that cell's part of the price. Both the
//! search for a split and its bound ask one question of a link, which [`Relaxation::rest`] answers:
//! if this button is pressed so often, what does that leave to the cell's other buttons?
//!
//! All the arithmetic is IEEE's or the `libm` crate's, so every machine takes the same steps.

use std::array;
use std::cell::Cell;
use std::ops::Range;

use crate::budget::{Budget, Lease, Stop};
use crate::puzzle::Pricing;
use crate::solver::coset::Coset;
use crate::solver::minimise::costs::CONVOLUTION_NS;
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;
use crate::solver::vector::{self, bits};

/// The most states that a cell can have.
pub const MOST_STATES: usize = 16;
/// A state plus some presses times their steps is less than this.
const MOST_STEPS: usize = MOST_STATES * MOST_STATES;

/// A figure for each number of presses, or for each state of a cell.
pub type Figures = [f64; MOST_STATES];

/// How the figures of presses add up.
pub trait Semiring {
    /// The figure of what cannot be done.
    const IMPOSSIBLE: f64;
    /// The figure of doing nothing.
    const NOTHING: f64;

    /// The figure of two alternatives.
    fn either(a: f64, b: f64) -> f64;
    /// The figure of two things that are both done.
    fn both(a: f64, b: f64) -> f64;
}

/// Figures that add up as probabilities do.
pub struct Weights;

impl Semiring for Weights {
    const IMPOSSIBLE: f64 = 0.0;
    const NOTHING: f64 = 1.0;

    #[inline(always)]
    fn either(a: f64, b: f64) -> f64 {
        a + b
    }

    #[inline(always)]
    fn both(a: f64, b: f64) -> f64 {
        a * b
    }
}

/// Figures of which the cheaper alternative counts.
pub struct Prices;

impl Semiring for Prices {
    const IMPOSSIBLE: f64 = f64::INFINITY;
    const NOTHING: f64 = 0.0;

    #[inline(always)]
    fn either(a: f64, b: f64) -> f64 {
        if b < a { b } else { a }
    }

    #[inline(always)]
    fn both(a: f64, b: f64) -> f64 {
        a + b
    }
}

/// A button's part in one cell.
#[derive(Clone, Copy)]
pub struct Link {
    pub button: usize,
    pub cell: usize,
    /// How far one press moves the cell.
    steps: usize,
}

pub struct Relaxation {
    pub states: usize,
    pub pricing: Pricing,
    effects: Sparse,
    /// How far each cell must be moved.
    change: Vec<u8>,
    /// In the order of the buttons, whose first links are at `starts`.
    pub links: Vec<Link>,
    starts: Vec<usize>,
    /// The links of each cell.
    pub cell_links: Vec<Vec<usize>>,
    /// Each number of steps mod the states, which spares a division.
    remainders: [u8; MOST_STEPS],
    work_ns: Cell<f64>,
    _lease: Lease,
}

impl Relaxation {
    /// The relaxation of a coset whose rules have so many `links`.
    pub fn new<R: Ring>(coset: &Coset<R>, links: usize, budget: &Budget) -> Result<Self, Stop> {
        let states = coset.ring.states();
        let effects = coset.kernel.effects().unwrap_or_default();
        // The claim also covers the figures of the root, and of its bound.
        let figures = 4 + 3 * usize::from(states);
        let link_bytes = size_of::<Link>() + size_of::<Vec<usize>>() + figures * size_of::<f64>();
        let lease = budget.reserve(links * link_bytes)?;
        // Every solution moves the cells as the origin does.
        let change = effects.sum_rows(vector::entries::<R>(&coset.origin), states);
        Ok(Self::of_rules(
            states,
            coset.pricing,
            effects,
            change,
            lease,
        ))
    }

    fn of_rules(
        states: u8,
        pricing: Pricing,
        effects: Sparse,
        change: Vec<u8>,
        lease: Lease,
    ) -> Self {
        let mut links = Vec::with_capacity(effects.rows().map(<[_]>::len).sum());
        let mut starts = vec![0];
        let mut cell_links = vec![Vec::new(); change.len()];
        for (button, row) in effects.rows().enumerate() {
            for &(cell, steps) in row {
                cell_links[cell as usize].push(links.len());
                links.push(Link {
                    button,
                    cell: cell as usize,
                    steps: steps.into(),
                });
            }
            starts.push(links.len());
        }
        Self {
            states: states.into(),
            pricing,
            effects,
            change,
            links,
            starts,
            cell_links,
            remainders: array::from_fn(|steps| steps as u8 % states),
            work_ns: Cell::new(0.0),
            _lease: lease,
        }
    }

    /// Rules in which each button moves the cells that are listed for it by one step.
    #[cfg(test)]
    pub fn example(states: u8, buttons: &[&[u32]], change: &[u8]) -> Self {
        let mut effects = Sparse::default();
        for cells in buttons {
            effects.push(cells.iter().map(|&cell| (cell, 1)));
        }
        let lease = Budget::alone(1, std::time::Duration::MAX).lease();
        Self::of_rules(states, Pricing::FORWARDS, effects, change.to_vec(), lease)
    }

    /// What so many presses of a button cost.
    #[inline]
    pub fn price(&self, presses: usize) -> f64 {
        self.pricing.price(presses as u8).into()
    }

    /// The work so far, by count and not by the clock.
    pub fn work_ns(&self) -> f64 {
        self.work_ns.get()
    }

    pub fn count_work(&self, ns: f64) {
        self.work_ns.set(self.work_ns() + ns);
    }

    pub fn buttons(&self) -> Range<usize> {
        0..self.starts.len() - 1
    }

    pub fn links_of(&self, button: usize) -> Range<usize> {
        self.starts[button]..self.starts[button + 1]
    }

    pub fn is_solution(&self, presses: &[u8]) -> bool {
        let times = presses.iter().copied().enumerate();
        self.effects.sum_rows(times, self.states as u8) == self.change
    }

    /// For each number of presses of a link's button, the figure of all the ways in which the
    /// cell's other buttons then bring it to its goal.
    ///
    /// `figures` has one for each link and number of presses. `allowed` has, for each button, a bit
    /// for each number of presses that it may have.
    #[inline(always)]
    pub fn rest<S: Semiring>(&self, link: usize, figures: &[f64], allowed: &[u16]) -> Figures {
        let k = self.states;
        let Link { cell, steps, .. } = self.links[link];

        // This has the figure of moving the cell by each amount, with the buttons so far.
        let mut reached = [S::IMPOSSIBLE; MOST_STATES];
        reached[0] = S::NOTHING;
        for &other in &self.cell_links[cell] {
            if other == link {
                continue;
            }
            let Link { button, steps, .. } = self.links[other];
            let before = reached;
            reached = [S::IMPOSSIBLE; MOST_STATES];
            for presses in bits(allowed[button].into()) {
                let figure = figures[k * other + presses];
                for (moved, &before) in before[..k].iter().enumerate() {
                    let after = &mut reached[self.remainder(moved + steps * presses)];
                    *after = S::either(*after, S::both(before, figure));
                }
            }
        }
        self.count_work((self.cell_links[cell].len() * k * k) as f64 * CONVOLUTION_NS);

        // The others must make the cell's change less this button's steps. Mod k, adding k − steps
        // takes those away.
        let change = usize::from(self.change[cell]);
        let mut rest = [S::IMPOSSIBLE; MOST_STATES];
        for (presses, rest) in rest[..k].iter_mut().enumerate() {
            *rest = reached[self.remainder(change + (k - steps) * presses)];
        }
        rest
    }

    /// `steps` mod the states. The two `%` change nothing, but spare the checks of two indices.
    #[inline(always)]
    fn remainder(&self, steps: usize) -> usize {
        debug_assert!(steps < MOST_STEPS);
        usize::from(self.remainders[steps % MOST_STEPS]) % MOST_STATES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_buttons_make_up_what_one_leaves() {
        // Three buttons move one cell, which must be switched. The links have these figures for no
        // press and for one.
        let relaxation = Relaxation::example(2, &[&[0], &[0], &[0]], &[1]);
        let figures = [0.0, 0.0, 1.0, 2.0, 3.0, 7.0];

        // If the first is not pressed, just one of the others is. If it is, neither or both are.
        let weights = relaxation.rest::<Weights>(0, &figures, &[0b11; 3]);
        assert_eq!(weights[..2], [2.0 * 3.0 + 7.0, 3.0 + 2.0 * 7.0]);
        let prices = relaxation.rest::<Prices>(0, &figures, &[0b11; 3]);
        assert_eq!(prices[..2], [2.0 + 3.0, 1.0 + 3.0]);

        // Once the third must be pressed, the second has no choice.
        let prices = relaxation.rest::<Prices>(0, &figures, &[0b11, 0b11, 0b10]);
        assert_eq!(prices[..2], [1.0 + 7.0, 2.0 + 7.0]);
    }
}
