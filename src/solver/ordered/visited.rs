//! A table of states, which claims its memory as it grows.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::word_rules::State;
use crate::budget::{Budget, Lease, Stop};
use crate::puzzle::Mode;
use crate::solver::ring::Ring;

/// Each shard grows alone, so that no growth takes long or needs the whole table twice.
const SHARDS: usize = 64;
/// Memory is claimed for this many entries at a time.
const STRIDE: usize = 256;

pub struct Entry<R: Ring> {
    board: R::Word,
    mode: Mode,
    /// What these mean is up to the search.
    pub button: u16,
    pub moves: u32,
}

pub struct Visited<R: Ring> {
    shards: Vec<HashTable<Entry<R>>>,
    hasher: DefaultHashBuilder,
    pub len: usize,
    bytes_each: usize,
    lease: Lease,
}

impl<R: Ring> Visited<R> {
    /// The claim also covers the bytes that the search keeps `beside` each entry.
    pub fn new(beside: usize, budget: &Budget) -> Self {
        // A table that has just doubled is 7/16 full, and has a byte of its own for each place.
        let bytes_each = (size_of::<Entry<R>>() + 1) * 16 / 7 + beside;
        let shards = Vec::from_iter((0..SHARDS).map(|_| HashTable::new()));
        Self {
            shards,
            hasher: DefaultHashBuilder::default(),
            len: 0,
            bytes_each,
            lease: budget.lease(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.len * self.bytes_each
    }

    /// A table looks at the lowest and the highest bits of a hash.
    #[inline(always)]
    fn place(&self, state: &State<R>) -> (usize, u64) {
        let hash = self.hasher.hash_one(state);
        ((hash >> 48) as usize % SHARDS, hash)
    }

    #[inline(always)]
    pub fn get(&self, state: &State<R>) -> Option<&Entry<R>> {
        let (shard, hash) = self.place(state);
        self.shards[shard].find(hash, |entry| (entry.board, entry.mode) == *state)
    }

    /// Writes a state's entry, over any that it has.
    pub fn set(&mut self, state: State<R>, button: usize, moves: u32) -> Result<(), Stop> {
        if self.len.is_multiple_of(STRIDE) {
            self.lease.resize((self.len + STRIDE) * self.bytes_each)?;
        }
        let ((shard, hash), hasher) = (self.place(&state), &self.hasher);
        let key = |entry: &Entry<R>| (entry.board, entry.mode);
        let (shard, new) = (
            &mut self.shards[shard],
            Entry {
                board: state.0,
                mode: state.1,
                button: button as u16,
                moves,
            },
        );
        let before = shard.len();
        shard
            .entry(
                hash,
                |entry| key(entry) == state,
                |entry| hasher.hash_one(key(entry)),
            )
            .insert(new);
        self.len += shard.len() - before;
        Ok(())
    }
}
