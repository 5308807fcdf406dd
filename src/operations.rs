//! The things that can be done with a puzzle. The library, the service and the commands all do them
//! here.
//!
//! The callers differ in two ways only. Each brings its own [`Budget`]. And the service keeps plans
//! in a cache, where the library makes one for each call, so each brings its own [`Plans`].

use std::ops::Deref;
use std::sync::Arc;

use crate::budget::{Budget, Lease, Stopped};
use crate::play::{self, Harvest, Inspection, Recipe, Shortfall};
use crate::puzzle::{Goal, Played, Puzzle, Rules};
use crate::race::{self, Finish, RaceOptions};
use crate::solver::{self, Outcome, Plan, Progress, Tuning};

/// Where plans come from.
pub trait Plans {
    fn get(&self, rules: &Rules, budget: &Budget) -> Result<Arc<Plan>, Stopped>;
}

/// Makes each plan anew.
pub struct NoCache;

impl Plans for NoCache {
    fn get(&self, rules: &Rules, budget: &Budget) -> Result<Arc<Plan>, Stopped> {
        Plan::new(rules, budget).map(Arc::new)
    }
}

/// A plan in use. Its memory counts against the job, since a cache may drop it meanwhile.
pub struct HeldPlan {
    plan: Arc<Plan>,
    _lease: Lease,
}

impl Deref for HeldPlan {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

/// What [`Operations::check`] found.
pub struct Checked {
    /// The way on from where the player stands.
    pub remaining: Result<Outcome, Stopped>,
    /// The way from the start, if the player has solved the board or the caller asked for it.
    pub from_start: Option<Result<Outcome, Stopped>>,
}

/// The operations, all within one budget.
#[derive(Clone, Copy)]
pub struct Operations<'a> {
    pub plans: &'a dyn Plans,
    pub budget: &'a Budget,
}

impl<'a> Operations<'a> {
    /// The same operations within another budget, such as a part of this one.
    #[cfg(feature = "server")]
    pub fn within(self, budget: &'a Budget) -> Self {
        Self { budget, ..self }
    }

    /// The rules must not be extended.
    pub fn plan(self, rules: &Rules) -> Result<HeldPlan, Stopped> {
        let plan = self.plans.get(rules, self.budget)?;
        let lease = self.budget.reserve(plan.bytes())?;
        Ok(HeldPlan {
            plan,
            _lease: lease,
        })
    }

    /// Fails only if it is stopped before it has any answer.
    pub fn solve(self, puzzle: &Puzzle, tuning: &Tuning) -> Result<Outcome, Stopped> {
        if puzzle.rules().is_extended() {
            return self.solve_extended(puzzle, tuning);
        }
        let plan = self.plan(puzzle.rules())?;
        self.solve_with(&plan, puzzle.board(), puzzle.goal(), tuning)
    }

    /// Costs and limits that make no difference leave a puzzle to the methods that it has without
    /// them. Any other goes to the lattice.
    fn solve_extended(self, puzzle: &Puzzle, tuning: &Tuning) -> Result<Outcome, Stopped> {
        let Some(unextended) = puzzle.rules().unextended() else {
            return solver::solve_on_lattice(puzzle, tuning, self.budget);
        };
        let plan = self.plan(&unextended.rules)?;
        let solve = |tuning| self.solve_with(&plan, puzzle.board(), puzzle.goal(), tuning);
        let Some(press_cost) = unextended.press_cost else {
            return solve(tuning);
        };
        let tell_cost = |progress: Progress| {
            if let Some(observer) = tuning.observer {
                observer(progress.at_a_cost(press_cost));
            }
        };
        let observer = Some(&tell_cost as _);
        let outcome = solve(&Tuning {
            observer,
            ..*tuning
        })?;
        Ok(outcome.at_a_cost(press_cost))
    }

    /// The same for a caller that holds the plan. The board and the goal must fit its rules.
    pub fn solve_with(
        self,
        plan: &Plan,
        board: &[u8],
        goal: &Goal,
        tuning: &Tuning,
    ) -> Result<Outcome, Stopped> {
        solver::solve(plan, board, goal, tuning, self.budget)
    }

    /// Solves what a player has left of the puzzle `start`.
    pub fn check(
        self,
        start: &Puzzle,
        played: &Played,
        wants_start: bool,
        tuning: &Tuning,
    ) -> Checked {
        let remaining = self.solve(&played.puzzle, tuning);
        let from_start = if !wants_start && !played.puzzle.is_solved() {
            None
        } else if played.moves_used == 0 {
            Some(remaining.clone())
        } else {
            Some(self.solve(start, &Tuning::default()))
        };
        Checked {
            remaining,
            from_start,
        }
    }

    pub fn generate(self, recipe: &Recipe) -> Result<Harvest, Shortfall> {
        let plan = self.plan(&recipe.rules)?;
        play::generate(recipe, &plan, self.budget)
    }

    /// Lists up to `quiet` quiet patterns. The goal must not be [`Goal::Any`].
    pub fn inspect(self, rules: &Rules, goal: &Goal, quiet: usize) -> Result<Inspection, Stopped> {
        match self.plan(rules) {
            Ok(plan) => play::inspect(rules, Ok(&plan), goal, quiet, self.budget),
            Err(stop) => play::inspect(rules, Err(stop), goal, quiet, self.budget),
        }
    }

    /// The rules must pass [`race::check`].
    pub fn race(self, puzzle: &Puzzle, options: &RaceOptions) -> Result<Vec<Finish>, Stopped> {
        race::run(puzzle, options, self.budget)
    }
}
