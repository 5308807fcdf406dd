//! A coset as a sum of terms, one for each way that a button depends on the choice.
//!
//! Choice u presses a button (a·u + c) mod k times. The row a is the button's *form*, and a·u is
//! its *phase*. The button scores less the more it is pressed, so the lightest solution is the one
//! that scores most. Buttons with the same form always have the same phase, so their scores add up
//! to one *term*.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::costs::FORM_DIGIT_NS;
use crate::budget::{Budget, Cpu, Lease, Stopped, heap};
use crate::puzzle::Pricing;
use crate::solver::coset::Coset;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{Vector, bits};

/// Only this many forms are looked for again, since growing a larger table would delay a stop.
const MERGED_FORMS: usize = 1 << 18;
/// At first there is room for a term to every few buttons, up to a limit.
const BUTTONS_TO_A_TERM: usize = 4;
const MOST_EXPECTED_TERMS: usize = 4096;

/// The bits that a digit of a form takes.
pub fn digit_bits(states: u8) -> usize {
    (states - 1).ilog2() as usize + 1
}

/// What a button scores, which falls in step with its price.
///
/// With 2 or 3 states the scores must sum to 0, which lets the transform leave the last phase out.
/// They are 1 and −1; or 1, 0 and −1; or 2, −1 and −1 if a 2 is one press backwards.
fn score(presses: u8, states: u8, pricing: Pricing) -> i32 {
    let price = i32::from(pricing.price(presses));
    match states {
        2 => 1 - 2 * price,
        3 if pricing.goes_backwards() => 2 - 3 * price,
        // Scores that lie around 0 need the fewest bits.
        _ => (i32::from(pricing.dearest(states)) + 1) / 2 - price,
    }
}

/// The terms of a coset, or of some of its buttons.
pub struct Signal {
    pub states: u8,
    /// The digits of each term's form, with the first generator's highest.
    pub forms: Vec<u128>,
    /// For each term and phase, the score of all the buttons with that form.
    scores: Vec<i32>,
    _lease: Lease,
}

impl Signal {
    /// The terms of the buttons in `lanes(word)`, but for those that no choice changes.
    pub fn new<R: Ring>(
        coset: &Coset<R>,
        generators: &[Vector<R>],
        lanes: impl Fn(usize) -> u64,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let states = coset.ring.states();
        let phases = usize::from(states);
        // The scores of a button that the origin presses c times are those from place c on.
        let two_turns: Vec<i32> = (0..2 * states)
            .map(|presses| score(presses % states, states, coset.pricing))
            .collect();

        let expected = coset.origin.len() * WORD_DIGITS / BUTTONS_TO_A_TERM;
        let mut merger = Merger::with_capacity(expected.min(MOST_EXPECTED_TERMS), phases);
        let mut lease = budget.lease();
        for (at, origin) in coset.origin.iter().enumerate() {
            let wanted = lanes(at);
            if wanted == 0 {
                continue;
            }
            budget.spend(FORM_DIGIT_NS as usize * WORD_DIGITS * generators.len())?;
            lease.resize(merger.bytes())?;
            let forms = word_forms(coset.ring, generators, at);
            for lane in bits(wanted) {
                if forms[lane] != 0 {
                    let presses = usize::from(R::get(origin, lane));
                    merger.add(forms[lane], &two_turns[presses..][..phases]);
                }
            }
        }
        Ok(Self {
            states,
            forms: merger.forms,
            scores: merger.scores,
            _lease: lease,
        })
    }

    /// Each term's form, and its score at each phase.
    pub fn terms(&self) -> impl Iterator<Item = (u128, &[i32])> + Clone {
        let scores = self.scores.chunks(self.states.into());
        self.forms.iter().copied().zip(scores)
    }
}

