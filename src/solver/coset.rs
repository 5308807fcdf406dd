//! What reduction hands to the minimisers: one solution, and the kernel that leads to all others.

use std::borrow::Cow;

use super::ring::Ring;
use super::sparse::Sparse;
use super::vector::{self, Vector};
use crate::budget::{Budget, Lease, Stop};

/// The most generators that an exhaustive method takes.
pub const MAX_EXHAUSTIVE: usize = 128;

/// The press patterns that change nothing.
///
/// Each is one sum of the generators, with generator i taken fewer than `orders()[i]` times. Up to
/// [`MAX_EXHAUSTIVE`] generators are in reduced echelon form.
pub trait Kernel<R: Ring>: Sync {
    fn orders(&self) -> &[u8];

    /// The sum of the generators, each times its digit of `choice`.
    fn member(&self, choice: &[R::Word]) -> Vector<R>;

    /// The generators, unless they are too large to keep.
    fn stored(&self) -> Option<&[Vector<R>]>;

    /// The words in a row, if the vectors are the rows of a plain board.
    fn row_words(&self) -> Option<usize> {
        None
    }

    /// The sparse rules: what the button at each position does, with the cells numbered from 0.
    /// A plain board has none, since the methods that use them would break its ties otherwise.
    fn effects(&self) -> Option<Sparse> {
        None
    }

    /// How many buttons and entries [`Self::effects`] has.
    fn effects_size(&self) -> Option<(usize, usize)> {
        None
    }

    fn generator(&self, index: usize) -> Cow<'_, [R::Word]> {
        match self.stored() {
            Some(generators) => generators[index].as_slice().into(),
            None => {
                let mut choice = Vec::new();
                vector::append_unit::<R>(&mut choice, index);
                self.member(&choice).into()
            }
        }
    }
}

/// All solutions: `origin` plus each member of the kernel.
///
/// Where the generators are in echelon form, `origin` is reduced by them. In a field, the order
/// of the solutions as grids is then the order of their choices.
pub struct Coset<'a, R: Ring> {
    pub ring: R,
    pub origin: Vector<R>,
    pub kernel: &'a dyn Kernel<R>,
}

/// Every generator, in memory.
pub struct Generators<'a, R: Ring> {
    pub vectors: Cow<'a, [Vector<R>]>,
    _lease: Option<Lease>,
}

impl<R: Ring> Coset<'_, R> {
    pub fn nullity(&self) -> usize {
        self.kernel.orders().len()
    }

    /// How many solutions there are.
    pub fn solutions(&self) -> f64 {
        self.kernel
            .orders()
            .iter()
            .map(|&order| f64::from(order))
            .product()
    }

    pub fn solution(&self, choice: &[R::Word]) -> Vector<R> {
        let mut solution = self.kernel.member(choice);
        vector::add_scaled(self.ring, &mut solution, &self.origin, 1);
        solution
    }

    /// The solution at `index` in reading order, for a field.
    pub fn solution_at(&self, index: u128) -> Vector<R> {
        let radix = u128::from(self.ring.states());
        let digits = (0..self.nullity() as u32)
            .rev()
            .map(|place| (index / radix.pow(place) % radix) as u8);
        self.solution(&vector::collect::<R>(digits))
    }

    pub fn generators(&self, budget: &Budget) -> Result<Generators<'_, R>, Stop> {
        if let Some(stored) = self.kernel.stored() {
            return Ok(Generators {
                vectors: stored.into(),
                _lease: None,
            });
        }
        let lease = budget.reserve(self.nullity() * vector::bytes_for::<R>(self.origin.len()))?;
        let made = (0..self.nullity()).map(|index| {
            budget
                .check()
                .map(|()| self.kernel.generator(index).into_owned())
        });
        Ok(Generators {
            vectors: made.collect::<Result<_, _>>()?,
            _lease: Some(lease),
        })
    }
}

/// The lightest solution seen, and of equally light ones the first in reading order.
#[derive(Clone)]
pub struct Best<R: Ring> {
    pub presses: Vector<R>,
    pub weight: u64,
}

impl<R: Ring> Best<R> {
    pub fn new(presses: Vector<R>) -> Self {
        Self {
            weight: vector::weight::<R>(&presses),
            presses,
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, ring: R, presses: &[R::Word], weight: u64) {
        if weight < self.weight
            || weight == self.weight && vector::precedes(ring, presses, &self.presses)
        {
            self.presses.copy_from_slice(presses);
            self.weight = weight;
        }
    }

    pub fn merge(&mut self, ring: R, other: &Self) {
        self.offer(ring, &other.presses, other.weight);
    }
}
