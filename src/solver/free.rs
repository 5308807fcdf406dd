//! Solves a puzzle in which the order of the presses does not matter.
//!
//! 1. Reduce the change to each target of the goal. If none can be reached, that is the answer.
//! 2. Let the [`schedule`] search the cosets, until the lightest solution is proven or it must end.
//! 3. Write that solution out as a grid, and replay it on the board.
//! 4. Count the [`optima`], if they were asked for.

use std::mem;
use std::time::Duration;

use super::Tuning;
use super::coset::Coset;
use super::explain::{Note, Told};
use super::minimise::{Method, Methods};
use super::outcome::{Optima, Outcome, Progress, Solution};
use super::plan::{Plan, with_reduction};
use super::reduce::{Reduced, Reduction};
use super::ring::Ring;
use super::schedule::{Attempt, Search};
use super::wanted::Wanted;
use super::{optima, schedule, vector};
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::Rules;

/// Solves a board with no regard to the mode, and seeks no nearest board. The memory that it works
/// in is added to `lease`.
pub fn solve(
    plan: &Plan,
    wanted: Wanted,
    tuning: &Tuning,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let solve = FreeSolve {
        plan,
        wanted,
        tuning,
        budget,
    };
    with_reduction!(&plan.reducer, |_ring, reduction| {
        lease.grow(solve.working_bytes(reduction))?;
        solve.solve_by(reduction)
    })
}

/// One board to solve, with all that the caller asks and allows.
struct FreeSolve<'t> {
    plan: &'t Plan,
    wanted: Wanted<'t>,
    tuning: &'t Tuning<'t>,
    budget: &'t Budget,
}

/// What reduction makes of all the targets of a goal.
struct Targets<'a, R: Ring> {
    /// One for each target that can be reached, or with wildcards for each ending of it.
    attempts: Vec<Attempt<'a, R>>,
    /// The proof that the goal cannot be reached, if it has a single target.
    certificate: Option<Vec<u8>>,
}

