//! The depth-first search for a solution of one weight, and then of the next that is possible.
//!
//! One [`Simplex`] serves the whole tree. It holds one side of each fork on the path to the present
//! node, and whichever cuts are of use there. Cuts hold for all solutions, so they can stay when the
//! search goes back.

use super::constraint::Constraint;
use super::fork::{self, Fork};
use super::meter::Meter;
use super::program::Program;
use super::simplex::{Pivot, Simplex};
use super::sums;
use crate::budget::{Budget, Lease, Stopped};
use crate::solver::minimise::costs::TERM_NS;
use crate::solver::ring::Ring;

/// A total is checked once it is this far above the aim, which leaves room for rounding.
const MARGIN: f64 = 0.01;
/// A node is forked once so many rounds of cuts together have raised its total by less than the
/// least gain. The root has more patience, since what it gains is gained for every node.
const NODE_PATIENCE: usize = 1;
const ROOT_PATIENCE: usize = 5;
const LEAST_GAIN: f64 = 0.03;

/// A fork on the path to the present node.
struct Choice {
    taken: Constraint,
    /// The other side, unless it has been searched.
    untried: Option<Constraint>,
}

pub struct Tree<R: Ring> {
    ring: R,
    program: Program,
    simplex: Simplex,
    /// The weight that is looked for. No solution is lighter.
    aim: u64,
    /// The weights of any two solutions differ by a multiple of this.
    stride: u64,
    path: Vec<Choice>,
    /// The claim on the path's memory.
    lease: Lease,
    /// The total before each round of cuts at the present node.
    totals: Vec<f64>,
    /// How far the last relaxation favoured each count. [`Self::take_window`] empties it.
    favours: Vec<f64>,
}

impl<R: Ring> Tree<R> {
    /// Each solution's weight must be `first_aim` plus a multiple of `stride`.
    pub fn new(ring: R, program: Program, first_aim: u64, stride: u64, budget: &Budget) -> Self {
        Self {
            ring,
            simplex: Simplex::new(program.most.clone(), 0, budget.lease()),
            program,
            aim: first_aim,
            stride,
            path: Vec::new(),
            lease: budget.lease(),
            totals: Vec::new(),
            favours: Vec::new(),
        }
    }

    /// No solution is lighter than this.
    pub fn aim(&self) -> u64 {
        self.aim
    }

    /// All the buttons, those that the last relaxation favoured least first. Each relaxation gives
    /// its window just once.
    pub fn take_window(&mut self) -> Option<Vec<u32>> {
        let favours = std::mem::take(&mut self.favours);
        if favours.is_empty() {
            return None;
        }
        Some(self.program.buttons_by(&favours))
    }

