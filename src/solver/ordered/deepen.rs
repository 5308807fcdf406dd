//! Iterative deepening (Korf's IDA*): a depth-first search for a solution of exactly some length, once all
//! shorter ones are ruled out.
//!
//! It carries the routes that still fit that length. A press that a route does not have left costs it a whole
//! turn of that button, so most routes and most presses drop out at once.

use super::parity::{Cluster, Parity};
use super::perimeter::Perimeter;
use super::visited::Visited;
use super::word_rules::{State, WordRules, digit};
use super::{MOST_TABLE_BYTES, Routes};
use crate::budget::{Budget, Lease, Stop, heap};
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
    rules: &'a WordRules<R>,
    routes: &'a Routes<R>,
    parity: Option<&'a Parity>,
    budget: &'a Budget,
    /// For each state that was searched in vain, the most moves that did not do.
    failed: Visited<R>,
    /// Why that table could not grow.
    pub starved: Option<Stop>,
    /// The routes that fit, at each depth in turn.
    stack: Vec<R::Word>,
    lease: Lease,
    clusters: Vec<Cluster>,
    steps: usize,
}

impl<'a, R: Ring> Deepening<'a, R> {
    pub fn new(
        rules: &'a WordRules<R>,
        routes: &'a Routes<R>,
        parity: Option<&'a Parity>,
        budget: &'a Budget,
    ) -> Self {
        let (starved, stack, clusters, steps) = Default::default();
        Self {
            rules,
            routes,
            parity,
            budget,
            failed: Visited::new(0, budget),
            starved,
            stack,
            lease: budget.lease(),
            clusters,
            steps,
        }
    }

    /// Looks for a solution of `moves` presses, and counts down `steps`.
    pub fn search(
        &mut self,
        starts: &[State<R>],
        moves: u32,
        steps: &mut usize,
        perimeter: &Perimeter<R>,
    ) -> Result<Verdict, Stop> {
        for start in starts {
            self.stack.clear();
            for &route in self
                .routes
                .words
                .iter()
                .take_while(|&route| self.routes.are_all && R::weight(route) <= moves)
            {
                self.keep_if_it_fits(start, route, moves)?;
            }
            self.stack
                .retain(|route| self.rules.can_end(start, route, moves));
            self.steps = *steps;
            let verdict = self.descend(start, moves, 0, perimeter)?;
            *steps = self.steps.saturating_sub(1);
            match verdict {
                Verdict::Found(reversed) => {
                    return Ok(Verdict::Found(reversed.into_iter().rev().collect()));
                }
                Verdict::Tired => return Ok(Verdict::Tired),
                Verdict::Refuted => {}
            }
        }
        Ok(Verdict::Refuted)
    }

    #[inline(always)]
    fn keep_if_it_fits(
        &mut self,
        state: &State<R>,
        route: R::Word,
        moves: u32,
    ) -> Result<(), Stop> {
        let turn = u32::from(self.rules.ring.states());
        let Some(spare) = moves
            .checked_sub(R::weight(&route))
            .filter(|spare| spare.is_multiple_of(turn))
        else {
            return Ok(());
        };
        self.budget.spend(100)?;
        let admits = |parity: &Parity| {
            parity.admits::<R>(state, &route, spare / turn, &mut self.clusters, self.budget)
        };
        if self.parity.map_or(Ok(true), admits)? {
            self.stack.push(route);
        }
        Ok(())
    }

    /// The state's routes are on the stack from `first`. A solution comes back with its last press first.
    fn descend(
        &mut self,
        state: &State<R>,
        moves: u32,
        first: usize,
        perimeter: &Perimeter<R>,
    ) -> Result<Verdict, Stop> {
        let (rules, end) = (self.rules, self.stack.len());
        if self.routes.are_all && first == end || rules.floor(state.0) > moves {
            return Ok(Verdict::Refuted);
        }
        match perimeter.distance(state) {
            _ if moves == 0 => return Ok(Verdict::Found(Vec::new())),
            Ok(distance) | Err(distance) if distance > moves => return Ok(Verdict::Refuted),
            Ok(_) => {
                return Ok(Verdict::Found(
                    Vec::from_iter(perimeter.path(*state))
                        .into_iter()
                        .rev()
                        .collect(),
                ));
            }
            Err(_)
                if self
                    .failed
                    .get(state)
                    .is_some_and(|entry| entry.moves >= moves) =>
            {
                return Ok(Verdict::Refuted);
            }
            Err(_) if self.steps == 0 => return Ok(Verdict::Tired),
            Err(_) => self.steps -= 1,
        }
        self.lease.resize(2 * heap(&self.stack))?;
        self.budget
            .spend(rules.buttons.len() * (10 + end - first))?;

        // The presses that the lightest route has left come first.
        let wanted = self.stack.get(first).map_or(u64::MAX, R::nonzero);
        // With no turn to spare, and one kind of press, clusters cannot help each other. Any may go first.
        let is_steady = self.routes.are_all && state.1.turned() == state.1;
        let openings = |route| {
            if R::weight(route) == moves {
                rules.smallest_cluster(R::nonzero(route))
            } else {
                u64::MAX
            }
        };
        let open = if is_steady {
            self.stack[first..]
                .iter()
                .fold(0, |open, route| open | openings(route))
        } else {
            u64::MAX
        };
        for button in rules
            .legal(state, open & wanted)
            .chain(rules.legal(state, open & !wanted))
        {
            let (next, press) = (
                rules.after(state, button),
                digit::<R>(rules.buttons[button].lane, 1),
            );
            for at in first..end {
                self.keep_if_it_fits(&next, rules.ring.sub(self.stack[at], press), moves - 1)?;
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
        if self.starved.is_none() && self.failed.bytes() < MOST_TABLE_BYTES {
            self.starved = self.failed.set(*state, 0, moves).err();
        }
        Ok(Verdict::Refuted)
    }
}
