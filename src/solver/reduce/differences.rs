//! Rewrites the rules so that each button seems to move fewer cells.
//!
//! Each cell has an *equation*: the presses of its buttons must add up to its change. Adding one
//! equation to another changes no solution, and doing so while it removes entries finds differences.
//! Let any interval of a row be a button. In the differences between neighbouring cells, each button
//! then moves just the two at its ends, which suits the methods for buttons that move few cells.

use std::cmp::Reverse;

use crate::budget::{Budget, Stopped};
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;
use crate::solver::vector::{self, Vector, add_scaled, count_entries};

/// It is tried only with at least so many buttons to a cell, and more cells than this to a button.
const LEAST_BUTTONS_TO_A_CELL: usize = 2;
const FEW_CELLS_TO_A_BUTTON: usize = 2;
/// Nor is it tried if setting each equation against every other takes more nanoseconds than this.
const LONGEST_PASS_NS: f64 = 2e6;
/// Differences show within a few passes, one for each direction of the board.
const MOST_PASSES: usize = 12;
/// A smaller gain than this factor would only blur the shape of the rules, which a sweep follows.
const LEAST_GAIN: usize = 2;

/// The effects of the same buttons on other sums of the cells, if those have far fewer entries.
pub fn thinned<R: Ring>(
    ring: R,
    effects: &Sparse,
    budget: &Budget,
) -> Result<Option<Sparse>, Stopped> {
    let buttons = effects.len();
    let cells = effects.columns();
    let entries: usize = effects.rows().map(<[_]>::len).sum();
    let words = vector::words_for(buttons);
    let one_against_all_ns = cells as f64 * vector::pass_ns::<R>(words);
    if buttons < LEAST_BUTTONS_TO_A_CELL * cells
        || entries <= FEW_CELLS_TO_A_BUTTON * buttons
        || cells as f64 * one_against_all_ns > LONGEST_PASS_NS
    {
        return Ok(None);
    }

    let _lease = budget.reserve(cells * vector::bytes_for::<R>(words) + 2 * effects.bytes())?;
    let mut equations = vec![vec![R::ZERO; words]; cells];
    for (button, effect) in effects.rows().enumerate() {
        for &(cell, steps) in effect {
            vector::put::<R>(&mut equations[cell as usize], button, steps);
        }
    }
    for _ in 0..MOST_PASSES {
        if !thin_each(ring, &mut equations, one_against_all_ns as usize, budget)? {
            break;
        }
    }

    let left: usize = equations.iter().map(|own| count_entries::<R>(own)).sum();
    if LEAST_GAIN * left > entries {
        return Ok(None);
    }
    let mut by_cell = Sparse::with_capacity(left);
    for equation in &equations {
        by_cell.push(vector::entries::<R>(equation).map(|(button, steps)| (button as u32, steps)));
    }
    by_cell.transposed(buttons, budget).map(Some)
}

/// Gives each equation the one addition that thins it most, and says whether any was thinned. The
/// fullest go first, while their neighbours are still much like them.
fn thin_each<R: Ring>(
    ring: R,
    equations: &mut [Vector<R>],
    each_ns: usize,
    budget: &Budget,
) -> Result<bool, Stopped> {
    let mut order = Vec::from_iter(0..equations.len());
    order.sort_by_cached_key(|&cell| Reverse(count_entries::<R>(&equations[cell])));
    let mut has_thinned = false;
    for cell in order {
        budget.spend(2 * each_ns)?;
        if let Some(thinner) = thinnest_sum(ring, equations, cell) {
            equations[cell] = thinner;
            has_thinned = true;
        }
    }
    Ok(has_thinned)
}

/// A cell's equation plus or minus one other, if any such sum has fewer entries.
fn thinnest_sum<R: Ring>(ring: R, equations: &[Vector<R>], cell: usize) -> Option<Vector<R>> {
    let own = &equations[cell];
    let signs = &[ring.minus(1), 1][..usize::from(ring.states() - 1).min(2)];
    let mut fewest = count_entries::<R>(own);
    let mut thinnest = None;
    let mut sum = own.clone();
    for other in (0..equations.len()).filter(|&other| other != cell) {
        for &sign in signs {
            sum.copy_from_slice(own);
            add_scaled(ring, &mut sum, &equations[other], sign);
            let entries = count_entries::<R>(&sum);
            if entries < fewest {
                fewest = entries;
                thinnest = Some(sum.clone());
            }
        }
    }
    thinnest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Many;

    #[test]
    fn an_interval_comes_to_move_just_its_ends() {
        let mut intervals = Sparse::default();
        for first in 0..12 {
            for last in first..12 {
                intervals.push((first..=last).map(|cell| (cell, 1)));
            }
        }
        let thin = thinned(Many(6), &intervals, &ample()).unwrap().unwrap();
        assert_eq!(thin.len(), intervals.len());
        assert!(thin.rows().all(|ends| (1..=2).contains(&ends.len())));
    }
}
