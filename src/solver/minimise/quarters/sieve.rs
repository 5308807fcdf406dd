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
}

impl Filter {
    #[inline(always)]
    pub fn may_hold(&self, key: u32) -> bool {
        let word = self.words[(key >> self.shift) as usize];
        word.wrapping_shr(key) & word.wrapping_shr(key >> 6) & 1 == 1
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
            while let Some((_, views)) = runs.next_if(|(_, views)| keys.len() + views.len() <= room) {
                for &view in views {
                    budget.spend(10)?;
                    keys.push(class.key.apply(view));
                }
            }
            lease.grow(room / 2 * size_of::<u64>() + room / 2 * size_of::<u32>())?;
            let mut words = vec![0u64; room / 2];
            let shift = 32 - words.len().ilog2();
            for key in &keys {
                budget.spend(2)?;
                words[(key >> shift) as usize] |= 1 << (key & 63) | 1 << (key >> 6 & 63);
            }
            filters.push(Filter { floor: runs.peek().map_or(list.floor, |&(score, _)| score + 1), shift, words });
            room *= 2;
        }
        Ok(Self { filters, _lease: lease })
    }

    /// The smallest filter that holds every view that scores `needed` or more.
    #[inline(always)]
    pub fn down_to(&self, needed: i32) -> Option<&Filter> {
        self.filters.iter().find(|filter| filter.floor <= needed)
    }
}
