//! Vectors of digits mod k, as slices of words. A digit's position is 64 × word + lane.

use super::ring::{Ring, WORD_DIGITS, gcd};
use crate::budget::Cpu;
use crate::puzzle::Pricing;

pub type Vector<R> = Vec<<R as Ring>::Word>;

/// For a vector of fewer bytes, wide instructions would not repay the time to choose them.
const LEAST_WIDE_BYTES: usize = 64;
/// The words that [`sum_outweighs`] weighs between two looks at the total.
const WEIGHED_AT_ONCE: usize = 16;
/// Adding and weighing a word takes about this many nanoseconds for each of its bytes.
const PASS_BYTE_NS: f64 = 0.08;
/// The most that a word takes in such a pass, since a long word's bytes are handled many at once.
const MOST_PASS_WORD_NS: f64 = 3.0;

pub fn words_for(digits: usize) -> usize {
    digits.div_ceil(WORD_DIGITS)
}

/// The memory of a vector of so many words, with its header.
pub fn bytes_for<R: Ring>(words: usize) -> usize {
    words * size_of::<R::Word>() + size_of::<Vector<R>>()
}

/// Roughly the nanoseconds that adding and weighing a vector takes.
pub fn pass_ns<R: Ring>(words: usize) -> f64 {
    let word_ns = size_of::<R::Word>() as f64 * PASS_BYTE_NS;
    words as f64 * word_ns.min(MOST_PASS_WORD_NS)
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || take_lowest_bit(&mut mask))
}

/// Clears the lowest set bit, and returns its index.
#[inline(always)]
fn take_lowest_bit(mask: &mut u64) -> Option<usize> {
    if *mask == 0 {
        return None;
    }
    let lowest = mask.trailing_zeros() as usize;
    *mask &= mask.wrapping_sub(1);
    Some(lowest)
}

/// The digit at `position`, which is 0 past the end.
#[inline(always)]
pub fn get<R: Ring>(vector: &[R::Word], position: usize) -> u8 {
    match vector.get(position / WORD_DIGITS) {
        Some(word) => R::get(word, position % WORD_DIGITS),
        None => 0,
    }
}

/// Writes a digit to a position that holds 0.
#[inline(always)]
pub fn put<R: Ring>(vector: &mut [R::Word], position: usize, digit: u8) {
    let word = &mut vector[position / WORD_DIGITS];
    R::put(word, position % WORD_DIGITS, digit);
}

pub fn collect<R: Ring>(digits: impl ExactSizeIterator<Item = u8>) -> Vector<R> {
    let mut vector = vec![R::ZERO; words_for(digits.len())];
    for (position, digit) in digits.enumerate() {
        put::<R>(&mut vector, position, digit);
    }
    vector
}

/// The shortest vector that is all 0 but for a 1 at `position`.
pub fn unit<R: Ring>(position: usize) -> Vector<R> {
    let mut vector = Vec::new();
    append_unit::<R>(&mut vector, position);
    vector
}

/// Appends a word-aligned run of digits that is all 0 but for a 1 at `position`.
pub fn append_unit<R: Ring>(vector: &mut Vector<R>, position: usize) {
    let start = vector.len();
    vector.resize(start + words_for(position + 1), R::ZERO);
    put::<R>(&mut vector[start..], position, 1);
}

/// The positions and values of the digits that are not 0.
pub fn entries<R: Ring>(vector: &[R::Word]) -> impl Iterator<Item = (usize, u8)> {
    Entries::<R> {
        later_words: vector.iter().enumerate(),
        word: R::ZERO,
        word_start: 0,
        lanes_left: 0,
    }
}

/// Unlike a `flat_map`, this makes a `for` over it into two plain nested loops.
struct Entries<'a, R: Ring> {
    later_words: std::iter::Enumerate<std::slice::Iter<'a, R::Word>>,
    word: R::Word,
    /// The position of the first lane of `word`.
    word_start: usize,
    /// The lanes of `word` that are not 0 and are still to come.
    lanes_left: u64,
}

