//! What solving a puzzle gives.

use std::sync::Arc;
use std::time::Duration;

use super::minimise::{Method, Methods};
use crate::budget::Stopped;
use crate::puzzle::{Press, Pricing};

/// A solution, or the proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a solution. It has the fewest presses if it [is optimal](Solution::is_optimal).
    Solved(Solution),
    /// No presses reach the goal.
    #[non_exhaustive]
    Unsolvable {
        /// A weight for each cell. Modulo the number of states, no press changes the weighted sum
        /// of the cells, yet the goal's sum is not the board's. [`Goal::Any`](crate::Goal::Any) has
        /// none, and nor has a board that only its [mode](crate::Mode) keeps from being solved, or
        /// one with counters, dials of any size, costs or limits.
        certificate: Option<Vec<u8>>,
        /// The nearest board that can be solved, if
        /// [that was asked for](crate::Solver::find_nearest).
        nearest: Option<Box<Nearest>>,
        /// The methods that proved it. This is no part of the interface.
        #[doc(hidden)]
        methods: Methods,
    },
}

impl Outcome {
    pub(super) fn unsolvable(
        certificate: Option<Vec<u8>>,
        methods: impl IntoIterator<Item = Method>,
    ) -> Self {
        Self::Unsolvable {
            certificate,
            nearest: None,
            methods: methods.into_iter().collect(),
        }
    }

    /// The same outcome if every press has this cost.
    pub(crate) fn at_a_cost(mut self, press_cost: u32) -> Self {
        if let Self::Solved(solution) = &mut self {
            let progress = solution.progress().at_a_cost(press_cost);
            solution.cost = progress.cost;
            solution.lower_bound = progress.lower_bound;
        }
        self
    }

    /// The solution, unless there is none.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable { .. } => None,
        }
    }

    /// For a board with no solution, the nearest that has one, if
    /// [that was asked for](crate::Solver::find_nearest).
    pub fn nearest(&self) -> Option<&Nearest> {
        match self {
            Self::Solved(_) => None,
            Self::Unsolvable { nearest, .. } => nearest.as_deref(),
        }
    }

    /// Whether `par` is the minimum. `None` while the bounds leave that open.
    ///
    /// ```
    /// let outcome = flipflop::solve(&"RRG/RGG".parse()?)?;
    /// assert_eq!(outcome.par_holds(3), Some(true));
    /// assert_eq!(outcome.par_holds(4), Some(false));
    /// # Ok::<(), flipflop::Error>(())
    /// ```
    pub fn par_holds(&self, par: u64) -> Option<bool> {
        let could_hold = |solution: &Solution| match solution.cost {
            // A cheaper solution may have any number of moves.
            Some(_) => !solution.is_optimal() || solution.moves == par,
            None => (solution.lower_bound..=solution.moves).contains(&par),
        };
        if !self.solution().is_some_and(could_hold) {
            return Some(false);
        }
        self.minimum().map(|_| true)
    }

    /// The moves, if no better solution has another number of them.
    pub(crate) fn minimum(&self) -> Option<u64> {
        let solution = self.solution()?;
        let is_proven = match solution.cost {
            Some(_) => solution.is_optimal(),
            None => solution.lower_bound == solution.moves,
        };
        is_proven.then_some(solution.moves)
    }

    /// The first press of its solution.
    #[cfg(feature = "server")]
    pub(crate) fn hint(&self) -> Option<Press> {
        self.solution()?.hint()
    }

    /// The cost of that minimum, if the rules have costs.
    pub(crate) fn minimum_cost(&self) -> Option<u64> {
        self.minimum().and(self.solution()?.cost)
    }

    /// Why some part of what was asked for is unproven.
    pub(crate) fn stop(&self) -> Option<Stopped> {
        match self {
            Self::Solved(solution) => solution.stopped.or(solution.optima_stopped()),
            Self::Unsolvable { nearest, .. } => nearest.as_ref()?.stopped,
        }
    }

    /// The presses in the solution, unless there is none. After a stop, fewer may do.
    pub fn moves(&self) -> Option<u64> {
        self.solution().map(Solution::moves)
    }
}

/// Presses that reach the goal. They have been replayed on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) target: i64,
    pub(crate) grid: Vec<u8>,
    /// The presses, if there is no grid: in the order to play where that matters.
    pub(crate) order: Vec<Press>,
    /// The rules' own. It leads from a digit to its presses.
    pub(crate) pricing: Pricing,
    pub(crate) moves: u64,
    pub(crate) cost: Option<u64>,
    pub(crate) lower_bound: u64,
    /// How many solutions of any length there are, in decimal. The lattice does not count them.
    pub(crate) count: Option<Arc<str>>,
    /// `None` if they were not asked for.
    pub(crate) optima: Result<Option<Box<Optima>>, Stopped>,
    pub(crate) methods: Methods,
    pub(crate) stopped: Option<Stopped>,
    /// If it was stopped: how long the rest of its proof would take, where that is foreseen.
    pub(crate) foreseen: Option<Duration>,
}

