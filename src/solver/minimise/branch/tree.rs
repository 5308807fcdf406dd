//! The depth-first search for a solution of one weight, and then of the next that is possible.

use super::bound::Bound;
use super::node::Node;
use super::relaxation::Relaxation;
use super::settle;
use crate::budget::{Budget, Lease, Stop};
use crate::solver::coset::Coset;
use crate::solver::ring::Ring;
use crate::solver::stride::weight_stride;
use crate::solver::vector;

/// How often a node is settled and bounded, at most, before it is split.
const NODE_ROUNDS: usize = 2;
/// The nodes that a visit may hold beside those that were open: the root, a new branch, and about
/// as much as one more for the bound.
const SPARE_NODES: usize = 3;
/// The nanoseconds that bounding a node takes for each of its weights.
const BOUND_WEIGHT_NS: usize = 30;

pub struct Tree {
    relaxation: Relaxation,
    root: Node,
    /// The weights of any two solutions differ by a multiple of this.
    stride: u64,
    /// The weight that is looked for, and the nodes in which it still may be.
    aim: u64,
    open: Vec<Node>,
    lease: Lease,
}

impl Tree {
    /// A tree that aims at the least weight that its root allows. The rules have so many `links`.
    pub fn new<R: Ring>(coset: &Coset<R>, links: usize, budget: &Budget) -> Result<Self, Stop> {
        let relaxation = Relaxation::new(coset, links, budget)?;
        let root = settle::root(&relaxation, budget)?;

        let stride = weight_stride(coset.ring, coset.kernel, coset.pricing);
        let remainder = vector::weight::<R>(&coset.origin, coset.pricing) % stride;
        let least = Bound::of(&relaxation, &root).least_weight();
        Ok(Self {
            open: vec![root.clone()],
            relaxation,
            root,
            stride,
            aim: remainder + least.saturating_sub(remainder).next_multiple_of(stride),
            lease: budget.lease(),
        })
    }

    /// No solution is lighter than this.
    pub fn aim(&self) -> u64 {
        self.aim
    }

    /// The work so far, by count and not by the clock.
    pub fn work_ns(&self) -> f64 {
        self.relaxation.work_ns()
    }

    /// Works on the next node, and gives a solution if it has one of the weight that is aimed at.
    pub fn visit(&mut self, budget: &Budget) -> Result<Option<Vec<u8>>, Stop> {
        let nodes = self.open.len() + SPARE_NODES;
        self.lease.resize(nodes * self.root.bytes())?;
        let Some(mut node) = self.open.pop() else {
            // No node is left, so no solution has this weight.
            self.aim += self.stride;
            self.open.push(self.root.clone());
            return Ok(None);
        };
        if !self.tighten(&mut node, budget)? {
            return Ok(None);
        }

        let guess = node.guess(&self.relaxation);
        let weight = self.relaxation.pricing.total(&guess);
        if weight <= self.aim && self.relaxation.is_solution(&guess) {
            return Ok(Some(guess));
        }
        // If no button has a choice left, the guess was all that the node held.
        if let Some(button) = node.most_doubtful(&self.relaxation, &guess) {
            let likeliest = 1 << guess[button];
            let mut others = node.clone();
            others.restrict(&self.relaxation, button, !likeliest);
            node.restrict(&self.relaxation, button, likeliest);
            // The last that is pushed is the next to be visited.
            self.open.push(others);
            self.open.push(node);
        }
        Ok(None)
    }

    /// Drops the presses that no solution within the aim has. Returns whether there may be one.
    fn tighten(&self, node: &mut Node, budget: &Budget) -> Result<bool, Stop> {
        for _ in 0..NODE_ROUNDS {
            settle::again(&self.relaxation, node, budget)?;
            budget.spend(BOUND_WEIGHT_NS * node.weights.len())?;
            let bound = Bound::of(&self.relaxation, node);
            if bound.exceeds(self.aim) {
                return Ok(false);
            }

            let mut has_dropped = false;
            for button in self.relaxation.buttons() {
                let kept = bound.presses_within(button, self.aim);
                if node.allowed[button] & kept == 0 {
                    return Ok(false);
                }
                if node.allowed[button] & !kept != 0 {
                    node.restrict(&self.relaxation, button, kept);
                    has_dropped = true;
                }
            }
            // Another round would only find the same bound.
            if !has_dropped && !node.unsettled.contains(&true) {
                break;
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_aim_rises_until_a_solution_has_that_weight() {
        // To switch two corners of a triangle, one side does what the other two do together.
        let budget = Budget::alone(1, Duration::MAX);
        let relaxation = Relaxation::example(2, &[&[0, 1], &[1, 2], &[0, 2]], &[1, 0, 1]);
        let root = settle::root(&relaxation, &budget).unwrap();
        let mut tree = Tree {
            open: vec![root.clone()],
            relaxation,
            root,
            stride: 1,
            aim: 0,
            lease: budget.lease(),
        };
        let solution = (0..20).find_map(|_| tree.visit(&budget).unwrap());
        assert_eq!(solution, Some(vec![0, 0, 1]));
        assert_eq!(tree.aim(), 1);
    }
}
