//! Solves the modes in which order matters.
//!
//! Whatever its order, a solution presses each button as often as some solution of the free puzzle
//! does, a *route*, plus some full turns. So the `routes` bound the minimum, and guide three
//! searches, which run in `rounds` of ever more steps: `deepen` proves the minimum, `dive` finds
//! some solution, and `perimeter` spares both their last presses. Either of the last two proves a
//! board unsolvable by running out of states.
//!
//! The rounds are counted in steps and not by the clock, so every machine finds the same presses.

pub mod byte_rules;
pub mod centre;
mod deepen;
mod dive;
pub mod marks;
pub mod numbering;
mod parity;
pub mod perimeter;
mod rounds;
mod routes;
pub mod space;
pub mod table_rules;
mod visited;
pub mod word_rules;

use std::time::Duration;

use centre::Centre;
use perimeter::Perimeter;
use rounds::Findings;
use routes::Routes;
use space::Space;
use word_rules::WordRules;

use super::ring::Ring;
use super::{Method, Outcome, Plan, Solution, Tuning, free};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Position, Press, Rules};

/// The free puzzle gets one part in so many of the time. The rest is kept for finding a legal
/// order, should the free minimum be hard to prove.
const FREE_SHARE: u32 = 4;
/// Even in the shortest time limit, the free puzzle gets this much work for each target.
const LEAST_FREE_WORK: Duration = Duration::from_millis(20);

pub fn solve<R: Ring>(
    ring: R,
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let free = FreeAnswer::find(plan, board, goal, budget)?;
    let Some(bound) = free.lower_bound() else {
        return Ok(Outcome::Unsolvable {
            certificate: free.certificate,
            nearest: None,
        });
    };

    let rules = WordRules::new(ring, plan.rules(), goal);
    let _lease = budget.reserve(Routes::<R>::bytes(plan, free.solutions.len()))?;
    let routes = Routes::new(&rules, plan, &free.solutions, budget)?;
    let mut findings = Findings::new(bound, tuning.observer);
    let perimeter = Perimeter::new(&rules, plan.rules(), Centre::Goal(goal), budget);
    let ended = rounds::search(
        &rules,
        perimeter,
        rules.pack(board),
        routes,
        &mut findings,
        budget,
    );
    let Some(best) = findings.best else {
        // Only a search that ran to its end proves that there is no solution.
        ended?;
        return Ok(Outcome::Unsolvable {
            certificate: None,
            nearest: None,
        });
    };

    let order = Vec::from_iter(best.into_iter().map(|button| rules.buttons[button].press));
    let target = replay(plan.rules(), board, goal, &order);
    Ok(Outcome::Solved(Solution {
        target,
        grid: Vec::new(),
        moves: order.len() as u64,
        order,
        states: plan.rules().states(),
        pricing: plan.rules().pricing(),
        lower_bound: findings.bound.into(),
        count: plan.count.clone(),
        optima: Ok(None),
        methods: free.methods().chain([Method::OrderedSearch]).collect(),
        stopped: ended.err().or(free.disturbance()),
    }))
}

/// What the puzzle gives with no regard to its mode.
struct FreeAnswer {
    /// One for each target that can be reached.
    solutions: Vec<Solution>,
    /// The proof that the goal's only target cannot be reached.
    certificate: Option<Vec<u8>>,
}

impl FreeAnswer {
    fn find(plan: &Plan, board: &[u8], goal: &Goal, budget: &Budget) -> Result<Self, Stop> {
        let targets = goal.targets(plan.rules());
        // The free solution orders the routes, so its share is counted in work and not by the
        // clock.
        let share = (budget.allowed() / FREE_SHARE / targets.len() as u32).max(LEAST_FREE_WORK);
        let tuning = Tuning {
            most_work_ns: Some(share.as_nanos() as f64),
            ..Tuning::default()
        };

        let mut answer = Self {
            solutions: Vec::new(),
            certificate: None,
        };
        let is_any = *goal == Goal::Any;
        for target in targets {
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
    fn lower_bound(&self) -> Option<u32> {
        self.solutions
            .iter()
            .map(|solution| solution.lower_bound as u32)
            .min()
    }

    fn methods(&self) -> impl Iterator<Item = Method> {
        self.solutions
            .iter()
            .flat_map(|solution| solution.methods.iter())
    }

    /// What cut a free solve short, if that was anything but its share. Another machine might then
    /// have chosen other presses.
    fn disturbance(&self) -> Option<Stop> {
        self.solutions
            .iter()
            .filter_map(|solution| solution.stopped)
            .find(|&stop| stop != Stop::TooLittleTime)
    }
}

/// Checks a solution on the puzzle itself, and gives the target that it reaches.
fn replay(rules: &Rules, board: &[u8], goal: &Goal, order: &[Press]) -> u8 {
    let mut position = Position::new(rules, board.to_vec(), rules.mode());
    for &press in order {
        position.press(press).expect("the mode allows each press");
    }
    goal.met_by(rules, &position.board)
        .expect("the presses reach the goal")
}
