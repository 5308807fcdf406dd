//! Tells from a view's key alone that it scores too little, nearly always, in one look-up.
//!
//! A filter may pass a key that it does not hold, which costs the time to score a pair. It never
//! rejects one that it holds, so no solution is lost.

use super::class::Class;
use super::list::List;
use crate::budget::{Budget, Lease, Stopped, pace};

/// The most keys in a sieve's first filter. Each further one has room for twice as many.
const FIRST_ROOM: usize = 64;
/// The keys to a word of a full filter. They set at most 4 of its 64 bits.
const KEYS_PER_WORD: usize = 2;
/// The bits of a key that pick one bit of a word.
const PICK_BITS: u32 = u64::BITS.ilog2();

/// A Bloom filter of the views that reach `floor`. A key's top bits pick a word, and its lowest
/// twelve pick two bits there.
pub struct Filter {
    floor: i32,
    /// Shifting a key by this leaves the index of its word.
    shift: u32,
    words: Vec<u64>,
    /// The same for the scrambled keys. It is looked at only for those that pass the first.
    second: Vec<u64>,
}

/// Multiplying by an odd number carries every bit into the top ones.
#[inline(always)]
fn scrambled(key: u32) -> u32 {
    key.wrapping_mul(0x9e37_79b1)
        .rotate_left(7)
        .wrapping_mul(0x85eb_ca6b)
}

/// Sets the two bits of a key.
#[inline(always)]
fn insert(words: &mut [u64], shift: u32, key: u32) {
    let bits = 1u64.wrapping_shl(key) | 1u64.wrapping_shl(key >> PICK_BITS);
    words[(key >> shift) as usize] |= bits;
}

/// Odd if both bits of the key are set. A wrapping shift uses only the lowest six bits of its
/// count. The mask changes nothing, but spares a check of the index.
#[inline(always)]
fn probe(words: &[u64], shift: u32, key: u32) -> u64 {
    let word = words[(key >> shift) as usize & (words.len() - 1)];
    word.wrapping_shr(key) & word.wrapping_shr(key >> PICK_BITS)
}

impl Filter {
    /// A filter of `len` words that holds `keys`.
    pub fn new(keys: &[u32], len: usize, floor: i32, budget: &Budget) -> Result<Self, Stopped> {
        debug_assert!(len.is_power_of_two() && len > 1);
        let shift = u32::BITS - len.ilog2();
        let mut words = vec![0; len];
        let mut second = vec![0; len];
        for &key in keys {
            budget.spend(pace::ITEM)?;
            insert(&mut words, shift, key);
            insert(&mut second, shift, scrambled(key));
        }
        Ok(Self {
            floor,
            shift,
            words,
            second,
        })
    }

    /// The bytes that the first test reads from.
    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    /// Whether a key passes both tests.
    #[inline(always)]
    pub fn may_hold(&self, key: u32) -> bool {
        probe(&self.words, self.shift, key) & 1 == 1
            && probe(&self.second, self.shift, scrambled(key)) & 1 == 1
    }

    /// The place of the first of `keys` that passes the first test, once it is XORed with `other`.
    #[inline(always)]
    pub fn first_held(&self, keys: &[u32], other: u32) -> Option<usize> {
        let words = self.words.as_slice();
        let shift = self.shift;
        // Knowing this, the compiler sees that every masked index is in bounds.
        assert!(!words.is_empty());
        let test = |key: u32| probe(words, shift, key ^ other);

        // Few keys pass, so four share one branch.
        let mut skipped = 0;
        for &[a, b, c, d] in keys.as_chunks().0 {
            if (test(a) | test(b) | test(c) | test(d)) & 1 == 1 {
                break;
            }
            skipped += 4;
        }
        // Either one of the next four passes, or fewer than four are left.
        let among_rest = keys[skipped..].iter().position(|&key| test(key) & 1 == 1)?;
        Some(skipped + among_rest)
    }
}

/// Filters for ever lower floors. Most pairs need a high floor, whose filter stays in cache.
pub struct Sieve {
    filters: Vec<Filter>,
    _lease: Lease,
}

impl Sieve {
    /// `list` must come from a scan of the whole class.
    pub fn new(class: &Class, list: &List, budget: &Budget) -> Result<Self, Stopped> {
        let mut lease = budget.lease();
        let mut filters = Vec::new();
        let mut keys = Vec::new();
        let mut runs = list.runs().peekable();
        let mut room = FIRST_ROOM;
        loop {
            // Only whole runs are added, since a filter must hold every view that reaches its
            // floor.
            while let Some(run) = runs.next_if(|run| keys.len() + run.views.len() <= room) {
                for &view in run.views {
                    budget.spend(pace::ITEM)?;
                    keys.push(class.key.apply(view));
                }
            }
            let floor = match runs.peek() {
                Some(left_out) => left_out.score + 1,
                None => list.floor,
            };

            // The claim is for both tables of words, and for the keys that this doubling adds.
            let len = room / KEYS_PER_WORD;
            lease.grow(2 * len * size_of::<u64>() + room / 2 * size_of::<u32>())?;
            let filter = Filter::new(&keys, len, floor, budget)?;
            filters.push(filter);

            if floor <= list.floor {
                return Ok(Self {
                    filters,
                    _lease: lease,
                });
            }
            room *= 2;
        }
    }

    /// The smallest filter that holds every view that scores `needed` or more.
    #[inline(always)]
    pub fn down_to(&self, needed: i32) -> Option<&Filter> {
        self.filters.iter().find(|filter| filter.floor <= needed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    /// With two words, the top bit picks the word. This key has bits 3 and 5 of the second.
    const KEY: u32 = (1 << 31) | (5 << 6) | 3;

    fn filter() -> Filter {
        Filter::new(&[KEY], 2, 0, &ample()).unwrap()
    }

    #[test]
    fn a_key_sets_two_bits_of_one_word() {
        let filter = filter();
        assert_eq!(filter.words, [0, 0b10_1000]);
        assert!(filter.may_hold(KEY));
        // This one has bits 2 and 5.
        assert!(!filter.may_hold(KEY ^ 1));
    }

    #[test]
    fn the_first_held_key_is_found_in_a_group_of_four_or_after_it() {
        let filter = filter();
        for place in 0..6 {
            let mut keys = [0; 6];
            keys[place] = KEY ^ 7;
            assert_eq!(filter.first_held(&keys, 7), Some(place));
        }
        assert_eq!(filter.first_held(&[0; 6], 7), None);
    }
}
