//! Walks the pairs of listed views that could be the best two classes of a solution as good as the
//! best so far: those with first + 3 × second ≥ its score, the *target*. Higher seconds come first,
//! so the target rises early.
//!
//! The first classes' views are mapped to their images once, and shared. A thread takes a piece of
//! a second class's views, and pairs it with each run of first views that scores enough.

use std::array;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::class::{CLASSES, Class};
use super::list::{List, NO_FLOOR, Run};
use super::pairing::{Image, Pairing};
use super::pairs::{self, Screen, Side};
use super::sieve::{Filter, Sieve};
use crate::budget::{Budget, Cpu, Lease, Stopped};
use crate::solver::minimise::costs::{PAIR_NS, SIEVED_VIEW_NS};
use crate::solver::minimise::ties::Tally;

/// The most views in one side.
const MOST_SIDE_VIEWS: usize = 1 << 15;
const ANY_SCORE: Range<i32> = i32::MIN..i32::MAX;

/// How much of each list is paired.
#[derive(Clone, Copy)]
pub enum Reach {
    /// At most this many of its best views. Every pair is scored.
    Best(usize),
    /// All of it, through sieves. The lists must come from scans of whole classes.
    All,
}

pub struct Walk<'a> {
    classes: &'a [Class],
    pairings: &'a [Pairing],
    lists: &'a [List],
    /// Each list is used down to this score.
    floors: [i32; CLASSES],
    /// Without sieves, every pair is scored.
    sieves: Option<Vec<Sieve>>,
    /// The best total so far. It only rises, so a thread that reads it late merely does more work.
    target: AtomicI32,
    budget: &'a Budget,
}

/// The images of some views of a first class that have one score.
struct Firsts {
    score: i32,
    views: usize,
    sides: Vec<Side>,
}

/// What a thread takes at a time.
struct Piece<'a> {
    pairing: &'a Pairing,
    /// The highest come first.
    firsts: &'a [Firsts],
    seconds: Run<'a>,
}

/// The best two classes of the solutions that are looked for, and what they score.
#[derive(Clone, Copy)]
struct Lead<'a> {
    pairing: &'a Pairing,
    first: i32,
    second: i32,
}

/// One trip through the pairs of two sides.
struct Pass<'a> {
    screen: Screen<'a>,
    /// A pair counts in this pass only if its third class scores within this range.
    thirds: Range<i32>,
}

/// One thread's state.
struct Walker {
    found: Tally<u128>,
    scratch: Vec<u64>,
}

/// The most that a solution can score if its best two classes score these.
fn best_total(first: i32, second: i32) -> i32 {
    first + 3 * second
}

/// What the classes of one solution are ranked by. Of two that tie, the lower number is ahead.
#[inline(always)]
fn merit(score: i32, class: usize) -> (i32, Reverse<usize>) {
    (score, Reverse(class))
}

impl<'a> Walk<'a> {
    /// A walk that looks for solutions that score `target` or more.
    pub fn new(
        classes: &'a [Class],
        pairings: &'a [Pairing],
        lists: &'a [List],
        reach: Reach,
        target: i32,
        budget: &'a Budget,
    ) -> Result<Self, Stopped> {
        let floors = match reach {
            Reach::Best(count) => array::from_fn(|class| lists[class].floor_of_best(count)),
            Reach::All => [NO_FLOOR; CLASSES],
        };
        let sieves = match reach {
            Reach::Best(_) => None,
            Reach::All => {
                let listed: usize = lists.iter().map(List::len).sum();
                let sieve = |class: usize| Sieve::new(&classes[class], &lists[class], budget);
                Some(budget.map(CLASSES, listed as f64 * SIEVED_VIEW_NS, sieve)?)
            }
        };
        Ok(Self {
            classes,
            pairings,
            lists,
            floors,
            sieves,
            target: AtomicI32::new(target),
            budget,
        })
    }

