//! Chooses the order in which to eliminate generators.
//!
//! Two generators are neighbours if they share a button or a table. Eliminating one makes a table
//! over all its neighbours, so the one that has the fewest is eliminated next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::basis::ThinBasis;
use crate::budget::{Budget, Stopped, pace};
use crate::solver::vector::bits;

/// With more neighbours than this for every generator, no conditioning will do.
const HOPELESS: usize = 96;
const WORD_BITS: usize = u64::BITS as usize;

/// The elimination of one generator.
pub struct Bucket {
    pub generator: u32,
    /// The later generators on which its table depends.
    pub scope: Vec<u32>,
}

#[derive(Clone)]
pub struct Graph {
    /// For each generator, a bit for each neighbour.
    rows: Vec<Vec<u64>>,
}

/// A generator in the queue, with the neighbours that it had when it was put there.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    degree: usize,
    generator: u32,
}

impl Graph {
    /// The bytes that two graphs of so many generators take, with three lists of their buckets.
    pub fn bytes(generators: usize) -> usize {
        let row_bytes = generators.div_ceil(WORD_BITS) * size_of::<u64>();
        let bucket_bytes = size_of::<Bucket>() + HOPELESS.min(generators) * size_of::<u32>();
        generators * (2 * row_bytes + 3 * bucket_bytes)
    }

    pub fn new(basis: &ThinBasis, budget: &Budget) -> Result<Self, Stopped> {
        let generators = basis.ranges.len();
        let mut graph = Self {
            rows: vec![vec![0; generators.div_ceil(WORD_BITS)]; generators],
        };
        for row in basis.buttons.rows() {
            budget.spend(pace::WORD * row.len().pow(2))?;
            graph.join(row.iter().map(|&(generator, _)| generator));
        }
        Ok(graph)
    }

    fn neighbours(&self, generator: u32) -> Vec<u32> {
        let mut neighbours = Vec::new();
        for (at, &word) in self.rows[generator as usize].iter().enumerate() {
            for bit in bits(word) {
                neighbours.push((WORD_BITS * at + bit) as u32);
            }
        }
        neighbours
    }

    fn degree(&self, generator: u32) -> usize {
        let words = self.rows[generator as usize].iter();
        words.map(|word| word.count_ones() as usize).sum()
    }

    /// Makes every two of `members` neighbours.
    fn join(&mut self, members: impl Iterator<Item = u32> + Clone) {
        for a in members.clone() {
            let row = &mut self.rows[a as usize];
            for b in members.clone() {
                if b != a {
                    row[b as usize / WORD_BITS] |= 1 << (b as usize % WORD_BITS);
                }
            }
        }
    }

    /// Takes a generator out of its neighbours' rows, and returns those neighbours.
    pub fn remove(&mut self, generator: u32) -> Vec<u32> {
        let neighbours = self.neighbours(generator);
        let word = generator as usize / WORD_BITS;
        let bit = generator as usize % WORD_BITS;
        for &neighbour in &neighbours {
            self.rows[neighbour as usize][word] &= !(1 << bit);
        }
        neighbours
    }

    fn waiting(&self, generator: u32) -> Reverse<Waiting> {
        let degree = self.degree(generator);
        Reverse(Waiting { degree, generator })
    }

    /// A bucket for each generator but the `conditioned`, which must have been removed. `None` if
    /// a table would be hopelessly wide.
    pub fn eliminate(
        mut self,
        conditioned: &[u32],
        budget: &Budget,
    ) -> Result<Option<Vec<Bucket>>, Stopped> {
        let mut is_done = vec![false; self.rows.len()];
        for &generator in conditioned {
            is_done[generator as usize] = true;
        }
        let mut queue: BinaryHeap<_> = (0..self.rows.len() as u32)
            .map(|generator| self.waiting(generator))
            .collect();
        let mut buckets = Vec::new();
        while let Some(Reverse(Waiting { degree, generator })) = queue.pop() {
            // A generator is queued again whenever its degree changes, so a stale entry can go.
            if is_done[generator as usize] || degree != self.degree(generator) {
                continue;
            }
            if degree > HOPELESS {
                return Ok(None);
            }
            let neighbour_ns = pace::ITEM + pace::WORD * (degree + self.rows[0].len());
            budget.spend((degree + 1) * neighbour_ns)?;

            // Its table depends on all its neighbours, so from now on they share that.
            is_done[generator as usize] = true;
            let scope = self.remove(generator);
            debug_assert!(scope.iter().all(|&later| !is_done[later as usize]));
            self.join(scope.iter().copied());
            queue.extend(scope.iter().map(|&neighbour| self.waiting(neighbour)));
            buckets.push(Bucket { generator, scope });
        }
        Ok(Some(buckets))
    }
}

/// Each generator's place among the buckets, which is just past their end if it is conditioned on.
pub struct Ranks {
    ranks: Vec<usize>,
    buckets: usize,
}

impl Ranks {
    pub fn new(buckets: &[Bucket], generators: usize) -> Self {
        let mut ranks = vec![buckets.len(); generators];
        for (rank, bucket) in buckets.iter().enumerate() {
            ranks[bucket.generator as usize] = rank;
        }
        Self {
            ranks,
            buckets: buckets.len(),
        }
    }

    pub fn is_eliminated(&self, generator: u32) -> bool {
        self.ranks[generator as usize] < self.buckets
    }

    /// The bucket that reads a table over these generators: that of the first to be eliminated. If
    /// none is, this is the place past the buckets, where all that is left is added up.
    pub fn reader(&self, generators: impl Iterator<Item = u32>) -> usize {
        let ranks = generators.map(|generator| self.ranks[generator as usize]);
        ranks.min().unwrap_or(self.buckets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    /// Four generators in a ring: each shares a button with the next.
    fn scopes_of_ring(conditioned: &[u32]) -> Vec<(u32, Vec<u32>)> {
        let budget = ample();
        let ring: [&[u8]; 4] = [&[1, 1, 0, 0], &[0, 1, 1, 0], &[0, 0, 1, 1], &[1, 0, 0, 1]];
        let mut graph = Graph::new(&ThinBasis::example(2, &ring), &budget).unwrap();
        for &generator in conditioned {
            graph.remove(generator);
        }
        let buckets = graph.eliminate(conditioned, &budget).unwrap().unwrap();
        let scope = |bucket: Bucket| (bucket.generator, bucket.scope);
        buckets.into_iter().map(scope).collect()
    }

    #[test]
    fn eliminating_a_generator_joins_its_neighbours() {
        // 1 and 3 share no button, but they share the table of 0.
        let expected = [(0, vec![1, 3]), (1, vec![2, 3]), (2, vec![3]), (3, vec![])];
        assert_eq!(scopes_of_ring(&[]), expected);
    }

    #[test]
    fn conditioning_cuts_the_ring() {
        let expected = [(1, vec![2]), (2, vec![3]), (3, vec![])];
        assert_eq!(scopes_of_ring(&[0]), expected);
    }
}
