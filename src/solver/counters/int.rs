//! Whole numbers of any size, which are as quick as machine words while they fit one.
//!
//! Elimination multiplies entries, and how far they grow depends on the puzzle. With these no sum
//! overflows and none is rounded, so every bound is exact.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Int {
    Small(i64),
    /// Only for a number that does not fit the other.
    Big(Box<BigInt>),
}

use Int::{Big, Small};

impl From<i64> for Int {
    #[inline]
    fn from(number: i64) -> Self {
        Small(number)
    }
}

impl From<BigInt> for Int {
    fn from(number: BigInt) -> Self {
        match number.to_i64() {
            Some(small) => Small(small),
            None => Big(Box::new(number)),
        }
    }
}

impl Int {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);

    fn big(&self) -> Cow<'_, BigInt> {
        match self {
            Small(number) => Cow::Owned(BigInt::from(*number)),
            Big(number) => Cow::Borrowed(number),
        }
    }

    /// Works on words if both numbers and the result fit them.
    #[inline(always)]
    fn combine(
        &self,
        other: &Self,
        on_words: impl FnOnce(i64, i64) -> Option<i64>,
        on_any: fn(&BigInt, &BigInt) -> BigInt,
    ) -> Self {
        if let (Small(one), Small(other)) = (self, other)
            && let Some(result) = on_words(*one, *other)
        {
            return Small(result);
        }
        self.combine_big(other, on_any)
    }

    #[cold]
    fn combine_big(&self, other: &Self, on_any: fn(&BigInt, &BigInt) -> BigInt) -> Self {
        on_any(&self.big(), &other.big()).into()
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Small(number) => Some(*number),
            Big(_) => None,
        }
    }

    /// The nearest float, or the largest.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self {
            Small(number) => *number as f64,
            Big(number) => number.to_f64().unwrap_or(0.0).clamp(f64::MIN, f64::MAX),
        }
    }

    /// The nearest to a float, or 0 if that is no number.
    pub fn nearest(number: f64) -> Self {
        match number.round().to_i64() {
            Some(small) => Small(small),
            None => BigInt::from_f64(number).unwrap_or_default().into(),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    /// -1, 0 or 1.
    #[inline]
    pub fn sign(&self) -> i64 {
        match self {
            Small(number) => number.signum(),
            Big(number) if number.sign() == Sign::Minus => -1,
            Big(_) => 1,
        }
    }

    #[inline]
    pub fn abs(&self) -> Self {
        self * &Small(self.sign())
    }

    /// The quotient, rounded down. The divisor must be positive.
    #[inline]
    pub fn div_floor(&self, divisor: &Self) -> Self {
        debug_assert_eq!(divisor.sign(), 1);
        self.combine(divisor, i64::checked_div_euclid, Integer::div_floor)
    }

    /// The same, rounded up.
    #[inline]
    pub fn div_ceil(&self, divisor: &Self) -> Self {
        -&(-self).div_floor(divisor)
    }

    /// What is left by [`Self::div_floor`], from 0 up.
    #[inline]
    pub fn remainder(&self, divisor: &Self) -> Self {
        self.combine(divisor, i64::checked_rem_euclid, Integer::mod_floor)
    }

    /// Adds `one` times `other`.
    #[inline(always)]
    pub fn add_product(&mut self, one: &Self, other: &Self) {
        if let (Small(sum), Small(one), Small(other)) = (&mut *self, one, other)
            && let Some(product) = one.checked_mul(*other)
            && let Some(result) = sum.checked_add(product)
        {
            *sum = result;
            return;
        }
        self.add_big_product(one, other);
    }

    #[cold]
    fn add_big_product(&mut self, one: &Self, other: &Self) {
        if !one.is_zero() && !other.is_zero() {
            *self = (&*one.big() * &*other.big() + &*self.big()).into();
        }
    }

    /// Becomes `(self × factor − one × other) / divisor`, which must leave no remainder.
    #[inline(always)]
    pub fn eliminate(&mut self, factor: &Self, one: &Self, other: &Self, divisor: &Divisor) {
        if let (Small(own), Small(factor), Small(one), Small(other)) =
            (&mut *self, factor, one, other)
        {
            let dividend = i128::from(*own) * i128::from(*factor);
            let dividend = dividend - i128::from(*one) * i128::from(*other);
            if let Some(quotient) = divisor.divide(dividend) {
                *own = quotient;
                return;
            }
        }
        self.eliminate_big(factor, one, other, divisor.number);
    }

    #[cold]
    fn eliminate_big(&mut self, factor: &Self, one: &Self, other: &Self, divisor: &Self) {
        if self.is_zero() && (one.is_zero() || other.is_zero()) {
            return;
        }
        let dividend = &*self.big() * &*factor.big() - &*one.big() * &*other.big();
        *self = (dividend / &*divisor.big()).into();
    }

    /// The words that it holds on the heap.
    #[inline]
    pub fn words(&self) -> usize {
        match self {
            Small(_) => 0,
            Big(number) => number.bits().div_ceil(64) as usize,
        }
    }

    /// The memory of a number of so many [words](Self::words).
    pub fn bytes(words: usize) -> usize {
        const HEAP_BYTES: usize = 80;
        match words {
            0 => size_of::<Self>(),
            // A result keeps the room of the product that it came from.
            _ => size_of::<Self>() + HEAP_BYTES + 16 * words,
        }
    }

    /// About how long a step on numbers of so many [words](Self::words) takes.
    #[inline]
    pub fn step_ns(words: usize) -> usize {
        match words {
            0 => 3,
            _ => 150 + 3 * words * words,
        }
    }
}

/// A positive number, made ready for many divisions that leave no remainder.
///
/// An odd number has an inverse modulo 2⁶⁴. Multiplying by that gives the last 64 bits of the
/// quotient, several times as quickly as dividing does.
pub struct Divisor<'a> {
    number: &'a Int,
    /// The number if it fits a word, and else 0.
    word: i64,
    twos: u32,
    inverse: i64,
}