    /// Tallies the choices with the highest total in `found`, even if it is stopped. That must be
    /// empty, since each thread starts from a copy of it.
    pub fn run(&self, found: &mut Tally<u128>) -> Result<(), Stopped> {
        debug_assert_eq!(found.count, 0);
        let mut lease = self.budget.lease();
        let mut firsts = Vec::new();
        for pairing in self.pairings {
            let of_pairing = self.firsts(pairing, &mut lease)?;
            firsts.push(of_pairing);
        }
        let pieces = self.pieces(&firsts);

        // Each thread holds the images of one piece, and then their sides as well.
        let images = |piece: &Piece| piece.seconds.views.len() * piece.pairing.unseen.len();
        let most_images = pieces.iter().map(images).max().unwrap_or(0);
        lease
            .grow(self.budget.threads() * most_images * (Side::VIEW_BYTES + size_of::<Image>()))?;

        let highest = self.lists.iter().map(List::highest).max().unwrap_or(0);
        let new_walker = || Walker {
            found: found.clone(),
            scratch: Vec::new(),
        };
        let work = |walker: &mut Walker, piece: u64| {
            let piece = &pieces[piece as usize];
            self.pair_piece(piece, walker)?;
            // No later piece has a higher second, so once this one falls short they all do.
            Ok(best_total(highest, piece.seconds.score) >= self.target())
        };
        let ns = self.estimate_ns(&firsts);
        let (walkers, outcome) = self
            .budget
            .spread(pieces.len() as u64, ns, new_walker, work);
        let tallies = walkers.into_iter().map(|walker| walker.found);
        *found = tallies.fold(found.clone(), Tally::merged);
        outcome
    }

    #[inline(always)]
    fn target(&self) -> i32 {
        self.target.load(Relaxed)
    }

