//! Minimises some two-state puzzles in about the square root of its number of solutions.
//!
//! Mod 2, pressing the plus pattern twice over is the same cross at distance 2. So the cells of one
//! row parity and column parity see only about half of a choice's bits, and a solution's score is
//! the sum of four class scores that can each be tabulated. In a solution that scores G, the best
//! class and the runner-up have first + 3 × second ≥ G, and two classes all but fix the solution.
//! Under other rules, such classes are looked for in the matrix.
//!
//! For example, let each class have four views, which score 9, 5, 1 and −3, and let a solution that
//! scores G = 20 be known. One as good needs first + 3 × second ≥ 20, so its best two classes score
//! (9, 9), (9, 5) or (5, 5); even (9, 1) makes only 12. Just those pairs are walked. Each names a
//! solution, whose other two classes are then looked up.
//!
//! The method is this project's own; its pair walk is an instance of the 3XOR problem. For nullity
//! d it costs four transforms of 2^(d/2) scores, and about as many pairs.

mod class;
mod linear;
mod list;
mod pairing;
mod pairs;
mod partition;
mod sieve;
mod walk;

use super::costs::{
    CLASS_TERM_NS, LINK_NS, LISTED_VIEW_NS, QUARTERS_SETUP_NS, SIEVED_VIEW_NS, WALK_VIEW_NS,
};
use super::signal::Signal;
use super::ties::{Tally, Ties};
use super::transform::Shape;
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use class::Class;
use list::{List, NO_FLOOR};
use pairing::Pairing;
use sieve::Sieve;
use walk::Walk;

/// On a plain board no class has a rank above half the nullity plus 1, and a view must fit 62 bits.
const MAX_NULLITY: usize = 120;
/// The most views that a sample keeps of each class.
const SAMPLE_LIST: usize = 1 << 13;

pub struct Quarters {
    setup_ns: f64,
    /// The rest of a proof, once it is known that there are classes.
    search_ns: Option<f64>,
    /// How many views of each class to list at first, if not the usual number.
    list_len: Option<usize>,
    tables: Setup,
}

enum Setup {
    NotYet,
    NoClasses,
    Done(Tables),
}

fn search_ns(rank: usize, terms: usize, unseen: usize) -> f64 {
    let shape = Shape::binary(rank, terms);
    4.0 * shape.blocks() as f64 * shape.block_ns(terms)
        + f64::from(rank as u32).exp2() * unseen as f64 * WALK_VIEW_NS
}

impl Quarters {
    pub fn open<R: Ring>(coset: &Coset<R>, list_len: Option<usize>) -> Option<Self> {
        (coset.ring.states() == 2 && coset.nullity() <= MAX_NULLITY).then(|| {
            let terms = coset.origin.len() * WORD_DIGITS / 6;
            let linking = coset
                .kernel
                .effects_size()
                .map_or(0, |(buttons, entries)| entries * entries / buttons);
            let setup_ns =
                QUARTERS_SETUP_NS + terms as f64 * CLASS_TERM_NS + linking as f64 * LINK_NS;
            let search_ns = coset
                .kernel
                .row_words()
                .map(|_| search_ns(coset.nullity() / 2, terms, 1));
            Self {
                setup_ns,
                search_ns,
                list_len,
                tables: Setup::NotYet,
            }
        })
    }

    /// Sets the tables up on first use. There are none without classes.
    fn tables<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        budget: &Budget,
    ) -> Result<Option<&mut Tables>, Stop> {
        if let Setup::NotYet = self.tables {
            let tables = Tables::new(coset, self.setup_ns, budget)?;
            self.search_ns = self.search_ns.or(tables.as_ref().map(Tables::search_ns));
            self.tables = tables.map_or(Setup::NoClasses, Setup::Done);
        }
        Ok(if let Setup::Done(tables) = &mut self.tables {
            Some(tables)
        } else {
            None
        })
    }
}