impl<R: Ring> Iterator for Entries<'_, R> {
    type Item = (usize, u8);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, u8)> {
        loop {
            if let Some(lane) = take_lowest_bit(&mut self.lanes_left) {
                return Some((self.word_start + lane, R::get(&self.word, lane)));
            }
            let (at, word) = self.later_words.next()?;
            self.word = *word;
            self.word_start = at * WORD_DIGITS;
            self.lanes_left = R::nonzero(word);
        }
    }
}

/// How many digits are not 0.
#[inline]
pub fn count_entries<R: Ring>(vector: &[R::Word]) -> usize {
    let in_word = |word| R::nonzero(word).count_ones() as usize;
    vector.iter().map(in_word).sum()
}

/// The first position that is not 0, looking from the word that holds `from`.
#[inline]
pub fn leading<R: Ring>(vector: &[R::Word], from: usize) -> Option<usize> {
    let at = (from / WORD_DIGITS..vector.len()).find(|&at| vector[at] != R::ZERO)?;
    let lane = R::nonzero(&vector[at]).trailing_zeros() as usize;
    Some(at * WORD_DIGITS + lane)
}

/// The sum of the digits' prices.
#[inline(always)]
pub fn weight<R: Ring>(vector: &[R::Word], pricing: Pricing) -> u64 {
    let mut weight = 0u64;
    for word in vector {
        weight = weight.wrapping_add(R::weight(word, pricing).into());
    }
    weight
}

/// Adds `source` to `sum`, or subtracts it, and returns the new weight, in one pass.
#[inline(always)]
pub fn add_and_weigh<R: Ring>(
    ring: R,
    pricing: Pricing,
    sum: &mut [R::Word],
    source: &[R::Word],
    subtract: bool,
) -> u64 {
    let mut weight = 0u64;
    for (word, &term) in sum.iter_mut().zip(source) {
        *word = if subtract {
            ring.sub(*word, term)
        } else {
            ring.add(*word, term)
        };
        weight = weight.wrapping_add(R::weight(word, pricing).into());
    }
    weight
}

/// Whether the sum of two vectors weighs more than `most`. It looks no further than it must.
#[inline(always)]
pub fn sum_outweighs<R: Ring>(
    ring: R,
    pricing: Pricing,
    one: &[R::Word],
    other: &[R::Word],
    most: u64,
) -> bool {
    let (chunks, rest) = one.as_chunks::<WEIGHED_AT_ONCE>();
    let (other_chunks, other_rest) = other.as_chunks::<WEIGHED_AT_ONCE>();
    let mut weight = 0;
    for (chunk, other_chunk) in chunks.iter().zip(other_chunks) {
        weight += weigh_sum(ring, pricing, chunk, other_chunk);
        if weight > most {
            return true;
        }
    }
    weight + weigh_sum(ring, pricing, rest, other_rest) > most
}

#[inline(always)]
fn weigh_sum<R: Ring>(ring: R, pricing: Pricing, one: &[R::Word], other: &[R::Word]) -> u64 {
    let mut weight = 0u64;
    for (&word, &term) in one.iter().zip(other) {
        weight = weight.wrapping_add(R::weight(&ring.add(word, term), pricing).into());
    }
    weight
}

/// Adds `by` times `source` to `sum`, as far as both reach.
#[inline]
pub fn add_scaled<R: Ring>(ring: R, sum: &mut [R::Word], source: &[R::Word], by: u8) {
    if by == 0 {
        return;
    }
    let cpu = if size_of_val(source) < LEAST_WIDE_BYTES {
        Cpu::Portable
    } else {
        Cpu::current()
    };
    cpu.run(
        #[inline(always)]
        || {
            for (word, &term) in sum.iter_mut().zip(source) {
                *word = ring.add(*word, ring.scale(term, by));
            }
        },
    );
}

/// The sum of `vectors`, each times its digit of `choice`.
pub fn combine<R: Ring>(
    ring: R,
    vectors: &[Vector<R>],
    choice: &[R::Word],
    words: usize,
) -> Vector<R> {
    let mut sum = vec![R::ZERO; words];
    for (index, by) in entries::<R>(choice) {
        add_scaled(ring, &mut sum, &vectors[index], by);
    }
    sum
}

/// The sum of the products of the digits at each position, mod k.
pub fn dot<R: Ring>(ring: R, a: &[R::Word], b: &[R::Word]) -> u8 {
    let mut sum = 0;
    for (a, b) in a.iter().zip(b) {
        for lane in bits(R::nonzero(a) & R::nonzero(b)) {
            sum += u64::from(R::get(a, lane) * R::get(b, lane));
        }
    }
    (sum % u64::from(ring.states())) as u8
}

