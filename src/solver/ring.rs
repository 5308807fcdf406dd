//! Arithmetic mod k on 64 digits at a time: one bit each for 2 states, two bit planes for 3, and
//! a byte each for the rest.

use std::array::from_fn;
use std::fmt::Debug;
use std::hash::Hash;

/// The digits in a word.
pub const WORD_DIGITS: usize = 64;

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
    /// The sum of the digits.
    fn weight(word: &Self::Word) -> u32;

    /// The lanes that hold 1, and those that hold 2.
    fn planes(word: &Self::Word) -> [u64; 2] {
        [1, 2].map(|digit| {
            (0..WORD_DIGITS).fold(0, |bits, lane| {
                bits | u64::from(Self::get(word, lane) == digit) << lane
            })
        })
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
        let (a, b) = (Self::planes(&a), Self::planes(&b));
        Self::from_planes([bits(a[0], b[0]), bits(a[1], b[1])])
    }

    /// Up to 64 digits as a word.
    #[inline(always)]
    fn pack(digits: &[u8]) -> Self::Word {
        // The product gathers the lowest bits of eight bytes in its top byte.
        let gather =
            |bytes: u64| (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let (eights, rest) = digits.as_chunks::<8>();
        let last = (!rest.is_empty()).then(|| {
            rest.iter()
                .rfold(0, |bytes, &digit| bytes << 8 | u64::from(digit))
        });
        let mut planes = [0; 2];
        for (at, bytes) in eights
            .iter()
            .map(|&eight| u64::from_le_bytes(eight))
            .chain(last)
            .enumerate()
        {
            planes[0] |= gather(bytes) << (8 * at);
            planes[1] |= gather(bytes >> 1) << (8 * at);
        }
        Self::from_planes(planes)
    }

    /// Appends the first `len` digits of a word, using up to 7 bytes of spare capacity.
    #[inline(always)]
    fn unpack(word: &Self::Word, len: usize, digits: &mut Vec<u8>) {
        // The product copies the low seven bits to seven bytes; the eighth would carry.
        let scatter = |bits: u64| {
            (((bits & 0x7f) * 0x0002_0408_1020_4081) & 0x0101_0101_0101_0101) | (bits & 0x80) << 49
        };
        let [ones, twos] = Self::planes(word);
        let end = digits.len() + len;
        for at in 0..len.div_ceil(8) {
            digits.extend_from_slice(
                &(scatter(ones >> (8 * at)) | scatter(twos >> (8 * at)) << 1).to_le_bytes(),
            );
        }
        digits.truncate(end);
    }
}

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
    fn weight(word: &u64) -> u32 {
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
    fn add(self, [a1, a2]: [u64; 2], [b1, b2]: [u64; 2]) -> [u64; 2] {
        let unequal = (a1 | b2) ^ (a2 | b1);
        [(a2 | b2) ^ unequal, (a1 | b1) ^ unequal]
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
    fn weight([ones, twos]: &[u64; 2]) -> u32 {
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

/// Takes `amount` from a value that is at least as large.
#[inline(always)]
fn fold(value: u8, amount: u8) -> u8 {
    value.min(value.wrapping_sub(amount))
}

impl Ring for Many {
    type Word = [u8; WORD_DIGITS];
    const ZERO: Self::Word = [0; WORD_DIGITS];

    #[inline(always)]
    fn states(self) -> u8 {
        self.0
    }
    #[inline(always)]
    fn add(self, a: Self::Word, b: Self::Word) -> Self::Word {
        from_fn(|lane| fold(a[lane].wrapping_add(b[lane]), self.0))
    }
    #[inline(always)]
    fn scale(self, mut a: Self::Word, by: u8) -> Self::Word {
        if by != 1 {
            // No product passes 225, and vectors can multiply 16 bits but not 8.
            for pair in a.as_chunks_mut().0 {
                *pair = u16::from_le_bytes(*pair)
                    .wrapping_mul(by.into())
                    .to_le_bytes();
            }
            let k = self.0;
            for digit in &mut a {
                *digit = fold(fold(fold(fold(*digit, k << 3), k << 2), k << 1), k);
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
    fn weight(word: &Self::Word) -> u32 {
        word.iter()
            .fold(0, |sum, &digit| sum.wrapping_add(digit.into()))
    }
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
        for (a, b) in (0..k).flat_map(|a| (0..k).map(move |b| (a, b))) {
            let (mut x, mut y) = (R::ZERO, R::ZERO);
            R::put(&mut x, 63, a);
            R::put(&mut y, 63, b);
            assert_eq!(R::get(&ring.add(x, y), 63), (a + b) % k);
            assert_eq!(R::get(&ring.sub(x, y), 63), (a + k - b) % k);
            assert_eq!(R::weight(&ring.scale(x, b)), u32::from(a * b % k));
            assert_eq!(R::nonzero(&x), u64::from(a != 0) << 63);
        }
    }

    #[test]
    fn words_agree_with_integers() {
        agrees_with_integers(Two);
        agrees_with_integers(Three);
        (2..=16).for_each(|k| agrees_with_integers(Many(k)));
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
}