impl Solution {
    /// The number of presses.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// What its presses cost together, if the rules have [costs](crate::Rules::with_costs).
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    pub(super) fn progress(&self) -> Progress {
        Progress {
            moves: self.moves,
            cost: self.cost,
            lower_bound: self.lower_bound,
        }
    }

    /// Whether it is the proven minimum. Within a release, the same puzzle then gives the same
    /// presses on any machine, whatever its time limit.
    pub fn is_optimal(&self) -> bool {
        self.stopped.is_none()
    }

    /// Why the search ended before its proof. If memory ran short, the bound may have met the moves
    /// all the same, but with more memory it might have chosen other presses.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// It is proven that no solution has fewer moves, or with [costs](Self::cost) that none costs
    /// less.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// How often to press each button forwards. Outside [`Mode::Free`](crate::Mode::Free) order
    /// matters, so there is no such grid. Counters, dials of any size, costs and limits may have none.
    pub fn grid(&self) -> Option<&[u8]> {
        let has_grid = !self.grid.is_empty();
        has_grid.then_some(&self.grid)
    }

    /// What to press: in reading order, or in the order that the mode needs.
    ///
    /// In [`Mode::Bounded`](crate::Mode::Bounded), an optimal solution has the fewest of these turns
    /// of all that have the fewest moves.
    pub fn presses(&self) -> impl Iterator<Item = Press> {
        // A solution has a grid or an order, and the other is empty.
        let digits = self.grid.iter().enumerate();
        let from_grid = digits
            .filter(|&(_, &digit)| digit > 0)
            .map(|(button, &digit)| Press {
                button,
                times: self.pricing.times(digit).into(),
            });
        from_grid.chain(self.order.iter().copied())
    }

    /// A single press after which the rest of the solution is one move shorter.
    pub fn hint(&self) -> Option<Press> {
        self.presses().next().map(Press::once)
    }

    /// The state in which every cell ends, or 0 if the goal is a board. For cells of more than 256
    /// states, ask for [`Self::target_number`].
    pub fn target(&self) -> u8 {
        u8::try_from(self.target).unwrap_or(0)
    }

    /// The same for cells of any size.
    pub fn target_number(&self) -> i64 {
        self.target
    }

    /// How many solutions of any length reach the same target, in decimal. It takes no account of
    /// the mode. With counters, dials of any size, costs or limits, it may be empty.
    pub fn solution_count(&self) -> &str {
        self.count.as_deref().unwrap_or_default()
    }

    /// All the optimal solutions, if [they were asked for](crate::Solver::list_optima) and counted
    /// within the limits.
    pub fn optima(&self) -> Option<&Optima> {
        self.optima.as_ref().ok()?.as_deref()
    }

    /// Why there are no [optima](Self::optima), though they were asked for.
    pub fn optima_stopped(&self) -> Option<Stopped> {
        self.optima.as_ref().err().copied()
    }

    /// The names of the methods that gave it. They are for people, and may change.
    pub fn methods(&self) -> impl Iterator<Item = &'static str> {
        self.methods.iter().map(Method::name)
    }
}

/// The optimal solutions of a puzzle. With [`Goal::Any`](crate::Goal::Any), they cover every
/// cheapest state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optima {
    /// How many there are, in decimal.
    pub count: String,
    /// As many of their grids as were asked for, sorted. Every machine lists the same.
    pub grids: Vec<Vec<u8>>,
    /// Whether there is just one.
    pub(crate) is_unique: bool,
}

/// A board that can be solved, near one that cannot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest {
    /// The state of each cell.
    pub board: Vec<u8>,
    /// In how many cells the two differ.
    pub changes: u64,
    /// It is proven that no fewer changes will do.
    pub lower_bound: u64,
    pub(crate) stopped: Option<Stopped>,
}

impl Nearest {
    /// Whether the search for it finished.
    pub fn is_optimal(&self) -> bool {
        self.stopped.is_none()
    }

    /// Why it did not.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The fewest presses found so far.
    pub moves: u64,
    /// What they cost, if the rules have costs.
    pub cost: Option<u64>,
    /// No solution has fewer moves, or with costs less cost.
    pub lower_bound: u64,
}

impl Progress {
    /// For rules with no costs.
    pub(super) fn new(moves: u64, lower_bound: u64) -> Self {
        Self {
            moves,
            cost: None,
            lower_bound,
        }
    }

    /// The same if every press has this cost.
    pub(crate) fn at_a_cost(self, press_cost: u32) -> Self {
        let press_cost = u64::from(press_cost);
        Self {
            moves: self.moves,
            cost: Some(press_cost * self.moves),
            lower_bound: press_cost * self.lower_bound,
        }
    }

    /// Whether the bound has met the moves.
    pub(crate) fn is_proven(self) -> bool {
        self.lower_bound == self.moves
    }
}