/// Gathers buttons into terms.
struct Merger {
    forms: Vec<u128>,
    scores: Vec<i32>,
    /// The numbers of the first terms, by the hashes of their forms.
    known: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Merger {
    fn with_capacity(terms: usize, phases: usize) -> Self {
        Self {
            forms: Vec::with_capacity(terms),
            scores: Vec::with_capacity(terms * phases),
            known: HashTable::with_capacity(terms),
            hasher: DefaultHashBuilder::default(),
        }
    }

    fn bytes(&self) -> usize {
        heap(&self.forms) + heap(&self.scores) + self.known.allocation_size()
    }

    /// Adds a button's score at each phase to the term with its form, which may be a new one.
    #[inline(always)]
    fn add(&mut self, form: u128, scores: &[i32]) {
        let form_of = |term: &u32| self.forms[*term as usize];
        let hash = self.hasher.hash_one(form);
        if let Some(&term) = self.known.find(hash, |term| form_of(term) == form) {
            let sums = &mut self.scores[term as usize * scores.len()..];
            for (sum, score) in sums.iter_mut().zip(scores) {
                *sum += score;
            }
            return;
        }

        // A form that is not found again gets a second term, and the total is still right.
        let term = self.forms.len();
        if term < MERGED_FORMS {
            let rehash = |term: &u32| self.hasher.hash_one(form_of(term));
            self.known.insert_unique(hash, term as u32, rehash);
        }
        self.forms.push(form);
        self.scores.extend_from_slice(scores);
    }
}

/// The forms of the buttons in word `at`.
pub fn word_forms<R: Ring>(ring: R, generators: &[Vector<R>], at: usize) -> [u128; WORD_DIGITS] {
    let width = digit_bits(ring.states());
    let mut forms = [0u128; WORD_DIGITS];
    // Vectors have lanes of 64 bits, so that many are gathered at a time.
    for generators in generators.chunks(u64::BITS as usize / width) {
        let parts = Cpu::current().run(
            #[inline(always)]
            || short_forms::<R>(generators, at, width),
        );
        for (form, part) in forms.iter_mut().zip(parts) {
            *form = *form << (width * generators.len()) | u128::from(part);
        }
    }
    forms
}

/// The same for so few generators that their digits, of `width` bits each, fit 64 bits.
#[inline(always)]
fn short_forms<R: Ring>(generators: &[Vector<R>], at: usize, width: usize) -> [u64; WORD_DIGITS] {
    debug_assert!(width * generators.len() <= u64::BITS as usize);
    let mut forms = [0u64; WORD_DIGITS];
    for generator in generators {
        let word = generator[at];
        for (lane, form) in forms.iter_mut().enumerate() {
            *form = *form << width | u64::from(R::get(&word, lane));
        }
    }
    forms
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::example::WrittenKernel;

    #[test]
    fn with_2_or_3_states_the_scores_sum_to_0() {
        let scores = |states, pricing| {
            Vec::from_iter((0..states).map(|presses| score(presses, states, pricing)))
        };
        assert_eq!(scores(2, Pricing::FORWARDS), [1, -1]);
        assert_eq!(scores(3, Pricing::FORWARDS), [1, 0, -1]);
        assert_eq!(scores(3, Pricing::both_ways(3)), [2, -1, -1]);
    }

    #[test]
    fn buttons_with_the_same_form_make_one_term() {
        // Buttons 0 and 2 have the form (1, 0), and button 1 has (2, 1). Button 3 never changes.
        let kernel = WrittenKernel::new(3, &[[1, 2, 1, 0], [0, 1, 0, 0]]);
        let coset = kernel.coset(&[0, 2, 1, 1]);
        let signal = Signal::new(&coset, &kernel.generators, |_| u64::MAX, &ample()).unwrap();
        assert_eq!(signal.forms, [0b01_00, 0b10_01]);
        // Button 0 scores (1, 0, −1), button 2 scores (0, −1, 1), and button 1 scores (−1, 1, 0).
        assert_eq!(signal.scores, [1, -1, 0, -1, 1, 0]);
    }
}
