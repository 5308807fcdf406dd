//! What a node's split of the prices proves: a least weight, and presses that would exceed it.

use super::node::Node;
use super::relaxation::{Link, Prices, Relaxation, Semiring};
use super::settle::FINAL_BETA;
use crate::solver::minimise::costs::LOGARITHM_NS;

/// Far more than the rounding in any sum of prices.
const ROUNDING: f64 = 1e-4;

pub struct Bound {
    states: usize,
    /// No solution below the node is lighter.
    least: f64,
    /// For each button and number of presses, what insisting on that would add to `least`.
    extras: Vec<f64>,
}

impl Bound {
    pub fn of(relaxation: &Relaxation, node: &Node) -> Self {
        let k = relaxation.states;
        let prices = split_prices(relaxation, node);
        let mut cell_prices = vec![0.0; relaxation.cell_links.len()];
        let mut extras = vec![0.0; node.likelihoods.len()];
        for (link, &Link { button, cell, .. }) in relaxation.links.iter().enumerate() {
            // This is the least that the cell pays, for each number of presses of this button.
            let mut totals = relaxation.rest::<Prices>(link, &prices, &node.allowed);
            let mut cheapest = Prices::IMPOSSIBLE;
            for presses in node.options(button) {
                totals[presses] += prices[k * link + presses];
                cheapest = Prices::either(cheapest, totals[presses]);
            }
            // Each link of a cell finds the same price for it, but for rounding.
            cell_prices[cell] = cheapest;

            // The cells choose apart, so what each would pay beyond its cheapest adds up.
            for presses in node.options(button) {
                extras[k * button + presses] += totals[presses] - cheapest;
            }
        }
        Self {
            states: k,
            least: cell_prices.iter().sum::<f64>() - ROUNDING,
            extras,
        }
    }

    /// No solution below the node is lighter.
    pub fn least_weight(&self) -> u64 {
        self.least.ceil() as u64
    }

    /// Whether every solution below the node is heavier than `aim`.
    pub fn exceeds(&self, aim: u64) -> bool {
        self.least > aim as f64
    }

    /// A bit for each number of presses of a button that it does not rule out within `aim`.
    pub fn presses_within(&self, button: usize, aim: u64) -> u16 {
        let extras = &self.extras[self.states * button..][..self.states];
        let mut within = 0;
        for (presses, extra) in extras.iter().enumerate() {
            within |= u16::from(self.least + extra <= aim as f64) << presses;
        }
        within
    }
}

/// For each link and each allowed number of presses, its part of the price.
fn split_prices(relaxation: &Relaxation, node: &Node) -> Vec<f64> {
    let k = relaxation.states;
    let mut prices = vec![0.0; node.weights.len()];
    for button in relaxation.buttons() {
        let links = relaxation.links_of(button);
        assert!(!links.is_empty(), "a button moves a cell");
        for presses in node.options(button) {
            // The first link pays what the others leave, so that the parts add up whatever the
            // weights are.
            let mut left = relaxation.price(presses);
            for link in links.start + 1..links.end {
                let part = price_of(node.weights[k * link + presses]);
                prices[k * link + presses] = part;
                left -= part;
            }
            prices[k * links.start + presses] = left;
        }
    }
    relaxation.count_work(relaxation.links.len() as f64 * LOGARITHM_NS);
    prices
}

/// The price that a weight stands for. Any split is valid, so 0 will do for a weight out of range.
fn price_of(weight: f64) -> f64 {
    let price = -libm::log(weight) / FINAL_BETA;
    if price.is_finite() { price } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_takes_its_cheapest_presses() {
        // Both cells must be switched. The middle button does that alone, and each of the others
        // switches one. The middle one's price is split in halves.
        let relaxation = Relaxation::example(2, &[&[0], &[0, 1], &[1]], &[1, 1]);
        let mut node = Node::even(&relaxation);
        for weight in &mut node.weights {
            *weight = weight.powf(FINAL_BETA);
        }

        // Each cell pays its half. An outer button would cost its cell a half more.
        let bound = Bound::of(&relaxation, &node);
        assert_eq!(bound.least_weight(), 1);
        assert!(bound.exceeds(0));
        let within = |aim| [0, 1, 2].map(|button| bound.presses_within(button, aim));
        assert_eq!(within(1), [0b01, 0b10, 0b01]);
        assert_eq!(within(2), [0b11; 3]);
    }

    #[test]
    fn the_parts_add_up_to_the_price_whatever_the_weights_are() {
        let relaxation = Relaxation::example(3, &[&[0, 1]], &[0, 0]);
        let mut node = Node::even(&relaxation);
        node.weights = vec![1.0, 1.0, 1.0, 7.0, 0.0, f64::NAN];
        let prices = split_prices(&relaxation, &node);
        for presses in 0..3 {
            let sum = prices[presses] + prices[3 + presses];
            assert_eq!(sum, relaxation.price(presses));
        }
    }
}
