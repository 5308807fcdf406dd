//! One pass over the solutions up to some weight, within an allowance of work.

use super::int::Int;
use crate::budget::{Budget, Stopped};

/// Why a pass ended before it was through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Its allowance is used up, its list is full, or it has found all that it was after. That depends
    /// on the puzzle alone.
    Spent,
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(stop: Stopped) -> Self {
        Self::Stopped(stop)
    }
}

/// A solution of a system: how often to press each of its buttons.
#[derive(Clone, Debug)]
pub struct Presses {
    pub weight: Int,
    pub times: Vec<Int>,
}

pub struct Probe<'a> {
    pub budget: &'a Budget,
    /// The work that is left, in estimated nanoseconds.
    pub allowance: usize,
    /// It is known that no solution is lighter, so one of this weight ends the pass.
    pub floor: Int,
    /// Heavier solutions are not wanted.
    pub cutoff: Option<Int>,
    /// The least bound of all that the cutoff has turned away.
    pub least_beyond: Option<Int>,
    /// If all solutions up to the cutoff are wanted, and not just a lightest: how many may be.
    pub most_listed: Option<usize>,
    /// Those, or the lightest so far.
    pub found: Vec<Presses>,
}

impl<'a> Probe<'a> {
    pub fn new(cutoff: Option<Int>, allowance: usize, budget: &'a Budget) -> Self {
        Self {
            budget,
            allowance,
            floor: Int::ZERO,
            cutoff,
            least_beyond: None,
            most_listed: None,
            found: Vec::new(),
        }
    }

    /// For work that is sure to end, and of no use until it has.
    pub fn unlimited(budget: &'a Budget) -> Self {
        Self::new(None, usize::MAX, budget)
    }

    #[inline]
    pub fn spend(&mut self, ns: usize) -> Result<(), Halt> {
        self.budget.spend(ns)?;
        self.allowance = self.allowance.checked_sub(ns).ok_or(Halt::Spent)?;
        Ok(())
    }

    /// Whether solutions that weigh at least so much may be wanted.
    #[inline]
    pub fn admits(&mut self, bound: &Int) -> bool {
        if self.cutoff.as_ref().is_none_or(|cutoff| bound <= cutoff) {
            return true;
        }
        if self.least_beyond.as_ref().is_none_or(|least| bound < least) {
            self.least_beyond = Some(bound.clone());
        }
        false
    }

    /// Keeps a solution whose weight it [admits](Self::admits).
    pub fn keep(&mut self, presses: Presses) -> Result<(), Halt> {
        if let Some(most) = self.most_listed {
            if self.found.len() == most {
                return Err(Halt::Spent);
            }
            self.found.push(presses);
            return Ok(());
        }
        let is_lightest = presses.weight <= self.floor;
        self.cutoff = Some(&presses.weight - &Int::ONE);
        self.found = vec![presses];
        if is_lightest {
            return Err(Halt::Spent);
        }
        Ok(())
    }
}
