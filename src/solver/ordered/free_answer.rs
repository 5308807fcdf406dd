//! Solves an ordered puzzle as if its mode were `free`.

use std::time::Duration;

use crate::budget::{Budget, Stopped};
use crate::puzzle::Goal;
use crate::solver::{Method, Outcome, Plan, Solution, Tuning, free};

/// The free puzzle gets one part in so many of the time. The rest is kept for finding a legal
/// order, should the free minimum be hard to prove.
const FREE_SHARE: u32 = 4;
/// Even in the shortest time limit, the free puzzle gets this much work for each target.
const LEAST_FREE_WORK: Duration = Duration::from_millis(20);

/// What the puzzle gives with no regard to its mode.
pub struct FreeAnswer {
    /// One for each target that can be reached.
    pub solutions: Vec<Solution>,
    /// The proof that the goal's only target cannot be reached.
    pub certificate: Option<Vec<u8>>,
}

impl FreeAnswer {
    /// An answer whose solutions are light enough to guide a search.
    pub fn minimised(
        plan: &Plan,
        board: &[u8],
        goal: &Goal,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let targets = goal.targets(plan.rules()).len() as u32;
        // The free solution orders the routes, so its share is counted in work and not by the
        // clock.
        let share = (budget.allowed() / FREE_SHARE / targets).max(LEAST_FREE_WORK);
        Self::find(plan, board, goal, share, budget)
    }

    /// An answer that only tells whether there are solutions. Those that it has need not be light.
    pub fn reduced(
        plan: &Plan,
        board: &[u8],
        goal: &Goal,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        Self::find(plan, board, goal, Duration::ZERO, budget)
    }

    /// Minimising gets a `share` of work for each target.
    fn find(
        plan: &Plan,
        board: &[u8],
        goal: &Goal,
        share: Duration,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let tuning = Tuning {
            most_work_ns: Some(share.as_nanos() as f64),
            ..Tuning::default()
        };

        let mut answer = Self {
            solutions: Vec::new(),
            certificate: None,
        };
        let is_any = *goal == Goal::Any;
        for target in goal.targets(plan.rules()) {
            let alone = if is_any { &Goal::State(target) } else { goal };
            match free::solve(plan, board, alone, &tuning, &mut budget.lease(), budget)? {
                Outcome::Solved(solution) => answer.solutions.push(solution),
                Outcome::Unsolvable { .. } if is_any => {}
                Outcome::Unsolvable { certificate, .. } => answer.certificate = certificate,
            }
        }
        Ok(answer)
    }

    /// No legal order is shorter than this. `None` if even the free puzzle has no solution.
    pub fn lower_bound(&self) -> Option<u32> {
        self.solutions
            .iter()
            .map(|solution| solution.lower_bound as u32)
            .min()
    }

    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.solutions
            .iter()
            .flat_map(|solution| solution.methods.iter())
    }

    /// What cut a free solve short, if that was anything but its share. Another machine might then
    /// have chosen other presses.
    pub fn disturbance(&self) -> Option<Stopped> {
        self.solutions
            .iter()
            .filter_map(|solution| solution.stopped)
            .find(|&stop| stop != Stopped::TooLittleTime)
    }
}
