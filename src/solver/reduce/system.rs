//! Solves one part of a puzzle, by a chase and a small dense system.
//!
//! A [`Chase`] turns any presses of the free buttons into presses that put every cell right but
//! those of its *rest*. What the rest then needs is linear in the free presses. So each free button
//! gives a row: what one press of it leaves the rest needing, and after that the press itself. In
//! the Howell form of those rows, the ones that leave no need generate the kernel, and the others
//! cancel the needs of any board that can be solved.

use std::sync::Arc;

use super::chase::Chase;
use super::component::Generator;
use super::parts::Part;
use crate::budget::{Budget, Cpu, Lease, Stopped, heap, pace};
use crate::solver::echelon::Echelon;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::sparse::Sparse;
use crate::solver::vector::{self, Vector, bits, bytes_for, words_for};

/// One part, ready to solve.
pub struct System<R: Ring> {
    /// The puzzle's index of each of the part's cells and buttons.
    pub cells: Vec<u32>,
    pub buttons: Vec<u32>,
    pub effects: Arc<Sparse>,
    chase: Chase,
    /// Each row is what some free presses leave the rest needing, and then those presses.
    dense: Echelon<R>,
}

/// The answer for one part, in its own indices.
pub enum Solved {
    /// How often to press each button.
    Presses(Vec<u8>),
    /// A weight for each cell.
    Certificate(Vec<u8>),
}

impl<R: Ring> System<R> {
    pub fn new(ring: R, part: Part, lease: &mut Lease, budget: &Budget) -> Result<Self, Stopped> {
        let chase = Chase::new(&part.effects, part.cells.len(), ring.states(), budget)?;
        let need_words = words_for(chase.rest.len());
        let free = chase.free.len();
        lease.grow(free * bytes_for::<R>(need_words + words_for(free)))?;

        let rows = dense_rows(ring, &part, &chase, budget)?;
        let mut dense = Echelon::of(ring, rows, budget)?;
        // Reduced generators overlap least, so they fall into the most components.
        dense.reduce_rows(need_words * WORD_DIGITS, budget)?;
        Ok(Self {
            cells: part.cells,
            buttons: part.buttons,
            effects: part.effects.into(),
            chase,
            dense,
        })
    }

    /// The words that the needs take up in a dense row. The free presses follow them.
    fn need_words(&self) -> usize {
        words_for(self.chase.rest.len())
    }

