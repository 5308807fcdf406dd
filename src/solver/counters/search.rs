//! The search for a system's lightest solution, in rounds of ever more work.
//!
//! A round has two kinds of pass. A *dive* looks for any solution that is lighter than the best so
//! far. A *climb* looks only a little above the bound, where few branches are open: it finds the
//! lightest solution, or raises the bound. So the kind sets a pass's cutoff, and its [`Way`] says how it
//! goes through the solutions below that.

use std::mem;

use super::branch::Brancher;
use super::int::Int;
use super::lattice::Lattice;
use super::probe::{Halt, Presses, Probe};
use super::rounding::round_from_inside;
use super::system::System;
use super::walk;
use crate::budget::{Budget, Stopped};

/// The first round's allowance, beside what setting out takes. Most small puzzles need no other.
const FIRST_ALLOWANCE: usize = 25_000;
/// A walk goes to its end at once if that is sure to take no more than so many allowances. Until then
/// it gets one part in so many of an allowance, to find better solutions.
const WALK_AHEAD: f64 = 16.0;
const WALK_PARTS: usize = 4;
/// The work of any pass, before it has done anything.
const PASS_NS: usize = 500;

/// How a pass goes through the solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Walk,
    Branch,
    Rounding,
}

pub struct Search {
    pub system: System,
    lattice: Lattice,
    brancher: Option<Brancher>,
    pub best: Option<Presses>,
    /// No solution is lighter.
    pub bound: Int,
    /// How far above the bound the next climb looks.
    climb: Int,
    /// The work for each pass of the next round, in estimated nanoseconds.
    allowance: usize,
    has_rounded: bool,
    /// Whether the best is the lightest, or there is none.
    pub is_settled: bool,
}

impl Search {
    /// `None` if the system has no solution even outside its buttons' ranges.
    pub fn new(system: System, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(lattice) = Lattice::of(&system, budget)? else {
            return Ok(None);
        };
        let weights = system.buttons.iter().map(|button| &button.weight);
        let mut allowance = FIRST_ALLOWANCE;
        if !system.has_only_dials() {
            allowance += Brancher::setting_out_ns(&lattice);
        }
        Ok(Some(Self {
            allowance,
            climb: weights.min().cloned().unwrap_or(Int::ONE),
            system,
            lattice,
            brancher: None,
            best: None,
            bound: Int::ZERO,
            has_rounded: false,
            is_settled: false,
        }))
    }

    pub fn is_unsolvable(&self) -> bool {
        self.is_settled && self.best.is_none()
    }

    /// Each round has twice the work of the last.
    pub fn round(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let allowance = self.allowance;
        self.allowance = allowance.saturating_mul(2);
        if !self.system.has_only_dials() {
            return self.branch(allowance, budget);
        }

        let whole_walk_ns = walk::foreseen_ns(&self.system.buttons, &self.lattice);
        let walking = if whole_walk_ns <= WALK_AHEAD * allowance as f64 {
            usize::MAX
        } else {
            allowance / WALK_PARTS
        };
        self.pass(
            Way::Walk,
            &mut Probe::new(self.below_best(), walking, budget),
        )?;
        if self.is_settled || allowance < Brancher::setting_out_ns(&self.lattice) {
            return Ok(());
        }
        self.branch(allowance, budget)
    }

    /// A dive, and then climbs. Each of the two has the `allowance`.
    fn branch(&mut self, allowance: usize, budget: &Budget) -> Result<(), Stopped> {
        let mut dive = Probe::new(self.below_best(), allowance, budget);
        self.pass(Way::Branch, &mut dive)?;
        if self.best.is_none() && !self.is_settled && !self.has_rounded {
            self.has_rounded = true;
            self.pass(Way::Rounding, &mut Probe::new(None, allowance, budget))?;
        }

        let setting_out_ns = Brancher::setting_out_ns(&self.lattice);
        let mut left = allowance;
        while !self.is_settled {
            let mut cutoff = &(&self.bound + &self.climb) - &Int::ONE;
            if let Some(below_best) = self.below_best() {
                cutoff = cutoff.min(below_best);
            }
            let mut climb = Probe::new(Some(cutoff), left, budget);
            if !self.pass(Way::Branch, &mut climb)? {
                self.climb = self.climb.div_ceil(&2.into());
                break;
            }
            self.climb = &self.climb + &self.climb;
            let Some(rest) = climb.allowance.checked_sub(setting_out_ns / 4) else {
                break;
            };
            left = rest;
        }
        Ok(())
    }

    /// All the solutions up to the probe's cutoff. It counts as spent if there are more than `most`.
    pub fn list(&mut self, most: usize, probe: &mut Probe) -> Result<Vec<Presses>, Halt> {
        probe.most_listed = Some(most);
        self.go_through(Way::Branch, probe)?;
        Ok(mem::take(&mut probe.found))
    }

    fn below_best(&self) -> Option<Int> {
        let best = self.best.as_ref()?;
        Some(&best.weight - &Int::ONE)
    }

    /// Takes in what a pass finds, and says whether it got through.
    fn pass(&mut self, way: Way, probe: &mut Probe) -> Result<bool, Stopped> {
        probe.floor = self.bound.clone();
        let ended = self.go_through(way, probe);
        let has_found = !probe.found.is_empty();
        if let Some(found) = probe.found.pop() {
            self.best = Some(found);
        }
        if let Some(brancher) = &self.brancher {
            self.bound = self.bound.clone().max(brancher.bound());
        }
        // A pass that got through has seen all up to its cutoff. That settles the search if it found
        // a solution there, or if nothing lies beyond.
        if ended.is_ok() {
            match probe.least_beyond.take() {
                Some(least) if !has_found => self.bound = self.bound.clone().max(least),
                _ => self.is_settled = true,
            }
        }
        if let Some(best) = &self.best
            && (self.is_settled || self.bound >= best.weight)
        {
            self.bound = best.weight.clone();
            self.is_settled = true;
        }
        match ended {
            Err(Halt::Stopped(stop)) => Err(stop),
            ended => Ok(ended.is_ok()),
        }
    }

    fn go_through(&mut self, way: Way, probe: &mut Probe) -> Result<(), Halt> {
        probe.spend(PASS_NS)?;
        let buttons = &self.system.buttons;
        if way == Way::Walk {
            return walk::walk(buttons, &self.lattice, probe);
        }
        let brancher = match &mut self.brancher {
            Some(brancher) => brancher,
            none => none.insert(Brancher::new(&self.lattice, probe.budget)?),
        };
        if way == Way::Branch {
            return brancher.search(buttons, &self.lattice, probe);
        }
        let found = round_from_inside(buttons, &self.lattice, &brancher.basis, probe)?;
        probe.found.extend(found);
        // It has not gone through the lighter solutions.
        Err(Halt::Spent)
    }
}
