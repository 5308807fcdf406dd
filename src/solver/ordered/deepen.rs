//! Iterative deepening (Korf's IDA*): a depth-first search for a solution of exactly some length,
//! once all shorter ones are ruled out.
//!
//! It carries the routes that still fit that length. A press that a route does not have left costs
//! it a whole turn of that button, so most routes and most presses drop out at once.

use super::parity::{Cluster, Parity};
use super::perimeter::{Distance, Perimeter};
use super::routes::Routes;
use super::space::State;
use super::visited::{MOST_TABLE_BYTES, Visited};
use super::word_space::{ALL_LANES, WordSpace};
use crate::budget::{Budget, Lease, Stopped, heap, pace};
use crate::solver::ring::Ring;

/// This bounds the recursion. Longer solutions are left to the other searches.
pub const LONGEST: u32 = 1000;

pub enum Verdict {
    Found(Vec<usize>),
    Refuted,
    /// Its steps ran out. The next call makes good use of what this one refuted.
    Tired,
}

pub struct Deepening<'a, R: Ring> {
    rules: &'a WordSpace<R>,
    routes: &'a Routes<R>,
    parity: Option<&'a Parity>,
    budget: &'a Budget,
    /// For each state that was searched in vain, the most moves that did not do.
    failed: Visited<R::Word>,
    /// Why that table could not grow.
    pub starved: Option<Stopped>,
    /// What is left of the routes that fit, at each depth in turn.
    stack: Vec<R::Word>,
    stack_lease: Lease,
    scratch: Vec<Cluster>,
    steps_left: usize,
}

impl<'a, R: Ring> Deepening<'a, R> {
    pub fn new(
        rules: &'a WordSpace<R>,
        routes: &'a Routes<R>,
        parity: Option<&'a Parity>,
        budget: &'a Budget,
    ) -> Self {
        Self {
            rules,
            routes,
            parity,
            budget,
            failed: Visited::new(0, budget),
            starved: None,
            stack: Vec::new(),
            stack_lease: budget.lease(),
            scratch: Vec::new(),
            steps_left: 0,
        }
    }

    /// Looks for a solution of `moves` presses, and counts down `steps`.
    pub fn search(
        &mut self,
        starts: &[State<R::Word>],
        moves: u32,
        steps: &mut usize,
        perimeter: &Perimeter<WordSpace<R>>,
    ) -> Result<Verdict, Stopped> {
        debug_assert!(moves <= LONGEST);
        for start in starts {
            self.stack_routes(start, moves)?;
            self.steps_left = *steps;
            let verdict = self.descend(start, moves, 0, perimeter)?;
            // Even a start that is refuted at once takes a step, so that every round ends.
            *steps = self.steps_left.saturating_sub(1);
            match verdict {
                Verdict::Found(mut order) => {
                    order.reverse();
                    return Ok(Verdict::Found(order));
                }
                Verdict::Tired => return Ok(Verdict::Tired),
                Verdict::Refuted => {}
            }
        }
        Ok(Verdict::Refuted)
    }

    /// Begins the stack with the routes that might solve `start` in so many moves. Unless all are
    /// listed they prove nothing, and none is carried.
    fn stack_routes(&mut self, start: &State<R::Word>, moves: u32) -> Result<(), Stopped> {
        self.stack.clear();
        let routes = self.routes;
        if !routes.are_all {
            return Ok(());
        }
        for &route in &routes.words {
            // The routes are sorted, so all the rest are too heavy as well.
            if R::digit_sum(&route) > moves {
                break;
            }
            self.keep_if_it_fits(start, route, moves)?;
        }
        self.stack
            .retain(|route| self.rules.can_end(start, route, moves));
        Ok(())
    }

    /// A route fits if whole turns bring it to exactly so many moves, and parity allows that.
    #[inline(always)]
    fn keep_if_it_fits(
        &mut self,
        state: &State<R::Word>,
        route: R::Word,
        moves: u32,
    ) -> Result<(), Stopped> {
        let turn = self.rules.turn();
        let Some(spare) = moves.checked_sub(R::digit_sum(&route)) else {
            return Ok(());
        };
        if !spare.is_multiple_of(turn) {
            return Ok(());
        }
        self.budget.spend(pace::RECORD)?;
        if let Some(parity) = self.parity
            && !parity.admits::<R>(state, &route, spare / turn, &mut self.scratch, self.budget)?
        {
            return Ok(());
        }
        self.stack.push(route);
        Ok(())
    }

