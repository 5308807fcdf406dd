//! Adds up the work of a search by count, and not by the clock, so that its steps end at the same
//! place on every machine.

use crate::budget::{Budget, Stopped};

pub struct Meter<'a> {
    pub budget: &'a Budget,
    pub spent_ns: f64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            spent_ns: 0.0,
        }
    }

    /// Counts so many `items` of work at `each_ns`, and polls the budget.
    pub fn spend(&mut self, items: usize, each_ns: f64) -> Result<(), Stopped> {
        let ns = items as f64 * each_ns;
        self.spent_ns += ns;
        self.budget.spend(ns as usize)
    }
}
