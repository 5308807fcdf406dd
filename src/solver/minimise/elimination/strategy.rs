//! Chooses which generators to condition on, and the order in which to eliminate the others.
//!
//! Two generators are neighbours if they share a button or a table. The one with the fewest neighbours
//! is eliminated next. The one that is in the largest tables is conditioned on next, and the cheapest
//! of all these strategies is kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashSet};

use super::{MOST_SETTINGS, ThinBasis};
use crate::budget::{Budget, Stop};
use crate::solver::minimise::costs::{BUCKET_NS, CHUNK_NS, LEAF_SETUP_NS, LOOKUP_NS};
use crate::solver::minimise::table::MOST_ENTRIES;
use crate::solver::vector::{bits, words_for};

/// The lanes of a vector of 16-bit costs, and the most settings that are tried side by side in such vectors.
pub const CHUNK: usize = 16;
const MOST_LANES: f64 = 256.0;
/// The most chunks that a thread's tables may have.
const MOST_CHUNKS: f64 = (1 << 18) as f64;
/// With more neighbours than this for every generator, no conditioning will do.
const HOPELESS: usize = 96;

/// The elimination of one generator.
#[derive(Clone)]
pub struct Bucket {
    pub generator: u32,
    /// The later generators on which its table depends.
    pub scope: Vec<u32>,
}

pub struct Strategy {
    /// The generators that are conditioned on: some across the lanes of vectors, and the others in turn.
    pub across: Vec<u32>,
    pub in_turn: Vec<u32>,
    pub buckets: Vec<Bucket>,
    pub ns: f64,
    /// For the tables that trace the solution back, and for one thread's tables with their lanes.
    pub bytes: usize,
    pub thread_bytes: usize,
}

/// For each generator, a bit for each neighbour.
#[derive(Clone)]
struct Graph(Vec<Vec<u64>>);

impl Graph {
    fn neighbours(&self, generator: u32) -> Vec<u32> {
        let words = self.0[generator as usize].iter().enumerate();
        words
            .flat_map(|(at, &word)| bits(word).map(move |bit| (64 * at + bit) as u32))
            .collect()
    }

    fn degree(&self, generator: u32) -> usize {
        self.0[generator as usize]
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    fn join(&mut self, members: impl Iterator<Item = u32> + Clone) {
        for a in members.clone() {
            members
                .clone()
                .filter(|&b| b != a)
                .for_each(|b| self.0[a as usize][b as usize / 64] |= 1 << (b % 64));
        }
    }

    /// Takes a generator out, and returns its neighbours.
    fn remove(&mut self, generator: u32) -> Vec<u32> {
        let neighbours = self.neighbours(generator);
        neighbours.iter().for_each(|&near| {
            self.0[near as usize][generator as usize / 64] &= !(1 << (generator % 64))
        });
        neighbours
    }

    fn eliminate(
        mut self,
        conditioned: &[u32],
        budget: &Budget,
    ) -> Result<Option<Vec<Bucket>>, Stop> {
        let (mut done, mut buckets) = (vec![false; self.0.len()], Vec::new());
        conditioned
            .iter()
            .for_each(|&generator| done[generator as usize] = true);
        let mut queue = BinaryHeap::from_iter(
            (0..self.0.len() as u32).map(|at| Reverse((self.degree(at), at))),
        );
        while let Some(Reverse((degree, generator))) = queue.pop() {
            if done[generator as usize] || degree != self.degree(generator) {
                continue;
            } else if degree > HOPELESS {
                return Ok(None);
            }
            budget.spend((degree + 1) * (2 * degree + self.0[0].len() + 30))?;
            done[generator as usize] = true;
            let scope = self.remove(generator);
            self.join(scope.iter().copied());
            queue.extend(scope.iter().map(|&near| Reverse((self.degree(near), near))));
            buckets.push(Bucket { generator, scope });
        }
        Ok(Some(buckets))
    }
}

impl Strategy {
    /// The cheapest strategy that is found, if any fits in memory. It conditions on the `first` generators.
    pub fn best(
        basis: &ThinBasis,
        states: u8,
        first: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let count = basis.ranges.len();
        let each = 2 * words_for(count) * size_of::<u64>()
            + 3 * (size_of::<Bucket>() + HOPELESS.min(count) * size_of::<u32>());
        let _lease = budget.reserve(count * each + 2 * basis.buttons.len() * size_of::<u64>())?;
        let mut graph = Graph(vec![vec![0; words_for(count)]; count]);
        for row in basis.buttons.rows() {
            budget.spend(row.len().pow(2))?;
            graph.join(row.iter().map(|&(generator, _)| generator));
        }
        let mut conditioned = Vec::from_iter(0..first as u32);
        conditioned
            .iter()
            .for_each(|&generator| drop(graph.remove(generator)));
        let mut best: Option<Self> = None;
        while basis.settings(&conditioned) <= MOST_SETTINGS
            && let Some(buckets) = graph.clone().eliminate(&conditioned, budget)?
        {
            budget.spend(20 * basis.buttons.len())?;
            let mut weights = vec![0.0; count];
            for bucket in &buckets {
                let size = basis.settings(&bucket.scope);
                bucket
                    .scope
                    .iter()
                    .for_each(|&generator| weights[generator as usize] += size);
            }
            let strategy = Self::weigh(basis, states, &conditioned, buckets);
            // Once tables are small, each further generator only multiplies the work.
            let is_past_best = strategy
                .as_ref()
                .zip(best.as_ref())
                .is_some_and(|(new, best)| new.ns > 4.0 * best.ns);
            best = best
                .into_iter()
                .chain(strategy)
                .min_by(|a, b| a.ns.total_cmp(&b.ns));
            let heaviest = (0..count).max_by(|&a, &b| f64::total_cmp(&weights[a], &weights[b]));
            let Some(next) = heaviest.filter(|&next| weights[next] > 0.0 && !is_past_best) else {
                break;
            };
            graph.remove(next as u32);
            conditioned.push(next as u32);
        }
        Ok(best)
    }

