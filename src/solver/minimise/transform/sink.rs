//! Where the high scores of a scan go.

use super::shape::Shape;
use crate::solver::minimise::ties::Tally;

/// Receives the choices that score well.
pub trait Sink: Send {
    /// Lower scores are of no interest, though a few may still be handed over.
    fn floor(&self) -> i32;
    fn take(&mut self, choice: u64, score: i32);
}

impl Sink for Tally<u64> {
    fn floor(&self) -> i32 {
        self.score.max(i32::MIN.into()) as i32
    }

    fn take(&mut self, choice: u64, score: i32) {
        self.add(score.into(), choice);
    }
}

/// Tallies each solution once, though a shape may have several choices that give it.
pub struct Counter<'a> {
    pub tally: Tally<u64>,
    shape: &'a Shape,
    /// The order of each generator.
    orders: &'a [u8],
    /// Whether there are more choices than solutions.
    has_repeats: bool,
}

impl<'a> Counter<'a> {
    pub fn new(keep: usize, shape: &'a Shape, orders: &'a [u8]) -> Self {
        let solutions: f64 = orders.iter().copied().map(f64::from).product();
        Self {
            tally: Tally::new(keep),
            shape,
            orders,
            has_repeats: shape.choices() > solutions,
        }
    }

    /// Of the choices that give one solution, just one takes each generator less than its order.
    fn is_within_orders(&self, choice: u64) -> bool {
        let multipliers = self.shape.multipliers(choice);
        let mut pairs = multipliers.iter().zip(self.orders);
        pairs.all(|(times, order)| times < order)
    }
}

impl Sink for Counter<'_> {
    fn floor(&self) -> i32 {
        self.tally.floor()
    }

    fn take(&mut self, choice: u64, score: i32) {
        if !self.has_repeats || self.is_within_orders(choice) {
            self.tally.take(choice, score);
        }
    }
}
