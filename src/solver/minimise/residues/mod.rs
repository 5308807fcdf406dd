//! A lower bound for plain boards that have too many solutions to try, and a proof for those that
//! were lightly scrambled.
//!
//! Split the buttons into *classes* in any way, and let each class choose the solution that presses
//! it least. No one solution does better on every class, so the sum of those minima is a bound. It is
//! quick to find if each class sees only a few digits of the choice, and their number is its *rank*.
//!
//! Residue classes do. For a prime k and m = kʲ, the power Aᵐ of the rules is the same cross with
//! arms of length m, and it too takes every quiet pattern to 0. It links only cells that agree mod m, up
//! to sign, so their presses obey equations of their own. [`quarters`](super::quarters) is the case m = 2.
//!
//! Each *round* has [`split`] find the largest classes up to some rank, and then minimises them one
//! by one. Last, their presses make a [`guess`] at a whole solution. If that weighs no more than the
//! bound, it is proven. The next round allows a higher rank, and so as a rule has fewer classes and a
//! higher bound.

mod class;
mod forms;
mod guess;
mod split;

use std::mem;

use super::costs::FORM_DIGIT_NS;
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::Coset;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector;
use class::Class;
use forms::Forms;
use guess::Guess;

/// In the first round a class has at most so many choices, and in each later one at least so many
/// times more.
const FIRST_CHOICES: u64 = 1 << 15;
const GROWTH: u64 = 3;
/// No transform of more choices than this would end within hours.
const MOST_CHOICES: u64 = 1 << 46;
/// With no more solutions than this a proof is near, and the forms would only take memory from it.
const PROVABLE_SOLUTIONS: f64 = (1u64 << 33) as f64;
/// Boards whose forms would take more bytes than this get no such bound.
const MOST_FORM_BYTES: usize = 64 << 20;

pub struct Residues<R: Ring> {
    /// The first step makes them.
    forms: Option<Forms<R>>,
    /// The highest rank of a class in the next round.
    next_rank: usize,
    /// The classes that this round has still to minimise, and the bound from the others.
    waiting: Vec<Class>,
    sum: u64,
    /// One from each class that this round has minimised.
    guesses: Vec<Guess>,
    /// How many classes the last round had.
    last_class_count: usize,
}

impl<R: Ring> Residues<R> {
    pub fn open(coset: &Coset<R>, is_forced: bool) -> Option<Self> {
        let is_worth_it = is_forced || coset.solutions() > PROVABLE_SOLUTIONS;
        if !coset.kernel.is_plain() || !is_worth_it || Forms::bytes(coset) > MOST_FORM_BYTES {
            return None;
        }
        // A small coset starts lower, so that it too is split.
        let first_rank = rank_for(FIRST_CHOICES, coset);
        Some(Self {
            forms: None,
            next_rank: first_rank.min(coset.nullity() / 2).max(1),
            waiting: Vec::new(),
            sum: 0,
            guesses: Vec::new(),
            last_class_count: usize::MAX,
        })
    }

    /// The time of finding the next round's classes, if there is to be one.
    fn splitting_ns(&self, coset: &Coset<R>) -> Option<f64> {
        // A class with the whole rank would be the whole proof, which is for other methods.
        if self.next_rank >= coset.nullity() || self.next_rank > rank_for(MOST_CHOICES, coset) {
            return None;
        }
        let buttons = coset.origin.len() * WORD_DIGITS;
        let form_ns = vector::pass_ns::<R>(vector::words_for(coset.nullity()));
        let mut ns = split::estimate_ns(buttons, self.next_rank, form_ns);
        if self.forms.is_none() {
            ns += (buttons * coset.nullity()) as f64 * FORM_DIGIT_NS;
        }
        Some(ns)
    }

    fn begin_round(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stopped> {
        let forms = match &mut self.forms {
            Some(forms) => forms,
            unset => unset.insert(Forms::new(coset, budget)?),
        };
        let classes = split::classes(forms, self.next_rank, budget)?;
        // This is the least rank that makes `GROWTH` choices or more.
        self.next_rank += rank_for(GROWTH - 1, coset) + 1;
        // With as many classes as before, the bound would gain little or nothing.
        if classes.len() < self.last_class_count {
            self.last_class_count = classes.len();
            self.waiting = classes;
            self.sum = forms.fixed_weight;
        }
        Ok(())
    }
}

/// The highest rank that makes no more than so many choices.
fn rank_for<R: Ring>(choices: u64, coset: &Coset<R>) -> usize {
    choices.ilog(coset.ring.states().into()) as usize
}

impl<R: Ring> Minimiser<R> for Residues<R> {
    fn estimate(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> Option<Estimate> {
        if step != Step::Scout {
            return None;
        }
        let ns = match self.waiting.last() {
            Some(class) => class.minimising_ns(coset.ring.states()),
            None if !self.guesses.is_empty() => guess::search_ns(coset),
            None => self.splitting_ns(coset)?,
        };
        Some(Estimate::new(ns, standing.outlook_if_light()))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if self.waiting.is_empty() && self.guesses.is_empty() {
            return self.begin_round(coset, budget);
        }
        let forms = self.forms.as_ref().expect("the first round makes them");
        let Some(class) = self.waiting.pop() else {
            let guesses = mem::take(&mut self.guesses);
            return guess::search(guesses, coset, forms, &mut standing.best, budget);
        };
        let lightest = class.lightest(coset, forms, budget)?;
        self.guesses.push(Guess::new(&class, &lightest));
        self.sum += lightest.weight;
        // The classes that wait weigh at least nothing, so even part of a round is a bound.
        debug_assert!(self.sum <= standing.best.weight);
        standing.bound = standing.bound.max(self.sum);
        Ok(())
    }
}
