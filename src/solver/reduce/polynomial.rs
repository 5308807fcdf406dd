//! Polynomials in t over the field of 2 or 3 elements, with coefficient i at position i.

use std::mem;

use crate::solver::ring::{Sliced, WORD_DIGITS};
use crate::solver::vector::{self, Vector};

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

    /// The last term of p' = (`slope`·t + `offset`)·p − p_before + input, from p = p_before = 0.
    pub fn recurrence(slope: u8, offset: u8, inputs: impl Iterator<Item = u8>) -> Self {
        let mut before = Self::constant(0);
        let mut now = Self::constant(0);
        for input in inputs {
            // The term before is needed only this once, so the next is built in its memory.
            let mut next = before;
            next.negate();
            next.add(&now, slope, 1);
            if offset != 0 {
                next.add(&now, offset, 0);
            }
            if input != 0 {
                next.add_term(input, 0);
            }
            before = now;
            now = next;
        }
        now
    }

    /// The number of coefficients: the degree plus one, or 0 for zero.
    pub fn len(&self) -> usize {
        let Some(last) = self.words.last() else {
            return 0;
        };
        let unused_lanes = R::nonzero(last).leading_zeros() as usize;
        self.words.len() * WORD_DIGITS - unused_lanes
    }

    pub fn coefficient(&self, power: usize) -> u8 {
        vector::get::<R>(&self.words, power)
    }

    /// The coefficient of the highest power. Zero has none.
    fn leading_coefficient(&self) -> u8 {
        self.coefficient(self.len() - 1)
    }

    /// Adds `digit` times t to the `power`.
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
        // A power of t moves the coefficients up by some whole words, and then by some lanes. The
        // lanes that leave the top of one word enter the next, so the sum needs one word more.
        let ring = R::default();
        let skip = power / WORD_DIGITS;
        let shift = power % WORD_DIGITS;
        let top = skip + other.len();
        if self.words.len() <= top {
            self.words.resize(top + 1, R::ZERO);
        }
        // The lower word moves in two steps, since one shift by all 64 lanes would overflow.
        let shift_plane = |word: u64, lower: u64| word << shift | lower >> 1 >> (63 - shift);
        let term = |word, lower| ring.scale(R::zip(word, lower, shift_plane), by);

        let mut lower = R::ZERO;
        for (sum, &word) in self.words[skip..].iter_mut().zip(other) {
            *sum = ring.add(*sum, term(word, lower));
            lower = word;
        }
        self.words[top] = ring.add(self.words[top], term(R::ZERO, lower));

        while self.words.last() == Some(&R::ZERO) {
            self.words.pop();
        }
    }

    fn negate(&mut self) {
        for word in &mut self.words {
            *word = R::default().sub(R::ZERO, *word);
        }
    }

    /// Leaves the remainder in `self`, and reports each term of the quotient as (digit, power).
    fn divide_by(&mut self, divisor: &Self, mut report_term: impl FnMut(u8, usize)) {
        let ring = R::default();
        // Mod 2 and mod 3, a digit is its own inverse.
        let inverse = divisor.leading_coefficient();
        while let Some(power) = self.len().checked_sub(divisor.len()) {
            // This multiple of the divisor cancels the highest term, so the degree falls.
            let digit = self.leading_coefficient() * inverse % ring.states();
            self.add(divisor, ring.minus(digit), power);
            debug_assert!(self.len() < power + divisor.len());
            report_term(digit, power);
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
        // This is Euclid's algorithm on a and b. Each stays equal to its cofactor times `self`,
        // mod `modulus`, since whatever is done to the two is done to their cofactors too.
        let mut a = self;
        let mut a_cofactor = Self::constant(1);
        let mut b = modulus;
        let mut b_cofactor = Self::constant(0);
        while b.len() != 0 {
            a.divide_by(&b, |digit, power| {
                a_cofactor.add(&b_cofactor, R::default().minus(digit), power);
            });
            mem::swap(&mut a, &mut b);
            mem::swap(&mut a_cofactor, &mut b_cofactor);
        }
        (a, a_cofactor)
    }

    pub fn bytes(&self) -> usize {
        vector::bytes_for::<R>(self.words.capacity())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{digits, packed};
    use crate::solver::ring::{Three, Two};

    /// The constant term comes first, and the last is not 0.
    fn polynomial<R: Sliced>(coefficients: &[u8]) -> Polynomial<R> {
        let words = packed::<R>(coefficients);
        Polynomial { words }
    }

    fn coefficients<R: Sliced>(polynomial: &Polynomial<R>) -> Vec<u8> {
        digits::<R>(&polynomial.words, polynomial.len())
    }

    #[test]
    fn a_recurrence_gives_its_last_term() {
        // The terms are 1, t, t² − 1 and t³ − 2t, which is t³ + t mod 3.
        let last = Polynomial::<Three>::recurrence(1, 0, [1, 0, 0, 0].into_iter());
        assert_eq!(coefficients(&last), [0, 1, 0, 1]);
    }

    #[test]
    fn coefficients_move_up_across_words() {
        let mut product = Polynomial::<Three>::constant(0);
        product.add(&polynomial(&[1, 2]), 2, 63);
        let terms = Vec::from_iter(vector::entries::<Three>(&product.words));
        assert_eq!(terms, [(63, 2), (64, 1)]);
    }

    #[test]
    fn division_drops_the_remainder() {
        // Mod 3, t² = (2t + 1)(2t + 2) + 1.
        let quotient = polynomial::<Three>(&[0, 0, 1]).over(&polynomial(&[1, 2]));
        assert_eq!(coefficients(&quotient), [2, 2]);
    }

    #[test]
    fn the_cofactor_takes_a_polynomial_to_the_gcd() {
        // Mod 2, t + 1 divides both t² + 1 and t³ + 1, and t·(t² + 1) = (t³ + 1) + (t + 1).
        let modulus = polynomial::<Two>(&[1, 0, 0, 1]);
        let (gcd, cofactor) = polynomial(&[1, 0, 1]).gcd_and_cofactor(modulus);
        assert_eq!(coefficients(&gcd), [1, 1]);
        assert_eq!(coefficients(&cofactor), [0, 1]);
    }
}
