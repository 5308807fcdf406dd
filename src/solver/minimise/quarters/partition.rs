//! Splits the buttons into four classes that each see little of the choice.
//!
//! If presses x change nothing, then AᵀA·x = 0 too. Mod 2 that matrix links two buttons only if they
//! share an odd number of cells, and it often falls apart where A does not. The presses on each of its
//! parts then obey equations of their own, so their rank is low. For the plus pattern on a rectangle
//! or an even torus, the parts are the cells of each row parity and column parity.

use std::cmp::Reverse;

use super::linear::Basis;
use crate::budget::{Budget, Stop};
use crate::solver::coset::Coset;
use crate::solver::minimise::signal::word_forms;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::sparse::{Groups, Sparse};
use crate::solver::vector::Vector;

/// A view must fit 62 bits.
const MOST_RANK: usize = 62;
/// The most bits of a choice that two classes together may leave unseen.
const MOST_UNSEEN: usize = 4;

/// For each class and each word of the presses, the lanes that are in it.
pub type Partition = [Vec<u64>; 4];

pub fn by_parity(words: usize, row_words: usize) -> Partition {
    let lanes = |class: usize, word: usize| {
        if word / row_words % 2 == class / 2 {
            0x5555_5555_5555_5555 << (class % 2)
        } else {
            0
        }
    };
    std::array::from_fn(|class| (0..words).map(|word| lanes(class, word)).collect())
}

/// `None` unless there are four classes of which any two all but fix a solution, and none does alone.
pub fn find<R: Ring>(
    coset: &Coset<R>,
    generators: &[Vector<R>],
    budget: &Budget,
) -> Result<Option<Partition>, Stop> {
    let (buttons, entries) = coset.kernel.effects_size().unwrap_or_default();
    let _lease = budget.reserve(
        3 * entries * size_of::<(u32, u8)>()
            + buttons * (size_of::<u128>() + 2 * size_of::<Vec<u32>>()),
    )?;
    let parts = parts(&coset.kernel.effects().unwrap_or_default(), budget)?;
    if parts.len() < 4 {
        return Ok(None);
    }
    let forms = Vec::from_iter(
        (0..coset.origin.len()).flat_map(|at| word_forms(coset.ring, generators, at)),
    );
    let mut classes: [Basis; 4] = std::array::from_fn(|_| Basis::new());
    let mut partition = Partition::default().map(|_| vec![0; coset.origin.len()]);
    for part in parts {
        budget.spend(2000 + 8 * generators.len() * part.len())?;
        let joined = classes
            .each_ref()
            .map(|class| class.with(part.iter().map(|&button| forms[button])));
        // A part joins a class that spans it already, or else the one that it leaves smallest.
        let fit = |&class: &usize| {
            (
                joined[class].members.len() > classes[class].members.len(),
                joined[class].members.len(),
            )
        };
        let class = (0..4).min_by_key(fit).unwrap_or(0);
        classes[class] = joined[class].clone();
        part.iter().for_each(|button| {
            partition[class][button / WORD_DIGITS] |= 1 << (button % WORD_DIGITS)
        });
    }
    let is_low = |class: &Basis| class.members.len() <= MOST_RANK.min(generators.len() - 1);
    let together = |a: usize, b: usize| {
        classes[a]
            .with(classes[b].members.iter().copied())
            .members
            .len()
    };
    let fixes = (0..4).all(|a| (0..a).all(|b| together(a, b) + MOST_UNSEEN >= generators.len()));
    Ok((classes.iter().all(is_low) && fixes).then_some(partition))
}

/// The buttons of each part of AᵀA, the largest first.
fn parts(effects: &Sparse, budget: &Budget) -> Result<Vec<Vec<usize>>, Stop> {
    let (causes, mut groups) = (
        effects.transposed(effects.columns(), budget)?,
        Groups::new(effects.len()),
    );
    let mut is_odd = vec![false; effects.len()];
    for (button, row) in (0..).zip(effects.rows()) {
        let sharing = row
            .iter()
            .flat_map(|&(cell, _)| causes.row(cell as usize))
            .map(|&(other, _)| other);
        budget.spend(
            4 * sharing
                .clone()
                .inspect(|&other| is_odd[other as usize] ^= true)
                .fold(0, |count, _| count + 1),
        )?;
        sharing
            .filter(|&other| std::mem::take(&mut is_odd[other as usize]))
            .for_each(|other| groups.join(button, other));
    }
    let mut parts = vec![Vec::new(); effects.len()];
    (0..effects.len()).for_each(|button| parts[groups.leader(button as u32) as usize].push(button));
    parts.retain(|part| !part.is_empty());
    parts.sort_by_key(|part| Reverse(part.len()));
    Ok(parts)
}
