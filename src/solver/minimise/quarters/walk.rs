//! Walks the pairs of listed views that could be the best two classes of a solution as good as the
//! best so far: those with first + 3 × second ≥ its score. Higher seconds come first, so the best
//! score rises early.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::class::Class;
use super::list::List;
use super::pairing::{Image, Pairing};
use super::sieve::Sieve;
use crate::budget::{Budget, Cpu, Stop};

/// The most views of a second class in one piece of work.
const PIECE: usize = 1 << 16;

/// Each class leads a pairing with each of the others.
const PAIRINGS_LED: usize = 3;
/// A list that grows by doubling may hold this many times its contents.
const GROWTH: usize = 2;

/// A total score and its choice. The greatest is the lightest solution that reads first.
pub type Found = (i32, Reverse<u128>);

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
    pub budget: &'a Budget,
}

/// The views of a first class that share a syndrome, highest score first.
#[derive(Default)]
struct Firsts {
    runs: Vec<(i32, Range<usize>)>,
    views: Vec<u64>,
    keys: [Vec<u32>; 2],
}

#[derive(Default)]
struct Walker {
    found: Option<Found>,
    scratch: Vec<u64>,
}

impl Walk<'_> {
    pub fn run(&self) -> (Option<Found>, Result<(), Stop>) {
        let mut found = None;
        let outcome = self.search(&mut found);
        (found, outcome)
    }

    fn runs(&self, class: usize, keep: impl Fn(i32) -> bool) -> impl Iterator<Item = (i32, &[u64])> {
        self.lists[class].runs().take_while(move |&(score, _)| score >= self.floors[class] && keep(score))
    }

    fn search(&self, found: &mut Option<Found>) -> Result<(), Stop> {
        let target = self.target.load(Relaxed);
        let may_lead = |score: i32| 4 * score >= target;
        let leaders: usize = (0..4).flat_map(|class| self.runs(class, may_lead)).map(|(_, views)| views.len()).sum();
        let mut lease =
            self.budget.reserve(PAIRINGS_LED * leaders * GROWTH * (size_of::<u64>() + size_of::<[u32; 2]>()))?;
        let firsts =
            self.pairings.iter().map(|pairing| self.firsts(pairing, may_lead)).collect::<Result<Vec<_>, _>>()?;

        let highest = self.lists.iter().map(List::highest).max().unwrap_or(0);
        let runs = (0..4)
            .flat_map(|class| self.runs(class, |score| highest + 3 * score >= target).map(move |run| (class, run)));
        let mut runs: Vec<_> = runs.collect();
        runs.sort_by_key(|&(_, (score, _))| Reverse(score));
        let mut pieces = Vec::new();
        for (class, (score, views)) in runs {
            for (pairing, firsts) in self.pairings.iter().zip(&firsts).filter(|(pairing, _)| pairing.second == class) {
                pieces.extend(views.chunks(PIECE).map(|views| (pairing, firsts, score, views)));
            }
        }
        let longest = pieces.iter().map(|(.., views)| views.len()).max().unwrap_or(0);
        lease.grow(self.budget.threads() * longest * size_of::<(u32, u64)>())?;

        let pair_ns = if self.sieves.is_some() { 0.3 } else { self.classes[0].scorer.score_ns() / 3.0 };
        let work = |walker: &mut Walker, piece: u64| {
            let (pairing, firsts, score, views) = pieces[piece as usize];
            Cpu::current().run(
                #[inline(always)]
                || self.pair_all(pairing, firsts, score, views, walker),
            )?;
            Ok(highest + 3 * score >= self.target.load(Relaxed))
        };
        let (walkers, outcome) =
            self.budget.spread(pieces.len() as u64, (leaders as f64).powi(2) * pair_ns, Walker::default, work);
        *found = walkers.iter().filter_map(|walker| walker.found).max();
        outcome
    }

    fn firsts(&self, pairing: &Pairing, may_lead: impl Fn(i32) -> bool) -> Result<BTreeMap<u64, Firsts>, Stop> {
        let mut by_syndrome = BTreeMap::<u64, Firsts>::new();
        for (score, views) in self.runs(pairing.first, may_lead) {
            for &view in views {
                let image = pairing.from_first.apply(view);
                let firsts = by_syndrome.entry(image.syndrome).or_default();
                let at = firsts.views.len();
                self.budget.spend(50)?;
                match firsts.runs.last_mut() {
                    Some((last, run)) if *last == score => run.end += 1,
                    _ => firsts.runs.push((score, at..at + 1)),
                }
                firsts.views.push(view);
                firsts.keys.iter_mut().zip(image.keys).for_each(|(keys, key)| keys.push(key));
            }
        }
        Ok(by_syndrome)
    }

    #[inline(always)]
    fn pair_all(
        &self,
        pairing: &Pairing,
        firsts: &BTreeMap<u64, Firsts>,
        second: i32,
        views: &[u64],
        walker: &mut Walker,
    ) -> Result<(), Stop> {
        // Of two classes that tie, the one with the lower number is the first.
        let least = second + i32::from(pairing.first > pairing.second);
        // Views with close keys look at the same lines of a filter, which then stay in the cache.
        let mut keyed: Vec<_> = views.iter().map(|&view| (pairing.from_second.apply(view).keys[0], view)).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        for (_, view) in keyed {
            let image = pairing.from_second.apply(view);
            let Some(firsts) = firsts.get(&image.syndrome) else { continue };
            for &unseen in &pairing.unseen {
                for (first, run) in &firsts.runs {
                    if *first < least || first + 3 * second < self.target.load(Relaxed) {
                        break;
                    }
                    self.pair_run(pairing, firsts, run.clone(), [*first, second], image ^ unseen, walker)?;
                }
            }
        }
        Ok(())
    }

    /// Pairs one view of the second class with equally good views of the first.
    #[inline(always)]
    fn pair_run(
        &self,
        pairing: &Pairing,
        firsts: &Firsts,
        run: Range<usize>,
        scores: [i32; 2],
        base: Image,
        walker: &mut Walker,
    ) -> Result<(), Stop> {
        self.budget.spend(run.len())?;
        // The other two classes owe this much together, and neither beats the second.
        let owed = self.target.load(Relaxed) - scores[0] - scores[1];
        let filters = |needed: i32| {
            let sieves = self.sieves?;
            Some([sieves[pairing.others[0]].down_to(needed)?, sieves[pairing.others[1]].down_to(needed)?])
        };
        let (views, thirds, fourths) = (&firsts.views[run.clone()], &firsts.keys[0][run.clone()], &firsts.keys[1][run]);
        let (both, either) = match filters(owed - scores[1]) {
            None => (None, filters((owed + 1) >> 1)),
            both => (both, None),
        };
        let mut from = 0;
        loop {
            let mut keys = thirds[from..].iter().zip(&fourths[from..]);
            let [to_third, to_fourth] = base.keys;
            let skipped = match (both, either) {
                (Some([c, d]), _) => {
                    keys.position(|(third, fourth)| c.may_hold(third ^ to_third) && d.may_hold(fourth ^ to_fourth))
                }
                (_, Some([c, d])) => {
                    keys.position(|(third, fourth)| c.may_hold(third ^ to_third) || d.may_hold(fourth ^ to_fourth))
                }
                _ => keys.next().map(|_| 0),
            };
            let Some(skipped) = skipped else { return Ok(()) };
            from += skipped + 1;
            self.score(pairing, base.choice ^ pairing.from_first.apply(views[from - 1]).choice, scores, walker)?;
        }
    }

    #[inline(always)]
    fn score(
        &self,
        pairing: &Pairing,
        choice: u128,
        [first, second]: [i32; 2],
        walker: &mut Walker,
    ) -> Result<(), Stop> {
        let mut total = first + second;
        for (other, still_to_come) in pairing.others.into_iter().zip([second, 0]) {
            let class = &self.classes[other];
            let score = class.scorer.score(class.view.apply(choice), &mut walker.scratch);
            self.budget.spend(class.scorer.score_ns() as usize)?;
            total += score;
            // A solution counts only under its own best two classes. Else the result of a walk
            // over partial lists would depend on when the target rose.
            if score > second || total + still_to_come < self.target.load(Relaxed) {
                return Ok(());
            }
        }
        self.target.fetch_max(total, Relaxed);
        walker.found = walker.found.max(Some((total, Reverse(choice))));
        Ok(())
    }
}
