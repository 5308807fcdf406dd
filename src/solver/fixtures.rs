//! Short ways to write down the examples in the solver's unit tests.

use std::time::Duration;

use super::ring::Ring;
use super::vector::{self, Vector};
use crate::budget::Budget;
use crate::puzzle::Rules;

/// More time and memory than any example needs.
pub fn ample() -> Budget {
    Budget::alone(1, Duration::from_secs(600))
}

pub fn packed<R: Ring>(digits: &[u8]) -> Vector<R> {
    vector::collect::<R>(digits.iter().copied())
}

/// The first `len` digits of a vector.
pub fn digits<R: Ring>(vector: &[R::Word], len: usize) -> Vec<u8> {
    (0..len).map(|at| vector::get::<R>(vector, at)).collect()
}

/// A row of cells, with a button for each list of them.
pub fn listed(cells: usize, states: u8, buttons: &[&[usize]]) -> Rules {
    let lists = buttons.iter().map(|list| list.to_vec());
    let row = Rules::grid(1, cells, states).unwrap();
    row.with_buttons(lists).unwrap()
}
