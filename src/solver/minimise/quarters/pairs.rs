//! Tries every pair of views from two lists against the filters of the other two classes.
//!
//! A pair's key is the XOR of its views' keys, and the key's top bits pick the word of a filter. So
//! with one list sorted by key, the pairs that look at one slice of the filter are a run of that list
//! for each view of the other. Going slice by slice keeps the look-ups in the level-1 cache.

use super::pairing::Image;
use super::sieve::Filter;
use crate::budget::{Budget, Cpu, Stop};

/// The bytes of a filter that are looked at together.
const SLICE_BYTES: usize = 16 << 10;
/// A shorter run would not repay starting its loop.
const SHORTEST_RUN: usize = 48;

/// Views that have the same syndrome, in the order of their first keys.
pub struct Side {
    pub syndrome: u64,
    choices: Vec<u128>,
    keys: [Vec<u32>; 2],
}

impl Side {
    pub const VIEW_BYTES: usize = size_of::<u128>() + size_of::<[u32; 2]>();

    /// A side for each syndrome, in their order.
    pub fn all(images: impl Iterator<Item = Image>, budget: &Budget) -> Result<Vec<Self>, Stop> {
        let mut images = Vec::from_iter(images);
        budget.spend(50 * images.len())?;
        images.sort_unstable_by_key(|image| (image.syndrome, image.keys[0]));
        let side = |images: &[Image]| Self {
            syndrome: images[0].syndrome,
            choices: images.iter().map(|image| image.choice).collect(),
            keys: [0, 1].map(|class| images.iter().map(|image| image.keys[class]).collect()),
        };
        Ok(images
            .chunk_by(|a, b| a.syndrome == b.syndrome)
            .map(side)
            .collect())
    }
}

/// Visits the choice of each pair that the filters may hold.
pub fn each_passing(
    mut sides: [&Side; 2],
    filters: [Option<&Filter>; 2],
    visit: &mut dyn FnMut(u128) -> Result<(), Stop>,
    budget: &Budget,
) -> Result<(), Stop> {
    sides.sort_by_key(|side| side.choices.len());
    let [short, long] = sides;
    let Some((class, filter)) = (0..2).find_map(|class| Some((class, filters[class]?))) else {
        return short
            .choices
            .iter()
            .try_for_each(|a| long.choices.iter().try_for_each(|b| visit(a ^ b)));
    };
    let (confirm, keys) = (filters[1].filter(|_| class == 0), &long.keys[class]);
    let slices = if class == 0 {
        (filter.bytes() / SLICE_BYTES).min(keys.len() / SHORTEST_RUN)
    } else {
        1
    };
    let slice_bits = slices.max(1).ilog2();
    let slice_of = |key: u32| (u64::from(key) << slice_bits >> 32) as usize;
    let starts = Vec::from_iter(
        (0..=1 << slice_bits).map(|slice| keys.partition_point(|&key| slice_of(key) < slice)),
    );
    Cpu::current().run(
        #[inline(always)]
        || {
            for slice in 0..1 << slice_bits {
                for (at, &key) in short.keys[class].iter().enumerate() {
                    let run = slice ^ slice_of(key);
                    let (mut next, end) = (starts[run], starts[run + 1]);
                    budget.spend(1 + end - next)?;
                    while let Some(skipped) = filter.first_held(&keys[next..end], key) {
                        let other = next + skipped;
                        let confirmed = confirm.is_none_or(|filter| {
                            filter.may_hold(short.keys[1][at] ^ long.keys[1][other])
                        });
                        if confirmed && filter.may_hold(key ^ keys[other]) {
                            visit(short.choices[at] ^ long.choices[other])?;
                        }
                        next = other + 1;
                    }
                }
            }
            Ok(())
        },
    )
}