    /// The state's routes are on the stack from `first`. A solution comes back with its last press
    /// first.
    fn descend(
        &mut self,
        state: &State<R::Word>,
        moves: u32,
        first: usize,
        perimeter: &Perimeter<WordSpace<R>>,
    ) -> Result<Verdict, Stopped> {
        if let Some(verdict) = self.known_verdict(state, moves, first, perimeter) {
            return Ok(verdict);
        }
        if self.steps_left == 0 {
            return Ok(Verdict::Tired);
        }
        self.steps_left -= 1;
        let rules = self.rules;
        let end = self.stack.len();
        // The claim leaves the stack room to double.
        self.stack_lease.resize(2 * heap(&self.stack))?;
        self.budget
            .spend(rules.buttons.len() * (pace::ITEM + end - first))?;

        // The presses that the lightest route has left come first.
        let wanted = self.stack.get(first).map_or(ALL_LANES, R::nonzero);
        let open = self.lanes_worth_trying(state, moves, first);
        for lanes in [open & wanted, open & !wanted] {
            for button in rules.legal(state, lanes) {
                debug_assert_eq!(self.stack.len(), end);
                let next = rules.after(state, button);
                let press = rules.one_press(button);
                for at in first..end {
                    // Where the route has no press of this button left, its digit wraps round,
                    // which is the rest of one more whole turn.
                    let route = rules.ring.sub(self.stack[at], press);
                    self.keep_if_it_fits(&next, route, moves - 1)?;
                }
                match self.descend(&next, moves - 1, end, perimeter)? {
                    Verdict::Refuted => self.stack.truncate(end),
                    Verdict::Found(mut reversed) => {
                        reversed.push(button);
                        return Ok(Verdict::Found(reversed));
                    }
                    Verdict::Tired => return Ok(Verdict::Tired),
                }
            }
        }
        self.remember_failure(state, moves);
        Ok(Verdict::Refuted)
    }

    /// What [`Self::descend`] is to give, if the bounds and the tables tell that with no search.
    #[inline(always)]
    fn known_verdict(
        &self,
        state: &State<R::Word>,
        moves: u32,
        first: usize,
        perimeter: &Perimeter<WordSpace<R>>,
    ) -> Option<Verdict> {
        let has_no_route = self.routes.are_all && first == self.stack.len();
        if has_no_route || self.rules.floor(state.board) > moves {
            return Some(Verdict::Refuted);
        }
        if moves == 0 {
            // The floor is 0 too, so this is a goal.
            return Some(Verdict::Found(Vec::new()));
        }

        let distance = perimeter.distance(state);
        if distance.bound() > moves {
            return Some(Verdict::Refuted);
        }
        if matches!(distance, Distance::Exactly(_)) {
            let mut reversed = perimeter.path(*state);
            reversed.reverse();
            return Some(Verdict::Found(reversed));
        }

        match self.failed.get(state) {
            Some(entry) if entry.moves >= moves => Some(Verdict::Refuted),
            _ => None,
        }
    }

    /// If a solution of so many moves follows one of the routes from `first` on, then one begins
    /// in these lanes.
    #[inline(always)]
    fn lanes_worth_trying(&self, state: &State<R::Word>, moves: u32, first: usize) -> u64 {
        let has_one_kind_of_press = state.mode.turned() == state.mode;
        if !self.routes.are_all || !has_one_kind_of_press {
            return ALL_LANES;
        }
        let mut lanes = 0;
        for route in &self.stack[first..] {
            if R::digit_sum(route) != moves {
                // A turn to spare may be taken on any button.
                return ALL_LANES;
            }
            // With no turn to spare, and one kind of press, clusters cannot help each other. Any
            // may go first, and the smallest leaves the fewest presses to try.
            lanes |= self.rules.smallest_cluster(R::nonzero(route));
        }
        lanes
    }

    /// The table only saves time, so the search goes on if it cannot grow.
    #[inline(always)]
    fn remember_failure(&mut self, state: &State<R::Word>, moves: u32) {
        if self.starved.is_none() && self.failed.bytes() < MOST_TABLE_BYTES {
            self.starved = self.failed.set(state, 0, moves).err();
        }
    }
}
