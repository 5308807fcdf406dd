//! Solves A·x = b mod k for the x with the least sum. `reduce` finds one solution and the kernel,
//! or a certificate; `minimise` finds the lightest solution. Where a mode makes order matter,
//! `ordered` searches on from there. Counters, large dials, costs and limits go to `counters`.
//! Every solution and certificate is checked on the puzzle itself before it is returned.
//!
//! Start reading at `free`, which takes one board through those steps. The terms are these:
//!
//! - The *change* b is the steps that each cell must take, and a *grid* x is how often each button
//!   is pressed. A grid's *weight* is the moves that it costs.
//! - The *kernel* is the grids that change nothing, or *quiet patterns*. The number of its
//!   *generators* is the *nullity*.
//! - A *coset* is one solution plus each member of a kernel.
//! - A *certificate* is a weighted sum of cells that no press alters, but the change does.
//! - A *target* is one of the boards that meet the goal.

mod coset;
mod counters;
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod distances;
mod echelon;
mod explain;
#[cfg(test)]
mod fixtures;
mod free;
mod groups;
mod mean;
mod minimise;
mod nearest;
mod optima;
mod ordered;
mod outcome;
mod plan;
mod reduce;
#[cfg(feature = "server")]
mod retry;
mod ring;
mod schedule;
mod sparse;
mod stride;
mod vector;
mod wanted;

pub use counters::solve as solve_on_lattice;
pub use distances::{Distances, distances};
#[cfg(feature = "server")]
pub use explain::STEPS;
pub use minimise::{Method, Methods};
pub use outcome::{Nearest, Optima, Outcome, Progress, Solution};
pub use plan::Plan;
#[cfg(feature = "server")]
pub use vector::bits;

use crate::budget::{Budget, Stopped};
use crate::puzzle::Goal;
use wanted::Wanted;

/// What a caller may ask of a search beside its budget.
#[derive(Clone, Copy, Default)]
pub struct Tuning<'a> {
    /// Hears of each lighter solution and higher bound, between the steps of the search.
    pub observer: Option<&'a dyn Fn(Progress)>,
    /// In the mode `free`: counts the optimal solutions, and lists so many.
    pub solutions: Option<usize>,
    /// In the mode `free`: finds the solvable board that is nearest to an unsolvable one.
    pub nearest: bool,
    /// In the mode `free`: ends the search once the estimates of its steps would add up to more
    /// nanoseconds than this. Unlike a deadline, that cuts it at the same place on every machine.
    pub most_work_ns: Option<f64>,
    /// In the mode `free`: ends the search, as if its time were up, once it expects to need more
    /// nanoseconds than this. So it begins no proof that would be cut off.
    pub patience_ns: Option<f64>,
    /// In the mode `free`: the caller has proven that no solution has fewer moves than this.
    pub at_least: u64,
    /// For tests and benchmarks: the only method to use. Where it does not apply, nothing is
    /// proven. Outside the mode `free`, only [`Method::Meeting`] makes a difference.
    pub method: Option<Method>,
    /// For benchmarks: a method to do without.
    pub without: Option<Method>,
    /// For tests: how many views of each class the quarters method lists at first.
    pub list_len: Option<usize>,
}

/// Solves a board of a plan's rules. It fails only if the budget ends before any answer.
///
/// # Panics
/// If the board or the goal does not fit the rules, or if the answer does not hold, which would be
/// a bug.
pub fn solve(
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    if plan.rules().is_ordered() {
        return plan::with_reduction!(&plan.reducer, |ring, _reduction| {
            ordered::solve(ring, plan, board, goal, tuning, budget)
        });
    }
    // The claim outlives the solve, to cover the copies of the board that a repair works on.
    let mut lease = budget.lease();
    let wanted = Wanted::Goal { board, goal };
    let mut outcome = free::solve(plan, wanted, tuning, &mut lease, budget)?;
    if tuning.nearest
        && let Outcome::Unsolvable { nearest, .. } = &mut outcome
    {
        *nearest = Some(Box::new(nearest::find(plan, board, goal, budget)));
    }
    Ok(outcome)
}
