//! Thin generators as a sparse matrix, and the numbering of their settings.

use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::Pricing;
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;
use crate::solver::vector::{self, Vector};

/// If the mean button is in more generators than this, even when they are thin, there is no
/// structure to use.
const DENSE: usize = 8;

/// Generators that span the kernel. With a composite number of states they need not be independent.
pub struct ThinBasis {
    pub states: u8,
    pub pricing: Pricing,
    /// For each generator, its buttons; and for each button, its generators.
    pub generators: Sparse,
    pub buttons: Sparse,
    /// How many distinct multiples each generator has.
    pub ranges: Vec<u8>,
    _lease: Lease,
}

impl ThinBasis {
    /// `None` if the vectors are too dense.
    pub fn new<R: Ring>(
        ring: R,
        pricing: Pricing,
        vectors: &[Vector<R>],
        buttons: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let entries_of = |own: &Vector<R>| vector::count_entries::<R>(own);
        let entries: usize = vectors.iter().map(entries_of).sum();
        if entries > DENSE * buttons {
            return Ok(None);
        }
        let entry_bytes = entries * size_of::<(u32, u8)>();
        let row_bytes = (buttons + vectors.len()) * size_of::<u32>();
        let lease = budget.reserve(2 * (entry_bytes + row_bytes))?;

        let mut generators = Sparse::with_capacity(entries);
        let mut ranges = Vec::with_capacity(vectors.len());
        for vector in vectors {
            let row = vector::entries::<R>(vector).map(|(button, digit)| (button as u32, digit));
            generators.push(row);
            ranges.push(vector::multiples(ring, vector));
        }
        Ok(Some(Self {
            states: ring.states(),
            pricing,
            buttons: generators.transposed(buttons, budget)?,
            generators,
            ranges,
            _lease: lease,
        }))
    }

    /// The basis whose generators have these digits.
    #[cfg(test)]
    pub fn example(states: u8, generators: &[&[u8]]) -> Self {
        use crate::solver::ring::Many;

        let packed = |digits: &&[u8]| vector::collect::<Many>(digits.iter().copied());
        let vectors: Vec<_> = generators.iter().map(packed).collect();
        let budget = crate::solver::fixtures::ample();
        let basis = Self::new(
            Many(states),
            Pricing::FORWARDS,
            &vectors,
            generators[0].len(),
            &budget,
        );
        basis.unwrap().unwrap()
    }

    /// Four buttons in a row with two states, and a generator for each two neighbours.
    #[cfg(test)]
    pub fn chain() -> Self {
        Self::example(2, &[&[1, 1, 0, 0], &[0, 1, 1, 0], &[0, 0, 1, 1]])
    }

    /// How many values a generator has.
    #[inline(always)]
    pub fn range(&self, generator: u32) -> u8 {
        self.ranges[generator as usize]
    }

    /// How many settings some generators have.
    pub fn settings(&self, generators: &[u32]) -> f64 {
        let range = |&generator: &u32| f64::from(self.range(generator));
        generators.iter().map(range).product()
    }

    /// The values of some generators in their setting with this number. They are its digits, and
    /// the first generator's is the lowest.
    pub fn values(&self, generators: &[u32], mut setting: u64) -> Vec<u8> {
        let mut values = Vec::with_capacity(generators.len());
        for &generator in generators {
            let range = u64::from(self.range(generator));
            values.push((setting % range) as u8);
            setting /= range;
        }
        values
    }

    /// Adds a generator to `presses` some number of times.
    pub fn add(&self, presses: &mut [u8], generator: u32, times: u8) {
        for &(button, digit) in self.generators.row(generator as usize) {
            let presses = &mut presses[button as usize];
            *presses = (*presses + digit * times) % self.states;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_is_a_number_with_a_digit_for_each_generator() {
        // Mod 6, the multiples of 3 are 0 and 3, and those of 2 are 0, 2 and 4.
        let basis = ThinBasis::example(6, &[&[3, 0], &[0, 2]]);
        assert_eq!(basis.ranges, [2, 3]);
        assert_eq!(basis.settings(&[0, 1]), 6.0);
        // 5 = 1 + 2 × 2.
        assert_eq!(basis.values(&[0, 1], 5), [1, 2]);
    }
}
