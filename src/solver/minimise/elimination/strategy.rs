//! Chooses which generators to condition on, and estimates the time and memory of the proof.
//!
//! Conditioning on a generator multiplies the settings by its range, but takes it out of every
//! table. So the one that is in the largest tables is conditioned on next, and the cheapest of all
//! these strategies is kept.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashSet};

use super::basis::ThinBasis;
use super::graph::{Bucket, Graph, Ranks};
use crate::budget::{Budget, Stopped, pace};
use crate::solver::minimise::costs::{BUCKET_NS, CHUNK_NS, LEAF_SETUP_NS, LOOKUP_NS};
use crate::solver::minimise::table::MOST_ENTRIES;

/// No more settings than this are ever tried.
pub const MOST_SETTINGS: f64 = (1u64 << 44) as f64;
/// The lanes of a *chunk*, which is a vector of 16-bit costs.
pub const CHUNK_LANES: usize = 16;
/// The most settings that are tried side by side in such vectors.
const MOST_LANES: f64 = 256.0;
/// The most chunks that a thread's tables may have.
const MOST_CHUNKS: f64 = (1 << 18) as f64;
/// The most entries that the tables may have if each thread fills its own.
const MOST_THREAD_ENTRIES: f64 = MOST_ENTRIES / 8.0;
/// Once tables are small, each further generator only multiplies the work. So no more are tried
/// after a strategy that takes this many times as long as the best.
const PAST_BEST: f64 = 4.0;

/// An input of a bucket takes as much room as this many places, and it lists this many more for the
/// square root of the bucket's table.
const INPUT_PLACES: f64 = 64.0;
const PLACES_PER_ROOT: f64 = 6.0;
/// Beside its leaf, a button takes as much room as this many entries.
const BUTTON_ENTRIES: f64 = 16.0;
/// The most entries that are claimed for the sums of one run of a table.
const MOST_RUN_ENTRIES: f64 = 1024.0;

pub struct Strategy {
    /// The generators that are conditioned on: some across the lanes of vectors, and the others in
    /// turn.
    pub across: Vec<u32>,
    pub in_turn: Vec<u32>,
    /// The other generators, in the order of their elimination.
    pub buckets: Vec<Bucket>,
    pub ns: f64,
    /// For the tables that trace the solution back, and for one thread's tables with their lanes.
    pub bytes: usize,
    pub thread_bytes: usize,
}

impl Strategy {
    /// The cheapest strategy that is found, if any fits in memory. It conditions on the `first`
    /// generators, and perhaps on more.
    pub fn best(basis: &ThinBasis, first: usize, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let hashes_bytes = 2 * basis.buttons.len() * size_of::<u64>();
        let _lease = budget.reserve(Graph::bytes(basis.ranges.len()) + hashes_bytes)?;
        let mut graph = Graph::new(basis, budget)?;
        let mut conditioned = Vec::from_iter(0..first as u32);
        for &generator in &conditioned {
            graph.remove(generator);
        }

        let mut best: Option<Self> = None;
        while basis.settings(&conditioned) <= MOST_SETTINGS {
            let Some(buckets) = graph.clone().eliminate(&conditioned, budget)? else {
                break;
            };
            budget.spend(pace::ITEM * basis.buttons.len())?;
            let heaviest = heaviest(basis, &buckets);
            if let Some(strategy) = Self::weigh(basis, &conditioned, buckets) {
                let best_ns = best.as_ref().map_or(f64::INFINITY, |best| best.ns);
                if strategy.ns > PAST_BEST * best_ns {
                    break;
                }
                if strategy.ns < best_ns {
                    best = Some(strategy);
                }
            }
            let Some(next) = heaviest else {
                break;
            };
            graph.remove(next);
            conditioned.push(next);
        }
        Ok(best)
    }

    /// The strategy that conditions on just these generators.
    #[cfg(test)]
    pub fn example(basis: &ThinBasis, conditioned: &[u32]) -> Self {
        let budget = crate::solver::fixtures::ample();
        let mut graph = Graph::new(basis, &budget).unwrap();
        for &generator in conditioned {
            graph.remove(generator);
        }
        let buckets = graph.eliminate(conditioned, &budget).unwrap().unwrap();
        Self::weigh(basis, conditioned, buckets).unwrap()
    }

