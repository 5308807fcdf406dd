//! What is left of the search below some decisions, with the split of the prices that it has found.

use super::relaxation::{MOST_STATES, Relaxation};
use crate::budget::heap;
use crate::solver::vector::bits;

#[derive(Clone)]
pub struct Node {
    /// For each link and number of presses, the weight e^(−βp) of its part p of the price.
    pub weights: Vec<f64>,
    /// For each button, a bit for each number of presses that it may still have.
    pub allowed: Vec<u16>,
    /// For each button and number of presses, how likely that is.
    pub likelihoods: Vec<f32>,
    /// For each button, whether its cells may have come to disagree about it.
    pub unsettled: Vec<bool>,
}

impl Node {
    /// The node in which nothing is decided, and each price is split evenly, at β = 1.
    pub fn even(relaxation: &Relaxation) -> Self {
        let k = relaxation.states;
        let buttons = relaxation.buttons().len();
        let mut weights = Vec::with_capacity(k * relaxation.links.len());
        for link in &relaxation.links {
            let cells = relaxation.links_of(link.button).len() as f64;
            for presses in 0..k {
                weights.push(libm::exp(-relaxation.price(presses) / cells));
            }
        }
        Self {
            weights,
            allowed: vec![u16::MAX >> (MOST_STATES - k); buttons],
            likelihoods: vec![0.0; k * buttons],
            unsettled: vec![true; buttons],
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + heap(&self.weights)
            + heap(&self.allowed)
            + heap(&self.likelihoods)
            + heap(&self.unsettled)
    }

    /// The numbers of presses that a button may still have.
    #[inline(always)]
    pub fn options(&self, button: usize) -> impl Iterator<Item = usize> + use<> {
        bits(self.allowed[button].into())
    }

    pub fn has_choice(&self, button: usize) -> bool {
        self.allowed[button].count_ones() > 1
    }

    /// Leaves a button only the numbers of presses in `kept`.
    pub fn restrict(&mut self, relaxation: &Relaxation, button: usize, kept: u16) {
        self.allowed[button] &= kept;
        debug_assert_ne!(self.allowed[button], 0);
        self.wake(relaxation, button);
    }

    /// Unsettles every button that shares a cell with this one, which has changed.
    pub fn wake(&mut self, relaxation: &Relaxation, button: usize) {
        for own in &relaxation.links[relaxation.links_of(button)] {
            for &other in &relaxation.cell_links[own.cell] {
                self.unsettled[relaxation.links[other].button] = true;
            }
        }
    }

    /// Each button's likeliest presses. They need not be a solution.
    pub fn guess(&self, relaxation: &Relaxation) -> Vec<u8> {
        let likeliest = |button: usize| {
            let likelihood = |presses| self.likelihoods[relaxation.states * button + presses];
            first_highest(self.options(button), likelihood).unwrap_or(0) as u8
        };
        relaxation.buttons().map(likeliest).collect()
    }

    /// Of the buttons that have a choice, the one for which `guess` is least likely.
    pub fn most_doubtful(&self, relaxation: &Relaxation, guess: &[u8]) -> Option<usize> {
        let doubt = |button: usize| {
            1.0 - self.likelihoods[relaxation.states * button + usize::from(guess[button])]
        };
        let undecided = relaxation
            .buttons()
            .filter(|&button| self.has_choice(button));
        first_highest(undecided, doubt)
    }
}

/// The item with the highest key, and of several such the first.
fn first_highest(items: impl Iterator<Item = usize>, key: impl Fn(usize) -> f32) -> Option<usize> {
    items.reduce(|best, item| if key(item) > key(best) { item } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_doubtful_button_is_one_that_has_a_choice() {
        let relaxation = Relaxation::example(2, &[&[0], &[0], &[0]], &[1]);
        let mut node = Node::even(&relaxation);
        node.likelihoods = vec![0.9, 0.1, 0.4, 0.6, 0.7, 0.3];
        assert_eq!(node.guess(&relaxation), [0, 1, 0]);
        assert_eq!(node.most_doubtful(&relaxation, &[0, 1, 0]), Some(1));

        node.restrict(&relaxation, 1, 0b01);
        assert_eq!(node.guess(&relaxation), [0, 0, 0]);
        assert_eq!(node.most_doubtful(&relaxation, &[0, 0, 0]), Some(2));
    }
}