impl<R: Ring> Minimiser<R> for Quarters {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        let ns = match (step, &self.tables) {
            (_, Setup::NoClasses) => None,
            (Step::Prove, _) => self.search_ns.map(|search_ns| self.setup_ns + search_ns),
            (Step::Scout, Setup::NotYet) => Some(self.setup_ns),
            (Step::Scout, Setup::Done(tables)) => Some(tables.sample_cost()),
        };
        ns.filter(|ns| ns.is_finite()).map(Estimate::time)
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (is_new, list_len) = (matches!(self.tables, Setup::NotYet), self.list_len);
        let Standing { best, bound, .. } = standing;
        match (step, self.tables(coset, budget)?) {
            (Step::Scout, _) if is_new => Ok(()),
            (Step::Scout, Some(tables)) => tables.sample(coset, best, budget),
            (Step::Prove, Some(tables)) => tables
                .minimise(coset, best, bound, list_len, 1, budget)
                .map(drop),
            (_, None) => {
                unreachable!("a plain board has classes, and others offer no proof without them")
            }
        }
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        best: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stop> {
        let list_len = self.list_len;
        let tables = self.tables(coset, budget)?.expect("it offered a proof");
        Ok(tables
            .minimise(coset, &mut best.clone(), &mut 0, list_len, keep, budget)?
            .ties(|choice| coset.solution_at(choice)))
    }
}

struct Tables {
    classes: Vec<Class>,
    pairings: Vec<Pairing>,
    /// A solution's score is this less twice its weight.
    zero_score: i64,
    samples: Vec<List>,
    sampled_blocks: u64,
}

impl Tables {
    fn new<R: Ring>(
        coset: &Coset<R>,
        setup_ns: f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let generators = &coset.generators(budget)?.vectors;
        let by_parity = coset
            .kernel
            .row_words()
            .map(|row_words| partition::by_parity(coset.origin.len(), row_words));
        let Some(partition) = by_parity.map_or_else(
            || partition::find(coset, generators, budget),
            |known| Ok(Some(known)),
        )?
        else {
            return Ok(None);
        };
        let signal =
            |class: usize| Signal::new(coset, generators, |word| partition[class][word], budget);
        let classes = budget.map(4, setup_ns, |class| {
            Class::new(signal(class)?, coset.nullity(), budget)
        })?;
        let origin_score: i32 = classes
            .iter()
            .map(|class| class.scorer.score(0, &mut Vec::new()))
            .sum();
        let zero_score =
            i64::from(origin_score) + 2 * crate::solver::vector::weight::<R>(&coset.origin) as i64;
        let pairings = Pairing::all(&classes, coset.nullity());
        Ok(Some(Self {
            pairings,
            classes,
            zero_score,
            samples: Vec::new(),
            sampled_blocks: 0,
        }))
    }

    fn search_ns(&self) -> f64 {
        let unseen = self
            .pairings
            .iter()
            .map(|pairing| pairing.unseen.len())
            .sum::<usize>()
            .div_ceil(self.pairings.len());
        self.classes
            .iter()
            .map(|class| search_ns(class.forms.len(), class.terms, unseen))
            .fold(0.0, f64::max)
    }

