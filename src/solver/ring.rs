//! Arithmetic mod k on a *word* of 64 digits at a time. Each place in a word is a *lane*.
//!
//! With 2 states a word has a bit for each lane. With 3 it has two *bit planes*: the lanes that
//! hold 1, and those that hold 2. With more it has a byte for each lane.

use std::array::from_fn;
use std::fmt::Debug;
use std::hash::Hash;

use crate::puzzle::Pricing;

/// The digits in a word.
pub const WORD_DIGITS: usize = 64;

/// The integers mod some number of states, and the way to pack them in words.
pub trait Ring: Copy + Send + Sync + 'static {
    type Word: Copy + Ord + Hash + Debug + Send + Sync;
    const ZERO: Self::Word;

    fn states(self) -> u8;

    fn add(self, a: Self::Word, b: Self::Word) -> Self::Word;

    /// `a` times a digit.
    fn scale(self, a: Self::Word, by: u8) -> Self::Word;

    fn get(word: &Self::Word, lane: usize) -> u8;

    /// Writes a digit to a lane that holds 0.
    fn put(word: &mut Self::Word, lane: usize, digit: u8);

    /// A bit for each lane that is not 0.
    fn nonzero(word: &Self::Word) -> u64;

    /// The sum of the digits' prices.
    fn weight(word: &Self::Word, pricing: Pricing) -> u32;

    /// The sum of the digits, which is their weight if buttons go only forwards.
    #[inline(always)]
    fn digit_sum(word: &Self::Word) -> u32 {
        Self::weight(word, Pricing::FORWARDS)
    }

    /// The lanes that hold 1, and those that hold 2.
    fn planes(word: &Self::Word) -> [u64; 2] {
        let mut ones = 0;
        let mut twos = 0;
        for lane in 0..WORD_DIGITS {
            let digit = Self::get(word, lane);
            ones |= u64::from(digit == 1) << lane;
            twos |= u64::from(digit == 2) << lane;
        }
        [ones, twos]
    }

    #[inline(always)]
    fn sub(self, a: Self::Word, b: Self::Word) -> Self::Word {
        self.add(a, self.scale(b, self.states() - 1))
    }

    /// The digit that cancels `digit`.
    #[inline(always)]
    fn minus(self, digit: u8) -> u8 {
        if digit == 0 { 0 } else { self.states() - digit }
    }
}

/// A field whose words are bit planes, so that a row of cells shifts with the bits.
pub trait Sliced: Ring + Default {
    fn from_planes(planes: [u64; 2]) -> Self::Word;

    /// Combines two words plane by plane.
    #[inline(always)]
    fn zip(a: Self::Word, b: Self::Word, bits: impl Fn(u64, u64) -> u64) -> Self::Word {
        let [a_ones, a_twos] = Self::planes(&a);
        let [b_ones, b_twos] = Self::planes(&b);
        Self::from_planes([bits(a_ones, b_ones), bits(a_twos, b_twos)])
    }

    /// Up to 64 digits as a word.
    #[inline(always)]
    fn pack(digits: &[u8]) -> Self::Word {
        debug_assert!(digits.len() <= WORD_DIGITS);
        let (eights, rest) = digits.as_chunks::<8>();
        // The lowest bit of a digit says whether it is 1, and the next whether it is 2.
        let mut ones = 0;
        let mut twos = 0;
        for (at, &eight) in eights.iter().enumerate() {
            let bytes = u64::from_le_bytes(eight);
            ones |= gather_bits(bytes) << (8 * at);
            twos |= gather_bits(bytes >> 1) << (8 * at);
        }
        if !rest.is_empty() {
            let bytes = rest
                .iter()
                .rfold(0, |bytes, &digit| bytes << 8 | u64::from(digit));
            ones |= gather_bits(bytes) << (8 * eights.len());
            twos |= gather_bits(bytes >> 1) << (8 * eights.len());
        }
        Self::from_planes([ones, twos])
    }

    /// Appends the first `len` digits of a word, using up to 7 bytes of spare capacity.
    #[inline(always)]
    fn unpack(word: &Self::Word, len: usize, digits: &mut Vec<u8>) {
        let [ones, twos] = Self::planes(word);
        let end = digits.len() + len;
        for at in 0..len.div_ceil(8) {
            let bytes = scatter_bits(ones >> (8 * at)) | scatter_bits(twos >> (8 * at)) << 1;
            digits.extend_from_slice(&bytes.to_le_bytes());
        }
        digits.truncate(end);
    }
}

/// The lowest bit of each of eight bytes.
const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// The lowest bits of eight bytes, side by side in one byte.
#[inline(always)]
fn gather_bits(bytes: u64) -> u64 {
    // Multiplying adds shifted copies. These shifts bring bit 8·i to bit 56 + i, in the top byte.
    const SHIFTS: u64 = 0x0102_0408_1020_4080;
    (bytes & LOWEST_BITS).wrapping_mul(SHIFTS) >> 56
}

