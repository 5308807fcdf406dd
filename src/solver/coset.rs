//! What reduction hands to the minimisers: one solution, and the kernel that leads to all others.

use std::borrow::Cow;

use super::ring::Ring;
use super::sparse::Sparse;
use super::vector::{self, Vector};
use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::Pricing;

/// Reduction puts a kernel in reduced echelon form if it has at most so many generators. One with
/// more has too many members to visit, and so gains nothing from that form.
pub const MOST_IN_ECHELON: usize = 128;

/// The press patterns that change nothing.
///
/// Each is one sum of the generators, with generator i taken fewer than `orders()[i]` times. In a coset's
/// kernel, up to [`MOST_IN_ECHELON`] generators are in reduced echelon form.
pub trait Kernel<R: Ring>: Sync {
    /// For each generator, how many of its multiples add something new, counting 0.
    fn orders(&self) -> &[u8];

    /// The sum of the generators, each times its digit of `choice`.
    fn member(&self, choice: &[R::Word]) -> Vector<R>;

    /// The generators, unless they are too large to keep.
    fn stored(&self) -> Option<&[Vector<R>]>;

    /// The words in a row, if the vectors are the rows of a plain board.
    fn row_words(&self) -> Option<usize> {
        None
    }

    fn is_plain(&self) -> bool {
        self.row_words().is_some()
    }

    /// The sparse rules: what the button at each position does, with the cells numbered from 0.
    /// A "cell" here may be a sum of the board's cells. These rules have the same kernel, but must
    /// never be set against the board.
    ///
    /// A plain board has none, since the methods that use them would break its ties otherwise.
    fn effects(&self) -> Option<Sparse> {
        None
    }

    /// How many buttons and entries [`Self::effects`] has.
    fn effects_size(&self) -> Option<(usize, usize)> {
        None
    }

    /// One generator, which is worked out if it is not stored.
    fn generator(&self, index: usize) -> Cow<'_, [R::Word]> {
        match self.stored() {
            Some(generators) => Cow::Borrowed(&generators[index]),
            None => Cow::Owned(self.member(&vector::unit::<R>(index))),
        }
    }
}

/// All solutions of one component of a puzzle: `origin` plus each member of its kernel. A plain
/// board is one component.
///
/// Where the generators are in echelon form, `origin` is reduced by them. In a field, the order
/// of the solutions as grids is then the order of their choices.
pub struct Coset<'a, R: Ring> {
    pub ring: R,
    pub pricing: Pricing,
    pub origin: Vector<R>,
    pub kernel: &'a dyn Kernel<R>,
}

/// Every generator, in memory.
pub struct Generators<'a, R: Ring> {
    pub vectors: Cow<'a, [Vector<R>]>,
    /// The claim on their memory, unless they are the kernel's own.
    _lease: Option<Lease>,
}

