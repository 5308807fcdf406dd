//! Reduces a board that is plain but for a few cells that do not count, its *wildcards*.
//!
//! An *ending* says how far each wildcard moves. With an ending written into the change, the board is
//! plain, and has all the methods of a plain one. So q wildcards make k^q plain puzzles, of which
//! some may have no solution.

use std::borrow::Cow;
use std::iter;

use super::{Plain, Reduced, Reduction, SizedKernel};
use crate::budget::{Budget, Stopped, heap, pace};
use crate::puzzle::{Pricing, Rules};
use crate::solver::coset::{Coset, Kernel};
use crate::solver::echelon::Echelon;
use crate::solver::ring::Sliced;
use crate::solver::vector::{self, Vector};

/// That allows four wildcards with 3 states, and six with 2.
const MOST_ENDINGS: usize = 81;
/// A board with fewer cells has so few solutions that one search of them all is quicker.
const FEWEST_CELLS: usize = 100;

/// Whether rules with plain presses have few enough wildcards, and enough cells to gain by this reduction.
pub fn suit(rules: &Rules) -> bool {
    endings(rules) <= MOST_ENDINGS && rules.cells() >= FEWEST_CELLS
}

fn endings(rules: &Rules) -> usize {
    usize::from(rules.states()).saturating_pow(rules.ignored().len() as u32)
}

pub struct Wildcards<R: Sliced> {
    plain: Plain<R>,
    wildcards: Vec<u32>,
    endings: usize,
    /// The generators beyond the plain board's. They move only wildcards.
    extras: Vec<Vector<R>>,
    orders: Vec<u8>,
}

impl<R: Sliced> Wildcards<R> {
    pub fn new(rules: &Rules, budget: &Budget) -> Result<Self, Stopped> {
        let plain = Plain::new(rules.rows(), rules.cols(), budget)?;
        let mut reduction = Self {
            orders: plain.orders().to_vec(),
            plain,
            wildcards: rules.ignored().to_vec(),
            endings: endings(rules),
            extras: Vec::new(),
        };

        // The endings that presses can make alone are a linear space. Those of its members whose
        // highest digits are in different places are independent, so one for each place spans it.
        let states = R::default().states();
        let mut change = vec![0; rules.cells()];
        for place in 0..reduction.wildcards.len() as u32 {
            let first = usize::from(states).pow(place);
            for ending in first..2 * first {
                reduction.write_ending(ending, &mut change, budget)?;
                if let Ok(presses) = reduction.plain.solve(&change) {
                    reduction.extras.push(presses);
                    reduction.orders.push(states);
                    break;
                }
            }
        }
        Ok(reduction)
    }

    /// Moves each wildcard by its digit of the ending's number. It polls for the solve that follows.
    fn write_ending(
        &self,
        mut ending: usize,
        change: &mut [u8],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let states = usize::from(R::default().states());
        for &cell in &self.wildcards {
            change[cell as usize] = (ending % states) as u8;
            ending /= states;
        }
        budget.spend(pace::WORD * change.len())
    }

    /// The certificate of a change that has no solution with any ending.
    ///
    /// Each ending has a certificate of its own, which asks something of the wildcards. No ending
    /// meets all those demands, so some sum of them asks the impossible: it gives the wildcards no
    /// weight, and yet weighs the change. Elimination finds that sum.
    fn certificate(&self, change: &[u8], budget: &Budget) -> Result<Vec<u8>, Stopped> {
        let ring = R::default();
        let mut lease = budget.lease();
        let packed_change = vector::collect::<R>(change.iter().copied());
        // A row has the weights of the wildcards, the weighted change, and from its second word on
        // all the weights.
        let weighted_column = self.wildcards.len();
        let mut rows = Echelon::of(ring, [], budget)?;
        let mut ended = change.to_vec();
        for ending in 0..self.endings {
            self.write_ending(ending, &mut ended, budget)?;
            let Err(weights) = self.plain.solve(&ended) else {
                unreachable!("no ending has a solution")
            };
            let packed = vector::collect::<R>(weights.iter().copied());
            let mut row = vec![R::ZERO];
            for (column, &cell) in self.wildcards.iter().enumerate() {
                vector::put::<R>(&mut row, column, weights[cell as usize]);
            }
            vector::put::<R>(
                &mut row,
                weighted_column,
                vector::dot(ring, &packed, &packed_change),
            );
            row.extend(packed);
            lease.grow(heap(&row))?;
            rows.insert(row, budget)?;

            if let Some(sum) = rows.pivots().find(|pivot| pivot.column == weighted_column) {
                let weight_of = |cell| vector::get::<R>(&sum.row[1..], cell);
                return Ok((0..change.len()).map(weight_of).collect());
            }
        }
        unreachable!("demands that cannot all be met have an impossible sum")
    }
}

/// All the quiet patterns of the rules. No search uses this kernel: they have the plain one.
impl<R: Sliced> Kernel<R> for Wildcards<R> {
    fn orders(&self) -> &[u8] {
        &self.orders
    }

    fn member(&self, choice: &[R::Word]) -> Vector<R> {
        let mut sum = vec![R::ZERO; self.plain.words()];
        for (index, times) in vector::entries::<R>(choice) {
            let generator = match index.checked_sub(self.plain.orders().len()) {
                Some(extra) => Cow::Borrowed(self.extras[extra].as_slice()),
                None => self.plain.generator(index),
            };
            vector::add_scaled(R::default(), &mut sum, &generator, times);
        }
        sum
    }

    fn stored(&self) -> Option<&[Vector<R>]> {
        None
    }
}

impl<R: Sliced> Reduction<R> for Wildcards<R> {
    fn reduce(
        &self,
        change: &[u8],
        pricing: Pricing,
        budget: &Budget,
    ) -> Result<Reduced<'_, R>, Stopped> {
        let mut cosets = Vec::new();
        let mut ended = change.to_vec();
        for ending in 0..self.endings {
            self.write_ending(ending, &mut ended, budget)?;
            if let Ok(origin) = self.plain.solve(&ended) {
                cosets.push(Coset {
                    ring: R::default(),
                    pricing,
                    origin,
                    kernel: &self.plain,
                });
            }
        }
        if cosets.is_empty() {
            return Ok(Reduced::Unsolvable(self.certificate(change, budget)?));
        }
        Ok(Reduced::OneOf(cosets))
    }

    fn most_alternatives(&self) -> usize {
        usize::from(R::default().states()).pow(self.extras.len() as u32)
    }

    fn kernels(&self) -> impl Iterator<Item = SizedKernel<'_, R>> {
        iter::once(SizedKernel {
            kernel: self,
            words: self.plain.words(),
        })
    }

    fn grid<'a>(&self, fixed: Vec<u8>, members: impl Iterator<Item = &'a [R::Word]>) -> Vec<u8> {
        self.plain.grid(fixed, members)
    }

    fn bytes(&self) -> usize {
        let extras: usize = self.extras.iter().map(heap).sum();
        self.plain.bytes() + extras + heap(&self.wildcards) + heap(&self.orders)
    }
}
