//! A coset of 2 or 3 states as a sum of terms, one for each way that a button depends on the choice.
//!
//! Choice u presses a button (a·u + c) mod k times. The button scores 1 when unpressed, −1 when
//! pressed k − 1 times and otherwise 0, so the lightest solution is the one that scores most.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::{Budget, Cpu, Lease, Stop};
use crate::solver::coset::Coset;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{Vector, bits};

/// Only this many forms are looked for again, since growing a larger table would delay a stop.
const MERGED_FORMS: usize = 1 << 18;

#[derive(Clone, Copy)]
pub struct Term {
    /// The digits of a, as a number in base k with the first generator's digit highest.
    pub form: u128,
    /// The score of all buttons with this form, for each value of a·u. They sum to 0.
    pub scores: [i32; 3],
}

pub struct Signal {
    pub terms: Vec<Term>,
    _lease: Lease,
}

impl Signal {
    /// The terms of the buttons in `lanes(word)`, but for those that no choice changes.
    pub fn new<R: Ring>(
        coset: &Coset<R>,
        generators: &[Vector<R>],
        lanes: impl Fn(usize) -> u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let scores = if coset.ring.states() == 2 {
            [[1, -1, 0], [-1, 1, 0], [0; 3]]
        } else {
            [[1, 0, -1], [0, -1, 1], [-1, 1, 0]]
        };
        let expected = (coset.origin.len() * WORD_DIGITS / 4).min(4096);
        let (mut terms, mut seen) = (Vec::<Term>::with_capacity(expected), HashTable::<u32>::with_capacity(expected));
        let hasher = DefaultHashBuilder::default();
        let mut lease = budget.reserve(0)?;
        for (at, origin) in coset.origin.iter().enumerate() {
            budget.spend(WORD_DIGITS * generators.len())?;
            if terms.capacity() < terms.len() + WORD_DIGITS {
                terms.reserve(WORD_DIGITS);
            }
            lease.resize(terms.capacity() * size_of::<Term>() + seen.allocation_size())?;
            if lanes(at) == 0 {
                continue;
            }
            let (high, low) = generators.split_at(generators.len().saturating_sub(64));
            let (high, low) = (forms(coset.ring, high, at), forms(coset.ring, low, at));
            for lane in bits(lanes(at)).filter(|&lane| high[lane] | low[lane] != 0) {
                let form = u128::from(high[lane]) << 64 | u128::from(low[lane]);
                let scores = scores[usize::from(R::get(origin, lane))];
                let hash = hasher.hash_one(form);
                if let Some(&known) = seen.find(hash, |&known| terms[known as usize].form == form) {
                    terms[known as usize].scores.iter_mut().zip(scores).for_each(|(sum, score)| *sum += score);
                    continue;
                }
                if terms.len() < MERGED_FORMS {
                    seen.insert_unique(hash, terms.len() as u32, |&known| hasher.hash_one(terms[known as usize].form));
                }
                terms.push(Term { form, scores });
            }
        }
        Ok(Self { terms, _lease: lease })
    }
}

/// The forms of one word's buttons, over as many generators as fit 64 bits.
fn forms<R: Ring>(ring: R, generators: &[Vector<R>], at: usize) -> [u64; WORD_DIGITS] {
    Cpu::current().run(
        #[inline(always)]
        || {
            let mut forms = [0u64; WORD_DIGITS];
            for generator in generators {
                let word = generator[at];
                for (lane, form) in forms.iter_mut().enumerate() {
                    *form = form.wrapping_mul(ring.states().into()).wrapping_add(R::get(&word, lane).into());
                }
            }
            forms
        },
    )
}
