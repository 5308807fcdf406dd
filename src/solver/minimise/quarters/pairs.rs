//! Tries every pair of views from two lists against the filters of the other two classes.
//!
//! A pair's key is the XOR of its views' keys, and the key's top bits pick the word of a filter. So
//! with one list sorted by key, the pairs that look at one slice of the filter are a run of that
//! list for each view of the other. Going slice by slice keeps the look-ups in the level-1 cache.

use std::ops::Range;

use super::pairing::Image;
use super::sieve::Filter;
use crate::budget::{Budget, Cpu, Stopped, pace};

/// The bytes of a filter that are looked at together.
const SLICE_BYTES: usize = 16 << 10;
/// A shorter run would not repay starting its loop.
const SHORTEST_RUN: usize = 48;

/// The places of the third and the fourth class among an image's keys.
const THIRD: usize = 0;
const FOURTH: usize = 1;

/// The images of views that have the same syndrome, in the order of their third class's keys.
pub struct Side {
    pub syndrome: u64,
    choices: Vec<u128>,
    keys: [Vec<u32>; 2],
}

impl Side {
    pub const VIEW_BYTES: usize = size_of::<u128>() + size_of::<[u32; 2]>();

    /// A side for each syndrome, in their order.
    pub fn all(images: impl Iterator<Item = Image>, budget: &Budget) -> Result<Vec<Self>, Stopped> {
        let mut images = Vec::from_iter(images);
        budget.spend(pace::RECORD * images.len())?;
        images.sort_unstable_by_key(|image| (image.syndrome, image.keys[THIRD]));
        let by_syndrome = images.chunk_by(|a, b| a.syndrome == b.syndrome);
        Ok(by_syndrome.map(Self::of).collect())
    }

    fn of(images: &[Image]) -> Self {
        let keys = |class: usize| images.iter().map(|image| image.keys[class]).collect();
        Self {
            syndrome: images[0].syndrome,
            choices: images.iter().map(|image| image.choice).collect(),
            keys: [keys(THIRD), keys(FOURTH)],
        }
    }
}

