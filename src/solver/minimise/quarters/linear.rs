//! Linear algebra on bit vectors of up to 128 bits.

use std::ops::BitXor;

/// A linear map, as a table for each four bits of its input.
pub struct Linear<T>(Vec<[T; 16]>);

impl<T: Copy + Default + BitXor<Output = T>> Linear<T> {
    /// The map that takes bit i to `images[i]`.
    pub fn new(images: &[T]) -> Self {
        let table = |images: &[T]| {
            let mut sums = [T::default(); 16];
            for input in 1..1usize << images.len() {
                sums[input] = sums[input & (input - 1)] ^ images[input.trailing_zeros() as usize];
            }
            sums
        };
        Self(images.chunks(4).map(table).collect())
    }

    #[inline(always)]
    pub fn apply(&self, input: impl Into<u128>) -> T {
        let (mut input, mut sum) = (input.into(), T::default());
        for table in &self.0 {
            sum = sum ^ table[input as usize & 15];
            input >>= 4;
        }
        sum
    }
}

/// The independent vectors among those seen so far.
#[derive(Clone)]
pub struct Basis {
    pub members: Vec<u128>,
    /// For each lowest bit, a vector that has it, and the members that sum to that vector.
    reducers: [(u128, u128); 128],
}

impl Basis {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            reducers: [(0, 0); 128],
        }
    }

    /// A basis that spans these vectors too.
    pub fn with(&self, vectors: impl Iterator<Item = u128>) -> Self {
        let mut basis = self.clone();
        vectors.for_each(|vector| _ = basis.express(vector));
        basis
    }

    /// The members that sum to `vector`, a bit each. If none do, it becomes a member.
    pub fn express(&mut self, vector: u128) -> u128 {
        let (mut left, mut sum) = (vector, 0);
        while left != 0 {
            let reducer = &mut self.reducers[left.trailing_zeros() as usize];
            if reducer.0 == 0 {
                let own = 1 << self.members.len();
                self.members.push(vector);
                *reducer = (left, sum | own);
                return own;
            }
            (left, sum) = (left ^ reducer.0, sum ^ reducer.1);
        }
        sum
    }
}

/// Bit `bit` of each of `rows`, as one vector.
pub fn column(rows: &[u128], bit: usize) -> u128 {
    rows.iter()
        .rfold(0, |column, row| column << 1 | row >> bit & 1)
}
