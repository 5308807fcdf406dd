//! Vectors of digits mod k, as slices of words. A digit's position is 64 × word + lane.

use super::ring::{Ring, WORD_DIGITS, gcd};
use crate::budget::Cpu;

pub type Vector<R> = Vec<<R as Ring>::Word>;

pub fn words_for(digits: usize) -> usize {
    digits.div_ceil(WORD_DIGITS)
}

pub fn bytes_for<R: Ring>(words: usize) -> usize {
    words * size_of::<R::Word>() + size_of::<Vector<R>>()
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The digit at `position`, which is 0 past the end.
#[inline(always)]
pub fn get<R: Ring>(vector: &[R::Word], position: usize) -> u8 {
    vector
        .get(position / WORD_DIGITS)
        .map_or(0, |word| R::get(word, position % WORD_DIGITS))
}

/// Writes a digit to a position that holds 0.
#[inline(always)]
pub fn put<R: Ring>(vector: &mut [R::Word], position: usize, digit: u8) {
    R::put(
        &mut vector[position / WORD_DIGITS],
        position % WORD_DIGITS,
        digit,
    );
}

pub fn collect<R: Ring>(digits: impl ExactSizeIterator<Item = u8>) -> Vector<R> {
    let mut vector = vec![R::ZERO; words_for(digits.len())];
    digits
        .enumerate()
        .for_each(|(position, digit)| put::<R>(&mut vector, position, digit));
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
    vector.iter().enumerate().flat_map(|(at, word)| {
        bits(R::nonzero(word)).map(move |lane| (at * WORD_DIGITS + lane, R::get(word, lane)))
    })
}

/// The first position that is not 0, looking from the word that holds `from`.
#[inline]
pub fn leading<R: Ring>(vector: &[R::Word], from: usize) -> Option<usize> {
    let at = (from / WORD_DIGITS..vector.len()).find(|&at| vector[at] != R::ZERO)?;
    Some(at * WORD_DIGITS + R::nonzero(&vector[at]).trailing_zeros() as usize)
}

#[inline(always)]
pub fn weight<R: Ring>(vector: &[R::Word]) -> u64 {
    vector
        .iter()
        .fold(0, |sum, word| sum.wrapping_add(R::weight(word).into()))
}

/// Adds `source` to `sum` and returns the new weight, in one pass.
#[inline(always)]
pub fn add_and_weigh<R: Ring>(
    ring: R,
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
        weight = weight.wrapping_add(R::weight(word).into());
    }
    weight
}

/// Adds `by` times `source` to `sum`, as far as both reach.
#[inline]
pub fn add_scaled<R: Ring>(ring: R, sum: &mut [R::Word], source: &[R::Word], by: u8) {
    if by == 0 {
        return;
    }
    let cpu = if size_of_val(source) < 64 {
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
    entries::<R>(choice).for_each(|(index, by)| add_scaled(ring, &mut sum, &vectors[index], by));
    sum
}

pub fn dot<R: Ring>(ring: R, a: &[R::Word], b: &[R::Word]) -> u8 {
    let products = |(a, b): (&R::Word, &R::Word)| -> u64 {
        bits(R::nonzero(a) & R::nonzero(b))
            .map(|lane| u64::from(R::get(a, lane) * R::get(b, lane)))
            .sum()
    };
    (a.iter().zip(b).map(products).sum::<u64>() % u64::from(ring.states())) as u8
}

/// How many distinct multiples a vector has.
pub fn multiples<R: Ring>(ring: R, vector: &[R::Word]) -> u8 {
    ring.states() / entries::<R>(vector).fold(ring.states(), |step, (_, digit)| gcd(step, digit))
}

/// Whether `a` comes before `b` when their digits are read in order.
pub fn precedes<R: Ring>(ring: R, a: &[R::Word], b: &[R::Word]) -> bool {
    a.iter().zip(b).find(|(a, b)| a != b).is_some_and(|(a, b)| {
        let lane = R::nonzero(&ring.sub(*a, *b)).trailing_zeros() as usize;
        R::get(a, lane) < R::get(b, lane)
    })
}

/// Roughly the nanoseconds that adding and weighing a vector takes.
pub fn pass_ns<R: Ring>(words: usize) -> f64 {
    words as f64 * (size_of::<R::Word>() as f64 * 0.08).min(3.0)
}
