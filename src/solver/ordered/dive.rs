//! Best-first search for any legal solution: it goes on from the state that looks nearest to the goal. If it
//! runs out of states, there is no solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::parity::{Cluster, Parity};
use super::perimeter::Perimeter;
use super::visited::Visited;
use super::word_rules::{State, WordRules, digit};
use crate::budget::{Budget, Stop};
use crate::solver::ring::Ring;

/// How many of the lightest routes guide it.
const GUIDES: usize = 8;
/// How much more a press that is left weighs than one that is made. Less finds shorter solutions, but later.
const GREED: u32 = 4;

pub enum Ending {
    Found(Vec<usize>),
    Exhausted,
}

pub struct Dive<'a, R: Ring> {
    rules: &'a WordRules<R>,
    guides: &'a [R::Word],
    parity: Option<&'a Parity>,
    /// For each state, the last press on the way to it, and how many there were.
    visited: Visited<R>,
    /// Each state, with all the presses on that way.
    nodes: Vec<(State<R>, R::Word)>,
    /// Of equally promising nodes, the latest comes first.
    open: BinaryHeap<(Reverse<u32>, u32)>,
    clusters: Vec<Cluster>,
}

impl<'a, R: Ring> Dive<'a, R> {
    pub fn new(
        rules: &'a WordRules<R>,
        starts: &[State<R>],
        routes: &'a [R::Word],
        parity: Option<&'a Parity>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let visited = Visited::new(
            2 * (size_of::<(State<R>, R::Word)>() + size_of::<(u32, u32)>()),
            budget,
        );
        let (guides, (nodes, open, clusters)) =
            (&routes[..routes.len().min(GUIDES)], Default::default());
        let mut dive = Self {
            rules,
            guides,
            parity,
            visited,
            nodes,
            open,
            clusters,
        };
        starts
            .iter()
            .try_for_each(|&start| dive.add(start, R::ZERO, 0, 0))?;
        Ok(dive)
    }

    fn add(
        &mut self,
        state: State<R>,
        pressed: R::Word,
        button: usize,
        moves: u32,
    ) -> Result<(), Stop> {
        self.visited.set(state, button, moves)?;
        let left = |&guide: &R::Word| {
            let route = self.rules.ring.sub(guide, pressed);
            R::weight(&route)
                + self.parity.map_or(0, |parity| {
                    2 * parity.hopeless::<R>(&state, &route, &mut self.clusters)
                })
        };
        let left = self.guides.iter().map(left).min().unwrap_or(0);
        self.open
            .push((Reverse(moves + GREED * left), self.nodes.len() as u32));
        self.nodes.push((state, pressed));
        Ok(())
    }

    /// Takes so many steps, unless it ends sooner.
    pub fn advance(
        &mut self,
        steps: usize,
        perimeter: &Perimeter<R>,
        budget: &Budget,
    ) -> Result<Option<Ending>, Stop> {
        let rules = self.rules;
        for _ in 0..steps {
            budget.spend(rules.buttons.len() * 50 * (1 + self.guides.len()))?;
            let Some((_, node)) = self.open.pop() else {
                return Ok(Some(Ending::Exhausted));
            };
            let (state, pressed) = self.nodes[node as usize];
            if rules.floor(state.0) == 0 || perimeter.distance(&state).is_ok() {
                return Ok(Some(Ending::Found(
                    self.path(state)
                        .into_iter()
                        .chain(perimeter.path(state))
                        .collect(),
                )));
            }
            let moves = self.visited.get(&state).map_or(0, |entry| entry.moves) + 1;
            for button in rules.legal(&state, u64::MAX) {
                let next = rules.after(&state, button);
                if self.visited.get(&next).is_none() {
                    self.add(
                        next,
                        rules
                            .ring
                            .add(pressed, digit::<R>(rules.buttons[button].lane, 1)),
                        button,
                        moves,
                    )?;
                }
            }
        }
        Ok(None)
    }

    fn path(&self, mut state: State<R>) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(entry) = self.visited.get(&state).filter(|entry| entry.moves > 0) {
            path.push(entry.button.into());
            state = self.rules.before(&state, entry.button.into());
        }
        path.reverse();
        path
    }
}
