//! A quarter of the buttons: on a plain board, those of one row parity and column parity. They see
//! a choice only through its *view*: the presses that it adds to a few independent buttons of the
//! class.

use super::linear::{Basis, Linear, column};
use super::scorer::{Scorer, Term};
use crate::budget::{Budget, Stopped, pace};
use crate::solver::minimise::signal::Signal;
use crate::solver::minimise::transform::{Scanner, Shape};

/// How many classes there are.
pub const CLASSES: usize = 4;

pub struct Class {
    /// The form of each bit of a view.
    pub forms: Vec<u128>,
    /// From a choice to its view.
    pub view: Linear<u64>,
    /// From a view to its hash. The hash is linear so that a pair's is the XOR of two known ones.
    pub key: Linear<u32>,
    /// The standard deviation of the scores.
    pub deviation: f64,
    /// How many terms its signal has.
    pub terms: usize,
    /// How its transform is cut into blocks, and roughly the nanoseconds that one takes.
    pub shape: Shape,
    pub block_ns: f64,
    /// Scores every view, a block at a time.
    pub scanner: Scanner,
    /// Scores any one view.
    pub scorer: Scorer,
}

impl Class {
    /// The class whose buttons make up `signal`.
    pub fn new(mut signal: Signal, nullity: usize, budget: &Budget) -> Result<Self, Stopped> {
        // The independent forms become the bits of a view. Every form is a sum of those, so the
        // signal is rewritten to depend on the view in place of the choice.
        let mut basis = Basis::new();
        for form in &mut signal.forms {
            budget.spend(pace::WORD * nullity)?;
            *form = basis.express(*form);
        }
        let forms = basis.members;
        let rank = forms.len();

        let terms = signal.forms.len();
        let shape = Shape::binary(rank, terms);
        let scanner = Scanner::new(&signal, &shape, budget)?;
        let scorer = Scorer::new(terms_of(&signal), rank, budget)?;
        Ok(Self {
            view: view_map(&forms, nullity),
            key: key_map(rank),
            deviation: deviation(&signal),
            block_ns: shape.block_ns(terms),
            forms,
            terms,
            shape,
            scanner,
            scorer,
        })
    }

    /// The bits in a view.
    pub fn rank(&self) -> usize {
        self.forms.len()
    }
}

fn terms_of(signal: &Signal) -> impl Iterator<Item = Term> + Clone {
    signal.terms().map(|(form, scores)| Term {
        form: form as u64,
        score: scores[0],
    })
}

/// Over all views the terms' signs are uncorrelated, so their variances add up.
fn deviation(signal: &Signal) -> f64 {
    let squares = terms_of(signal).map(|term| f64::from(term.score) * f64::from(term.score));
    squares.sum::<f64>().sqrt()
}

/// Each bit of a choice flips those bits of the view whose forms have it.
fn view_map(forms: &[u128], nullity: usize) -> Linear<u64> {
    let flips: Vec<u64> = (0..nullity).map(|bit| column(forms, bit) as u64).collect();
    Linear::new(&flips)
}

/// A random linear hash. The seed is fixed, so that every run takes the same steps.
fn key_map(rank: usize) -> Linear<u32> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut keys = vec![0; rank];
    keys.fill_with(|| rng.u32(..));
    Linear::new(&keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_has_the_value_of_each_form() {
        let view = view_map(&[0b011, 0b110], 3);
        assert_eq!(view.apply(0b001u8), 0b01);
        assert_eq!(view.apply(0b010u8), 0b11);
        // Both forms have an even number of this choice's bits, so the class cannot see it.
        assert_eq!(view.apply(0b111u8), 0);
    }
}
