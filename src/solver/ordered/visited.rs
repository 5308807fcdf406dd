//! A table of states, which claims its memory as it grows.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::space::{Marks, State};
use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::Mode;

/// The tables that only save time grow no larger than this.
pub const MOST_TABLE_BYTES: usize = 128 << 20;
/// Each shard grows alone, so that no growth takes long or needs the whole table twice.
const SHARDS: usize = 64;
/// A table looks at the lowest and the highest bits of a hash, so a shard is chosen by these.
const SHARD_SHIFT: u32 = 48;
/// Memory is claimed about this many bytes at a time.
const CLAIM_BYTES: usize = 16 << 10;

/// It holds the fields of a [`State`] apart, so that the others fill what would be padding.
pub struct Visit<B> {
    board: B,
    mode: Mode,
    /// What this and the moves mean is up to the search.
    pub button: u16,
    pub moves: u32,
}

impl<B: Eq> Visit<B> {
    #[inline(always)]
    fn is_for(&self, state: &State<B>) -> bool {
        self.board == state.board && self.mode == state.mode
    }
}

pub struct Visited<B> {
    shards: Vec<HashTable<Visit<B>>>,
    hasher: DefaultHashBuilder,
    len: usize,
    /// How many entries the lease covers.
    claimed_len: usize,
    bytes_each: usize,
    lease: Lease,
}

impl<B: Clone + Eq + Hash> Visited<B> {
    /// The claim also covers the bytes that the search keeps `beside` each entry.
    pub fn new(beside: usize, budget: &Budget) -> Self {
        // A table that has just doubled is 7/16 full, and has a byte of its own for each place.
        let bytes_each = (size_of::<Visit<B>>() + 1) * 16 / 7 + beside;
        Self {
            shards: (0..SHARDS).map(|_| HashTable::new()).collect(),
            hasher: DefaultHashBuilder::default(),
            len: 0,
            claimed_len: 0,
            bytes_each,
            lease: budget.lease(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.len * self.bytes_each
    }

    #[inline(always)]
    pub fn get(&self, state: &State<B>) -> Option<&Visit<B>> {
        let hash = self.hasher.hash_one((&state.board, state.mode));
        self.shards[shard_of(hash)].find(hash, |entry| entry.is_for(state))
    }

    /// Writes a state's entry, over any that it has.
    pub fn set(&mut self, state: &State<B>, button: usize, moves: u32) -> Result<(), Stopped> {
        if self.len == self.claimed_len {
            let more = CLAIM_BYTES.div_ceil(self.bytes_each);
            self.lease.grow(more * self.bytes_each)?;
            self.claimed_len += more;
        }

        let hash = self.hasher.hash_one((&state.board, state.mode));
        let rehash = |entry: &Visit<B>| self.hasher.hash_one((&entry.board, entry.mode));
        let shard = &mut self.shards[shard_of(hash)];
        let len_before = shard.len();
        let place = shard.entry(hash, |entry| entry.is_for(state), rehash);
        place.insert(Visit {
            board: state.board.clone(),
            mode: state.mode,
            button: button as u16,
            moves,
        });
        self.len += shard.len() - len_before;
        Ok(())
    }
}

impl<B: Clone + Eq + Hash> Marks<B> for Visited<B> {
    #[inline(always)]
    fn has(&self, state: &State<B>) -> bool {
        self.get(state).is_some()
    }

    fn mark(&mut self, state: &State<B>, press: usize, moves: u32) -> Result<(), Stopped> {
        self.set(state, press, moves)
    }
}

#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> SHARD_SHIFT) as usize % SHARDS
}