impl<'a> Divisor<'a> {
    pub fn new(number: &'a Int) -> Self {
        let word = number.to_i64().unwrap_or(0);
        let twos = word.trailing_zeros() % i64::BITS;
        let odd = word >> twos;
        // An odd number is its own inverse in the last 3 bits. Each of Newton's steps doubles those.
        let mut inverse = odd;
        for _ in 0..5 {
            inverse = inverse.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(inverse)));
        }
        Self {
            number,
            word,
            twos,
            inverse,
        }
    }

    /// `None` if the quotient does not fit a word, and perhaps if the divisor does not.
    #[inline(always)]
    fn divide(&self, dividend: i128) -> Option<i64> {
        let quotient = ((dividend >> (self.twos % i64::BITS)) as i64).wrapping_mul(self.inverse);
        (i128::from(quotient) * i128::from(self.word) == dividend).then_some(quotient)
    }
}

/// Declares an operator on two borrowed numbers.
macro_rules! operator {
    ($trait:ident, $method:ident, $on_words:path) => {
        impl $trait for &Int {
            type Output = Int;

            #[inline(always)]
            fn $method(self, other: Self) -> Int {
                self.combine(other, $on_words, |one, other| one.$method(other))
            }
        }
    };
}
operator!(Add, add, i64::checked_add);
operator!(Sub, sub, i64::checked_sub);
operator!(Mul, mul, i64::checked_mul);

impl Neg for &Int {
    type Output = Int;

    #[inline(always)]
    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(one), Small(other)) => one.cmp(other),
            (Big(one), Big(other)) => one.cmp(other),
            (Big(_), Small(_)) => self.sign().cmp(&0),
            (Small(_), Big(_)) => 0.cmp(&other.sign()),
        }
    }
}

impl PartialOrd for Int {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_around_the_edge_of_a_word_behave_as_large_ones_do() {
        let edge = BigInt::from(i64::MAX);
        let mut samples = vec![BigInt::ZERO, 1.into(), 7.into(), 24.into(), &edge * &edge];
        samples.extend((-1..=2).map(|offset| &edge + offset));
        samples.extend(samples.clone().into_iter().map(|number| -number));
        let int = |number: &BigInt| Int::from(number.clone());
        for a in &samples {
            assert_eq!(int(a).abs(), Int::from(BigInt::from(a.magnitude().clone())));
            for b in &samples {
                assert_eq!(&int(a) + &int(b), int(&(a + b)));
                assert_eq!(&int(a) - &int(b), int(&(a - b)));
                assert_eq!(&int(a) * &int(b), int(&(a * b)));
                assert_eq!(int(a).cmp(&int(b)), a.cmp(b));

                let mut sum = int(a);
                sum.add_product(&int(b), &int(b));
                assert_eq!(sum, int(&(a + b * b)));
                if b.sign() == Sign::Plus {
                    assert_eq!(int(a).div_ceil(&int(b)), int(&Integer::div_ceil(a, b)));
                    assert_eq!(int(a).remainder(&int(b)), int(&a.mod_floor(b)));
                    let mut entry = int(a);
                    entry.eliminate(&int(b), &int(&-a), &int(b), &Divisor::new(&int(b)));
                    assert_eq!(entry, int(&(a * 2)));
                }
            }
        }
    }
}
