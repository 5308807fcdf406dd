//! Runs the three searches in rounds, each with more steps than the last, until one of them
//! settles the puzzle.

use super::deepen::{Deepening, LONGEST, Verdict};
use super::dive::{Dive, Ending};
use super::findings::Findings;
use super::parity::Parity;
use super::perimeter::{Distance, Perimeter};
use super::routes::Routes;
use super::space::State;
use super::visited::MOST_TABLE_BYTES;
use super::word_space::WordSpace;
use crate::budget::{Budget, Stopped};
use crate::solver::Method;
use crate::solver::explain::Note;
use crate::solver::ring::Ring;

/// The steps of each search in the first round.
const FIRST_STEPS: usize = 256;

/// Runs until the best solution is proven, or it is proven that there is none. Before each round
/// but the first, it gives up if `is_enough` holds for that round's steps.
pub fn search<R: Ring>(
    rules: &WordSpace<R>,
    perimeter: Perimeter<WordSpace<R>>,
    board: R::Word,
    mut routes: Routes<R>,
    is_enough: impl Fn(usize) -> bool,
    findings: &mut Findings,
    budget: &Budget,
) -> Result<Status, Stopped> {
    let parity = Parity::of(rules);
    let parity = parity.as_ref();
    let starts = routes.prune(rules, board, parity, budget)?;
    if starts.is_empty() {
        return Ok(Status::Unsolvable);
    }
    let mut searches = Searches {
        starts: &starts,
        budget,
        deepening: Deepening::new(rules, &routes, parity, budget),
        perimeter,
        dive: Some(Dive::new(rules, &starts, &routes.words, parity, budget)?),
        perimeter_starved: None,
        dive_starved: None,
    };

    let mut steps = FIRST_STEPS;
    loop {
        let note = Note::begin();
        let status = searches.run_round(steps, findings);
        note.end(|| findings.told(Method::OrderedSearch, "search"));
        match status? {
            Status::Open => budget.check()?,
            Status::Unsolvable => return Ok(Status::Unsolvable),
            Status::Proven => return searches.starvation().map_or(Ok(Status::Proven), Err),
        }
        steps = steps.saturating_add(steps / 2);
        // Searches that lacked memory might have ended sooner elsewhere, with other presses. They
        // go on to their own end, which says so.
        if searches.starvation().is_none() && is_enough(steps) {
            return Ok(Status::Open);
        }
    }
}

/// Where a round leaves the puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    /// The best solution has met the bound.
    Proven,
    Unsolvable,
}

struct Searches<'a, R: Ring> {
    starts: &'a [State<R::Word>],
    budget: &'a Budget,
    deepening: Deepening<'a, R>,
    perimeter: Perimeter<'a, WordSpace<R>>,
    /// It is dropped once it has found a solution, or has lacked memory.
    dive: Option<Dive<'a, R>>,
    /// Why the perimeter could not grow.
    perimeter_starved: Option<Stopped>,
    /// Why the dive could not go on. The memory that it frees may let the perimeter finish.
    dive_starved: Option<Stopped>,
}

impl<R: Ring> Searches<'_, R> {
    /// Gives each search so many steps, unless an earlier one settles the puzzle.
    fn run_round(&mut self, steps: usize, findings: &mut Findings) -> Result<Status, Stopped> {
        self.deepen(steps, findings)?;
        if findings.is_proven() {
            return Ok(Status::Proven);
        }

        self.grow_perimeter(steps, findings)?;
        let status = self.consult_perimeter(findings);
        if status != Status::Open {
            return Ok(status);
        }

        // With no dive and no deepening left, a perimeter that cannot grow is the end.
        if self.dive.is_none()
            && needs_perimeter(findings)
            && let Some(stop) = self.perimeter_starved
        {
            return Err(stop);
        }
        self.dive(steps, findings)
    }

    /// Looks for a solution as short as the bound, and raises the bound while there is none.
    fn deepen(&mut self, mut steps: usize, findings: &mut Findings) -> Result<(), Stopped> {
        while steps > 0 && !needs_perimeter(findings) && !findings.is_proven() {
            let moves = findings.bound;
            let verdict = self
                .deepening
                .search(self.starts, moves, &mut steps, &self.perimeter)?;
            match verdict {
                Verdict::Found(order) => findings.keep(order),
                Verdict::Refuted => findings.raise_bound(),
                Verdict::Tired => break,
            }
        }
        Ok(())
    }

    fn grow_perimeter(&mut self, steps: usize, findings: &Findings) -> Result<(), Stopped> {
        for _ in 0..steps / FIRST_STEPS {
            // Where the proof depends on the perimeter, it takes what memory there is.
            let is_full = !needs_perimeter(findings) && self.perimeter.bytes() >= MOST_TABLE_BYTES;
            if is_full || self.perimeter.is_closed() || self.perimeter_starved.is_some() {
                break;
            }
            if let Err(stop) = self.perimeter.grow(FIRST_STEPS, self.budget) {
                self.perimeter_starved = Some(tolerate_starving(stop)?);
            }
        }
        Ok(())
    }

    /// The perimeter settles the puzzle once it has reached the nearest start, or has closed
    /// without reaching any.
    fn consult_perimeter(&self, findings: &mut Findings) -> Status {
        let starts = self.starts.iter();
        let nearest = starts.min_by_key(|start| self.perimeter.distance(start).bound());
        let nearest = *nearest.expect("there is a start");
        match self.perimeter.distance(&nearest) {
            Distance::AtLeast(_) => Status::Open,
            Distance::Unsolvable => Status::Unsolvable,
            Distance::Exactly(_) => {
                findings.keep_proven(self.perimeter.path(nearest));
                Status::Proven
            }
        }
    }

    fn dive(&mut self, steps: usize, findings: &mut Findings) -> Result<Status, Stopped> {
        let Some(dive) = &mut self.dive else {
            return Ok(Status::Open);
        };
        match dive.advance(steps, &self.perimeter, self.budget) {
            Ok(Ending::Tired) => {}
            Ok(Ending::Exhausted) => return Ok(Status::Unsolvable),
            Ok(Ending::Found(order)) => {
                self.dive = None;
                findings.keep(order);
            }
            Err(stop) => {
                self.dive = None;
                self.dive_starved = Some(tolerate_starving(stop)?);
            }
        }
        Ok(Status::Open)
    }

    /// Why some search lacked memory. With more, the searches might have chosen other presses.
    fn starvation(&self) -> Option<Stopped> {
        self.perimeter_starved
            .or(self.dive_starved)
            .or(self.deepening.starved)
    }
}

/// Whether the minimum is beyond the deepening's reach, so that the perimeter is the only way to a
/// proof.
fn needs_perimeter(findings: &Findings) -> bool {
    findings.bound > LONGEST
}

/// A search that lacks memory leaves the work to the others. Any other stop ends them all.
pub fn tolerate_starving(stop: Stopped) -> Result<Stopped, Stopped> {
    if stop == Stopped::Memory {
        Ok(stop)
    } else {
        Err(stop)
    }
}