    /// The runs of a class's list that are within reach, highest first.
    fn runs(&self, class: usize) -> impl Iterator<Item = Run<'a>> {
        let floor = self.floors[class];
        let runs = self.lists[class].runs();
        runs.take_while(move |run| run.score >= floor)
    }

    /// The images of all the views that could lead a pairing, highest first.
    fn firsts(&self, pairing: &Pairing, lease: &mut Lease) -> Result<Vec<Firsts>, Stopped> {
        let mut firsts = Vec::new();
        for Run { score, views } in self.runs(pairing.first) {
            // At best, the runner-up ties with it.
            if best_total(score, score) < self.target() {
                break;
            }
            for views in views.chunks(MOST_SIDE_VIEWS) {
                lease.grow(views.len() * Side::VIEW_BYTES)?;
                let images = views.iter().map(|&view| pairing.from_first.apply(view));
                let sides = Side::all(images, self.budget)?;
                firsts.push(Firsts {
                    score,
                    views: views.len(),
                    sides,
                });
            }
        }
        Ok(firsts)
    }

    /// Cuts the views that could be second into pieces, highest first. `firsts` has those of each
    /// pairing.
    fn pieces<'b>(&'b self, firsts: &'b [Vec<Firsts>]) -> Vec<Piece<'b>> {
        let mut pieces = Vec::new();
        for (pairing, firsts) in self.pairings.iter().zip(firsts) {
            let Some(highest) = firsts.first() else {
                continue;
            };
            // Each view of a second class has an image for each unseen choice.
            let piece_len = MOST_SIDE_VIEWS / pairing.unseen.len();
            for Run { score, views } in self.runs(pairing.second) {
                if best_total(highest.score, score) < self.target() {
                    break;
                }
                for views in views.chunks(piece_len) {
                    pieces.push(Piece {
                        pairing,
                        firsts,
                        seconds: Run { score, views },
                    });
                }
            }
        }
        pieces.sort_by_key(|piece| Reverse(piece.seconds.score));
        pieces
    }

    /// Roughly the nanoseconds that the pairs take, if there are as many seconds as firsts.
    fn estimate_ns(&self, firsts: &[Vec<Firsts>]) -> f64 {
        let views: usize = firsts.iter().flatten().map(|firsts| firsts.views).sum();
        let pair_ns = match self.sieves {
            Some(_) => PAIR_NS,
            None => self.classes[0].scorer.score_ns(),
        };
        let pairs = views as f64 * views as f64;
        pairs / self.pairings.len() as f64 * pair_ns
    }

    fn pair_piece(&self, piece: &Piece, walker: &mut Walker) -> Result<(), Stopped> {
        let pairing = piece.pairing;
        let second = piece.seconds.score;
        let may_lead = |firsts: &Firsts| {
            merit(firsts.score, pairing.first) > merit(second, pairing.second)
                && best_total(firsts.score, second) >= self.target()
        };
        if !piece.firsts.first().is_some_and(may_lead) {
            return Ok(());
        }

        let images = piece.seconds.views.iter().flat_map(|&view| {
            let image = pairing.from_second.apply(view);
            pairing.unseen.iter().map(move |&unseen| image ^ unseen)
        });
        let seconds = Side::all(images, self.budget)?;
        for firsts in piece.firsts {
            if !may_lead(firsts) {
                break;
            }
            let lead = Lead {
                pairing,
                first: firsts.score,
                second,
            };
            for side in &firsts.sides {
                // Two views belong to one choice only if their syndromes are equal.
                if let Ok(at) = seconds.binary_search_by_key(&side.syndrome, |side| side.syndrome) {
                    self.pair_sides(lead, [side, &seconds[at]], walker)?;
                }
            }
        }
        Ok(())
    }

    /// Pairs two sides, through the strictest filters that can lose no solution.
    fn pair_sides(
        &self,
        lead: Lead,
        sides: [&Side; 2],
        walker: &mut Walker,
    ) -> Result<(), Stopped> {
        let mut take = |screen, thirds| self.pass(lead, sides, &Pass { screen, thirds }, walker);

        // The other two classes owe this much together. Neither beats the second, so each of them
        // must score all that the second's score would leave.
        let owed = self.target() - lead.first - lead.second;
        if let Some([third, fourth]) = self.filters(lead.pairing, owed - lead.second) {
            return take(Screen::Both { third, fourth }, ANY_SCORE);
        }

        // The lists do not reach so low. But one of the two classes has at least half of what is
        // owed, so each gets a pass. The third class's score says in which of them a pair counts.
        let half = (owed + 1).div_euclid(2);
        if let Some([third, fourth]) = self.filters(lead.pairing, half) {
            take(Screen::Third(third), half..i32::MAX)?;
            return take(Screen::Fourth(fourth), i32::MIN..half);
        }

        take(Screen::Open, ANY_SCORE)
    }

    /// Filters that hold every view of the third and the fourth class that scores `needed` or more.
    fn filters(&self, pairing: &Pairing, needed: i32) -> Option<[&Filter; 2]> {
        let sieves = self.sieves.as_ref()?;
        let [third, fourth] = pairing.others;
        Some([
            sieves[third].down_to(needed)?,
            sieves[fourth].down_to(needed)?,
        ])
    }

    fn pass(
        &self,
        lead: Lead,
        sides: [&Side; 2],
        pass: &Pass,
        walker: &mut Walker,
    ) -> Result<(), Stopped> {
        let mut visit = |choice| {
            Cpu::current().run(
                #[inline(always)]
                || self.try_choice(lead, choice, &pass.thirds, walker),
            )
        };
        pairs::each_passing(sides, pass.screen, &mut visit, self.budget)
    }

    /// Scores the other two classes of a choice exactly, and tallies it if it reaches the target.
    #[inline(always)]
    fn try_choice(
        &self,
        lead: Lead,
        choice: u128,
        thirds: &Range<i32>,
        walker: &mut Walker,
    ) -> Result<(), Stopped> {
        // A solution counts only under its own best two classes, and so once. Else the result of a
        // walk over partial lists would depend on when the target rose.
        let runner_up = merit(lead.second, lead.pairing.second);
        debug_assert!(merit(lead.first, lead.pairing.first) > runner_up);
        let [third_class, fourth_class] = lead.pairing.others;

        let third = self.score(third_class, choice, walker)?;
        if merit(third, third_class) > runner_up || !thirds.contains(&third) {
            return Ok(());
        }
        // The fourth class can add no more than the second does.
        let so_far = lead.first + lead.second + third;
        if so_far + lead.second < self.target() {
            return Ok(());
        }

        let fourth = self.score(fourth_class, choice, walker)?;
        let total = so_far + fourth;
        if merit(fourth, fourth_class) > runner_up || total < self.target() {
            return Ok(());
        }
        self.target.fetch_max(total, Relaxed);
        walker.found.add(total.into(), choice);
        Ok(())
    }

    #[inline(always)]
    fn score(&self, class: usize, choice: u128, walker: &mut Walker) -> Result<i32, Stopped> {
        let Class { view, scorer, .. } = &self.classes[class];
        let score = scorer.score(view.apply(choice), &mut walker.scratch);
        self.budget.spend(scorer.score_ns() as usize)?;
        Ok(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_pairs_of_scores_can_reach_the_target() {
        let scores = [9, 5, 1, -3];
        let mut walked = Vec::new();
        for (at, &first) in scores.iter().enumerate() {
            for &second in &scores[at..] {
                if best_total(first, second) >= 20 {
                    walked.push([first, second]);
                }
            }
        }
        assert_eq!(walked, [[9, 9], [9, 5], [5, 5]]);
    }

    #[test]
    fn a_tie_between_classes_goes_to_the_lower_number() {
        assert!(merit(5, 0) > merit(5, 1));
        assert!(merit(6, 1) > merit(5, 0));
    }
}
