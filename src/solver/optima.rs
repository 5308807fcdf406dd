//! Counts and lists a puzzle's optimal solutions, once its minimum is proven.
//!
//! The cosets of one target are independent, so their counts multiply. Those of the targets add up.

use num_bigint::BigUint;

use super::coset::Best;
use super::minimise::{Odometer, Search, Ties};
use super::reduce::Reduction;
use super::ring::Ring;
use super::schedule::Attempt;
use super::{Optima, Tuning};
use crate::budget::{Budget, Lease, Stop, heap};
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
    let wanted = tuning.solutions.unwrap_or(0);
    let mut count = BigUint::ZERO;
    let mut grids = Vec::new();
    let mut lease = budget.lease();
    for attempt in attempts
        .iter_mut()
        .filter(|attempt| attempt.bound() <= moves)
    {
        let parts = ties_of_each(
            &mut attempt.searches,
            wanted - grids.len(),
            tuning,
            &mut lease,
            budget,
        )?;
        if attempt.fixed_weight + parts.iter().map(|ties| ties.weight).sum::<u64>() > moves {
            continue;
        }
        count += parts.iter().map(|ties| &ties.count).product::<BigUint>();
        let listed = Odometer::list(wanted - grids.len(), 1000, budget, |choices| {
            let members = Vec::from_iter(
                parts
                    .iter()
                    .map(|ties| Best::new(ties.members[choices.pick(ties.members.len())].clone())),
            );
            let grid = reduction.grid(attempt.fixed.clone(), members.iter());
            budget.spend(20 * grid.len())?;
            assert!(
                total(&grid) == moves && check(&grid, attempt.target),
                "each listed solution is optimal"
            );
            lease.grow(2 * grid.len()).map(|()| grid)
        });
        grids.extend(listed?);
    }
    grids.sort_unstable();
    let is_unique = count == BigUint::from(1u8);
    let count = budget.decimal(&count, &mut lease)?;
    Ok(Optima {
        count,
        grids,
        is_unique,
    })
}

/// The lightest members of each coset: enough of them to combine into `wanted` solutions.
///
/// The listing goes through the last coset's members first, as an odometer turns its last dial first. So the more
/// members the later cosets have, the fewer are needed of the earlier ones.
fn ties_of_each<R: Ring>(
    searches: &mut [Search<R>],
    wanted: usize,
    tuning: &Tuning,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Ties<R>>, Stop> {
    let mut parts = Vec::new();
    let mut needed = wanted;
    for search in searches.iter_mut().rev() {
        let ties = search.ties(needed, tuning, budget)?;
        lease.grow(ties.members.iter().map(heap).sum())?;
        needed = needed.div_ceil(ties.members.len().max(1));
        parts.push(ties);
    }
    parts.reverse();
    Ok(parts)
}