    fn weigh(
        basis: &ThinBasis,
        states: u8,
        conditioned: &[u32],
        buckets: Vec<Bucket>,
    ) -> Option<Self> {
        // A bucket reads a table for each distinct form of its buttons, and those of earlier buckets.
        let ranks = ranks(&buckets, basis.ranges.len());
        let (mut inputs, mut forms, hasher) = (
            vec![0.0; buckets.len() + 1],
            HashSet::new(),
            DefaultHashBuilder::default(),
        );
        for row in basis.buttons.rows() {
            let (free, mut form) = (
                row.iter()
                    .filter(|entry| ranks[entry.0 as usize] < buckets.len()),
                hasher.build_hasher(),
            );
            free.clone().for_each(|entry| entry.hash(&mut form));
            let first = free
                .map(|entry| ranks[entry.0 as usize])
                .min()
                .unwrap_or(buckets.len());
            inputs[first] += f64::from(u8::from(forms.insert(form.finish())));
        }
        let (k, buttons) = (f64::from(states), basis.buttons.len() as f64);
        let (mut entries, mut lookups, mut widest) =
            (forms.len() as f64 * k, buckets.len() as f64, 0.0f64);
        for (rank, bucket) in buckets.iter().enumerate() {
            let size = basis.settings(&bucket.scope);
            inputs[bucket
                .scope
                .iter()
                .map(|&later| ranks[later as usize])
                .min()
                .unwrap_or(buckets.len())] += 1.0;
            (entries, widest) = (entries + size, widest.max(size));
            lookups += size * basis.settings(&[bucket.generator]) * (inputs[rank] + 1.0);
        }
        // The lists of places are about the square root of their tables.
        let places: f64 = buckets
            .iter()
            .zip(&inputs)
            .map(|(bucket, inputs)| inputs * (64.0 + 6.0 * basis.settings(&bucket.scope).sqrt()))
            .sum();

        let fits_lanes = (k - 1.0) * buttons <= f64::from(i16::MAX);
        let chunks = |count: usize| (basis.settings(&conditioned[..count]) / CHUNK as f64).ceil();
        let fits = |&count: &usize| {
            fits_lanes
                && basis.settings(&conditioned[..count]) <= MOST_LANES
                && chunks(count) * entries <= MOST_CHUNKS
        };
        let (across, in_turn) =
            conditioned.split_at((1..=conditioned.len()).rev().find(fits).unwrap_or(0));
        let (chunks, tracing_ns) = (
            chunks(across.len()),
            lookups * LOOKUP_NS + buttons * LEAF_SETUP_NS + places,
        );
        let changed = in_turn.first().map_or(0, |&generator| {
            basis.generators.row(generator as usize).len()
        }) as f64;
        let setting_ns = (lookups + 2.0 * changed * k) * (LOOKUP_NS + chunks * CHUNK_NS)
            + buckets.len() as f64 * BUCKET_NS;
        let search_ns = basis.settings(in_turn) * setting_ns + buttons * k * chunks * CHUNK as f64;
        let ns = tracing_ns
            + if conditioned.is_empty() {
                0.0
            } else {
                search_ns
            };
        let bytes =
            ((entries + places + buttons * (k + 16.0)) as usize).saturating_mul(size_of::<u32>());
        let entry_bytes = if across.is_empty() {
            size_of::<u32>()
        } else {
            chunks as usize * size_of::<[i16; CHUNK]>()
        };
        let thread_bytes = ((entries + widest.min(1024.0)) as usize)
            .saturating_mul(entry_bytes)
            .saturating_add(basis.buttons.len());
        let most = if conditioned.is_empty() {
            MOST_ENTRIES
        } else {
            MOST_ENTRIES / 8.0
        };
        (entries <= most).then(|| Self {
            across: across.to_vec(),
            in_turn: in_turn.to_vec(),
            buckets,
            ns,
            bytes,
            thread_bytes,
        })
    }
}

/// Each generator's place among the buckets, which is past their end if it is conditioned on.
pub fn ranks(buckets: &[Bucket], generators: usize) -> Vec<usize> {
    let mut ranks = vec![buckets.len(); generators];
    buckets
        .iter()
        .enumerate()
        .for_each(|(rank, bucket)| ranks[bucket.generator as usize] = rank);
    ranks
}