    /// Whether there are settings to search. If not, the tables are filled just once.
    pub fn is_conditioned(&self) -> bool {
        !self.across.is_empty() || !self.in_turn.is_empty()
    }

    /// The strategy with these buckets, unless its tables are too large.
    fn weigh(basis: &ThinBasis, conditioned: &[u32], buckets: Vec<Bucket>) -> Option<Self> {
        let size = Size::of(basis, &buckets);
        let most_entries = if conditioned.is_empty() {
            MOST_ENTRIES
        } else {
            MOST_THREAD_ENTRIES
        };
        if size.entries > most_entries {
            return None;
        }

        let (across, in_turn) = conditioned.split_at(size.most_across(conditioned));
        let mut ns = size.tracing_ns();
        if !conditioned.is_empty() {
            ns += size.search_ns(across, in_turn);
        }
        Some(Self {
            across: across.to_vec(),
            in_turn: in_turn.to_vec(),
            buckets,
            ns,
            bytes: size.tracing_bytes(),
            thread_bytes: size.thread_bytes(across),
        })
    }
}

/// The generator whose tables have the most entries together, unless no table has a generator.
fn heaviest(basis: &ThinBasis, buckets: &[Bucket]) -> Option<u32> {
    let mut entries = vec![0.0; basis.ranges.len()];
    for bucket in buckets {
        let table_entries = basis.settings(&bucket.scope);
        for &generator in &bucket.scope {
            entries[generator as usize] += table_entries;
        }
    }
    let heaviest = (0..entries.len()).max_by(|&a, &b| f64::total_cmp(&entries[a], &entries[b]))?;
    (entries[heaviest] > 0.0).then_some(heaviest as u32)
}

/// The size of the network that some buckets would make. It may be far too large to lay out.
struct Size<'a> {
    basis: &'a ThinBasis,
    buckets: f64,
    /// The entries of all the tables, and of the largest bucket's.
    entries: f64,
    widest: f64,
    /// The reads and writes that fill the tables once.
    lookups: f64,
    /// The places that are listed for all inputs.
    places: f64,
}

impl<'a> Size<'a> {
    fn of(basis: &'a ThinBasis, buckets: &[Bucket]) -> Self {
        // A bucket reads its leaves, and the tables of some earlier buckets.
        let ranks = Ranks::new(buckets, basis.ranges.len());
        let mut inputs = leaves_by_reader(basis, &ranks, buckets.len());
        let leaves: f64 = inputs.iter().sum();
        let mut size = Self {
            basis,
            buckets: buckets.len() as f64,
            entries: leaves * f64::from(basis.states),
            widest: 0.0,
            lookups: buckets.len() as f64,
            places: 0.0,
        };
        for (rank, bucket) in buckets.iter().enumerate() {
            // A table is read only by a later bucket, so this one's inputs have all been counted.
            let reader = ranks.reader(bucket.scope.iter().copied());
            debug_assert!(reader > rank);
            inputs[reader] += 1.0;

            let entries = basis.settings(&bucket.scope);
            let range = f64::from(basis.range(bucket.generator));
            size.entries += entries;
            size.widest = size.widest.max(entries);
            size.lookups += entries * range * (inputs[rank] + 1.0);
            size.places += inputs[rank] * (INPUT_PLACES + PLACES_PER_ROOT * entries.sqrt());
        }
        size
    }

    fn buttons(&self) -> f64 {
        self.basis.buttons.len() as f64
    }

    fn states(&self) -> f64 {
        f64::from(self.basis.states)
    }

    /// The chunks in an entry that has a lane for each setting of these generators.
    fn chunks(&self, across: &[u32]) -> f64 {
        (self.basis.settings(across) / CHUNK_LANES as f64).ceil()
    }