/// How many distinct multiples a vector has.
pub fn multiples<R: Ring>(ring: R, vector: &[R::Word]) -> u8 {
    // If every digit is a multiple of some divisor of k, then k / divisor times the vector is 0.
    let k = ring.states();
    let divisor = entries::<R>(vector).fold(k, |divisor, (_, digit)| gcd(divisor, digit));
    k / divisor
}

/// Whether `a` comes before `b` when their digits are read in order.
pub fn precedes<R: Ring>(ring: R, a: &[R::Word], b: &[R::Word]) -> bool {
    let Some((a, b)) = a.iter().zip(b).find(|(a, b)| a != b) else {
        return false;
    };
    let unequal_lanes = R::nonzero(&ring.sub(*a, *b));
    let lane = unequal_lanes.trailing_zeros() as usize;
    R::get(a, lane) < R::get(b, lane)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{digits, packed};
    use crate::solver::ring::{Many, Three, Two};

    /// Weighs vectors of more than one word, in which every digit stands.
    fn weighs_by_price<R: Ring>(ring: R, pricing: Pricing) {
        const LEN: usize = 100;
        let k = ring.states();
        let prices = |digits: &[u8]| {
            digits
                .iter()
                .map(|&digit| u64::from(pricing.price(digit)))
                .sum()
        };
        let before = Vec::from_iter((0..LEN as u8).map(|at| at % k));
        let after = Vec::from_iter(before.iter().map(|digit| (digit + 1) % k));
        let ones = packed::<R>(&[1; LEN]);

        let mut sum = packed::<R>(&before);
        let weight_before: u64 = prices(&before);
        assert_eq!(weight::<R>(&sum, pricing), weight_before);
        assert_eq!(
            add_and_weigh(ring, pricing, &mut sum, &ones, false),
            prices(&after)
        );
        assert_eq!(digits::<R>(&sum, LEN), after);
        assert_eq!(
            add_and_weigh(ring, pricing, &mut sum, &ones, true),
            weight_before
        );
    }

    #[test]
    fn a_vector_weighs_the_prices_of_its_digits() {
        weighs_by_price(Two, Pricing::FORWARDS);
        weighs_by_price(Three, Pricing::FORWARDS);
        weighs_by_price(Three, Pricing::both_ways(3));
        weighs_by_price(Many(7), Pricing::both_ways(7));
        weighs_by_price(Many(16), Pricing::FORWARDS);
    }

    #[test]
    fn entries_pass_over_empty_words() {
        let mut vector = unit::<Three>(130);
        put::<Three>(&mut vector, 0, 1);
        put::<Three>(&mut vector, 63, 2);
        let found = Vec::from_iter(entries::<Three>(&vector));
        assert_eq!(found, [(0, 1), (63, 2), (130, 1)]);
        assert_eq!(leading::<Three>(&vector, 64), Some(130));
    }

    #[test]
    fn sums_and_products_wrap_at_the_states() {
        let vectors = [packed::<Three>(&[1, 2, 0]), packed::<Three>(&[1, 1, 1])];
        let sum = combine(Three, &vectors, &packed::<Three>(&[2, 1]), 1);
        assert_eq!(digits::<Three>(&sum, 3), [0, 2, 1]);
        // 1·0 + 2·2 + 0·1 = 4.
        assert_eq!(dot(Three, &vectors[0], &sum), 1);
    }

    #[test]
    fn a_vector_of_even_digits_has_half_the_multiples() {
        assert_eq!(multiples(Many(6), &packed::<Many>(&[2, 4])), 3);
        assert_eq!(multiples(Many(6), &packed::<Many>(&[2, 3])), 6);
    }

    #[test]
    fn the_first_unequal_digit_decides_the_order() {
        let earlier = packed::<Three>(&[1, 0, 2]);
        let later = packed::<Three>(&[1, 1, 0]);
        assert!(precedes(Three, &earlier, &later));
        assert!(!precedes(Three, &later, &earlier));
        assert!(!precedes(Three, &earlier, &earlier));
    }
}
