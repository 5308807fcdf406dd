//! The kernel seen from the buttons. A button's *form* has a digit for each generator: how often that
//! presses it.

use crate::budget::{Budget, Lease, Stopped};
use crate::solver::coset::Coset;
use crate::solver::minimise::costs::FORM_DIGIT_NS;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector;

pub struct Forms<R: Ring> {
    pub ring: R,
    /// The positions in a row of the board.
    pub row_len: usize,
    /// The positions of the buttons that some choice changes.
    pub buttons: Vec<u32>,
    /// The weight of all the others, which is the same in every solution.
    pub fixed_weight: u64,
    /// The form of each position, end to end.
    words: Vec<R::Word>,
    words_each: usize,
    _lease: Lease,
}

impl<R: Ring> Forms<R> {
    /// Their memory. It also covers the lists of buttons that classes hold.
    pub fn bytes(coset: &Coset<R>) -> usize {
        // Beside the list of all, a button is in the last round's classes, and in a part and a group
        // of the next, each of which may have room for twice as many.
        const LISTS: usize = 6;
        let form_bytes = size_of::<R::Word>() * vector::words_for(coset.nullity());
        coset.origin.len() * WORD_DIGITS * (form_bytes + LISTS * size_of::<u32>())
    }

    /// The coset must be that of a plain board.
    pub fn new(coset: &Coset<R>, budget: &Budget) -> Result<Self, Stopped> {
        let lease = budget.reserve(Self::bytes(coset))?;
        let positions = coset.origin.len() * WORD_DIGITS;
        let words_each = vector::words_for(coset.nullity());
        let mut words = vec![R::ZERO; positions * words_each];
        for index in 0..coset.nullity() {
            budget.spend(positions * FORM_DIGIT_NS as usize)?;
            for (position, digit) in vector::entries::<R>(&coset.kernel.generator(index)) {
                vector::put::<R>(&mut words[position * words_each..], index, digit);
            }
        }

        let mut buttons = Vec::new();
        let mut fixed_weight = 0;
        for (position, form) in words.chunks(words_each).enumerate() {
            if form.iter().any(|&word| word != R::ZERO) {
                buttons.push(position as u32);
            } else {
                let presses = vector::get::<R>(&coset.origin, position);
                fixed_weight += u64::from(coset.pricing.price(presses));
            }
        }
        let row_words = coset.kernel.row_words().expect("the board is plain");
        Ok(Self {
            ring: coset.ring,
            row_len: row_words * WORD_DIGITS,
            buttons,
            fixed_weight,
            words,
            words_each,
            _lease: lease,
        })
    }

    pub fn of(&self, button: u32) -> &[R::Word] {
        &self.words[button as usize * self.words_each..][..self.words_each]
    }
}
