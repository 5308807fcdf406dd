//! Solves an ordered puzzle as if its mode were `free`.

use crate::budget::{Budget, Stopped};
use crate::puzzle::Goal;
use crate::solver::wanted::Wanted;
use crate::solver::{Method, Outcome, Plan, Solution, Tuning, free};

/// The most work that the free puzzle gets for each target. Should its minimum be hard to prove, the
/// time is better spent on finding a legal order.
const FREE_WORK_NS: f64 = 50e6;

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
        Self::find(plan, board, goal, FREE_WORK_NS, budget)
    }

    /// An answer that only tells whether there are solutions. Those that it has need not be light.
    pub fn reduced(
        plan: &Plan,
        board: &[u8],
        goal: &Goal,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        Self::find(plan, board, goal, 0.0, budget)
    }

    /// Minimising gets so much work for each target.
    fn find(
        plan: &Plan,
        board: &[u8],
        goal: &Goal,
        work_ns: f64,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let tuning = Tuning {
            most_work_ns: Some(work_ns),
            ..Tuning::default()
        };

        let mut answer = Self {
            solutions: Vec::new(),
            certificate: None,
        };
        let is_any = *goal == Goal::Any;
        for target in goal.targets(plan.rules()) {
            let goal = if is_any { &Goal::State(target) } else { goal };
            let alone = Wanted::Goal { board, goal };
            match free::solve(plan, alone, &tuning, &mut budget.lease(), budget)? {
                Outcome::Solved(solution) => match solution.stopped {
                    Some(stop @ (Stopped::Time | Stopped::Cancelled)) => return Err(stop),
                    _ => answer.solutions.push(solution),
                },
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

    /// The stop of a free solve that lacked memory. With more, it might have led to other presses.
    pub fn starvation(&self) -> Option<Stopped> {
        let mut stops = self.solutions.iter().filter_map(Solution::stopped);
        stops.find(|&stop| stop == Stopped::Memory)
    }
}