    /// The kernel's generators: the dense rows that leave no need, chased to all the buttons.
    pub fn generators(
        &self,
        ring: R,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<Vec<Generator<R>>, Stopped> {
        let need_words = self.need_words();
        let mut free_presses = Vec::new();
        let mut orders = Vec::new();
        for pivot in self.dense.pivots() {
            if pivot.column >= need_words * WORD_DIGITS {
                free_presses.push(&pivot.row[need_words..]);
                orders.push(ring.states() / pivot.lead);
            }
        }

        // Each generator is held once here, and once more in its component.
        let buttons = self.buttons.len();
        lease.grow(2 * orders.len() * bytes_for::<R>(words_for(buttons)))?;
        let mut all_presses = Vec::new();
        for boards in free_presses.chunks(WORD_DIGITS) {
            budget.spend(pace::ITEM * boards.len() * buttons)?;
            let chased = chase_lanes(ring, &self.chase, buttons, boards);
            debug_assert!(chased.needs.iter().all(|&need| need == R::ZERO));
            all_presses.extend(unzip_lanes::<R>(&chased.presses, boards.len()));
        }
        let generators = all_presses.into_iter().zip(orders);
        Ok(generators
            .map(|(presses, order)| Generator { presses, order })
            .collect())
    }

    /// Solves for this part's cells. `change` has a digit for each cell of the whole puzzle.
    pub fn solve(&self, ring: R, change: &[u8]) -> Solved {
        // A table is quicker than dividing by a number that is not known when compiling.
        let remainders: [u8; 256] = std::array::from_fn(|value| value as u8 % ring.states());
        let add_scaled = |a: u8, b: u8, by: u8| remainders[usize::from(a + b * by)];
        let change_of = |cell: u32| change[self.cells[cell as usize] as usize];

        // A first chase presses no free button. Cancelling its needs with the dense rows adds up,
        // behind them, the free presses that do so.
        let mut presses = vec![0; self.buttons.len()];
        let first_needs = self.chase.run(&mut presses, 0, change_of, add_scaled);
        let mut row = vector::collect::<R>(first_needs.into_iter());
        self.dense.reduce(&mut row, self.need_words() * WORD_DIGITS);
        let (needs, free_presses) = row.split_at(self.need_words());
        if let Some(unmet) = vector::leading::<R>(needs, 0) {
            return Solved::Certificate(self.certificate(unmet));
        }

        // A second chase starts from those presses.
        presses.fill(0);
        for (at, times) in vector::entries::<R>(free_presses) {
            presses[self.chase.free[at] as usize] = times;
        }
        let last_needs = self.chase.run(&mut presses, 0, change_of, add_scaled);
        debug_assert!(last_needs.iter().all(|&need| need == 0));
        Solved::Presses(presses)
    }

    /// The weights that refute a board, if `unmet` is the first need that no dense row can cancel.
    fn certificate(&self, unmet: usize) -> Vec<u8> {
        let separator = self.dense.separator(unmet);
        let rest_weights = (0..self.chase.rest.len()).map(|at| vector::get::<R>(&separator, at));
        self.chase.extend_weights(rest_weights, self.buttons.len())
    }

    pub fn bytes(&self) -> usize {
        // The allocator's share of a tiny part is as large as the part.
        2 * size_of::<Self>()
            + heap(&self.cells)
            + heap(&self.buttons)
            + self.effects.bytes()
            + self.chase.bytes()
            + self.dense.bytes()
    }
}

/// For each free button, what one press of it leaves the rest needing, and then that press.
fn dense_rows<R: Ring>(
    ring: R,
    part: &Part,
    chase: &Chase,
    budget: &Budget,
) -> Result<Vec<Vector<R>>, Stopped> {
    let free = chase.free.len();
    let mut rows = Vec::with_capacity(free);
    for first in (0..free).step_by(WORD_DIGITS) {
        budget.spend(pace::TASK + pace::ITEM * part.cells.len())?;
        let end = free.min(first + WORD_DIGITS);
        let single_presses = Vec::from_iter((first..end).map(vector::unit::<R>));
        let chased = chase_lanes(ring, chase, part.buttons.len(), &single_presses);
        let needs_of_each = unzip_lanes::<R>(&chased.needs, single_presses.len());
        for (needs, press) in needs_of_each.into_iter().zip(single_presses) {
            rows.push([needs, press].concat());
        }
    }
    Ok(rows)
}

/// The chases of up to 64 boards. Every word has a lane for each board.
struct Chased<R: Ring> {
    /// A word for each button.
    presses: Vec<R::Word>,
    /// A word for each cell of the rest.
    needs: Vec<R::Word>,
}

/// Chases up to 64 boards, in which no cell is to change, from the free presses of each.
fn chase_lanes<R: Ring>(
    ring: R,
    chase: &Chase,
    buttons: usize,
    boards: &[impl AsRef<[R::Word]>],
) -> Chased<R> {
    debug_assert!(boards.len() <= WORD_DIGITS);
    let mut presses = vec![R::ZERO; buttons];
    for (lane, free_presses) in boards.iter().enumerate() {
        for (at, times) in vector::entries::<R>(free_presses.as_ref()) {
            R::put(&mut presses[chase.free[at] as usize], lane, times);
        }
    }
    let needs = Cpu::current().run(
        #[inline(always)]
        || {
            chase.run(
                &mut presses,
                R::ZERO,
                #[inline(always)]
                |_| R::ZERO,
                #[inline(always)]
                |a, b, by| ring.add(a, ring.scale(b, by)),
            )
        },
    );
    Chased { presses, needs }
}

/// A vector for each of the first `lanes` lanes of `words`. The other lanes must hold 0.
fn unzip_lanes<R: Ring>(words: &[R::Word], lanes: usize) -> Vec<Vector<R>> {
    let mut vectors = vec![vec![R::ZERO; words_for(words.len())]; lanes];
    for (position, word) in words.iter().enumerate() {
        for lane in bits(R::nonzero(word)) {
            vector::put::<R>(&mut vectors[lane], position, R::get(word, lane));
        }
    }
    vectors
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, digits, listed};
    use crate::solver::reduce::parts;
    use crate::solver::ring::Many;

    /// One cell with 4 states, and a button that moves it two steps.
    fn double_step() -> System<Many> {
        let budget = ample();
        let mut lease = budget.lease();
        let mut parts = parts::split(&listed(1, 4, &[&[0, 0]]), &mut lease, &budget).unwrap();
        System::new(Many(4), parts.remove(0), &mut lease, &budget).unwrap()
    }

    #[test]
    fn two_double_steps_change_nothing() {
        let budget = ample();
        let generators = double_step().generators(Many(4), &mut budget.lease(), &budget);
        let generators = generators.unwrap();
        assert_eq!(generators.len(), 1);
        assert_eq!(digits::<Many>(&generators[0].presses, 1), [2]);
        assert_eq!(generators[0].order, 2);
    }

    #[test]
    fn double_steps_make_only_even_changes() {
        let system = double_step();
        let Solved::Presses(presses) = system.solve(Many(4), &[2]) else {
            panic!("an even change can be made");
        };
        assert_eq!(presses[0] % 2, 1);

        // Twice the cell's state is the same after a press, but not after a single step.
        let Solved::Certificate(weights) = system.solve(Many(4), &[1]) else {
            panic!("an odd change cannot be made");
        };
        assert_eq!(weights, [2]);
    }
}
