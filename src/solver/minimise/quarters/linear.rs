//! Linear algebra on bit vectors of up to 128 bits. Their sum is XOR.

use std::ops::BitXor;

/// The bits of an input that one table of a [`Linear`] covers.
const TABLE_BITS: usize = 4;
const TABLE_LEN: usize = 1 << TABLE_BITS;

/// A linear map, as a table for each four bits of its input.
pub struct Linear<T>(Vec<[T; TABLE_LEN]>);

impl<T: Copy + Default + BitXor<Output = T>> Linear<T> {
    /// The map that takes bit i to `images[i]`.
    pub fn new(images: &[T]) -> Self {
        Self(images.chunks(TABLE_BITS).map(Self::table).collect())
    }

    /// The sum of each subset of `images`.
    fn table(images: &[T]) -> [T; TABLE_LEN] {
        let mut sums = [T::default(); TABLE_LEN];
        for subset in 1..1usize << images.len() {
            // Without its lowest bit the subset is a smaller number, so its sum is known.
            let lowest = subset.trailing_zeros() as usize;
            sums[subset] = sums[subset & (subset - 1)] ^ images[lowest];
        }
        sums
    }

    #[inline(always)]
    pub fn apply(&self, input: impl Into<u128>) -> T {
        let mut input = input.into();
        let mut sum = T::default();
        for table in &self.0 {
            sum = sum ^ table[input as usize & (TABLE_LEN - 1)];
            input >>= TABLE_BITS;
        }
        sum
    }
}

/// The independent vectors among those seen so far.
#[derive(Clone)]
pub struct Basis {
    pub members: Vec<u128>,
    /// For each bit, a vector of the span whose lowest bit it is, or 0 if there is none.
    reducers: [Reducer; u128::BITS as usize],
}

#[derive(Clone, Copy, Default)]
struct Reducer {
    vector: u128,
    /// The members that sum to it, a bit each.
    members: u128,
}

impl Basis {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            reducers: [Reducer::default(); u128::BITS as usize],
        }
    }

    pub fn rank(&self) -> usize {
        self.members.len()
    }

    /// A basis that spans these vectors too.
    pub fn with(&self, vectors: impl Iterator<Item = u128>) -> Self {
        let mut basis = self.clone();
        for vector in vectors {
            basis.express(vector);
        }
        basis
    }

    /// The members that sum to `vector`, a bit each. If none do, it becomes a member.
    pub fn express(&mut self, vector: u128) -> u128 {
        // Throughout, `vector` is the sum of `left` and the members that are `taken`.
        let mut left = vector;
        let mut taken = 0;
        while left != 0 {
            let reducer = &mut self.reducers[left.trailing_zeros() as usize];
            if reducer.vector == 0 {
                // Nothing in the span starts at this bit, so the vector lies outside it.
                let own = 1 << self.members.len();
                self.members.push(vector);
                *reducer = Reducer {
                    vector: left,
                    members: taken | own,
                };
                return own;
            }
            // This clears the lowest bit and sets none below it, so the loop ends.
            debug_assert_eq!(reducer.vector.trailing_zeros(), left.trailing_zeros());
            left ^= reducer.vector;
            taken ^= reducer.members;
        }
        taken
    }
}

/// Bit `bit` of each of `rows`, as one vector. The first row gives the lowest bit.
pub fn column(rows: &[u128], bit: usize) -> u128 {
    rows.iter()
        .rfold(0, |column, row| (column << 1) | (row >> bit & 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_sums_the_images_of_the_bits() {
        let map = Linear::new(&[0b001u8, 0b011, 0b111, 0b100, 0b110]);
        assert_eq!(map.apply(0b00011u8), 0b010);
        // The fifth bit is in a second table.
        assert_eq!(map.apply(0b10100u8), 0b001);
    }

    #[test]
    fn a_dependent_vector_is_a_sum_of_members() {
        let mut basis = Basis::new();
        assert_eq!(basis.express(0b011), 0b01);
        assert_eq!(basis.express(0b101), 0b10);
        assert_eq!(basis.express(0b110), 0b11);
        assert_eq!(basis.members, [0b011, 0b101]);
    }

    #[test]
    fn a_column_has_a_bit_of_each_row() {
        assert_eq!(column(&[0b10, 0b11, 0b01], 1), 0b011);
    }
}