impl FreeSolve<'_> {
    fn solve_by<R: Ring>(&self, reduction: &impl Reduction<R>) -> Result<Outcome, Stopped> {
        let note = Note::begin();
        let targets = self.reduce_targets(reduction)?;
        let mut attempts = targets.attempts;
        note.end(|| {
            let told = Told::of(Method::Reduction, "reduce");
            if attempts.is_empty() {
                told
            } else {
                told.with(schedule::progress(&attempts))
            }
        });
        if attempts.is_empty() {
            return Ok(Outcome::unsolvable(
                targets.certificate,
                [Method::Reduction],
            ));
        }

        let ended = schedule::run(&mut attempts, self.tuning, self.budget);
        let stopped = why_unproven(&attempts, ended);
        let mut solution = self.lightest_solution(reduction, &mut attempts, stopped);
        solution.optima = self.optima(reduction, &mut attempts, &solution);
        Ok(Outcome::Solved(solution))
    }

    /// The memory that a solve needs, beside what its methods claim.
    fn working_bytes<R: Ring>(&self, reduction: &impl Reduction<R>) -> usize {
        let rules = self.plan.rules();
        let change = size_of::<u8>();
        // A replay adds up the steps of each cell. Off a plain board its sums are wider, and it
        // makes two more boards on the way.
        let replay = if rules.is_plain() {
            size_of::<u8>()
        } else {
            size_of::<u32>() + 2 * size_of::<u8>()
        };
        // A search holds the origin of its coset, the best solution so far, and the best before its
        // present step.
        let searches: usize = reduction
            .kernels()
            .map(|sized| size_of::<Search<R>>() + 3 * vector::bytes_for::<R>(sized.words))
            .sum();
        let each_target = rules.button_count() + reduction.most_alternatives() * searches;
        (change + replay) * rules.cells() + self.wanted.targets(rules).len() * each_target
    }

    fn reduce_targets<'a, R: Ring>(
        &self,
        reduction: &'a impl Reduction<R>,
    ) -> Result<Targets<'a, R>, Stopped> {
        let rules = self.plan.rules();
        let reducing_ns = pace::WORD * (rules.cells() + rules.entries());
        let mut attempts = Vec::with_capacity(1);
        let mut certificate = None;
        for target in self.wanted.targets(rules) {
            self.budget.spend(reducing_ns)?;
            let change = self.wanted.change(rules, target);
            match reduction.reduce(&change, rules.pricing(), self.budget)? {
                Reduced::Solvable { fixed, cosets } => {
                    attempts.push(self.attempt(target, &change, fixed, cosets));
                }
                Reduced::OneOf(cosets) => {
                    for coset in cosets {
                        attempts.push(self.attempt(target, &change, Vec::new(), vec![coset]));
                    }
                }
                Reduced::Unsolvable(weights) => {
                    assert!(rules.refutes(&weights, &change), "the certificate holds");
                    // Weights that refute one target say nothing of the others.
                    if self.wanted.targets(rules).len() == 1 {
                        certificate = Some(weights);
                    }
                }
            }
        }
        Ok(Targets {
            attempts,
            certificate,
        })
    }

    fn attempt<'a, R: Ring>(
        &self,
        target: u8,
        change: &[u8],
        fixed: Vec<u8>,
        cosets: Vec<Coset<'a, R>>,
    ) -> Attempt<'a, R> {
        let rules = self.plan.rules();
        let pricing = rules.pricing();
        // The cells need so many steps in all, each by its shorter way round if there is one. No
        // press gives more than the rules' reach.
        let most_steps_a_press = rules.reach().max(1) as u64;
        let fewest_presses = pricing.total(change).div_ceil(most_steps_a_press);
        let floor = fewest_presses.max(self.tuning.at_least);
        let is_nearly_done = is_nearly_done(rules, change);
        let searches = cosets
            .into_iter()
            .map(|coset| Search::new(coset, is_nearly_done, self.tuning))
            .collect();
        let fixed_weight = pricing.total(&fixed);
        Attempt::new(target, fixed, fixed_weight, floor, searches)
    }

    /// The best that the searches have found, checked on the board. It has no optima yet.
    fn lightest_solution<R: Ring>(
        &self,
        reduction: &impl Reduction<R>,
        attempts: &mut [Attempt<R>],
        stopped: Option<Stopped>,
    ) -> Solution {
        let Progress {
            moves, lower_bound, ..
        } = schedule::progress(attempts);
        let methods = methods_used(attempts);
        let foreseen_ns = stopped.and_then(|_| schedule::foreseen_ns(attempts));
        let lightest = &mut attempts[schedule::lightest(attempts)];

        // Only a listing of the optima needs the fixed presses again.
        let fixed = if self.tuning.solutions.is_some() {
            lightest.fixed.clone()
        } else {
            mem::take(&mut lightest.fixed)
        };
        let members = lightest
            .searches
            .iter()
            .map(|search| search.standing.best.presses.as_slice());
        let grid = reduction.grid(fixed, members);

        assert!(
            self.reaches(&grid, lightest.target, moves),
            "the presses reach the goal"
        );
        assert!(
            lower_bound <= moves && (lower_bound == moves || stopped.is_some()),
            "the bound holds"
        );
        let rules = self.plan.rules();
        Solution {
            target: lightest.target.into(),
            grid,
            order: Vec::new(),
            pricing: rules.pricing(),
            moves,
            cost: None,
            lower_bound,
            count: Some(self.plan.count.clone()),
            optima: Ok(None),
            methods,
            stopped,
            foreseen: foreseen_ns.map(|ns| Duration::from_nanos(ns as u64)),
        }
    }

    /// The solutions that tie with this one, if they were asked for. It must be proven first.
    fn optima<R: Ring>(
        &self,
        reduction: &impl Reduction<R>,
        attempts: &mut [Attempt<R>],
        solution: &Solution,
    ) -> Result<Option<Box<Optima>>, Stopped> {
        if self.tuning.solutions.is_none() {
            return Ok(None);
        }
        if let Some(stop) = solution.stopped {
            return Err(stop);
        }
        let moves = solution.moves;
        let is_optimal = |grid: &[u8], target| self.reaches(grid, target, moves);
        let optima = optima::find(
            reduction,
            attempts,
            moves,
            self.tuning,
            self.budget,
            is_optimal,
        )?;
        Ok(Some(Box::new(optima)))
    }

    /// Whether a grid reaches a target in so many moves.
    fn reaches(&self, grid: &[u8], target: u8, moves: u64) -> bool {
        let rules = self.plan.rules();
        rules.pricing().total(grid) == moves && self.wanted.is_reached(rules, grid, target)
    }
}

