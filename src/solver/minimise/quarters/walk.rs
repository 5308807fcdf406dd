//! Walks the pairs of listed views that could be the best two classes of a solution as good as the
//! best so far: those with first + 3 × second ≥ its score. Higher seconds come first, so the best
//! score rises early.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::class::Class;
use super::list::List;
use super::pairing::{Image, Pairing};
use super::pairs::{self, Side};
use super::sieve::Sieve;
use crate::budget::{Budget, Cpu, Stop};
use crate::solver::minimise::costs::PAIR_NS;
use crate::solver::minimise::ties::Tally;

/// The most views in one side.
const PIECE: usize = 1 << 15;

pub struct Walk<'a> {
    pub classes: &'a [Class],
    pub pairings: &'a [Pairing],
    pub lists: &'a [List],
    /// Each list is used down to this score.
    pub floors: [i32; 4],
    /// Without sieves, every pair is scored.
    pub sieves: Option<&'a [Sieve]>,
    /// The best total so far.
    pub target: AtomicI32,
    /// How many of the best choices to keep.
    pub keep: usize,
    pub budget: &'a Budget,
}

/// Views of a first class with their score, the highest first.
type Firsts = Vec<(i32, Vec<Side>)>;

struct Walker {
    found: Tally<u128>,
    scratch: Vec<u64>,
}

