//! Counts and lists a puzzle's optimal solutions, once its minimum is proven.
//!
//! The cosets of one target are independent, so their counts multiply. Those of the targets add up.

use num_bigint::BigUint;

use super::coset::Best;
use super::minimise::Odometer;
use super::reduce::Reduction;
use super::ring::Ring;
use super::schedule::Attempt;
use super::{Optima, Tuning, vector};
use crate::budget::{Budget, Stop};
use crate::puzzle::total;

/// Each grid is passed to `check`, with its target.
pub fn find<R: Ring>(
    reduction: &impl Reduction<R>,
    attempts: &mut [Attempt<R>],
    moves: u64,
    tuning: &Tuning,
    budget: &Budget,
    check: impl Fn(&[u8], u8) -> bool,
) -> Result<Optima, Stop> {
    let (wanted, mut count, mut grids) = (tuning.solutions.unwrap_or(0), BigUint::ZERO, Vec::new());
    let (words, mut lease) = (reduction.kernels().map(|(_, words)| vector::bytes_for::<R>(words)), budget.lease());
    // A method may hold each member twice, or once on each thread.
    lease.grow(wanted.saturating_mul(words.sum::<usize>()).saturating_mul(1 + budget.threads()))?;
    for attempt in attempts.iter_mut().filter(|attempt| attempt.bound() <= moves) {
        let mut parts = Vec::new();
        for search in &mut attempt.searches {
            parts.push(search.ties(wanted, tuning, budget)?);
        }
        if attempt.fixed_weight + parts.iter().map(|ties| ties.weight).sum::<u64>() > moves {
            continue;
        }
        count += parts.iter().map(|ties| &ties.count).product::<BigUint>();
        let listed = Odometer::list(wanted - grids.len(), 1000, budget, |choices| {
            let members = Vec::from_iter(
                parts.iter().map(|ties| Best::new(ties.members[choices.pick(ties.members.len())].clone())),
            );
            let grid = reduction.grid(attempt.fixed.clone(), members.iter());
            budget.spend(20 * grid.len())?;
            assert!(total(&grid) == moves && check(&grid, attempt.target), "each listed solution is optimal");
            lease.grow(2 * grid.len()).map(|()| grid)
        });
        grids.extend(listed?);
    }
    grids.sort_unstable();
    let count = budget.decimal(&count, &mut lease)?;
    Ok(Optima { count, grids })
}
