//! A coset as a sum of terms, one for each way that a button depends on the choice.
//!
//! Choice u presses a button (a·u + c) mod k times, and a·u is its *phase*. The button scores less
//! the more it is pressed, so the lightest solution is the one that scores most.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::{Budget, Cpu, Lease, Stop, heap};
use crate::solver::coset::Coset;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{Vector, bits};

/// Only this many forms are looked for again, since growing a larger table would delay a stop.
const MERGED_FORMS: usize = 1 << 18;

/// The bits that a digit of a form takes.
pub fn digit_bits(states: u8) -> usize {
    (states - 1).ilog2() as usize + 1
}

/// With 2 states the scores are 1 and −1, and with 3 they are 1, 0 and −1. Both sum to 0.
fn score(presses: u8, states: u8) -> i32 {
    if states == 2 {
        1 - 2 * i32::from(presses)
    } else {
        i32::from(states / 2) - i32::from(presses)
    }
}

pub struct Signal {
    pub states: u8,
    /// The digits of each term's a, with the first generator's highest.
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
    ) -> Result<Self, Stop> {
        let (states, k) = (coset.ring.states(), usize::from(coset.ring.states()));
        let turned: Vec<i32> = (0..2 * states)
            .map(|presses| score(presses % states, states))
            .collect();
        let expected = (coset.origin.len() * WORD_DIGITS / 4).min(4096);
        let (mut forms, mut scores) = (
            Vec::<u128>::with_capacity(expected),
            Vec::with_capacity(k * expected),
        );
        let (mut seen, hasher) = (
            HashTable::<u32>::with_capacity(expected),
            DefaultHashBuilder::default(),
        );
        let mut lease = budget.lease();
        for (at, origin) in coset
            .origin
            .iter()
            .enumerate()
            .filter(|&(at, _)| lanes(at) != 0)
        {
            budget.spend(WORD_DIGITS * generators.len())?;
            lease.resize(heap(&forms) + heap(&scores) + seen.allocation_size())?;
            let word = word_forms(coset.ring, generators, at);
            for lane in bits(lanes(at)).filter(|&lane| word[lane] != 0) {
                let (form, own) = (
                    word[lane],
                    &turned[usize::from(R::get(origin, lane))..][..k],
                );
                let hash = hasher.hash_one(form);
                if let Some(&known) = seen.find(hash, |&known| forms[known as usize] == form) {
                    scores[k * known as usize..]
                        .iter_mut()
                        .zip(own)
                        .for_each(|(sum, score)| *sum += score);
                    continue;
                }
                if forms.len() < MERGED_FORMS {
                    seen.insert_unique(hash, forms.len() as u32, |&known| {
                        hasher.hash_one(forms[known as usize])
                    });
                }
                forms.push(form);
                scores.extend_from_slice(own);
            }
        }
        Ok(Self {
            states,
            forms,
            scores,
            _lease: lease,
        })
    }

    /// Each term's form, and its score at each phase.
    pub fn terms(&self) -> impl Iterator<Item = (u128, &[i32])> + Clone {
        self.forms
            .iter()
            .copied()
            .zip(self.scores.chunks(self.states.into()))
    }
}

/// The forms of one word's buttons.
pub fn word_forms<R: Ring>(ring: R, generators: &[Vector<R>], at: usize) -> [u128; WORD_DIGITS] {
    let (width, mut forms) = (digit_bits(ring.states()), [0u128; WORD_DIGITS]);
    // Vectors have lanes of 64 bits, so that many are gathered at a time.
    for generators in generators.chunks(64 / width) {
        let part = Cpu::current().run(
            #[inline(always)]
            || {
                let mut part = [0u64; WORD_DIGITS];
                for generator in generators {
                    let word = generator[at];
                    for (lane, form) in part.iter_mut().enumerate() {
                        *form = *form << width | u64::from(R::get(&word, lane));
                    }
                }
                part
            },
        );
        forms.iter_mut().zip(part).for_each(|(form, part)| {
            *form = *form << (width * generators.len()) | u128::from(part)
        });
    }
    forms
}
