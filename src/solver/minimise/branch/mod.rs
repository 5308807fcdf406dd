//! Branch and bound, for rules whose buttons move few cells.
//!
//! There the linear relaxation comes within a few presses of the minimum, however wide the board.
//! The search aims at the least weight that the bound allows. It drops every number of presses that
//! the relaxation rules out for a button, then tries the likeliest one for the most doubtful
//! button, and then the others. If no solution is that light, the bound rises and it starts again.
//!
//! A node costs some passes over the rules. The number of nodes cannot be foreseen, so all its
//! steps are scouting. It has no cutting planes, so on wide grids of dominoes, whose many short
//! cycles weaken the bound, it raises that bound but seldom ends.
//!
//! [`relaxation`] explains the bound. For each [`node`] of the [`tree`], [`settle`] looks for a
//! good split of the prices, and [`bound`] works out what that split proves.

mod bound;
mod node;
mod relaxation;
mod settle;
mod tree;

use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::vector;
use tree::Tree;

/// With more cells than this to the mean button, the relaxation says little.
const MOST_REACH: usize = 3;
/// On wide rules few of the buttons are pressed, and it stays close for longer.
const MOST_WIDE_REACH: usize = 4;
/// A step ends once it has done this many nanoseconds of work, as the relaxation counts them.
const STEP_NS: f64 = 2e6;

pub struct BranchAndBound {
    /// The size of the rules: the buttons, and the cells that they move in all.
    buttons: usize,
    links: usize,
    /// The first step makes it.
    tree: Option<Tree>,
}

impl BranchAndBound {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let (buttons, links) = coset.kernel.effects_size()?;
        let most_reach = if coset.is_wide() {
            MOST_WIDE_REACH
        } else {
            MOST_REACH
        };
        if buttons <= 1 || links > most_reach * buttons {
            return None;
        }
        Some(Self {
            buttons,
            links,
            tree: None,
        })
    }
}

impl<R: Ring> Minimiser<R> for BranchAndBound {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        if step != Step::Scout {
            return None;
        }
        if self.tree.is_some() {
            return Some(Estimate::time(STEP_NS));
        }
        // The rank of the rules stands in for the number of cells.
        let cells = self.buttons.saturating_sub(coset.nullity()).max(1);
        let ns = settle::root_ns(self.links, cells, coset.ring.states());
        Some(Estimate::time(ns))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Some(tree) = &mut self.tree else {
            let tree = Tree::new(coset, self.links, budget)?;
            raise_bound(standing, &tree);
            self.tree = Some(tree);
            return Ok(());
        };
        let end_ns = tree.work_ns() + STEP_NS;
        while !standing.proven && tree.work_ns() < end_ns {
            if let Some(presses) = tree.visit(budget)? {
                let presses = vector::collect::<R>(presses.into_iter());
                standing.best = Best::new(presses, coset.pricing);
            }
            raise_bound(standing, tree);
            standing.proven = standing.bound == standing.best.weight;
        }
        Ok(())
    }
}

/// The tree has ruled out every weight below the one that it aims at.
fn raise_bound<R: Ring>(standing: &mut Standing<R>, tree: &Tree) {
    standing.bound = standing.bound.max(tree.aim().min(standing.best.weight));
}
