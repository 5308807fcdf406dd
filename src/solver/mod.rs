//! Solves A·x = b mod k for the x with the least sum. `reduce` finds one solution and the kernel,
//! or a certificate; `minimise` finds the lightest solution. Every answer is checked on the puzzle
//! itself before it is returned. Where a mode makes order matter, `ordered` searches on from there.

mod coset;
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod distances;
mod echelon;
#[cfg(test)]
mod fixtures;
mod groups;
mod mean;
mod minimise;
mod nearest;
mod optima;
mod ordered;
mod outcome;
mod plan;
mod reduce;
mod ring;
mod schedule;
mod sparse;
mod vector;

pub use distances::{Distances, distances};
pub use minimise::Method;
#[cfg(feature = "server")]
pub use minimise::Methods;
pub use outcome::{Nearest, Optima, Outcome, Progress, Solution};
pub use plan::Plan;

use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, total};
use minimise::Search;
use reduce::{Reduced, Reduction};
use ring::Ring;
use schedule::Attempt;

/// What a caller may ask of a search beside its budget.
#[derive(Clone, Copy, Default)]
pub struct Tuning<'a> {
    /// Hears of each lighter solution and higher bound, between the steps of the search.
    pub observer: Option<&'a dyn Fn(Progress)>,
    /// In the mode `free`: counts the optimal solutions, and lists so many.
    pub solutions: Option<usize>,
    /// In the mode `free`: finds the solvable board that is nearest to an unsolvable one.
    pub nearest: bool,
    /// Ends the search once the estimates of its steps would add up to more nanoseconds than this. Unlike a
    /// deadline, that cuts it at the same place on every machine.
    pub most_work_ns: Option<f64>,
    /// For tests and benchmarks: the only method to use. Where it does not apply, nothing is proven.
    pub method: Option<Method>,
    /// For tests: how many views of each class the quarters method lists at first.
    pub list_len: Option<usize>,
}

/// Solves a board of a plan's rules. It fails only if the budget ends before any answer.
///
/// # Panics
/// If the board or the goal does not fit the rules, or if the answer does not hold, which would be a bug.
pub fn solve(
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    if plan.rules().is_ordered() {
        return plan::with_reduction!(&plan.reducer, |ring, _reduction| ordered::solve(
            ring, plan, board, goal, tuning, budget
        ));
    }
    solve_freely(plan, board, goal, tuning, budget)
}

/// The same, with no regard to the mode.
fn solve_freely(
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    plan::with_reduction!(&plan.reducer, |_ring, reduction| solve_by(
        reduction, plan, board, goal, tuning, budget
    ))
}

fn solve_by<R: Ring>(
    reduction: &impl Reduction<R>,
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let rules = plan.rules();
    // The change and the sums of the replay; and for each target, its presses and its searches.
    let searches = reduction
        .kernels()
        .map(|sized| size_of::<Search<R>>() + 2 * vector::bytes_for::<R>(sized.words));
    let each_target = rules.button_count() + searches.sum::<usize>();
    let replay = if rules.is_plain() {
        size_of::<u8>()
    } else {
        size_of::<u32>() + 2 * size_of::<u8>()
    };
    let _lease = budget.reserve(
        (size_of::<u8>() + replay) * rules.cells() + goal.targets(rules).len() * each_target,
    )?;
    let (mut attempts, mut certificate) = (Vec::with_capacity(1), None);
    for target in goal.targets(rules) {
        budget.spend(rules.cells() + rules.entries())?;
        let change = goal.change_from(rules, board, target);
        match reduction.reduce(&change, budget)? {
            Reduced::Solvable { fixed, cosets } => attempts.push(Attempt {
                target,
                fixed_weight: total(&fixed),
                fixed,
                floor: total(&change).div_ceil(rules.reach().max(1) as u64),
                searches: cosets
                    .into_iter()
                    .map(|coset| Search::new(coset, tuning))
                    .collect(),
            }),
            Reduced::Unsolvable(weights) => {
                assert!(rules.refutes(&weights, &change), "the certificate holds");
                certificate = Some(weights);
            }
        }
    }

    let outcome = schedule::run(&mut attempts, tuning, budget);
    let searches = || attempts.iter().flat_map(|attempt| &attempt.searches);
    let stopped = match (outcome, searches().find_map(|search| search.starved)) {
        // On a plain board every method breaks ties alike. Elsewhere, the method that stood in for a
        // starved one may have chosen other presses than a replica with more memory would.
        (Ok(()), starved) => starved.filter(|_| {
            reduction
                .kernels()
                .any(|sized| sized.kernel.row_words().is_none())
        }),
        // With more memory, the time might have been enough.
        (Err(Stop::Time | Stop::Crowded | Stop::TooLittleTime), Some(starved)) => Some(starved),
        (Err(stop), _) => Some(stop),
    };
    let methods = searches()
        .flat_map(|search| search.methods.iter())
        .chain([Method::Reduction])
        .collect();
    let lower_bound = attempts.iter().map(Attempt::bound).min().unwrap_or(0);
    let Some(moves) = attempts.iter().map(Attempt::weight).min() else {
        let nearest = tuning
            .nearest
            .then(|| nearest::find(plan, board, goal, budget).into());
        return Ok(Outcome::Unsolvable {
            certificate: certificate.filter(|_| *goal != Goal::Any),
            nearest,
        });
    };
    let lightest = attempts
        .iter_mut()
        .find(|attempt| attempt.weight() == moves)
        .expect("one is lightest");
    let fixed = if tuning.solutions.is_some() {
        lightest.fixed.clone()
    } else {
        std::mem::take(&mut lightest.fixed)
    };
    let (target, grid) = (
        lightest.target,
        reduction.grid(
            fixed,
            lightest.searches.iter().map(|search| &search.standing.best),
        ),
    );
    assert!(
        total(&grid) == moves && goal.is_reached(rules, board, &grid, target),
        "the presses reach the goal"
    );
    assert!(
        lower_bound <= moves && (lower_bound == moves || stopped.is_some()),
        "the bound holds"
    );
    let optima = match stopped {
        _ if tuning.solutions.is_none() => Ok(None),
        Some(stop) => Err(stop),
        None => {
            let check = |grid: &[u8], target| goal.is_reached(rules, board, grid, target);
            optima::find(reduction, &mut attempts, moves, tuning, budget, check)
                .map(|found| Some(Box::new(found)))
        }
    };
    Ok(Outcome::Solved(Solution {
        target,
        grid,
        order: None,
        moves,
        lower_bound,
        count: plan.count.clone(),
        optima,
        methods,
        stopped,
    }))
}