impl<R: Ring> Coset<'_, R> {
    /// How many generators the kernel has.
    pub fn nullity(&self) -> usize {
        self.kernel.orders().len()
    }

    /// Whether its rules have many more buttons than cells: a quarter of them, or more, are spare.
    pub fn is_wide(&self) -> bool {
        let size = self.kernel.effects_size();
        size.is_some_and(|(buttons, _)| 4 * self.nullity() >= buttons)
    }

    /// How far every solution moves each cell of these `effects`, which must be its kernel's.
    pub fn change(&self, effects: &Sparse) -> Vec<u8> {
        // All solutions move the cells alike, so the origin can stand for them.
        effects.sum_rows(vector::entries::<R>(&self.origin), self.ring.states())
    }

    /// How many solutions there are.
    pub fn solutions(&self) -> f64 {
        let orders = self.kernel.orders();
        orders.iter().map(|&order| f64::from(order)).product()
    }

    /// The origin plus the generators, each times its digit of `choice`.
    pub fn solution(&self, choice: &[R::Word]) -> Vector<R> {
        let mut solution = self.kernel.member(choice);
        vector::add_scaled(self.ring, &mut solution, &self.origin, 1);
        solution
    }

    /// The solution at `index` in reading order, for a field.
    pub fn solution_at(&self, index: u128) -> Vector<R> {
        // The choice is `index` written in base k, with the first generator's digit the highest.
        let radix = u128::from(self.ring.states());
        let digits = (0..self.nullity() as u32)
            .rev()
            .map(|place| (index / radix.pow(place) % radix) as u8);
        self.solution(&vector::collect::<R>(digits))
    }

    pub fn generators(&self, budget: &Budget) -> Result<Generators<'_, R>, Stopped> {
        if let Some(stored) = self.kernel.stored() {
            return Ok(Generators {
                vectors: stored.into(),
                _lease: None,
            });
        }
        let lease = budget.reserve(self.nullity() * vector::bytes_for::<R>(self.origin.len()))?;
        Ok(Generators {
            vectors: self.copy_generators(budget)?.into(),
            _lease: Some(lease),
        })
    }

    /// A copy of every generator. The caller claims the memory for it.
    pub fn copy_generators(&self, budget: &Budget) -> Result<Vec<Vector<R>>, Stopped> {
        let mut vectors = Vec::with_capacity(self.nullity());
        for index in 0..self.nullity() {
            budget.check()?;
            vectors.push(self.kernel.generator(index).into_owned());
        }
        Ok(vectors)
    }
}

/// The lightest solution seen, and of equally light ones the first in reading order.
#[derive(Clone)]
pub struct Best<R: Ring> {
    pub presses: Vector<R>,
    pub weight: u64,
}

impl<R: Ring> Best<R> {
    pub fn new(presses: Vector<R>, pricing: Pricing) -> Self {
        Self {
            weight: vector::weight::<R>(&presses, pricing),
            presses,
        }
    }

    /// Keeps `presses`, whose weight is given, if they are better.
    #[inline(always)]
    pub fn offer(&mut self, ring: R, presses: &[R::Word], weight: u64) {
        let is_better = weight < self.weight
            || (weight == self.weight && vector::precedes(ring, presses, &self.presses));
        if is_better {
            self.presses.copy_from_slice(presses);
            self.weight = weight;
        }
    }

    pub fn merge(&mut self, ring: R, other: &Self) {
        self.offer(ring, &other.presses, other.weight);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, digits, packed};
    use crate::solver::ring::Three;

    /// The kernel with the generators 1 0 1 and 0 1 2, which it does not store.
    struct Example;

    impl Kernel<Three> for Example {
        fn orders(&self) -> &[u8] {
            &[3, 3]
        }

        fn member(&self, choice: &[[u64; 2]]) -> Vector<Three> {
            let generators = [packed::<Three>(&[1, 0, 1]), packed::<Three>(&[0, 1, 2])];
            vector::combine(Three, &generators, choice, 1)
        }

        fn stored(&self) -> Option<&[Vector<Three>]> {
            None
        }
    }

    #[test]
    fn a_solution_begins_with_the_digits_of_its_index() {
        let coset = Coset {
            ring: Three,
            pricing: Pricing::FORWARDS,
            origin: packed::<Three>(&[0, 0, 1]),
            kernel: &Example,
        };
        assert_eq!(coset.solutions(), 9.0);
        // Five is 12 in base 3. The last digit is 1 + 1·1 + 2·2 = 6, which is 0.
        assert_eq!(digits::<Three>(&coset.solution_at(5), 3), [1, 2, 0]);

        let generators = coset.generators(&ample()).unwrap();
        assert_eq!(digits::<Three>(&generators.vectors[1], 3), [0, 1, 2]);
    }

    #[test]
    fn the_best_is_the_lightest_and_then_the_first() {
        let mut best = Best::<Three>::new(packed::<Three>(&[1, 1, 0]), Pricing::FORWARDS);
        best.offer(Three, &packed::<Three>(&[0, 2, 0]), 2);
        best.offer(Three, &packed::<Three>(&[1, 0, 1]), 2);
        best.offer(Three, &packed::<Three>(&[0, 1, 2]), 3);
        assert_eq!(digits::<Three>(&best.presses, 3), [0, 2, 0]);
    }
}
