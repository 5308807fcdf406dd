//! Best-first search for any legal solution: it goes on from the state that looks nearest to the
//! goal. If it runs out of states, there is no solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::parity::{Cluster, Parity};
use super::perimeter::{Distance, Perimeter};
use super::space::State;
use super::visited::Visited;
use super::word_space::{ALL_LANES, WordSpace};
use crate::budget::{Budget, Stopped, pace};
use crate::solver::ring::Ring;

/// How many of the lightest routes guide it.
const GUIDES: usize = 8;
/// How much more a press that is left weighs than one that is made. Less finds shorter solutions,
/// but later.
const GREED: u32 = 4;

/// Why [`Dive::advance`] came back.
pub enum Ending {
    Found(Vec<usize>),
    /// It has seen every state that legal presses reach.
    Exhausted,
    /// Its steps ran out. The next call goes on from there.
    Tired,
}

#[derive(Clone, Copy)]
struct Node<W> {
    state: State<W>,
    /// All the presses on the way to it, as a grid.
    pressed: W,
}

/// A node to go on from. The greatest is the most promising, and of those the latest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: Reverse<u32>,
    node: u32,
}

pub struct Dive<'a, R: Ring> {
    rules: &'a WordSpace<R>,
    guides: &'a [R::Word],
    parity: Option<&'a Parity>,
    /// For each state, the last press on the way to it, and how many there were.
    visited: Visited<R::Word>,
    nodes: Vec<Node<R::Word>>,
    open: BinaryHeap<Candidate>,
    scratch: Vec<Cluster>,
}

impl<'a, R: Ring> Dive<'a, R> {
    pub fn new(
        rules: &'a WordSpace<R>,
        starts: &[State<R::Word>],
        routes: &'a [R::Word],
        parity: Option<&'a Parity>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        // Both lists may have just doubled.
        let beside_entry = 2 * (size_of::<Node<R::Word>>() + size_of::<Candidate>());
        let mut dive = Self {
            rules,
            guides: &routes[..routes.len().min(GUIDES)],
            parity,
            visited: Visited::new(beside_entry, budget),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            scratch: Vec::new(),
        };
        for &state in starts {
            let pressed = R::ZERO;
            dive.add(Node { state, pressed }, 0, 0)?;
        }
        Ok(dive)
    }

    /// Takes so many steps, unless it ends sooner.
    pub fn advance(
        &mut self,
        steps: usize,
        perimeter: &Perimeter<WordSpace<R>>,
        budget: &Budget,
    ) -> Result<Ending, Stopped> {
        for _ in 0..steps {
            budget.spend(self.rules.buttons.len() * pace::RECORD * (1 + self.guides.len()))?;
            let Some(candidate) = self.open.pop() else {
                return Ok(Ending::Exhausted);
            };
            let node = self.nodes[candidate.node as usize];
            // The perimeter may not have entered every goal yet, so a goal is looked for apart.
            if self.rules.floor(node.state.board) == 0
                || matches!(perimeter.distance(&node.state), Distance::Exactly(_))
            {
                let mut order = self.path_to(node.state);
                order.append(&mut perimeter.path(node.state));
                return Ok(Ending::Found(order));
            }
            self.expand(&node)?;
        }
        Ok(Ending::Tired)
    }

    /// Adds each new state that is one legal press away.
    fn expand(&mut self, node: &Node<R::Word>) -> Result<(), Stopped> {
        let rules = self.rules;
        let entry = self.visited.get(&node.state);
        let moves = entry.expect("each node has an entry").moves + 1;
        for button in rules.legal(&node.state, ALL_LANES) {
            // Any solution will do, so a state keeps its first way even if a shorter one turns up.
            let state = rules.after(&node.state, button);
            if self.visited.get(&state).is_none() {
                let pressed = rules.ring.add(node.pressed, rules.one_press(button));
                self.add(Node { state, pressed }, button, moves)?;
            }
        }
        Ok(())
    }

    /// Adds a node that was reached in so many `moves`, the last of them on `button`.
    fn add(&mut self, node: Node<R::Word>, button: usize, moves: u32) -> Result<(), Stopped> {
        self.visited.set(&node.state, button, moves)?;
        let left = self.guess_moves_left(&node);
        self.open.push(Candidate {
            cost: Reverse(moves + GREED * left),
            node: self.nodes.len() as u32,
        });
        self.nodes.push(node);
        Ok(())
    }

    /// The fewest presses that any guide has left, with two more for each of its hopeless clusters.
    #[inline(always)]
    fn guess_moves_left(&mut self, node: &Node<R::Word>) -> u32 {
        if self.guides.is_empty() {
            return 0;
        }
        let mut fewest = u32::MAX;
        for &guide in self.guides {
            let route = self.rules.ring.sub(guide, node.pressed);
            let mut left = R::digit_sum(&route);
            if let Some(parity) = self.parity {
                left += 2 * parity.hopeless::<R>(&node.state, &route, &mut self.scratch);
            }
            fewest = fewest.min(left);
        }
        fewest
    }

    /// The buttons from a start to a state that it has seen.
    fn path_to(&self, mut state: State<R::Word>) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(entry) = self.visited.get(&state)
            && entry.moves > 0
        {
            let button = usize::from(entry.button);
            path.push(button);
            state = self.rules.before(&state, button);
        }
        path.reverse();
        path
    }
}
