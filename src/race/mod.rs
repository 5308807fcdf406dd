//! Races the four classic algorithms on a plain board. None of them uses the solver.

mod backtracking;
mod bfs;
mod bitboard;
mod divide;
mod finish;
mod geometry;
mod greedy;
mod meter;
mod options;
mod timing;

pub use finish::{Finish, RaceOutcome};
pub use options::{Algorithm, RaceOptions};
pub use timing::Lap;

use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Puzzle, Rules};
use backtracking::Backtracking;
use bfs::Bfs;
use bitboard::{Bitboard, Three, Two};
use divide::DivideAndConquer;
use geometry::Geometry;
use greedy::Greedy;
use meter::{Limit, Meter};

/// The most rows, and the most columns, of a board in a race.
pub const MAX_SIDE: usize = 10;

/// Cells and how often each is pressed, in the order played.
type Presses = Vec<(usize, u8)>;

/// A solution, `None` if there is none, or the limit that ended the search.
type Found = Result<Option<Presses>, Limit>;

trait Racer {
    /// Finds presses that bring `need` to zero.
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found;
}

fn moves(presses: &[(usize, u8)]) -> u64 {
    presses.iter().map(|&(_, times)| u64::from(times)).sum()
}

/// Fails unless these rules can be raced.
pub fn check(rules: &Rules) -> Result<(), Error> {
    let (rows, cols) = (rules.rows(), rules.cols());
    ErrorKind::Invalid.unless(
        rules.is_plain() && !rules.is_ordered(),
        format_args!("A race needs a full rectangle, 2 or 3 states and the plain `plus` rules, in the mode `free`."),
    )?;
    ErrorKind::TooLarge.unless(
        rows.max(cols) <= MAX_SIDE,
        format_args!(
            "The board is {rows}×{cols}, and the limit for a race is {MAX_SIDE}×{MAX_SIDE}."
        ),
    )
}

/// Runs the algorithms side by side, as far as there are idle cores. It fails if the budget ends.
///
/// # Panics
/// If the rules do not pass [`check`].
pub fn run(puzzle: &Puzzle, options: &RaceOptions, budget: &Budget) -> Result<Vec<Finish>, Stop> {
    let rules = puzzle.rules();
    assert!(check(rules).is_ok(), "the board can be raced");
    if rules.states() == 2 {
        run_packed::<Two>(puzzle, options, budget)
    } else {
        run_packed::<Three>(puzzle, options, budget)
    }
}

fn run_packed<B: Bitboard>(
    puzzle: &Puzzle,
    options: &RaceOptions,
    budget: &Budget,
) -> Result<Vec<Finish>, Stop> {
    let (rules, goal) = (puzzle.rules(), puzzle.goal());
    let RaceOptions {
        improved,
        state_cap,
        ..
    } = *options;
    let geometry = Geometry::new(rules.rows(), rules.cols());
    let needs: Vec<B> = goal
        .targets(rules)
        .map(|target| B::pack(&goal.change_from(rules, puzzle.board(), target)))
        .collect();
    let bfs = Bfs {
        improved,
        state_cap,
    };
    let _lease = budget.reserve(if options.algorithms.contains(&Algorithm::Bfs) {
        bfs.bytes::<B>(rules.cells())
    } else {
        0
    })?;

    let race = |algorithm: Algorithm, repeats| {
        let limit = options.limit_of(algorithm);
        let (found, work, laps) =
            timing::repeat(repeats, limit, budget, |meter| match algorithm {
                Algorithm::Greedy => cheapest(&Greedy, &geometry, &needs, meter),
                Algorithm::DivideAndConquer => {
                    cheapest(&DivideAndConquer { improved }, &geometry, &needs, meter)
                }
                Algorithm::Backtracking => {
                    cheapest(&Backtracking { improved }, &geometry, &needs, meter)
                }
                Algorithm::Bfs => cheapest(&bfs, &geometry, &needs, meter),
            })?;
        assert!(
            found
                .iter()
                .flatten()
                .all(|presses| solves(puzzle, presses)),
            "the presses reach the goal"
        );
        Ok(Finish {
            algorithm,
            found,
            fallback: None,
            work,
            laps,
        })
    };
    let mut finishes = budget.map(options.algorithms.len(), f64::INFINITY, |at| {
        race(options.algorithms[at], options.repeats)
    })?;

    if options.fallback && finishes.iter().any(|finish| finish.found.is_err()) {
        let raced = finishes
            .iter()
            .find(|finish| finish.algorithm == Algorithm::Greedy);
        let greedy = raced
            .cloned()
            .map_or_else(|| race(Algorithm::Greedy, 1), Ok)?
            .found
            .ok();
        finishes
            .iter_mut()
            .filter(|finish| finish.found.is_err())
            .for_each(|finish| finish.fallback = greedy.clone());
    }
    Ok(finishes)
}

/// Solves for each target of the goal in turn, and keeps the fewest presses.
fn cheapest<B: Bitboard>(
    racer: &impl Racer,
    geometry: &Geometry,
    needs: &[B],
    meter: &mut Meter,
) -> Found {
    needs.iter().try_fold(None, |best: Option<Presses>, &need| {
        Ok(best
            .into_iter()
            .chain(racer.solve(geometry, need, meter)?)
            .min_by_key(|presses| moves(presses)))
    })
}

fn solves(puzzle: &Puzzle, presses: &Presses) -> bool {
    puzzle
        .after(presses.iter().copied())
        .is_ok_and(|after| after.is_solved())
}