/// Whether a change moves far fewer cells than that of a random board does.
fn is_nearly_done(rules: &Rules, change: &[u8]) -> bool {
    /// The most wrong cells, as a share of a random board's. With 2 states, pressing a tenth of a
    /// plain board leaves about so many.
    const MOST_SHARE: f64 = 0.7;
    /// The count of so many cells fits a byte, and bytes are summed many at once.
    const RUN_CELLS: usize = 128;

    let mut wrong = 0;
    for run in change.chunks(RUN_CELLS) {
        let wrong_in_run: u8 = run.iter().map(|&steps| u8::from(steps != 0)).sum();
        wrong += usize::from(wrong_in_run);
    }
    let states = f64::from(rules.states());
    let usually_wrong = rules.playing_cells() as f64 * (states - 1.0) / states;
    wrong as f64 <= MOST_SHARE * usually_wrong
}

/// Why the lightest solution cannot be called optimal, given how the schedule `ended`.
fn why_unproven<R: Ring>(attempts: &[Attempt<R>], ended: Result<(), Stopped>) -> Option<Stopped> {
    let mut searches = attempts.iter().flat_map(|attempt| &attempt.searches);
    let is_starved = searches.any(|search| search.is_starved);
    if !is_starved {
        return ended.err();
    }

    // Some method could not get its memory, and left its search to the others.
    let is_the_same_answer = match attempts {
        [only] => only.searches.iter().all(Search::has_true_stand_in),
        _ => false,
    };
    match ended {
        Ok(()) if is_the_same_answer => None,
        // A replica with more memory might have chosen other presses, or have had enough time.
        Ok(()) | Err(Stopped::Time | Stopped::TooLittleTime) => Some(Stopped::Memory),
        Err(stop) => Some(stop),
    }
}

fn methods_used<R: Ring>(attempts: &[Attempt<R>]) -> Methods {
    attempts
        .iter()
        .flat_map(|attempt| &attempt.searches)
        .flat_map(|search| search.methods.iter())
        .chain([Method::Reduction])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Goal;
    use crate::solver::fixtures::{ample, listed};

    /// One button moves both of two cells with 3 states.
    fn solve_pair(board: &[u8], goal: &Goal) -> Outcome {
        let budget = ample();
        let plan = Plan::new(&listed(2, 3, &[&[0, 1]]), &budget).unwrap();
        let tuning = Tuning::default();
        let wanted = Wanted::Goal { board, goal };
        solve(&plan, wanted, &tuning, &mut budget.lease(), &budget).unwrap()
    }

    #[test]
    fn the_cheapest_target_wins() {
        assert_eq!(solve_pair(&[1, 1], &Goal::State(0)).moves(), Some(2));

        let outcome = solve_pair(&[1, 1], &Goal::Any);
        assert_eq!(outcome.moves(), Some(0));
        assert_eq!(outcome.solution().unwrap().target(), 1);
    }

    #[test]
    fn only_a_single_target_has_a_certificate() {
        let unsolvable = |certificate| Outcome::unsolvable(certificate, [Method::Reduction]);
        let difference = Some(vec![2, 1]);
        assert_eq!(solve_pair(&[0, 1], &Goal::State(0)), unsolvable(difference));
        assert_eq!(solve_pair(&[0, 1], &Goal::Any), unsolvable(None));
    }
}