/// The filters that a pair must pass.
#[derive(Clone, Copy)]
pub enum Screen<'a> {
    /// Every pair passes.
    Open,
    Third(&'a Filter),
    Fourth(&'a Filter),
    Both {
        third: &'a Filter,
        fourth: &'a Filter,
    },
}

/// What is done with the choice of a pair that passes.
type Visit<'a> = dyn FnMut(u128) -> Result<(), Stopped> + 'a;

/// Visits the choice of each pair that the filters may hold.
pub fn each_passing(
    mut sides: [&Side; 2],
    screen: Screen,
    visit: &mut Visit,
    budget: &Budget,
) -> Result<(), Stopped> {
    debug_assert_eq!(sides[0].syndrome, sides[1].syndrome);
    // The longer side goes in the inner loop, so that there are fewer loops to start.
    sides.sort_by_key(|side| side.choices.len());
    let [short, long] = sides;
    match screen {
        Screen::Open => each_pair(short, long, visit),
        Screen::Third(third) => sift(short, long, THIRD, third, None, visit, budget),
        Screen::Fourth(fourth) => sift(short, long, FOURTH, fourth, None, visit, budget),
        Screen::Both { third, fourth } => {
            sift(short, long, THIRD, third, Some(fourth), visit, budget)
        }
    }
}

fn each_pair(short: &Side, long: &Side, visit: &mut Visit) -> Result<(), Stopped> {
    for a in &short.choices {
        for b in &long.choices {
            visit(a ^ b)?;
        }
    }
    Ok(())
}

/// Visits the pairs whose key for `class` is in `filter`, and whose key for the fourth class is in
/// `confirm`, if that is given. The inner loop is the hottest of the pair walk.
fn sift(
    short: &Side,
    long: &Side,
    class: usize,
    filter: &Filter,
    confirm: Option<&Filter>,
    visit: &mut Visit,
    budget: &Budget,
) -> Result<(), Stopped> {
    let long_keys = &long.keys[class];
    // Slices need sorted keys, and a side is sorted only by the third class's.
    let most_slices = if class == THIRD {
        (filter.bytes() / SLICE_BYTES).min(long_keys.len() / SHORTEST_RUN)
    } else {
        1
    };
    let slices = Slices::new(long_keys, most_slices);
    Cpu::current().run(
        #[inline(always)]
        || {
            for slice in 0..slices.count() {
                for (at, &key) in short.keys[class].iter().enumerate() {
                    let mut run = slices.partners(key, slice);
                    budget.spend(pace::WORD + pace::WORD * (run.end - run.start))?;
                    // Nearly every pair fails the first test, in the tight loop of `first_held`.
                    while let Some(skipped) = filter.first_held(&long_keys[run.clone()], key) {
                        let other = run.start + skipped;
                        debug_assert_eq!(slices.of(key ^ long_keys[other]), slice);
                        let is_confirmed = confirm.is_none_or(|fourth| {
                            fourth.may_hold(short.keys[FOURTH][at] ^ long.keys[FOURTH][other])
                        });
                        if is_confirmed && filter.may_hold(key ^ long_keys[other]) {
                            visit(short.choices[at] ^ long.choices[other])?;
                        }
                        run.start = other + 1;
                    }
                }
            }
            Ok(())
        },
    )
}

/// Sorted keys, cut into runs by their top bits. Those bits also name a slice of a filter.
struct Slices {
    bits: u32,
    /// Where the keys of each slice start, and last where they all end.
    starts: Vec<usize>,
}

impl Slices {
    /// As many slices as the highest power of 2 within `most`, and at least one.
    fn new(keys: &[u32], most: usize) -> Self {
        let mut slices = Self {
            bits: most.max(1).ilog2(),
            starts: Vec::new(),
        };
        slices.starts = (0..=slices.count())
            .map(|slice| keys.partition_point(|&key| slices.of(key) < slice))
            .collect();
        slices
    }

    #[inline(always)]
    fn count(&self) -> usize {
        1 << self.bits
    }

    /// The slice of a key. It is shifted as 64 bits, so that no bits at all give slice 0.
    #[inline(always)]
    fn of(&self, key: u32) -> usize {
        ((u64::from(key) << self.bits) >> u32::BITS) as usize
    }

    /// The places of the keys whose XOR with `key` lies in `slice`. The top bits of an XOR are the
    /// XOR of the top bits, so those keys are one run.
    #[inline(always)]
    fn partners(&self, key: u32, slice: usize) -> Range<usize> {
        let run = slice ^ self.of(key);
        self.starts[run]..self.starts[run + 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn the_partners_of_a_key_in_one_slice_are_a_run() {
        // The top two bits of these keys are 00, 01, 01 and 11.
        let slices = Slices::new(&[0x1000_0000, 0x4000_0000, 0x7000_0000, 0xc000_0000], 4);
        // A key that starts with 10 needs 01 to make 11, and 10 to make 00.
        assert_eq!(slices.partners(0x8000_0000, 0b11), 1..3);
        assert!(slices.partners(0x8000_0000, 0b00).is_empty());
    }

    #[test]
    fn a_pair_passes_if_the_xor_of_its_keys_is_held() {
        let budget = ample();
        let image = |choice, top: u32| Image {
            choice,
            syndrome: 0,
            keys: [top << 28, 0],
        };
        let left = Side::of(&[image(0b0001, 1), image(0b0010, 2)]);
        let right = Side::of(&[image(0b0100, 4), image(0b1000, 8)]);
        let filter = Filter::new(&[(2 ^ 4) << 28], 32, 0, &budget).unwrap();

        let mut passed = Vec::new();
        let mut visit = |choice| {
            passed.push(choice);
            Ok(())
        };
        each_passing([&left, &right], Screen::Third(&filter), &mut visit, &budget).unwrap();
        assert_eq!(passed, [0b0110]);
    }
}
