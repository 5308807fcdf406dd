//! Minimises some two-state puzzles in about the square root of their number of solutions.
//!
//! A quiet pattern of the plus pattern is also one of the same cross at distance 2, because mod 2
//! that cross is the square of the rules' matrix. It links only cells of one row parity and one
//! column parity. So each such class of cells sees only about half of a choice's bits, and a
//! solution's score is the sum of four class scores that can each be tabulated. In a solution that
//! scores G, the best class and the runner-up have first + 3 × second ≥ G, and two classes all but
//! fix the solution. Under other rules, such classes are looked for in the matrix.
//!
//! For example, let each class have four views, which score 9, 5, 1 and −3, and let a solution that
//! scores G = 20 be known. One as good needs first + 3 × second ≥ 20, so its best two classes score
//! (9, 9), (9, 5) or (5, 5); even (9, 1) makes only 12. Just those pairs are walked. Each names a
//! solution, whose other two classes are then looked up.
//!
//! The method is this project's own; its pair walk is an instance of the 3XOR problem. For nullity
//! d it costs four transforms of 2^(d/2) scores, and about as many pairs.
//!
//! # Terms
//!
//! - A *choice* names a solution. It has a bit for each generator of the kernel.
//! - A *form* is a mask of a choice's bits. Its value is the parity of those that are set.
//! - A *score* counts the buttons that are not pressed, less those that are. Higher is lighter.
//! - A *class* is one of the four sets of buttons, and its *view* is all that it sees of a choice.
//! - A *key* is a linear hash of a view.
//! - A *floor* is the lowest score that a list or a filter of views takes in.
//!
//! # Order of work
//!
//! [`partition`] finds the classes, and [`tables`] holds what is worked out for them once. A
//! [`proof`] or a [`sample`] then fills a [`list`] of high views for each class, and has [`walk`]
//! pair them. There [`pairing`] turns two views into a choice, [`pairs`] and [`sieve`] dismiss
//! nearly every pair, and [`scorer`] scores the rest.

mod class;
mod linear;
mod list;
mod pairing;
mod pairs;
mod partition;
mod proof;
mod sample;
mod scorer;
mod sieve;
mod tables;
mod walk;

use super::costs::{CLASS_TERM_NS, LINK_NS, QUARTERS_SETUP_NS};
use super::ties::Ties;
use super::{Estimate, Minimiser, Outlook, Standing, Step};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use proof::Proof;
use sample::Sample;
use tables::Tables;

/// On a plain board no class has a rank above half the nullity plus 1, and a view must fit 62 bits.
const MAX_NULLITY: usize = 120;
/// Until the classes are known, each is taken to have one term for this many lanes of the presses.
const LANES_PER_TERM: usize = 6;

pub struct Quarters {
    setup_ns: f64,
    /// The rest of a proof, once it is known that there are classes.
    search_ns: Option<f64>,
    /// How many views of each class to list at first, if not the usual number.
    list_len: Option<usize>,
    setup: Setup,
}

enum Setup {
    NotYet,
    NoClasses,
    Done { tables: Tables, sample: Sample },
}

impl Quarters {
    pub fn open<R: Ring>(coset: &Coset<R>, list_len: Option<usize>) -> Option<Self> {
        if coset.ring.states() != 2 || coset.nullity() > MAX_NULLITY {
            return None;
        }
        let terms = coset.origin.len() * WORD_DIGITS / LANES_PER_TERM;
        let links = match coset.kernel.effects_size() {
            Some((buttons, entries)) => entries * entries / buttons,
            None => 0,
        };
        let setup_ns = QUARTERS_SETUP_NS + terms as f64 * CLASS_TERM_NS + links as f64 * LINK_NS;

        // A plain board is known to have classes, so it can offer a proof before any setup.
        let is_plain = coset.kernel.is_plain();
        let search_ns = is_plain.then(|| tables::search_ns(coset.nullity() / 2, terms, 1));
        Some(Self {
            setup_ns,
            search_ns,
            list_len,
            setup: Setup::NotYet,
        })
    }

    /// Looks for classes and makes their tables, unless that has been done.
    fn set_up<R: Ring>(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stopped> {
        if !matches!(self.setup, Setup::NotYet) {
            return Ok(());
        }
        let Some(tables) = Tables::new(coset, self.setup_ns, budget)? else {
            self.setup = Setup::NoClasses;
            return Ok(());
        };
        if self.search_ns.is_none() {
            self.search_ns = Some(tables.search_ns());
        }
        self.setup = Setup::Done {
            tables,
            sample: Sample::default(),
        };
        Ok(())
    }

    /// A proof that keeps `keep` of the lightest solutions.
    fn proof<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Proof<'_>, Stopped> {
        self.set_up(coset, budget)?;
        let Setup::Done { tables, .. } = &self.setup else {
            unreachable!("a plain board has classes, and others offer no proof without them")
        };
        Ok(Proof::new(tables, self.list_len, keep))
    }
}

impl<R: Ring> Minimiser<R> for Quarters {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        let scouting_ns = match (step, &self.setup) {
            (_, Setup::NoClasses) => return None,
            (Step::Prove, _) => return Some(Estimate::proof(self.setup_ns + self.search_ns?)),
            (Step::Scout, Setup::NotYet) => self.setup_ns,
            (Step::Scout, Setup::Done { tables, sample }) => {
                if sample.is_complete(tables) {
                    return None;
                }
                sample.step_ns(tables)
            }
        };
        Some(Estimate::new(scouting_ns, Outlook::Poor))
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        match (step, &mut self.setup) {
            (Step::Prove, _) => {
                let proof = self.proof(coset, 1, budget)?;
                proof.run(coset, &mut standing.best, &mut standing.bound, budget)?;
                standing.settle();
                Ok(())
            }
            (Step::Scout, Setup::Done { tables, sample }) => {
                sample.step(tables, coset, &mut standing.best, budget)
            }
            (Step::Scout, _) => self.set_up(coset, budget),
        }
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        best: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stopped> {
        let proof = self.proof(coset, keep, budget)?;
        let mut best = best.clone();
        let mut bound = 0;
        let lightest = proof.run(coset, &mut best, &mut bound, budget)?;
        Ok(lightest.ties(coset.pricing, |choice| coset.solution_at(choice)))
    }
}