/// The reverse of [`gather_bits`]: each of the lowest eight bits in a byte of its own.
#[inline(always)]
fn scatter_bits(bits: u64) -> u64 {
    // The copies are 7 apart, which brings bit i to bit 8·i. With an eighth bit they would overlap
    // and carry, so that bit moves alone.
    const SHIFTS: u64 = 0x0002_0408_1020_4081;
    let first_seven = ((bits & 0x7f) * SHIFTS) & LOWEST_BITS;
    let eighth = (bits & 0x80) << (7 * 7);
    first_seven | eighth
}

/// The integers mod 2.
#[derive(Clone, Copy, Default)]
pub struct Two;

impl Ring for Two {
    type Word = u64;
    const ZERO: u64 = 0;

    #[inline(always)]
    fn states(self) -> u8 {
        2
    }

    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn scale(self, a: u64, by: u8) -> u64 {
        // Negated, 1 has every bit set and 0 has none.
        a & u64::from(by).wrapping_neg()
    }

    #[inline(always)]
    fn get(word: &u64, lane: usize) -> u8 {
        (word >> lane & 1) as u8
    }

    #[inline(always)]
    fn put(word: &mut u64, lane: usize, digit: u8) {
        *word |= u64::from(digit) << lane;
    }

    #[inline(always)]
    fn nonzero(word: &u64) -> u64 {
        *word
    }

    #[inline(always)]
    fn weight(word: &u64, _: Pricing) -> u32 {
        word.count_ones()
    }

    #[inline(always)]
    fn planes(word: &u64) -> [u64; 2] {
        [*word, 0]
    }
}

impl Sliced for Two {
    #[inline(always)]
    fn from_planes([ones, _]: [u64; 2]) -> u64 {
        ones
    }
}

/// The integers mod 3.
#[derive(Clone, Copy, Default)]
pub struct Three;

impl Ring for Three {
    /// The lanes that hold 1, and those that hold 2.
    type Word = [u64; 2];
    const ZERO: [u64; 2] = [0; 2];

    #[inline(always)]
    fn states(self) -> u8 {
        3
    }

    #[inline(always)]
    fn add(self, [a_ones, a_twos]: [u64; 2], [b_ones, b_twos]: [u64; 2]) -> [u64; 2] {
        let unequal = (a_ones | b_twos) ^ (a_twos | b_ones);
        // Equal digits make 1 if they are 2s, and unequal ones make 1 if neither is a 2.
        let ones = (a_twos | b_twos) ^ unequal;
        // The same holds with 1 and 2 exchanged.
        let twos = (a_ones | b_ones) ^ unequal;
        [ones, twos]
    }

    #[inline(always)]
    fn scale(self, [ones, twos]: [u64; 2], by: u8) -> [u64; 2] {
        match by {
            0 => [0; 2],
            1 => [ones, twos],
            _ => [twos, ones],
        }
    }

    #[inline(always)]
    fn get([ones, twos]: &[u64; 2], lane: usize) -> u8 {
        Two::get(ones, lane) | Two::get(twos, lane) << 1
    }

    #[inline(always)]
    fn put([ones, twos]: &mut [u64; 2], lane: usize, digit: u8) {
        Two::put(ones, lane, digit & 1);
        Two::put(twos, lane, digit >> 1);
    }

    #[inline(always)]
    fn nonzero([ones, twos]: &[u64; 2]) -> u64 {
        ones | twos
    }

    #[inline(always)]
    fn weight([ones, twos]: &[u64; 2], pricing: Pricing) -> u32 {
        if pricing.goes_backwards() {
            // A 2 is one press backwards.
            return (ones | twos).count_ones();
        }
        ones.count_ones().wrapping_add(twos.count_ones() << 1)
    }

    #[inline(always)]
    fn planes(word: &[u64; 2]) -> [u64; 2] {
        *word
    }
}

impl Sliced for Three {
    #[inline(always)]
    fn from_planes(planes: [u64; 2]) -> [u64; 2] {
        planes
    }
}

/// The integers mod any k up to 16.
#[derive(Clone, Copy)]
pub struct Many(pub u8);

impl Ring for Many {
    type Word = [u8; WORD_DIGITS];
    const ZERO: Self::Word = [0; WORD_DIGITS];

    #[inline(always)]
    fn states(self) -> u8 {
        self.0
    }

    #[inline(always)]
    fn add(self, a: Self::Word, b: Self::Word) -> Self::Word {
        from_fn(|lane| take_if_fits(a[lane].wrapping_add(b[lane]), self.0))
    }

    #[inline(always)]
    fn scale(self, mut a: Self::Word, by: u8) -> Self::Word {
        // An early return here would have the word copied through memory, where now it stays in
        // registers.
        if by != 1 {
            // Vectors can multiply 16 bits but not 8. No product passes 225, so two digits can be
            // multiplied as one number with no carry between them.
            for pair in a.as_chunks_mut().0 {
                let products = u16::from_le_bytes(*pair).wrapping_mul(by.into());
                *pair = products.to_le_bytes();
            }
            // A product is less than 16·k, so long division in binary takes four steps.
            let k = self.0;
            for digit in &mut a {
                let below_8k = take_if_fits(*digit, k << 3);
                let below_4k = take_if_fits(below_8k, k << 2);
                let below_2k = take_if_fits(below_4k, k << 1);
                *digit = take_if_fits(below_2k, k);
            }
        }
        a
    }

