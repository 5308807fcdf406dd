//! Scales forms, so that more of them share a row.
//!
//! A form and its multiple by a unit differ only in the order of their phases, so each form is
//! scaled until its leading row digit divides k. With 3 states, that halves the rows.

use super::shape::{Digit, Shape};
use crate::solver::ring::normaliser;

/// A form, and the unit that it is multiplied by.
#[derive(Clone, Copy)]
pub struct ScaledForm {
    pub form: u128,
    pub unit: u8,
}

/// Arithmetic mod k on the forms of one shape. It looks its results up, since it is done for every
/// digit of every term.
pub struct Scaler<'a> {
    pub shape: &'a Shape,
    /// Each byte mod k.
    remainders: [u8; 256],
    /// For each coefficient, a unit that takes it to a divisor of k.
    units: Vec<u8>,
}

impl<'a> Scaler<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let states = shape.states;
        Self {
            shape,
            remainders: std::array::from_fn(|value| value as u8 % states),
            units: (0..states).map(|lead| normaliser(lead, states)).collect(),
        }
    }

    /// `value` mod k.
    #[inline]
    pub fn reduce(&self, value: u8) -> u8 {
        self.remainders[usize::from(value)]
    }

    /// −`value` mod k, for a value below k.
    #[inline]
    pub fn negate(&self, value: u8) -> u8 {
        self.reduce(self.shape.states - value)
    }

    /// The highest row digit that the form depends on, if there is one.
    #[inline]
    pub fn leading_level(&self, form: u128) -> Option<usize> {
        let matters = |digit| self.shape.coefficient(digit, form) != 0;
        self.shape.rows.iter().rposition(matters)
    }

    /// Scales a form so that its coefficient at its leading level divides k.
    #[inline]
    pub fn scale(&self, form: u128, leading_level: Option<usize>) -> ScaledForm {
        let Some(level) = leading_level else {
            return ScaledForm { form, unit: 1 };
        };
        let lead = self.shape.coefficient(&self.shape.rows[level], form);
        let unit = self.units[usize::from(lead)];
        ScaledForm { form, unit }
    }

    /// What one value of a digit adds to the phase of a scaled form, mod k.
    #[inline]
    pub fn coefficient(&self, digit: &Digit, scaled: ScaledForm) -> u8 {
        let unscaled = self.reduce(self.shape.coefficient(digit, scaled.form));
        self.reduce(unscaled * scaled.unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_is_scaled_until_it_leads_with_1() {
        // The first two generators are the rows, and the form is (2, 1, 0, 0, 0).
        let shape = Shape::example(3, 5);
        let scaler = Scaler::new(&shape);
        let form = 0b10_01_00_00_00;
        assert_eq!(scaler.leading_level(form), Some(1));

        let scaled = scaler.scale(form, Some(1));
        assert_eq!(scaled.unit, 2);
        assert_eq!(scaler.coefficient(&shape.rows[1], scaled), 1);
        assert_eq!(scaler.coefficient(&shape.rows[0], scaled), 2);
    }
}
