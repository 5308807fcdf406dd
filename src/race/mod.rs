//! Races the four classic algorithms on a plain board. None of them uses the solver.

mod backtracking;
mod bfs;
mod divide;
mod geometry;
mod greedy;
mod meter;
mod packed;
mod timing;

use std::collections::BTreeMap;
use std::time::Duration;

pub use meter::Limit;
pub use timing::Lap;

use crate::budget::{Budget, Stop};
use crate::puzzle::Puzzle;
use backtracking::Backtracking;
use bfs::Bfs;
use divide::DivideAndConquer;
use geometry::Geometry;
use greedy::Greedy;
use meter::Meter;
use packed::{Packed, Three, Two};

/// The most rows, and the most columns, of a board in a race.
pub const MAX_SIDE: usize = 10;

/// Cells and how often each is pressed, in the order played.
pub type Presses = Vec<(usize, u8)>;

/// A solution, `None` if there is none, or the limit that ended the search.
pub type Found = Result<Option<Presses>, Limit>;

trait Racer {
    /// Finds presses that bring `need` to zero.
    fn solve<B: Packed>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Greedy,
    DivideAndConquer,
    Backtracking,
    Bfs,
}

impl Algorithm {
    pub const ALL: [Self; 4] = [Self::Greedy, Self::DivideAndConquer, Self::Backtracking, Self::Bfs];
    pub const NAMES: [&str; 4] = ["greedy", "divide_and_conquer", "backtracking", "bfs"];
}

#[derive(Clone, Debug)]
pub struct Options {
    pub algorithms: Vec<Algorithm>,
    /// Each algorithm's time limit, in the order of [`Algorithm::ALL`].
    pub timeouts: [Duration; 4],
    pub state_cap: usize,
    pub repeats: usize,
    pub fallback: bool,
    pub improved: bool,
}

impl Options {
    /// The time limits of those that race, together.
    pub fn longest(&self) -> Duration {
        self.algorithms.iter().map(|&algorithm| self.timeouts[algorithm as usize]).sum()
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithms: Algorithm::ALL.to_vec(),
            timeouts: [10, 10, 10, 5].map(Duration::from_secs),
            state_cap: 1_000_000,
            repeats: 5,
            fallback: true,
            improved: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finish {
    pub algorithm: Algorithm,
    /// What this algorithm itself reached.
    pub found: Found,
    /// Greedy's answer, where it stands in.
    pub fallback: Option<Option<Presses>>,
    pub work: u64,
    pub laps: Vec<Lap>,
}

pub fn moves(presses: &Presses) -> u64 {
    presses.iter().map(|&(_, times)| u64::from(times)).sum()
}

/// Runs the algorithms side by side, as far as there are idle cores. It fails if the budget ends.
///
/// # Panics
/// If the rules are not plain, or the board is larger than [`MAX_SIDE`].
pub fn run(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Result<Vec<Finish>, Stop> {
    let rules = &puzzle.rules;
    assert!(rules.is_plain() && rules.rows.max(rules.cols) <= MAX_SIDE, "the board can be raced");
    if rules.states == 2 {
        run_packed::<Two>(puzzle, options, budget)
    } else {
        run_packed::<Three>(puzzle, options, budget)
    }
}

fn run_packed<B: Packed>(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Result<Vec<Finish>, Stop> {
    let Puzzle { rules, goal, .. } = puzzle;
    let Options { improved, state_cap, .. } = *options;
    let geometry = Geometry::new(rules.rows, rules.cols);
    let needs: Vec<B> = goal.targets(rules).map(|target| B::pack(&puzzle.change_to(target))).collect();
    let bfs = Bfs { improved, state_cap };
    let _lease =
        budget.reserve(if options.algorithms.contains(&Algorithm::Bfs) { bfs.bytes::<B>(rules.cells()) } else { 0 })?;

    let race = |algorithm: Algorithm, repeats| {
        let limit = options.timeouts[algorithm as usize];
        let (found, work, laps) = timing::repeat(repeats, limit, budget, |meter| match algorithm {
            Algorithm::Greedy => cheapest(&Greedy, &geometry, &needs, meter),
            Algorithm::DivideAndConquer => cheapest(&DivideAndConquer { improved }, &geometry, &needs, meter),
            Algorithm::Backtracking => cheapest(&Backtracking { improved }, &geometry, &needs, meter),
            Algorithm::Bfs => cheapest(&bfs, &geometry, &needs, meter),
        })?;
        assert!(found.iter().flatten().all(|presses| solves(puzzle, presses)), "the presses reach the goal");
        Ok(Finish { algorithm, found, fallback: None, work, laps })
    };
    let (finishes, outcome) =
        budget.spread(options.algorithms.len() as u64, f64::INFINITY, Vec::new, |finishes, at| {
            finishes.push((at, race(options.algorithms[at as usize], options.repeats)?));
            Ok(true)
        });
    outcome?;
    let finishes = BTreeMap::from_iter(finishes.into_iter().flatten());
    let mut finishes: Vec<Finish> = finishes.into_values().collect();

    if options.fallback && finishes.iter().any(|finish| finish.found.is_err()) {
        let raced = finishes.iter().find(|finish| finish.algorithm == Algorithm::Greedy);
        let greedy = raced.cloned().map_or_else(|| race(Algorithm::Greedy, 1), Ok)?.found.ok();
        finishes.iter_mut().filter(|finish| finish.found.is_err()).for_each(|finish| finish.fallback = greedy.clone());
    }
    Ok(finishes)
}

/// Solves for each target of the goal in turn, and keeps the fewest presses.
fn cheapest<B: Packed>(racer: &impl Racer, geometry: &Geometry, needs: &[B], meter: &mut Meter) -> Found {
    needs.iter().try_fold(None, |best: Option<Presses>, &need| {
        Ok(best.into_iter().chain(racer.solve(geometry, need, meter)?).min_by_key(moves))
    })
}

fn solves(puzzle: &Puzzle, presses: &Presses) -> bool {
    puzzle.after(presses.iter().copied()).is_solved()
}
