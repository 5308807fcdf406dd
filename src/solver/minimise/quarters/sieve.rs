//! Tells from a view's key alone that it scores too little, nearly always, in one look-up.

use super::class::Class;
use super::list::List;
use crate::budget::{Budget, Lease, Stop};

/// A Bloom filter of the views that reach `floor`. A key's top bits pick a word, and its lowest
/// twelve pick two bits there.
pub struct Filter {
    floor: i32,
    shift: u32,
    words: Vec<u64>,
    /// The same for the scrambled keys. It is looked at only for those that pass the first.
    second: Vec<u64>,
}

/// Multiplying by an odd number carries every bit into the top ones.
fn scrambled(key: u32) -> u32 {
    key.wrapping_mul(0x9e37_79b1)
        .rotate_left(7)
        .wrapping_mul(0x85eb_ca6b)
}

impl Filter {
    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    /// Odd if it may hold the key. The mask changes nothing, but spares a check of the index.
    #[inline(always)]
    fn probe(words: &[u64], shift: u32, key: u32) -> u64 {
        let word = words[(key >> shift) as usize & (words.len() - 1)];
        word.wrapping_shr(key) & word.wrapping_shr(key >> 6)
    }

    #[inline(always)]
    pub fn may_hold(&self, key: u32) -> bool {
        Self::probe(&self.words, self.shift, key) & 1 == 1
            && Self::probe(&self.second, self.shift, scrambled(key)) & 1 == 1
    }

    /// The place of the first of `keys` that passes its first test, once each is XORed with `other`.
    #[inline(always)]
    pub fn first_held(&self, keys: &[u32], other: u32) -> Option<usize> {
        let (words, shift) = (self.words.as_slice(), self.shift);
        assert!(!words.is_empty());
        let probe = |key: u32| Self::probe(words, shift, key ^ other);
        // Four keys share one branch.
        let mut skipped = 0;
        for &[a, b, c, d] in keys.as_chunks().0 {
            if (probe(a) | probe(b) | probe(c) | probe(d)) & 1 == 1 {
                break;
            }
            skipped += 4;
        }
        Some(
            skipped
                + keys[skipped..]
                    .iter()
                    .position(|&key| probe(key) & 1 == 1)?,
        )
    }
}

/// Filters for ever lower floors. Most pairs need a high floor, whose filter stays in cache.
pub struct Sieve {
    filters: Vec<Filter>,
    _lease: Lease,
}

impl Sieve {
    /// `list` must come from a scan of the whole class.
    pub fn new(class: &Class, list: &List, budget: &Budget) -> Result<Self, Stop> {
        let mut lease = budget.reserve(0)?;
        let (mut filters, mut keys) = (Vec::<Filter>::new(), Vec::new());
        let mut runs = list.runs().peekable();
        let mut room = 64;
        while filters.last().is_none_or(|last| last.floor > list.floor) {
            while let Some((_, views)) = runs.next_if(|(_, views)| keys.len() + views.len() <= room)
            {
                for &view in views {
                    budget.spend(10)?;
                    keys.push(class.key.apply(view));
                }
            }
            lease.grow(room * size_of::<u64>() + room / 2 * size_of::<u32>())?;
            let (mut words, mut second) = (vec![0u64; room / 2], vec![0u64; room / 2]);
            let shift = 32 - words.len().ilog2();
            for &key in &keys {
                budget.spend(4)?;
                for (words, key) in [(&mut words, key), (&mut second, scrambled(key))] {
                    words[(key >> shift) as usize] |= 1 << (key & 63) | 1 << (key >> 6 & 63);
                }
            }
            filters.push(Filter {
                floor: runs.peek().map_or(list.floor, |&(score, _)| score + 1),
                shift,
                words,
                second,
            });
            room *= 2;
        }
        Ok(Self {
            filters,
            _lease: lease,
        })
    }

    /// The smallest filter that holds every view that scores `needed` or more.
    #[inline(always)]
    pub fn down_to(&self, needed: i32) -> Option<&Filter> {
        self.filters.iter().find(|filter| filter.floor <= needed)
    }
}
