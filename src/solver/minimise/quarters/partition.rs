//! Splits the buttons into four classes that each see little of the choice.
//!
//! If presses x change nothing, then AᵀA·x = 0 too. Mod 2 that matrix links two buttons only if
//! they share an odd number of cells, and it often falls apart where A does not. The presses on
//! each of its parts then obey equations of their own, so their rank is low. For the plus pattern
//! on a rectangle or an even torus, the parts are the cells of each row parity and column parity.

use std::array;
use std::cmp::Reverse;
use std::mem;

use super::class::CLASSES;
use super::linear::Basis;
use crate::budget::{Budget, Stopped, pace};
use crate::solver::coset::Coset;
use crate::solver::groups::Groups;
use crate::solver::minimise::signal::word_forms;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::sparse::Sparse;
use crate::solver::vector::Vector;

/// A view must fit 62 bits.
const MOST_RANK: usize = 62;
/// The most bits of a choice that two classes together may leave unseen.
const MOST_UNSEEN: usize = 4;

/// For each class and each word of the presses, the lanes that are in it.
pub type Partition = [Vec<u64>; CLASSES];

/// `None` unless there are four classes of which any two all but fix a solution, and none does
/// alone.
pub fn of<R: Ring>(
    coset: &Coset<R>,
    generators: &[Vector<R>],
    budget: &Budget,
) -> Result<Option<Partition>, Stopped> {
    match coset.kernel.row_words() {
        Some(row_words) => Ok(Some(by_parity(coset.origin.len(), row_words))),
        None => find(coset, generators, budget),
    }
}

/// The classes of a plain board, whose rows have `row_words` words each.
fn by_parity(words: usize, row_words: usize) -> Partition {
    const EVEN_LANES: u64 = 0x5555_5555_5555_5555;
    let lanes = |class: usize, word: usize| {
        let row_parity = class / 2;
        let column_parity = class % 2;
        if word / row_words % 2 == row_parity {
            EVEN_LANES << column_parity
        } else {
            0
        }
    };
    array::from_fn(|class| (0..words).map(|word| lanes(class, word)).collect())
}

/// Deals the parts of AᵀA out among the classes.
fn find<R: Ring>(
    coset: &Coset<R>,
    generators: &[Vector<R>],
    budget: &Budget,
) -> Result<Option<Partition>, Stopped> {
    let (buttons, entries) = coset.kernel.effects_size().unwrap_or_default();
    let rules_bytes = 3 * entries * size_of::<(u32, u8)>();
    let button_bytes = size_of::<u128>() + 2 * size_of::<Vec<u32>>();
    let _lease = budget.reserve(rules_bytes + buttons * button_bytes)?;
    let parts = parts(&coset.kernel.effects().unwrap_or_default(), budget)?;
    if parts.len() < CLASSES {
        return Ok(None);
    }

    let words = coset.origin.len();
    let forms: Vec<u128> = (0..words)
        .flat_map(|at| word_forms(coset.ring, generators, at))
        .collect();
    let mut spans = array::from_fn(|_| Basis::new());
    let mut partition: Partition = array::from_fn(|_| vec![0; words]);
    for part in parts {
        budget.spend(pace::TASK + pace::ITEM * generators.len() * part.len())?;
        let class = join_best_class(&mut spans, part.iter().map(|&button| forms[button]));
        for button in part {
            partition[class][button / WORD_DIGITS] |= 1 << (button % WORD_DIGITS);
        }
    }
    Ok(are_useful(&spans, generators.len()).then_some(partition))
}

/// Adds a part's forms to the span of one class, and returns its number. That is a class that spans
/// them already, or else the one that they leave smallest.
fn join_best_class(
    spans: &mut [Basis; CLASSES],
    forms: impl Iterator<Item = u128> + Clone,
) -> usize {
    let joined = spans.each_ref().map(|span| span.with(forms.clone()));
    let badness = |&class: &usize| {
        let grows = joined[class].rank() > spans[class].rank();
        (grows, joined[class].rank())
    };
    let class = (0..CLASSES).min_by_key(badness).unwrap_or(0);
    spans[class] = joined[class].clone();
    class
}

/// Whether each class sees less than the whole choice, and any two see nearly all of it.
fn are_useful(spans: &[Basis; CLASSES], nullity: usize) -> bool {
    let is_low = |span: &Basis| span.rank() <= MOST_RANK && span.rank() < nullity;
    let all_but_fix = |a: usize, b: usize| {
        let together = spans[a].with(spans[b].members.iter().copied());
        together.rank() + MOST_UNSEEN >= nullity
    };
    spans.iter().all(is_low) && (0..CLASSES).all(|a| (0..a).all(|b| all_but_fix(a, b)))
}

/// The buttons of each part of AᵀA, the largest first.
fn parts(effects: &Sparse, budget: &Budget) -> Result<Vec<Vec<usize>>, Stopped> {
    let mut groups = linked_groups(effects, budget)?;
    let mut parts = vec![Vec::new(); effects.len()];
    for button in 0..effects.len() {
        let leader = groups.leader(button as u32);
        parts[leader as usize].push(button);
    }
    parts.retain(|part| !part.is_empty());
    parts.sort_by_key(|part| Reverse(part.len()));
    Ok(parts)
}

/// Joins every two buttons that share an odd number of cells.
fn linked_groups(effects: &Sparse, budget: &Budget) -> Result<Groups, Stopped> {
    let causes = effects.transposed(effects.columns(), budget)?;
    let mut groups = Groups::new(effects.len());
    let mut is_odd = vec![false; effects.len()];
    for (button, cells) in (0..).zip(effects.rows()) {
        // Another button is visited once for each cell that the two share.
        let mut visits = 0;
        for &(cell, _) in cells {
            for &(other, _) in causes.row(cell as usize) {
                is_odd[other as usize] ^= true;
                visits += 1;
            }
        }
        budget.spend(visits * pace::ITEM)?;

        for &(cell, _) in cells {
            for &(other, _) in causes.row(cell as usize) {
                // Clearing the mark readies it for the next button.
                if mem::take(&mut is_odd[other as usize]) {
                    groups.join(button, other);
                }
            }
        }
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn a_row_of_lights_falls_into_its_even_and_its_odd_buttons() {
        // Neighbours share two cells, and buttons with one between them share one.
        let mut effects = Sparse::default();
        for cells in [0..=1, 0..=2, 1..=3, 2..=4, 3..=4] {
            effects.push(cells.map(|cell| (cell, 1)));
        }
        let parts = parts(&effects, &ample()).unwrap();
        assert_eq!(parts, [vec![0, 2, 4], vec![1, 3]]);
    }

    #[test]
    fn a_plain_board_is_split_by_row_and_column_parity() {
        // These are the first four columns of two rows.
        let corners = by_parity(2, 1).map(|rows| [rows[0] & 0b1111, rows[1] & 0b1111]);
        assert_eq!(
            corners,
            [[0b0101, 0], [0b1010, 0], [0, 0b0101], [0, 0b1010]]
        );
    }

    #[test]
    fn a_part_joins_a_class_that_spans_it_before_a_smaller_one() {
        let mut spans = array::from_fn(|_| Basis::new());
        assert_eq!(join_best_class(&mut spans, [0b001, 0b010].into_iter()), 0);
        assert_eq!(join_best_class(&mut spans, [0b100].into_iter()), 1);
        assert_eq!(join_best_class(&mut spans, [0b011].into_iter()), 0);
    }
}