    #[inline(always)]
    fn get(word: &Self::Word, lane: usize) -> u8 {
        word[lane]
    }

    #[inline(always)]
    fn put(word: &mut Self::Word, lane: usize, digit: u8) {
        word[lane] = digit;
    }

    #[inline(always)]
    fn nonzero(word: &Self::Word) -> u64 {
        Two::pack(&word.map(|digit| digit.min(1)))
    }

    #[inline(always)]
    fn weight(word: &Self::Word, pricing: Pricing) -> u32 {
        // Pricing the digits first leaves a plain sum of bytes, which is a single instruction.
        let mut prices = *word;
        if pricing.goes_backwards() {
            prices = from_fn(|lane| pricing.price(word[lane]));
        }
        prices
            .iter()
            .fold(0, |sum, &price| sum.wrapping_add(price.into()))
    }
}

/// Takes `amount` from a value that is at least as large, and leaves a smaller one as it is.
#[inline(always)]
fn take_if_fits(value: u8, amount: u8) -> u8 {
    // Taking too much wraps round to more than `value`, so no branch is needed.
    value.min(value.wrapping_sub(amount))
}

/// The digit `a` − `b` mod `states`, with no branch or division.
#[inline(always)]
pub fn difference(a: u8, b: u8, states: u8) -> u8 {
    (a + states - b).min(a.wrapping_sub(b))
}

pub fn gcd(a: u8, b: u8) -> u8 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A unit that takes `digit` to its gcd with `states`. For a unit, that is its inverse.
pub fn normaliser(digit: u8, states: u8) -> u8 {
    let target = gcd(digit, states) % states;
    (1..states)
        .find(|&unit| gcd(unit, states) == 1 && unit * digit % states == target)
        .expect("every residue has one")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_integers<R: Ring>(ring: R) {
        let k = ring.states();
        let in_last_lane = |digit| {
            let mut word = R::ZERO;
            R::put(&mut word, 63, digit);
            word
        };
        for a in 0..k {
            let x = in_last_lane(a);
            assert_eq!(R::nonzero(&x), u64::from(a != 0) << 63);
            assert_eq!(R::planes(&x), [1, 2].map(|one| u64::from(a == one) << 63));
            for b in 0..k {
                let y = in_last_lane(b);
                assert_eq!(ring.add(x, y), in_last_lane((a + b) % k));
                assert_eq!(ring.sub(x, y), in_last_lane((a + k - b) % k));
                assert_eq!(ring.scale(x, b), in_last_lane(a * b % k));
                assert_eq!(difference(a, b, k), (a + k - b) % k);
            }
        }
    }

    #[test]
    fn words_agree_with_integers() {
        agrees_with_integers(Two);
        agrees_with_integers(Three);
        for k in 2..=16 {
            agrees_with_integers(Many(k));
        }
    }

    /// Fills a word with each digit, a lane at a time.
    fn weighs_by_price<R: Ring>(ring: R, pricing: Pricing) {
        for digit in 0..ring.states() {
            let mut word = R::ZERO;
            let mut prices = 0;
            for lane in 0..WORD_DIGITS {
                R::put(&mut word, lane, digit);
                prices += u32::from(pricing.price(digit));
                assert_eq!(R::weight(&word, pricing), prices);
            }
        }
    }

    #[test]
    fn a_word_weighs_the_prices_of_its_digits() {
        weighs_by_price(Two, Pricing::FORWARDS);
        weighs_by_price(Three, Pricing::FORWARDS);
        weighs_by_price(Three, Pricing::both_ways(3));
        weighs_by_price(Many(16), Pricing::FORWARDS);
        weighs_by_price(Many(16), Pricing::both_ways(16));
    }

    #[test]
    fn the_first_digit_is_the_lowest_bit_of_its_plane() {
        assert_eq!(Three::pack(&[1, 0, 2, 1]), [0b1001, 0b0100]);
    }

    #[test]
    fn packing_round_trips_at_every_length() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..=WORD_DIGITS {
            let digits: Vec<u8> = (0..len).map(|_| rng.u8(0..3)).collect();
            let word = Three::pack(&digits);
            assert!((0..len).all(|lane| Three::get(&word, lane) == digits[lane]));
            let mut back = Vec::new();
            Three::unpack(&word, len, &mut back);
            assert_eq!(back, digits);
        }
    }

    #[test]
    fn a_normaliser_takes_a_digit_to_a_divisor_of_the_states() {
        // 3 × 5 = 1 mod 7.
        assert_eq!(normaliser(3, 7), 5);
        // 4 has no inverse mod 6. Both 2 and 5 take it to 2, but only 5 is a unit.
        assert_eq!(normaliser(4, 6), 5);
    }
}
