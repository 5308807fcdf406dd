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
mod racer;
mod timing;

pub use finish::{Finish, RaceOutcome};
pub use options::{Algorithm, RaceOptions};
pub use timing::Lap;

use crate::budget::{Budget, Stopped};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Puzzle, Rules};
use backtracking::Backtracking;
use bfs::Bfs;
use bitboard::{Bitboard, Three, Two};
use divide::DivideAndConquer;
use geometry::Geometry;
use greedy::Greedy;
use meter::Meter;
use racer::{Answer, Found, Racer, moves};

/// The most rows, and the most columns, of a board in a race.
pub const MAX_SIDE: usize = 10;

/// Fails unless these rules can be raced.
pub fn check(rules: &Rules) -> Result<(), Error> {
    rules.refuse_extension("A race")?;
    if !rules.is_plain() || rules.is_ordered() {
        return Err(ErrorKind::Invalid.because(
            "A race needs a full rectangle, 2 or 3 states and the plain `plus` rules, in the mode \
             `free`.",
        ));
    }
    if rules.is_reversible() {
        return Err(ErrorKind::Invalid
            .because("The algorithms of a race press only forwards. Leave `reversible` out."));
    }
    let rows = rules.rows();
    let cols = rules.cols();
    if rows.max(cols) > MAX_SIDE {
        return Err(ErrorKind::TooLarge.because(format!(
            "The board is {rows}×{cols}, and the limit for a race is {MAX_SIDE}×{MAX_SIDE}."
        )));
    }
    Ok(())
}

/// Runs the algorithms side by side, as far as there are idle cores. It fails if the budget ends.
///
/// # Panics
/// If the rules do not pass [`check`].
pub fn run(
    puzzle: &Puzzle,
    options: &RaceOptions,
    budget: &Budget,
) -> Result<Vec<Finish>, Stopped> {
    let rules = puzzle.rules();
    assert!(check(rules).is_ok(), "the board can be raced");
    if rules.states() == 2 {
        Race::<Two>::new(puzzle, options, budget).run()
    } else {
        Race::<Three>::new(puzzle, options, budget).run()
    }
}

/// What all the algorithms of one race share.
struct Race<'a, B> {
    puzzle: &'a Puzzle,
    options: &'a RaceOptions,
    budget: &'a Budget,
    geometry: Geometry,
    /// For each target of the goal, the steps that each cell needs to reach it.
    needs: Vec<B>,
}

impl<'a, B: Bitboard> Race<'a, B> {
    fn new(puzzle: &'a Puzzle, options: &'a RaceOptions, budget: &'a Budget) -> Self {
        let rules = puzzle.rules();
        let goal = puzzle.goal();
        let need = |target| B::pack(&goal.change_from(rules, puzzle.board(), target));
        Self {
            puzzle,
            options,
            budget,
            geometry: Geometry::new(rules.rows(), rules.cols()),
            needs: goal.targets(rules).map(need).collect(),
        }
    }

    fn run(&self) -> Result<Vec<Finish>, Stopped> {
        let algorithms = &self.options.algorithms;
        let mut lease = self.budget.lease();
        if algorithms.contains(&Algorithm::Bfs) {
            lease.grow(self.bfs().bytes::<B>(self.puzzle.rules().cells()))?;
        }
        // No estimate is known, so each algorithm is taken to be worth a thread.
        let mut finishes = self.budget.map(algorithms.len(), f64::INFINITY, |at| {
            self.time(algorithms[at], self.options.repeats)
        })?;
        if self.options.fallback {
            self.fall_back(&mut finishes)?;
        }
        Ok(finishes)
    }

    /// Has greedy's answer stand in for each algorithm that hit a limit.
    fn fall_back(&self, finishes: &mut [Finish]) -> Result<(), Stopped> {
        if finishes.iter().all(|finish| finish.found.is_ok()) {
            return Ok(());
        }
        let is_greedy = |finish: &&Finish| finish.algorithm == Algorithm::Greedy;
        let greedy = match finishes.iter().find(is_greedy) {
            Some(finish) => finish.found.clone(),
            None => self.time(Algorithm::Greedy, 1)?.found,
        };
        for finish in finishes {
            if finish.found.is_err() {
                finish.fallback = greedy.clone().ok();
            }
        }
        Ok(())
    }

    /// Times one algorithm, and checks its presses on the puzzle itself.
    fn time(&self, algorithm: Algorithm, repeats: usize) -> Result<Finish, Stopped> {
        let limit = self.options.limit_of(algorithm);
        let solve = |meter: &mut Meter| self.solve(algorithm, meter);
        let runs = timing::repeat(repeats, limit, self.budget, solve)?;
        if let Ok(Answer::Solved(presses)) = &runs.found {
            let after = self.puzzle.after(presses.iter().copied());
            let is_solved = after.is_ok_and(|after| after.is_solved());
            assert!(is_solved, "the presses reach the goal");
        }
        Ok(Finish {
            algorithm,
            found: runs.found,
            fallback: None,
            work: runs.work,
            laps: runs.laps,
        })
    }

    fn solve(&self, algorithm: Algorithm, meter: &mut Meter) -> Found {
        let improved = self.options.improved;
        match algorithm {
            Algorithm::Greedy => self.cheapest(&Greedy, meter),
            Algorithm::DivideAndConquer => self.cheapest(&DivideAndConquer { improved }, meter),
            Algorithm::Backtracking => self.cheapest(&Backtracking { improved }, meter),
            Algorithm::Bfs => self.cheapest(&self.bfs(), meter),
        }
    }

    fn bfs(&self) -> Bfs {
        Bfs {
            improved: self.options.improved,
            state_cap: self.options.state_cap,
        }
    }

    /// Solves for each target of the goal in turn, and keeps the first with the fewest presses.
    fn cheapest(&self, racer: &impl Racer, meter: &mut Meter) -> Found {
        let mut best = Answer::Unsolvable;
        for &need in &self.needs {
            let Answer::Solved(presses) = racer.solve(&self.geometry, need, meter)? else {
                continue;
            };
            let known = best.presses();
            if known.is_none_or(|known| moves(&presses) < moves(known)) {
                best = Answer::Solved(presses);
            }
        }
        Ok(best)
    }
}
