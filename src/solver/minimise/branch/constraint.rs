//! A linear inequality on the counts. Its numbers are whole, so no rounding can make it untrue.

use crate::budget::heap;

/// Says that the sum of its terms is at least `least`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub terms: Vec<Term>,
    pub least: i32,
}

/// A count times a factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The index of the count.
    pub count: u32,
    pub factor: i32,
}

impl Constraint {
    /// The one that says that the sum of `terms` is at most `most`.
    pub fn at_most(mut terms: Vec<Term>, most: i32) -> Self {
        for term in &mut terms {
            term.factor = -term.factor;
        }
        Self {
            terms,
            least: -most,
        }
    }

    /// Lowers `least` so far that any counts up to `most` meet it, with room to spare.
    pub fn loosen(&mut self, most: &[u8]) {
        let lowest = |term: &Term| term.factor.min(0) * i32::from(most[term.count as usize]);
        self.least = self.terms.iter().map(lowest).sum::<i32>() - 1;
    }

    pub fn bytes(&self) -> usize {
        heap(&self.terms)
    }

    /// The one with a factor for each count in turn.
    #[cfg(test)]
    pub fn example(factors: &[i32], least: i32) -> Self {
        let terms = (0..).zip(factors).filter(|&(_, &factor)| factor != 0);
        let terms = terms.map(|(count, &factor)| Term { count, factor });
        Self {
            terms: terms.collect(),
            least,
        }
    }
}
