//! Counts and lists a puzzle's optimal solutions, once its minimum is proven.
//!
//! The cosets of one target are independent, so their counts multiply. Those of the targets add up.

use num_bigint::BigUint;

use super::Tuning;
use super::minimise::{Odometer, Ties};
use super::outcome::Optima;
use super::reduce::Reduction;
use super::ring::Ring;
use super::schedule::{Attempt, Search};
use crate::budget::{Budget, Lease, Stopped, heap, pace};

/// The solutions that take `moves`, which is the minimum. Each grid that is listed must pass
/// `is_optimal`, with its target.
pub fn find<R: Ring>(
    reduction: &impl Reduction<R>,
    attempts: &mut [Attempt<R>],
    moves: u64,
    tuning: &Tuning,
    budget: &Budget,
    is_optimal: impl Fn(&[u8], u8) -> bool,
) -> Result<Optima, Stopped> {
    let mut count = BigUint::ZERO;
    let mut grids = Vec::new();
    let mut lease = budget.lease();
    for attempt in attempts {
        if attempt.bound() > moves {
            continue;
        }
        let wanted = tuning.solutions.unwrap_or(0) - grids.len();
        let cosets = ties_of_each(&mut attempt.searches, wanted, tuning, &mut lease, budget)?;
        // A target that could at best tie was not searched to the end, so it may yet prove heavier.
        let weight = attempt.fixed_weight + cosets.iter().map(|ties| ties.weight).sum::<u64>();
        if weight > moves {
            continue;
        }

        count += cosets.iter().map(|ties| &ties.count).product::<BigUint>();
        let listed = Odometer::list(wanted, pace::TASK, budget, |odometer| {
            let members = pick_members(&cosets, odometer);
            let grid = reduction.grid(attempt.fixed.clone(), members.into_iter());
            budget.spend(pace::ITEM * grid.len())?;
            assert!(
                is_optimal(&grid, attempt.target),
                "each listed solution is optimal"
            );
            // The odometer keeps a second copy, to know a grid that comes again.
            lease.grow(2 * grid.len())?;
            Ok(grid)
        })?;
        grids.extend(listed);
    }

    grids.sort_unstable();
    Ok(Optima {
        is_unique: count == BigUint::from(1u8),
        count: budget.decimal(&count, &mut lease)?,
        grids,
    })
}

/// The lightest members of each coset: enough of them to combine into `wanted` solutions.
///
/// The listing goes through the last coset's members first, as an odometer turns its last dial
/// first. So the more members the later cosets have, the fewer are needed of the earlier ones.
fn ties_of_each<R: Ring>(
    searches: &mut [Search<R>],
    wanted: usize,
    tuning: &Tuning,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Ties<R>>, Stopped> {
    let mut cosets = Vec::new();
    let mut needed = wanted;
    for search in searches.iter_mut().rev() {
        let ties = search.ties(needed, tuning, budget)?;
        lease.grow(ties.members.iter().map(heap).sum())?;
        needed = needed.div_ceil(ties.members.len().max(1));
        cosets.push(ties);
    }
    cosets.reverse();
    Ok(cosets)
}

/// The member of each coset that the odometer shows.
fn pick_members<'a, R: Ring>(cosets: &'a [Ties<R>], odometer: &mut Odometer) -> Vec<&'a [R::Word]> {
    let mut members = Vec::with_capacity(cosets.len());
    for ties in cosets {
        let picked = odometer.pick(ties.members.len());
        members.push(ties.members[picked].as_slice());
    }
    members
}

#[cfg(test)]
mod tests {
    use crate::puzzle::Goal;
    use crate::solver::fixtures::{ample, listed};
    use crate::solver::{Plan, Tuning, solve};

    #[test]
    fn counts_multiply_over_cosets_and_add_over_targets() {
        // Four cells have 2, 3, 1 and 1 buttons of their own. Switching the first two takes two
        // presses in 2 × 3 ways, and switching the last two takes two in one way.
        let rules = listed(4, 2, &[&[0], &[0], &[1], &[1], &[1], &[2], &[3]]);
        let plan = Plan::new(&rules, &ample()).unwrap();
        let tuning = Tuning {
            solutions: Some(4),
            ..Tuning::default()
        };
        let outcome = solve(&plan, &[1, 1, 0, 0], &Goal::Any, &tuning, &ample()).unwrap();
        let optima = outcome.solution().unwrap().optima().unwrap();
        assert_eq!(optima.count, "7");
        assert_eq!(optima.grids.len(), 4);
    }
}
