//! Polynomials in t over the field of 2 or 3 elements, with coefficient i at position i.

use crate::solver::ring::{Sliced, WORD_DIGITS};
use crate::solver::vector::{self, Vector, get};

#[derive(Clone)]
pub struct Polynomial<R: Sliced> {
    /// The last word is never 0.
    words: Vector<R>,
}

impl<R: Sliced> Polynomial<R> {
    pub fn constant(digit: u8) -> Self {
        let mut constant = Self { words: Vec::new() };
        constant.add_term(digit, 0);
        constant
    }

    /// The number of coefficients: the degree plus one, or 0 for zero.
    pub fn len(&self) -> usize {
        self.words.last().map_or(0, |last| {
            self.words.len() * WORD_DIGITS - R::nonzero(last).leading_zeros() as usize
        })
    }

    pub fn coefficient(&self, power: usize) -> u8 {
        get::<R>(&self.words, power)
    }

    fn add_term(&mut self, digit: u8, power: usize) {
        let mut term = R::ZERO;
        R::put(&mut term, 0, digit);
        self.add_words(&[term], 1, power);
    }

    /// Adds `other` times `by` times t to the `power`.
    fn add(&mut self, other: &Self, by: u8, power: usize) {
        self.add_words(&other.words, by, power);
    }

    fn add_words(&mut self, other: &[R::Word], by: u8, power: usize) {
        let (ring, skip, shift) = (R::default(), power / WORD_DIGITS, power % WORD_DIGITS);
        if self.words.len() <= skip + other.len() {
            self.words.resize(skip + other.len() + 1, R::ZERO);
        }
        let shifted = |word, below| {
            ring.scale(
                R::zip(word, below, |word, below| {
                    word << shift | below >> 1 >> (63 - shift)
                }),
                by,
            )
        };
        let mut below = R::ZERO;
        for (sum, &word) in self.words[skip..].iter_mut().zip(other) {
            *sum = ring.add(*sum, shifted(word, below));
            below = word;
        }
        let top = &mut self.words[skip + other.len()];
        *top = ring.add(*top, shifted(R::ZERO, below));
        while self.words.last() == Some(&R::ZERO) {
            self.words.pop();
        }
    }

    fn negate(&mut self) {
        self.words
            .iter_mut()
            .for_each(|word| *word = R::default().sub(R::ZERO, *word));
    }

    /// The last term of p' = (`slope`·t + `offset`)·p − p_before + input, from p = p_before = 0.
    pub fn recurrence(slope: u8, offset: u8, inputs: impl Iterator<Item = u8>) -> Self {
        let (mut before, mut now) = (Self::constant(0), Self::constant(0));
        for input in inputs {
            before.negate();
            before.add(&now, slope, 1);
            if offset != 0 {
                before.add(&now, offset, 0);
            }
            if input != 0 {
                before.add_term(input, 0);
            }
            std::mem::swap(&mut before, &mut now);
        }
        now
    }

    /// Leaves the remainder in `self`, and reports each term of the quotient as (digit, power).
    fn divide_by(&mut self, divisor: &Self, mut term: impl FnMut(u8, usize)) {
        let ring = R::default();
        // Mod 2 and mod 3, a digit is its own inverse.
        let inverse = divisor.coefficient(divisor.len() - 1);
        while let Some(power) = self.len().checked_sub(divisor.len()) {
            let digit = self.coefficient(self.len() - 1) * inverse % ring.states();
            self.add(divisor, ring.minus(digit), power);
            term(digit, power);
        }
    }

    /// The quotient, without the remainder.
    pub fn over(mut self, divisor: &Self) -> Self {
        let mut quotient = Self::constant(0);
        self.divide_by(divisor, |digit, power| quotient.add_term(digit, power));
        quotient
    }

    /// A gcd g of `self` and `modulus`, and an s with s·`self` = g mod `modulus`.
    pub fn gcd_and_cofactor(self, modulus: Self) -> (Self, Self) {
        let (mut a, mut b) = ((self, Self::constant(1)), (modulus, Self::constant(0)));
        while b.0.len() != 0 {
            a.0.divide_by(&b.0, |digit, power| {
                a.1.add(&b.1, R::default().minus(digit), power)
            });
            std::mem::swap(&mut a, &mut b);
        }
        a
    }

    pub fn bytes(&self) -> usize {
        vector::bytes_for::<R>(self.words.capacity())
    }
}
