//! Small cosets for the worked examples in unit tests.

use crate::puzzle::Pricing;
use crate::solver::coset::{Coset, Kernel};
use crate::solver::ring::{Many, Ring};
use crate::solver::vector::{self, Vector};

/// A kernel whose generators are written out. Each has the full order.
pub struct WrittenKernel {
    ring: Many,
    orders: Vec<u8>,
    pub generators: Vec<Vector<Many>>,
}

impl WrittenKernel {
    pub fn new(states: u8, generators: &[impl AsRef<[u8]>]) -> Self {
        Self {
            ring: Many(states),
            orders: vec![states; generators.len()],
            generators: generators.iter().map(|row| packed(row.as_ref())).collect(),
        }
    }

    pub fn coset(&self, origin: &[u8]) -> Coset<'_, Many> {
        Coset {
            ring: self.ring,
            pricing: Pricing::FORWARDS,
            origin: packed(origin),
            kernel: self,
        }
    }
}

impl Kernel<Many> for WrittenKernel {
    fn orders(&self) -> &[u8] {
        &self.orders
    }

    fn member(&self, choice: &[<Many as Ring>::Word]) -> Vector<Many> {
        let words = self.generators[0].len();
        vector::combine(self.ring, &self.generators, choice, words)
    }

    fn stored(&self) -> Option<&[Vector<Many>]> {
        Some(&self.generators)
    }
}

pub fn packed(digits: &[u8]) -> Vector<Many> {
    vector::collect::<Many>(digits.iter().copied())
}
