//! Decides which method works next, and on which coset of which target.
//!
//! There is one rule: **the method that expects to end soonest takes the next step.** A method with
//! a proof on offer knows how long that needs. Any other is expected to need some multiple of the
//! work that it has had so far, by its [`Outlook`]. So before a proof of a second, a method with a
//! poor outlook gets 20 ms to find a quicker way.
//!
//! A puzzle has an [`Attempt`] for each target, and that has a [`Search`] for each coset. They go in
//! *rounds*. In each, every open search takes the steps that expect to end within the round's
//! *quantum*, which then doubles. An attempt is *open* while its bound is below the lightest
//! solution of any target. Once none is open, that solution is proven.
//!
//! All work is counted by its estimates, and a limit of any kind only decides where the steps end. So
//! a longer limit sees more of the same steps, and every machine gives the same optimal answer.

mod attempt;
mod search;

pub use attempt::{Attempt, lightest, progress};
pub use search::Search;

use super::Tuning;
use super::explain::{Note, Told};
use super::minimise::Outlook;
use super::outcome::Progress;
use super::ring::Ring;
use crate::budget::{Budget, Stopped};
use search::Offer;

/// The quantum of the first round. A coset whose Gray code ends within it opens no other method.
const FIRST_QUANTUM_NS: f64 = 10_000.0;

/// The nanoseconds that a method is expected to need, if with its next step it has had `worked_ns`.
fn expected_ns(outlook: Outlook, worked_ns: f64) -> f64 {
    match outlook {
        Outlook::Foreseen { ns } => ns,
        Outlook::Good => 2.0 * worked_ns,
        Outlook::Fair => 4.0 * worked_ns,
        Outlook::Poor => 50.0 * worked_ns,
    }
}

/// Runs until the lightest solution is proven, or the budget ends. There must be an attempt.
pub fn run<R: Ring>(
    attempts: &mut [Attempt<R>],
    tuning: &Tuning,
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut schedule = Schedule {
        known: progress(attempts),
        attempts,
        tuning,
        budget,
        round: 0,
        worked_ns: 0.0,
    };
    schedule.report()?;
    schedule.run_rounds()
}

/// The nanoseconds that the proofs on offer would take together, if each open search has one.
pub fn foreseen_ns<R: Ring>(attempts: &[Attempt<R>]) -> Option<f64> {
    let searches = open_searches(attempts, progress(attempts).moves);
    searches.map(Search::foreseen_ns).sum()
}

/// The searches that could still help to beat so many moves.
fn open_searches<'s, 'a, R: Ring>(
    attempts: &'s [Attempt<'a, R>],
    moves: u64,
) -> impl Iterator<Item = &'s Search<'a, R>> {
    let open = attempts
        .iter()
        .filter(move |attempt| attempt.could_beat(moves));
    let searches = open.flat_map(|attempt| &attempt.searches);
    searches.filter(|search| !search.standing.is_settled())
}

struct Schedule<'s, 'a, R: Ring> {
    attempts: &'s mut [Attempt<'a, R>],
    tuning: &'s Tuning<'s>,
    budget: &'s Budget,
    /// The fewest moves and the least bound, over all the attempts.
    known: Progress,
    round: u32,
    /// The estimates of all the steps so far.
    worked_ns: f64,
}

/// The indices of an attempt, and of one of its searches.
#[derive(Clone, Copy)]
struct SearchAt {
    attempt: usize,
    search: usize,
}

/// What holds for all the steps of one round.
struct Round {
    quantum_ns: f64,
    /// How many searches were open when it began.
    open_searches: usize,
}

impl<R: Ring> Schedule<'_, '_, R> {
    fn run_rounds(&mut self) -> Result<(), Stopped> {
        let mut quantum_ns = FIRST_QUANTUM_NS;
        while !self.known.is_proven() {
            self.round += 1;
            let round = Round {
                quantum_ns,
                open_searches: open_searches(self.attempts, self.known.moves).count(),
            };
            let soonest_ns = self.run_round(&round)?;
            if self.known.is_proven() {
                break;
            }
            // Rounds in which no search would take a step are skipped.
            let soonest_ns = soonest_ns.ok_or_else(|| self.why_stuck())?;
            quantum_ns = soonest_ns.max(2.0 * quantum_ns);
        }
        Ok(())
    }