    /// How many of the first conditioned generators fit across the lanes.
    fn most_across(&self, conditioned: &[u32]) -> usize {
        // A lane must hold the weight of any solution.
        let dearest = self.basis.pricing.dearest(self.basis.states);
        let most_weight = f64::from(dearest) * self.buttons();
        if most_weight > f64::from(i16::MAX) {
            return 0;
        }
        let fits = |&count: &usize| {
            let across = &conditioned[..count];
            self.basis.settings(across) <= MOST_LANES
                && self.chunks(across) * self.entries <= MOST_CHUNKS
        };
        (1..=conditioned.len()).rev().find(fits).unwrap_or(0)
    }

    /// Laying the network out, and filling it for one setting.
    fn tracing_ns(&self) -> f64 {
        self.lookups * LOOKUP_NS + self.buttons() * LEAF_SETUP_NS + self.places
    }

    /// Trying every setting of the conditioned generators.
    fn search_ns(&self, across: &[u32], in_turn: &[u32]) -> f64 {
        // From one turn to the next, mostly just the first generator changes. Each of its buttons
        // is taken out of every entry of its leaf, and put in again.
        let changed = match in_turn.first() {
            Some(&generator) => self.basis.generators.row(generator as usize).len() as f64,
            None => 0.0,
        };
        let chunks = self.chunks(across);
        let lookups = self.lookups + 2.0 * changed * self.states();
        let turn_ns = lookups * (LOOKUP_NS + chunks * CHUNK_NS) + self.buckets * BUCKET_NS;
        let lanes_ns = self.buttons() * self.states() * chunks * CHUNK_LANES as f64;
        self.basis.settings(in_turn) * turn_ns + lanes_ns
    }

    fn tracing_bytes(&self) -> usize {
        let for_buttons = self.buttons() * (self.states() + BUTTON_ENTRIES);
        let entries = self.entries + self.places + for_buttons;
        (entries as usize).saturating_mul(size_of::<u32>())
    }

    /// A thread has its tables, the sums of one run, and a byte for each button's presses.
    fn thread_bytes(&self, across: &[u32]) -> usize {
        let entry_bytes = if across.is_empty() {
            size_of::<u32>()
        } else {
            self.chunks(across) as usize * size_of::<[i16; CHUNK_LANES]>()
        };
        let entries = self.entries + self.widest.min(MOST_RUN_ENTRIES);
        (entries as usize)
            .saturating_mul(entry_bytes)
            .saturating_add(self.basis.buttons.len())
    }
}

/// How many leaves each bucket reads, and last how many are left for the final sum.
fn leaves_by_reader(basis: &ThinBasis, ranks: &Ranks, buckets: usize) -> Vec<f64> {
    // There is a leaf for each distinct form. For an estimate, it is enough to compare hashes.
    let hashing = DefaultHashBuilder::default();
    let mut seen = HashSet::new();
    let mut leaves = vec![0.0; buckets + 1];
    for row in basis.buttons.rows() {
        let mut hasher = hashing.build_hasher();
        for entry @ &(generator, _) in row {
            if ranks.is_eliminated(generator) {
                entry.hash(&mut hasher);
            }
        }
        if seen.insert(hasher.finish()) {
            leaves[ranks.reader(row.iter().map(|&(generator, _)| generator))] += 1.0;
        }
    }
    leaves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_counts_leaves_and_buckets() {
        let basis = ThinBasis::chain();
        let size = Size::of(&basis, &Strategy::example(&basis, &[]).buckets);
        // Each button has a leaf of 2 entries, and the buckets' tables have 2, 2 and 1.
        assert_eq!(size.entries, 13.0);
        assert_eq!(size.widest, 2.0);
        // Those 5 entries each try 2 values, with 2 reads and a write. Each bucket adds 1.
        assert_eq!(size.lookups, 33.0);
    }

    #[test]
    fn a_generator_that_is_in_every_table_is_the_heaviest() {
        let star = ThinBasis::example(2, &[&[1, 0, 0], &[0, 1, 0], &[1, 1, 1], &[0, 0, 1]]);
        assert_eq!(
            heaviest(&star, &Strategy::example(&star, &[]).buckets),
            Some(2)
        );
        assert_eq!(
            heaviest(&star, &Strategy::example(&star, &[2]).buckets),
            None
        );
    }
}
