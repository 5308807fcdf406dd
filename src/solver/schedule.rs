//! Shares the time among the searches of one puzzle: one for each coset of each target of its goal.
//!
//! The steps depend on the request alone. The clock can only cut them short, and what is cut short
//! is never called optimal, so an optimal answer is the same on every machine.

use super::Tuning;
use super::minimise::{Method, Search};
use super::ring::Ring;
use crate::budget::{Budget, Stop};

/// Searches this cheap, in nanoseconds, are simply run.
const CHEAP_NS: f64 = 500_000.0;
/// The share of an exhaustive search's time that is first spent on rounds.
const SCOUTING: f64 = 0.04;
/// An exhaustive search is tried if its cost is at most this many times the time allowed, since
/// there may be several threads, or fast ones.
const OPTIMISM: f64 = 4.0;

/// The way to one target.
pub struct Attempt<'a, R: Ring> {
    pub target: u8,
    /// The presses that are the same in every solution, and their sum.
    pub fixed: Vec<u8>,
    pub fixed_weight: u64,
    /// A bound from the number of steps that the cells need.
    pub floor: u64,
    pub searches: Vec<Search<'a, R>>,
}

impl<R: Ring> Attempt<'_, R> {
    pub fn weight(&self) -> u64 {
        self.fixed_weight + self.searches.iter().map(|search| search.best.weight).sum::<u64>()
    }

    pub fn bound(&self) -> u64 {
        self.floor.max(self.fixed_weight + self.searches.iter().map(|search| search.bound).sum::<u64>())
    }
}

/// The searches that could still beat the lightest solution, cheapest first.
fn open<R: Ring>(attempts: &[Attempt<R>]) -> Vec<(usize, usize)> {
    let lightest = attempts.iter().map(Attempt::weight).min().unwrap_or(0);
    let mut open = Vec::new();
    for (at, attempt) in attempts.iter().enumerate().filter(|(_, attempt)| attempt.bound() < lightest) {
        open.extend(
            (0..attempt.searches.len()).filter(|&index| !attempt.searches[index].is_proven()).map(|index| (at, index)),
        );
    }
    open.sort_by(|a, b| attempts[a.0].searches[a.1].cost.total_cmp(&attempts[b.0].searches[b.1].cost));
    open
}

/// Runs until the lightest solution is proven, or the budget ends.
pub fn run<R: Ring>(attempts: &mut [Attempt<R>], tuning: &Tuning, budget: &Budget) -> Result<(), Stop> {
    if tuning.method == Some(Method::First) {
        return Err(Stop::Cancelled);
    }
    let mut since_poll = 0.0;
    for search in attempts.iter_mut().flat_map(|attempt| &mut attempt.searches) {
        let forced = tuning.method.is_some() && search.cost.is_finite();
        if !search.is_proven() && (search.cost <= CHEAP_NS || forced) {
            since_poll += search.cost;
            if since_poll > CHEAP_NS {
                since_poll = 0.0;
                budget.check()?;
            }
            search.exhaust(tuning, budget)?;
        }
    }

    // Scouting proves the boards that are nearly done, and leaves a good solution should the
    // exhaustive search be cut off.
    let mut allowed = budget.allowed().as_nanos() as f64;
    let scouted = open(attempts);
    for &(at, index) in &scouted {
        let search = &mut attempts[at].searches[index];
        let allowance = SCOUTING * search.cost.min(OPTIMISM * allowed / scouted.len() as f64);
        while !search.is_proven() && search.spent() + search.next_round().1 <= allowance {
            search.round(tuning, budget)?;
        }
    }

    loop {
        let open = open(attempts);
        let Some(&(at, index)) = open.first() else { return Ok(()) };
        let cheapest = &mut attempts[at].searches[index];
        if cheapest.cost <= OPTIMISM * allowed {
            allowed -= cheapest.cost / OPTIMISM;
            budget.check()?;
            cheapest.exhaust(tuning, budget)?;
            continue;
        }
        let spent = |&(at, index): &(usize, usize)| attempts[at].searches[index].spent();
        let (at, index) = open.into_iter().min_by(|a, b| spent(a).total_cmp(&spent(b))).unwrap_or((at, index));
        attempts[at].searches[index].round(tuning, budget)?;
    }
}
