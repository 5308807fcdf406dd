//! Solves the mode `bounded`, whose cells are counters with end stops.
//!
//! Without the stops it is a puzzle for the lattice, whose solutions are the `routes`: how often to
//! press each button, but not when. Nearly always a lightest route can be put in a legal order, and
//! `order` finds one by going depth first. If there is none, it allows more moves, which a heavier
//! route may use, or a press that is later taken back.
//!
//! That can seldom prove a lock unsolvable that has routes, and is slow where the detours are long. So it
//! alternates with a search of the boards, each with ever more work.

mod order;
mod presses;
mod routes;

use order::Ordering;
use presses::LockPresses;
use routes::Routes;

use super::findings::Findings;
use crate::budget::{Budget, Stopped};
use crate::puzzle::{Goal, Rules};
use crate::solver::Method;
use crate::solver::counters::Halt;
use crate::solver::explain::Note;

/// A longer solution is left to the search of the boards, since each turn takes a frame of the stack.
const MOST_MOVES: u32 = 2000;

pub struct LockSearch<'a> {
    presses: LockPresses,
    routes: Routes,
    board: &'a [u8],
    budget: &'a Budget,
    /// What is known of the orders that have as many moves as the bound.
    ordering: Option<Ordering>,
}

impl<'a> LockSearch<'a> {
    /// `None` if the lock has no solution even without its end stops.
    pub fn new(
        rules: &Rules,
        board: &'a [u8],
        goal: &Goal,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stopped> {
        let Some(routes) = Routes::new(rules, board, goal, budget)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            presses: LockPresses::new(rules),
            routes,
            board,
            budget,
            ordering: None,
        }))
    }

    /// Goes on for so many estimated nanoseconds. It gives `true` once the findings have the fewest
    /// moves and turns, or it is proven that there is no solution.
    pub fn go_on(&mut self, allowance: usize, findings: &mut Findings) -> Result<bool, Stopped> {
        let note = Note::begin();
        let ended = self.search(allowance, findings);
        note.end(|| findings.told(Method::LockSearch, "search"));
        match ended {
            Ok(()) => Ok(true),
            Err(Halt::Spent) => Ok(false),
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    }

    fn search(&mut self, mut allowance: usize, findings: &mut Findings) -> Result<(), Halt> {
        while findings.bound <= MOST_MOVES {
            let ordering = match &mut self.ordering {
                Some(ordering) => ordering,
                none => {
                    let listed = self
                        .routes
                        .up_to(findings.bound, &mut allowance, self.budget)?;
                    none.insert(Ordering::new(listed, findings.bound, self.budget))
                }
            };
            let ended = ordering.search(&self.presses, self.board, &mut allowance, self.budget);
            if let Some(order) = ordering.take_found() {
                findings.keep_proven(order);
            }
            ended?;
            if findings.best.is_some() {
                return Ok(());
            }
            let Some(more_moves) = ordering.next_bound() else {
                return Ok(());
            };
            findings.bound = more_moves;
            self.ordering = None;
        }
        Err(Halt::Spent)
    }
}