    /// Finds the lightest solution, and tallies its equals. On a stop, `bound` may still have risen.
    pub fn minimise<R: Ring>(
        &self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        bound: &mut u64,
        list_len: Option<usize>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Tally<u128>, Stop> {
        let rank = self
            .classes
            .iter()
            .map(|class| class.forms.len())
            .max()
            .unwrap_or(0);
        // The runner-up of a random board is among this many views, nearly always.
        let wanted = list_len.unwrap_or((rank.saturating_sub(8) / 4).max(2) << rank.div_ceil(2));
        let mut most = 4 * wanted;
        let list = |class: &Class, floor: i32, most: usize| {
            let mut list = List::new(floor, most.min(1 << class.forms.len()), budget)?;
            list.scan(class, 0..class.shape.blocks(), budget)
                .map(|()| list)
        };
        let first_list = |class: usize| {
            list(
                &self.classes[class],
                likely_floor(&self.classes[class], wanted),
                most,
            )
        };
        let mut lists = budget.map(
            4,
            self.search_ns() + 4.0 * wanted as f64 * LISTED_VIEW_NS,
            first_list,
        )?;
        loop {
            let ceiling: i64 = lists.iter().map(|list| i64::from(list.highest())).sum();
            *bound = (*bound).max((self.zero_score - ceiling).max(0) as u64 / 2);
            let few = (wanted / 256).clamp(16, 256);
            self.walk(coset, best, &lists, Some(few), 1, budget)?;
            let tally = self.walk(coset, best, &lists, None, keep, budget)?;

            // The lowest score that the runner-up of a solution as good can have.
            let highest = lists.iter().map(List::highest).max().unwrap_or(0);
            let needed = (self.score(best) - highest + 2).div_euclid(3);
            if lists.iter().all(|list| list.floor <= needed) {
                return Ok(tally);
            }
            most *= 8;
            for (class, short) in self
                .classes
                .iter()
                .zip(&mut lists)
                .filter(|(_, list)| list.floor > needed)
            {
                *short = list(class, needed, most)?;
            }
        }
    }

    fn next_sample(&self) -> u64 {
        self.sampled_blocks.max(4)
    }

    /// Roughly the nanoseconds that the next [`Self::sample`] takes.
    pub fn sample_cost(&self) -> f64 {
        let scanned = self
            .classes
            .iter()
            .all(|class| self.sampled_blocks >= class.shape.blocks());
        if scanned {
            f64::INFINITY
        } else {
            2.0 * self.next_sample() as f64
                * self.classes.iter().map(|class| class.block_ns).sum::<f64>()
        }
    }

    /// Doubles the part of each class that has been scanned, and pairs the best views in it. That
    /// proves nothing, but finds far lighter solutions than sampling whole boards does.
    pub fn sample<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let pairs = self.sample_cost() / 2.0 / self.classes[0].scorer.score_ns();
        while self.samples.len() < 4 {
            let floor = self.classes[self.samples.len()].deviation as i32 * 2;
            self.samples.push(List::new(floor, SAMPLE_LIST, budget)?);
        }
        let end = self.sampled_blocks + self.next_sample();
        for (class, list) in self.classes.iter().zip(&mut self.samples) {
            let blocks = class.shape.blocks();
            list.scan(
                class,
                self.sampled_blocks.min(blocks)..end.min(blocks),
                budget,
            )?;
        }
        self.sampled_blocks = end;
        self.walk(
            coset,
            best,
            &self.samples,
            Some((pairs / 6.0).sqrt() as usize + 8),
            1,
            budget,
        )
        .map(drop)
    }

    fn score<R: Ring>(&self, best: &Best<R>) -> i32 {
        (self.zero_score - 2 * best.weight as i64) as i32
    }

    /// Pairs just a `few` views of each list, or all of them, which needs lists of whole classes.
    fn walk<R: Ring>(
        &self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        lists: &[List],
        few: Option<usize>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Tally<u128>, Stop> {
        let listed: usize = lists
            .iter()
            .flat_map(List::runs)
            .map(|(_, views)| views.len())
            .sum();
        let sieve = |class: usize| Sieve::new(&self.classes[class], &lists[class], budget);
        let sieves = few
            .is_none()
            .then(|| budget.map(4, listed as f64 * SIEVED_VIEW_NS, sieve))
            .transpose()?;
        let floors =
            [0, 1, 2, 3].map(|class| few.map_or(NO_FLOOR, |few| lists[class].floor_of_best(few)));
        let (classes, pairings, target) = (&self.classes, &self.pairings, self.score(best).into());
        let (found, outcome) = Walk {
            classes,
            pairings,
            lists,
            floors,
            sieves: sieves.as_deref(),
            target,
            keep,
            budget,
        }
        .run();
        if let Some(&choice) = found.first.first() {
            let solution = Best::new(coset.solution_at(choice));
            assert_eq!(
                found.score,
                i64::from(self.score(&solution)),
                "the classes add up to the whole board"
            );
            best.merge(coset.ring, &solution);
        }
        outcome.map(|()| found)
    }
}

/// The score that about `count` views reach, if the scores are normally distributed. A wrong guess
/// costs only time.
fn likely_floor(class: &Class, count: usize) -> i32 {
    let rarity = 2.0 * (f64::from(class.forms.len() as u32).exp2() / count as f64).ln();
    let square = rarity - (std::f64::consts::TAU * rarity).ln();
    if rarity < 4.0 {
        NO_FLOOR
    } else {
        (square.sqrt() * class.deviation) as i32
    }
}