    /// Gives each search its turn. Returns the least that any next step expects, if there is one.
    fn run_round(&mut self, round: &Round) -> Result<Option<f64>, Stopped> {
        let mut soonest_ns: Option<f64> = None;
        for attempt in 0..self.attempts.len() {
            for search in 0..self.attempts[attempt].searches.len() {
                if let Some(ns) = self.give_turn(SearchAt { attempt, search }, round)? {
                    soonest_ns = Some(soonest_ns.map_or(ns, |sooner| sooner.min(ns)));
                }
            }
        }
        Ok(soonest_ns)
    }

    /// Takes the steps of one search that fit the round. Returns what its next step expects, if it is
    /// still open and has one.
    fn give_turn(&mut self, at: SearchAt, round: &Round) -> Result<Option<f64>, Stopped> {
        loop {
            let attempt = &mut self.attempts[at.attempt];
            let Some(offer) = attempt.offer(at.search, self.known.moves) else {
                return Ok(None);
            };
            if offer.expected_ns > round.quantum_ns {
                return Ok(Some(offer.expected_ns));
            }
            self.count_work(&offer, round)?;
            self.take(at, offer, round)?;
        }
    }

    /// Counts a step as done, unless it lies beyond one of the caller's limits on work.
    fn count_work(&mut self, offer: &Offer, round: &Round) -> Result<(), Stopped> {
        // The other open searches are taken to need as long as this one.
        let all_expected_ns = offer.expected_ns * round.open_searches as f64;
        if all_expected_ns > self.tuning.patience_ns.unwrap_or(f64::INFINITY) {
            return Err(Stopped::Time);
        }
        self.worked_ns += offer.estimate.ns;
        if self.worked_ns > self.tuning.most_work_ns.unwrap_or(f64::INFINITY) {
            return Err(Stopped::TooLittleTime);
        }
        Ok(())
    }

    fn take(&mut self, at: SearchAt, offer: Offer, round: &Round) -> Result<(), Stopped> {
        let note = Note::begin();
        let attempt = &mut self.attempts[at.attempt];
        let before = attempt.searches[at.search].standing.clone();
        // The last proof is all that is left of the work, so it can tell how much is done.
        let moves_gauge =
            self.tuning.observer.is_some() && round.open_searches == 1 && offer.is_steady();
        let ended = self.budget.gauged(moves_gauge, |budget| {
            attempt.change(at.search, |search| search.take(offer, budget))
        });

        // Had a step that was cut short gone on, it might have chosen other presses. So it must
        // not be the one that ends the search.
        if ended.is_err() && progress(self.attempts).is_proven() {
            self.attempts[at.attempt].change(at.search, |search| search.standing = before);
        }

        let known = progress(self.attempts);
        note.end(|| Told {
            round: Some(self.round),
            target: Some(self.attempts[at.attempt].target),
            ..offer.told().with(known)
        });
        if known == self.known {
            return ended;
        }
        self.known = known;
        let reported = self.report();
        ended.and(reported)
    }

    /// Tells the observer what is known. It may cancel the budget in return.
    fn report(&self) -> Result<(), Stopped> {
        let Some(observer) = self.tuning.observer else {
            return Ok(());
        };
        observer(self.known);
        // Once the answer is proven, there is nothing left to cancel.
        if self.known.is_proven() {
            return Ok(());
        }
        self.budget.check()
    }

    /// Why no open search offers a step.
    fn why_stuck(&self) -> Stopped {
        // Unless memory ran short, the caller has forced a method that cannot finish.
        let mut open = open_searches(self.attempts, self.known.moves);
        if open.any(|search| search.is_starved) {
            Stopped::Memory
        } else {
            Stopped::OutOfReach
        }
    }
}