    /// Does one small piece of work. Gives the presses of a solution, if it has found one of the
    /// weight that is aimed at.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<Option<Vec<u8>>, Stopped> {
        let aim = self.aim as f64;
        if self.simplex.total() > aim + MARGIN {
            if self.simplex.checked_total(meter)? > aim {
                self.leave_node(meter)?;
            } else {
                self.rebuild_simplex(meter)?;
            }
            return Ok(None);
        }
        match self.simplex.pivot(meter)? {
            Pivot::Made => {}
            Pivot::Impossible => self.leave_node(meter)?,
            Pivot::Stuck => self.rebuild_simplex(meter)?,
            Pivot::Optimal => return self.narrow_node(meter),
        }
        Ok(None)
    }

    /// The relaxation is solved, and its total is within the aim. Either its counts are a solution,
    /// or cuts or a fork rule them out.
    fn narrow_node(&mut self, meter: &mut Meter) -> Result<Option<Vec<u8>>, Stopped> {
        let counts = self.simplex.counts();
        meter.spend(4 * counts.len(), TERM_NS)?;
        let rounded: Vec<u8> = counts.iter().map(|count| count.round() as u8).collect();
        let weight: u64 = rounded.iter().copied().map(u64::from).sum();
        if weight <= self.aim && self.program.is_solved_by(&rounded) {
            return Ok(Some(self.program.presses(&rounded)));
        }

        // A count is favoured for its presses. If it has none, then for being cheap to raise.
        let prices = self.simplex.prices();
        self.favours = counts
            .iter()
            .zip(prices)
            .map(|(count, price)| count - price)
            .collect();

        self.simplex.drop_slack();
        self.totals.push(self.simplex.total());
        if self.are_cuts_gaining() {
            let cuts = sums::find_cuts(self.ring, &self.program, &counts, meter)?;
            if !cuts.is_empty() {
                for cut in cuts {
                    self.simplex.add(cut, None, meter)?;
                }
                return Ok(None);
            }
        }

        match fork::choose(&self.program, &counts) {
            Some(Fork { nearer, farther }) => self.enter_node(nearer, Some(farther), meter)?,
            // The counts look like a solution within the aim, and yet are none.
            None => self.rebuild_simplex(meter)?,
        }
        Ok(None)
    }

    /// Whether the last few rounds of cuts have raised the total enough to try another.
    fn are_cuts_gaining(&self) -> bool {
        let patience = if self.path.is_empty() {
            ROOT_PATIENCE
        } else {
            NODE_PATIENCE
        };
        let Some(earlier) = self.totals.iter().rev().nth(patience) else {
            return true;
        };
        self.simplex.total() - earlier >= LEAST_GAIN
    }

    /// Goes down one side of a fork.
    fn enter_node(
        &mut self,
        taken: Constraint,
        untried: Option<Constraint>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let depth = self.path.len();
        self.simplex.add(taken.clone(), Some(depth), meter)?;
        self.path.push(Choice { taken, untried });
        self.totals.clear();
        let bytes = |choice: &Choice| 2 * (size_of::<Choice>() + choice.taken.bytes());
        self.lease.resize(self.path.iter().map(bytes).sum())
    }

    /// The present node has no solution within the aim, so the search goes on to the next.
    fn leave_node(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        while let Some(choice) = self.path.pop() {
            self.simplex.withdraw(self.path.len());
            if let Some(other_side) = choice.untried {
                return self.enter_node(other_side, None, meter);
            }
        }
        // No node is left, so no solution has this weight.
        self.aim += self.stride;
        self.totals.clear();
        Ok(())
    }

    /// Rounding has spoilt the tableau, so the present node starts again with a new one.
    fn rebuild_simplex(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        self.simplex.reset(meter);
        for (depth, choice) in self.path.iter().enumerate() {
            self.simplex.add(choice.taken.clone(), Some(depth), meter)?;
        }
        self.totals.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Three;

    #[test]
    fn the_aim_rises_until_a_solution_has_that_weight() {
        // Each side of a pentagon is a button, and so is one diagonal.
        let sides: [&[u32]; 6] = [&[0, 1], &[1, 2], &[2, 3], &[3, 4], &[0, 4], &[0, 2]];
        let program = Program::example(3, &sides, &[0, 0, 1, 0, 1]);
        let budget = ample();
        let meter = &mut Meter::new(&budget);
        let mut tree = Tree::new(Three, program, 0, 1, &budget);

        // The other two solutions have the weights 7 and 10.
        let solution = (0..200).find_map(|_| tree.advance(meter).unwrap());
        assert_eq!(solution, Some(vec![2, 1, 0, 0, 1, 0]));
        assert_eq!(tree.aim(), 4);
    }

    #[test]
    fn a_new_simplex_in_any_node_leads_to_the_same_weight() {
        // Each cell of a 7×7 torus has a domino to its right, and another below it.
        let dominoes = (0..49).flat_map(|cell| {
            let right = cell - cell % 7 + (cell + 1) % 7;
            [[cell, right], [cell, (cell + 7) % 49]]
        });
        let dominoes: Vec<[u32; 2]> = dominoes.collect();
        let buttons: Vec<&[u32]> = dominoes.iter().map(|pair| &pair[..]).collect();
        let budget = ample();
        let meter = &mut Meter::new(&budget);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut rebuilds = 0;
        for _ in 0..20 {
            let change = [(); 49].map(|()| rng.u8(..3));
            // Each press makes two steps, which fixes the weight mod 3.
            let first_aim = 2 * change.iter().copied().map(u64::from).sum::<u64>() % 3;
            let program = || Program::example(3, &buttons, &change);
            let new_tree = || Tree::new(Three, program(), first_aim, 3, &budget);
            let mut calm = new_tree();
            while calm.advance(meter).unwrap().is_none() {}

            let mut troubled = new_tree();
            let mut depth = 0;
            while troubled.advance(meter).unwrap().is_none() {
                if troubled.path.len() > depth {
                    troubled.rebuild_simplex(meter).unwrap();
                    rebuilds += 1;
                }
                depth = troubled.path.len();
            }
            assert_eq!(troubled.aim(), calm.aim());
        }
        assert!(rebuilds > 5, "{rebuilds}");
    }
}
