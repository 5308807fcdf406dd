//! Random numbers that a seed fixes for good. Every release must draw the same ones.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// A roll may have at most so many results.
    pub const MOST_SIDES: u64 = u32::MAX as u64;

    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number below `sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        let sides = sides as u32;
        loop {
            let drawn = self.0.next_u32();
            let result = drawn % sides;
            // The last, partial run of `sides` numbers would favour the low results.
            let run_start = drawn - result;
            if run_start.checked_add(sides - 1).is_some() {
                return result as usize;
            }
        }
    }

    /// Removes a random item.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        let at = self.roll(items.len());
        items.swap_remove(at)
    }
}
