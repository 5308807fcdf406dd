//! Branch and bound, for rules whose buttons move few cells.
//!
//! There the linear relaxation comes within a few presses of the minimum, however wide the board. The
//! search aims at the least weight that the bound allows. It drops every number of presses that the
//! relaxation rules out for a button, then tries the likeliest one for the most doubtful button, and
//! then the others. If no solution is that light, the bound rises and it starts again.
//!
//! A node costs some passes over the rules. The number of nodes cannot be foreseen, so all its steps
//! are scouting. It has no cutting planes, so on wide grids of dominoes, whose many short cycles weaken
//! the bound, it raises that bound but seldom ends.

mod relaxation;

use relaxation::{Node, Relaxation};

use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Lease, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, gcd};
use crate::solver::vector;

/// With more cells than this to the mean button, the relaxation says little.
const MOST_REACH: usize = 3;
/// A step ends once it has done this many nanoseconds of work, as the relaxation counts them.
const STEP_NS: f64 = 2e6;

pub struct BranchAndBound {
    entries: usize,
    tree: Option<Tree>,
}

struct Tree {
    relaxation: Relaxation,
    root: Node,
    /// The weights of any two solutions differ by a multiple of this.
    stride: u64,
    /// The weight that is looked for, and the nodes in which it still may be.
    aim: u64,
    open: Vec<Node>,
    lease: Lease,
}

impl BranchAndBound {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let (buttons, entries) = coset.kernel.effects_size()?;
        (buttons > 1 && entries <= MOST_REACH * buttons).then_some(Self {
            entries,
            tree: None,
        })
    }
}

impl Tree {
    fn new<R: Ring>(coset: &Coset<R>, entries: usize, budget: &Budget) -> Result<Self, Stop> {
        let (states, lease) = (coset.ring.states(), budget.lease());
        let relaxation = Relaxation::new(coset, entries, budget)?;
        let root = relaxation.root(budget)?;
        // Each domino covers one black cell, for one, so their presses are fixed modulo k.
        let sums = (0..coset.nullity())
            .map(|index| vector::weight::<R>(&coset.kernel.generator(index)) % u64::from(states));
        let stride = sums
            .fold(states, |stride, sum| gcd(stride, sum as u8))
            .into();
        let aim = vector::weight::<R>(&coset.origin) % stride;
        Ok(Self {
            open: vec![root.clone()],
            relaxation,
            root,
            stride,
            aim,
            lease,
        })
    }

    /// Works on the next node, and gives a solution if it has one of the weight that is aimed at.
    fn visit(&mut self, budget: &Budget) -> Result<Option<Vec<u8>>, Stop> {
        self.lease
            .resize((self.open.len() + 3) * self.root.bytes())?;
        let Some(mut node) = self.open.pop() else {
            self.aim += self.stride;
            self.open.push(self.root.clone());
            return Ok(None);
        };
        if !self.relaxation.tighten(&mut node, self.aim, budget)? {
            return Ok(None);
        }
        let (presses, doubtful) = self.relaxation.guess(&node);
        if crate::puzzle::total(&presses) <= self.aim && self.relaxation.is_solution(&presses) {
            return Ok(Some(presses));
        }
        if let Some(button) = doubtful {
            let mut others = node.clone();
            self.relaxation
                .restrict(&mut others, button, !(1 << presses[button]));
            self.relaxation
                .restrict(&mut node, button, 1 << presses[button]);
            self.open.extend([others, node]);
        }
        Ok(None)
    }
}

impl<R: Ring> Minimiser<R> for BranchAndBound {
    fn estimate(&self, step: Step, coset: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        let root_ns = || Relaxation::root_ns(coset, self.entries);
        (step == Step::Scout)
            .then(|| Estimate::time(self.tree.as_ref().map_or_else(root_ns, |_| STEP_NS)))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Some(tree) = &mut self.tree else {
            let tree = self.tree.insert(Tree::new(coset, self.entries, budget)?);
            let least = tree.relaxation.least_weight(&tree.root);
            tree.aim += least.saturating_sub(tree.aim).next_multiple_of(tree.stride);
            standing.bound = standing.bound.max(tree.aim.min(standing.best.weight));
            return Ok(());
        };
        let end = tree.relaxation.work_ns() + STEP_NS;
        while !standing.proven && tree.relaxation.work_ns() < end {
            if let Some(presses) = tree.visit(budget)? {
                standing.best = Best::new(vector::collect::<R>(presses.into_iter()));
            }
            standing.bound = standing.bound.max(tree.aim.min(standing.best.weight));
            standing.proven = standing.bound == standing.best.weight;
        }
        Ok(())
    }
}
