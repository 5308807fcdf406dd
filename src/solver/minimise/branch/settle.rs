//! Looks for the split of the prices that gives the highest bound.
//!
//! It is approached by making each button's cells agree on how likely its presses are, where a
//! price p has the weight e^(−βp). Taking just the cheapest would get stuck on the many ties. The
//! higher β is, the more the cheapest presses outweigh the others.
//!
//! The weights only steer: the bound is worked out from the prices, and holds whatever they are.

use std::mem;

use super::node::Node;
use super::relaxation::{Figures, MOST_STATES, Relaxation, Weights};
use crate::budget::{Budget, Stop};
use crate::solver::minimise::costs::CONVOLUTION_NS;

/// β starts at 1, and is doubled this often.
const DOUBLINGS: u32 = 4;
/// The β of the finished root, and of every node below it.
pub const FINAL_BETA: f64 = (1 << DOUBLINGS) as f64;
/// The most passes over the buttons at each β, and in each round of a node.
const ROOT_PASSES: usize = 40;
const NODE_PASSES: usize = 10;
/// A likelihood that moves by less than this does not wake the button's neighbours.
const SETTLED: f64 = 0.003;
/// Keeps weights within the range of a float.
const LEAST_WEIGHT: f64 = 1e-30;
/// The nanoseconds that settling a button takes, for each of its weights.
const WEIGHT_NS: usize = 20;

/// Roughly the nanoseconds that [`root`] takes, if it needs half of the passes that it may take.
pub fn root_ns(links: usize, cells: usize, states: u8) -> f64 {
    let passes = ROOT_PASSES as f64 * f64::from(DOUBLINGS + 1) / 2.0;
    let links_per_cell = links as f64 / cells as f64;
    passes * links as f64 * links_per_cell * f64::from(states).powi(2) * CONVOLUTION_NS
}

/// The node in which nothing is decided, settled at each β in turn.
pub fn root(relaxation: &Relaxation, budget: &Budget) -> Result<Node, Stop> {
    let mut node = Node::even(relaxation);
    let mut beta = 1.0;
    settle(relaxation, &mut node, beta, ROOT_PASSES, budget)?;
    for _ in 0..DOUBLINGS {
        // At twice the β, the same prices have the squares of their weights.
        beta *= 2.0;
        for weight in &mut node.weights {
            *weight *= *weight;
        }
        node.unsettled.fill(true);
        settle(relaxation, &mut node, beta, ROOT_PASSES, budget)?;
    }
    Ok(node)
}

/// Settles a node below the root, after some of its buttons were restricted.
pub fn again(relaxation: &Relaxation, node: &mut Node, budget: &Budget) -> Result<(), Stop> {
    settle(relaxation, node, FINAL_BETA, NODE_PASSES, budget)
}

/// Splits the prices of each unsettled button anew, until none is left or the passes are used up.
fn settle(
    relaxation: &Relaxation,
    node: &mut Node,
    beta: f64,
    passes: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut whole_weights = [0.0; MOST_STATES];
    for (presses, weight) in whole_weights[..relaxation.states].iter_mut().enumerate() {
        *weight = libm::exp(-beta * relaxation.price(presses));
    }
    let mut opinions = Vec::new();
    for _ in 0..passes {
        let work_before = relaxation.work_ns();
        for button in relaxation.buttons() {
            let was_unsettled = mem::take(&mut node.unsettled[button]);
            if !was_unsettled || !node.has_choice(button) {
                continue;
            }
            let links = relaxation.links_of(button);
            budget.spend(WEIGHT_NS * relaxation.states * links.len())?;

            opinions.clear();
            for link in links {
                opinions.push(opinion(relaxation, node, link));
            }
            let agreed = agree(relaxation, node, button, &whole_weights, &opinions);
            let likelihoods = &mut node.likelihoods[relaxation.states * button..];
            let moved = set_likelihoods(likelihoods, &agreed[..relaxation.states]);
            if moved > SETTLED {
                node.wake(relaxation, button);
            }
        }
        // A pass that did no work found every button settled.
        if relaxation.work_ns() == work_before {
            break;
        }
    }
    Ok(())
}

