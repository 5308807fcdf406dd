//! The steps in which the weights of a board's solutions can differ.

use super::coset::Kernel;
use super::ring::{Ring, gcd};
use super::vector;
use crate::puzzle::Pricing;

/// A number by a multiple of which the weights of any two solutions differ.
///
/// Forwards, a digit's price is the digit, so mod k, adding a generator adds its weight. For
/// example, each domino covers one black cell, so the total of the presses is fixed mod k.
pub fn weight_stride<R: Ring>(ring: R, kernel: &dyn Kernel<R>, pricing: Pricing) -> u64 {
    let weigh = |index| vector::weight::<R>(&kernel.generator(index), pricing);
    let generator_weights = (0..kernel.orders().len()).map(weigh);
    stride(generator_weights, ring.states(), pricing)
}

fn stride(generator_weights: impl Iterator<Item = u64>, states: u8, pricing: Pricing) -> u64 {
    // Backwards, the digit d costs k − d. All that those two share is their parity, if k is even.
    let modulus = if pricing.goes_backwards() {
        gcd(states, 2)
    } else {
        states
    };
    let remainders = generator_weights.map(|weight| (weight % u64::from(modulus)) as u8);
    remainders.fold(modulus, gcd).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stride_divides_the_states_and_every_generators_weight() {
        assert_eq!(stride([6, 12].into_iter(), 6, Pricing::FORWARDS), 6);
        assert_eq!(stride([6, 8].into_iter(), 6, Pricing::FORWARDS), 2);
        assert_eq!(stride([3, 8].into_iter(), 6, Pricing::FORWARDS), 1);
    }

    #[test]
    fn presses_backwards_keep_only_the_parity() {
        assert_eq!(stride([6, 12].into_iter(), 6, Pricing::both_ways(6)), 2);
        assert_eq!(stride([6, 12].into_iter(), 3, Pricing::both_ways(3)), 1);
    }
}