impl Walk<'_> {
    /// The choices with the highest total, of which the first is the solution that reads first.
    pub fn run(&self) -> (Tally<u128>, Result<(), Stop>) {
        let mut found = Tally::new(self.keep);
        let outcome = self.search(&mut found);
        (found, outcome)
    }

    /// A class's views of each score that `keep` accepts, in pieces.
    fn runs(
        &self,
        class: usize,
        keep: impl Fn(i32) -> bool,
    ) -> impl Iterator<Item = (i32, &[u64])> {
        let runs = self.lists[class]
            .runs()
            .take_while(move |&(score, _)| score >= self.floors[class] && keep(score));
        runs.flat_map(|(score, views)| views.chunks(PIECE).map(move |views| (score, views)))
    }

    fn search(&self, found: &mut Tally<u128>) -> Result<(), Stop> {
        let (target, mut lease) = (self.target.load(Relaxed), self.budget.lease());
        let (mut firsts, mut leaders) = (Vec::<Firsts>::new(), 0);
        for pairing in self.pairings {
            let sides =
                self.runs(pairing.first, |score| 4 * score >= target)
                    .map(|(score, views)| {
                        leaders += views.len();
                        lease.grow(views.len() * Side::VIEW_BYTES)?;
                        Ok((
                            score,
                            Side::all(
                                views.iter().map(|&view| pairing.from_first.apply(view)),
                                self.budget,
                            )?,
                        ))
                    });
            firsts.push(sides.collect::<Result<_, _>>()?);
        }

        let highest = self.lists.iter().map(List::highest).max().unwrap_or(0);
        let mut pieces = Vec::new();
        for (pairing, firsts) in self.pairings.iter().zip(&firsts) {
            let may_follow = |score| {
                firsts
                    .first()
                    .is_some_and(|(first, _)| first + 3 * score >= target)
            };
            for (score, views) in self.runs(pairing.second, may_follow) {
                pieces.extend(
                    views
                        .chunks(PIECE / pairing.unseen.len())
                        .map(|views| (pairing, firsts, score, views)),
                );
            }
        }
        pieces.sort_by_key(|&(_, _, score, _)| Reverse(score));
        let longest = pieces
            .iter()
            .map(|(pairing, .., views)| views.len() * pairing.unseen.len())
            .max()
            .unwrap_or(0);
        lease.grow(self.budget.threads() * longest * (Side::VIEW_BYTES + size_of::<Image>()))?;

        let pair_ns = if self.sieves.is_some() {
            PAIR_NS
        } else {
            self.classes[0].scorer.score_ns()
        };
        let work = |walker: &mut Walker, piece: u64| {
            let (pairing, firsts, second, views) = pieces[piece as usize];
            self.pair_all(pairing, firsts, second, views, walker)?;
            Ok(highest + 3 * second >= self.target.load(Relaxed))
        };
        let estimate = (leaders as f64).powi(2) / self.pairings.len() as f64 * pair_ns;
        let (walkers, outcome) = self.budget.spread(
            pieces.len() as u64,
            estimate,
            || Walker {
                found: Tally::new(self.keep),
                scratch: Vec::new(),
            },
            work,
        );
        *found = walkers
            .into_iter()
            .map(|walker| walker.found)
            .fold(Tally::new(self.keep), Tally::merged);
        outcome
    }

    fn pair_all(
        &self,
        pairing: &Pairing,
        firsts: &Firsts,
        second: i32,
        views: &[u64],
        walker: &mut Walker,
    ) -> Result<(), Stop> {
        // Of two classes that tie, the one with the lower number is the first.
        let least = second + i32::from(pairing.first > pairing.second);
        let may_lead =
            |first: i32| first >= least && first + 3 * second >= self.target.load(Relaxed);
        if !firsts.first().is_some_and(|&(first, _)| may_lead(first)) {
            return Ok(());
        }
        let images = views.iter().map(|&view| pairing.from_second.apply(view));
        let seconds = Side::all(
            images.flat_map(|image| pairing.unseen.iter().map(move |&unseen| image ^ unseen)),
            self.budget,
        )?;
        for (first, sides) in firsts.iter().take_while(|&&(first, _)| may_lead(first)) {
            for side in sides {
                if let Ok(at) = seconds.binary_search_by_key(&side.syndrome, |side| side.syndrome) {
                    self.pair_sides(pairing, [side, &seconds[at]], [*first, second], walker)?;
                }
            }
        }
        Ok(())
    }

    fn pair_sides(
        &self,
        pairing: &Pairing,
        sides: [&Side; 2],
        scores: [i32; 2],
        walker: &mut Walker,
    ) -> Result<(), Stop> {
        // The other two classes owe this much together, and neither beats the second.
        let owed = self.target.load(Relaxed) - scores[0] - scores[1];
        let filters = |needed: i32| {
            let sieves = self.sieves?;
            Some([
                sieves[pairing.others[0]].down_to(needed)?,
                sieves[pairing.others[1]].down_to(needed)?,
            ])
        };
        // Where there are two passes, the third class's score says to which a pair belongs.
        let half = (owed + 1) >> 1;
        let passes = match (filters(owed - scores[1]), filters(half)) {
            (Some([third, fourth]), _) => vec![([Some(third), Some(fourth)], i32::MIN..i32::MAX)],
            (_, Some([third, fourth])) => {
                vec![
                    ([Some(third), None], half..i32::MAX),
                    ([None, Some(fourth)], i32::MIN..half),
                ]
            }
            _ => vec![([None, None], i32::MIN..i32::MAX)],
        };
        passes.into_iter().try_for_each(|(filters, thirds)| {
            let mut score = |choice| {
                Cpu::current().run(
                    #[inline(always)]
                    || self.score(pairing, choice, scores, &thirds, walker),
                )
            };
            pairs::each_passing(sides, filters, &mut score, self.budget)
        })
    }

    #[inline(always)]
    fn score(
        &self,
        pairing: &Pairing,
        choice: u128,
        [first, second]: [i32; 2],
        thirds: &Range<i32>,
        walker: &mut Walker,
    ) -> Result<(), Stop> {
        let mut total = first + second;
        for (other, still_to_come) in pairing.others.into_iter().zip([second, 0]) {
            let class = &self.classes[other];
            let score = class
                .scorer
                .score(class.view.apply(choice), &mut walker.scratch);
            self.budget.spend(class.scorer.score_ns() as usize)?;
            total += score;
            // A solution counts only under its own best two classes, and so once. Else the result of a
            // walk over partial lists would depend on when the target rose.
            let is_ahead = (score, Reverse(other)) > (second, Reverse(pairing.second));
            if is_ahead
                || other == pairing.others[0] && !thirds.contains(&score)
                || total + still_to_come < self.target.load(Relaxed)
            {
                return Ok(());
            }
        }
        self.target.fetch_max(total, Relaxed);
        walker.found.add(total.into(), choice);
        Ok(())
    }
}