/// How much a link's cell favours each number of presses, going by its other buttons alone.
#[inline(always)]
fn opinion(relaxation: &Relaxation, node: &Node, link: usize) -> Figures {
    let mut opinion = relaxation.rest::<Weights>(link, &node.weights, &node.allowed);
    // Only the ratios matter, so the highest is scaled to 1. None may be 0, since it will divide.
    let weights = &mut opinion[..relaxation.states];
    let highest = weights
        .iter()
        .fold(f64::MIN_POSITIVE, |highest, &weight| weight.max(highest));
    let scale = 1.0 / highest;
    for weight in weights {
        *weight = (*weight * scale).max(LEAST_WEIGHT);
    }
    opinion
}

/// Splits a button's prices so that all its cells give each number of presses the same weight, and
/// returns those weights.
///
/// A cell's weight is its opinion times its link's weight. The links' weights must multiply to the
/// weight of the whole price. So the cells' weights have a fixed product, and they are equal when
/// each is the geometric mean.
#[inline(always)]
fn agree(
    relaxation: &Relaxation,
    node: &mut Node,
    button: usize,
    whole_weights: &Figures,
    opinions: &[Figures],
) -> Figures {
    debug_assert_eq!(opinions.len(), relaxation.links_of(button).len());
    let mut agreed = [0.0; MOST_STATES];
    for presses in node.options(button) {
        let mut product = whole_weights[presses];
        for opinion in opinions {
            product *= opinion[presses];
        }
        // Two cells are the usual case, and a square root is far quicker than a power.
        let mean = if opinions.len() == 2 {
            product.sqrt()
        } else {
            libm::pow(product, 1.0 / opinions.len() as f64)
        };
        for (link, opinion) in relaxation.links_of(button).zip(opinions) {
            node.weights[relaxation.states * link + presses] = mean / opinion[presses];
        }
        agreed[presses] = mean;
    }
    agreed
}

/// Sets the first `likelihoods` to `weights`, scaled to sum to 1. Returns the most that one moved.
#[inline(always)]
fn set_likelihoods(likelihoods: &mut [f32], weights: &[f64]) -> f64 {
    let scale = 1.0 / weights.iter().sum::<f64>();
    let mut moved = 0.0f64;
    for (likelihood, weight) in likelihoods.iter_mut().zip(weights) {
        let new = weight * scale;
        moved = moved.max((new - f64::from(*likelihood)).abs());
        *likelihood = new as f32;
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(unpressed: f64, pressed: f64) -> Figures {
        let mut figures = [0.0; MOST_STATES];
        figures[0] = unpressed;
        figures[1] = pressed;
        figures
    }

    #[test]
    fn the_cell_that_favours_a_press_pays_for_it() {
        let relaxation = Relaxation::example(2, &[&[0, 1]], &[1, 1]);
        let mut node = Node::even(&relaxation);
        let whole_weights = figures(1.0, 0.25);
        let opinions = [figures(1.0, 1.0), figures(1.0, 0.25)];

        // For a press, the product is 1/4 × 1 × 1/4, and its square root is 1/4. The first link's
        // weight is then 1/4, which is the whole price, and the second link's is 1, which is free.
        let agreed = agree(&relaxation, &mut node, 0, &whole_weights, &opinions);
        assert_eq!(agreed, figures(1.0, 0.25));
        assert_eq!(node.weights, [1.0, 0.25, 1.0, 1.0]);
    }

    #[test]
    fn likelihoods_sum_to_one() {
        let mut likelihoods = [0.5, 0.5];
        assert_eq!(set_likelihoods(&mut likelihoods, &[3.0, 1.0]), 0.25);
        assert_eq!(likelihoods, [0.75, 0.25]);
    }
}
