//! Of all the shortest ways, picks one that changes its press least often. A run of one press is a
//! *turn*, so that way has the fewest turns.
//!
//! It works back from the goal. Each state learns the fewest turns that remain from it, and its
//! *best steps*: the presses that can begin them. A press into a state adds a turn, unless it is
//! one of that state's best steps, and so only makes the next turn longer.
//!
//! For example, let `A A B` be the best way on from some state, in two turns. Coming in with `A`
//! still takes two, and coming in with `B` takes three.
//!
//! The other steps can be forgotten. Each leaves at least one turn more than a best step does, and
//! going on with the press that led in saves only one.

use std::ops::Range;

use hashbrown::HashMap;

use super::meeting::ShortestWays;
use super::space::{Direction, Space, State};
use crate::budget::{Budget, Stopped, heap};

/// The memory of a state's place in a map, which may be more than half empty.
const MAP_ENTRY_BYTES: usize = 40;

/// What is known of the way on from one state.
struct Node {
    turns: u32,
    /// Where its best steps stand in the list of all.
    best_steps: Range<usize>,
}

/// A single press, by its place among all, and the node that it leads to.
#[derive(Clone, Copy)]
struct Step {
    press: usize,
    to: usize,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    steps: Vec<Step>,
}

/// The single presses of such a way, each by its place among all. Of equally good ones, the first
/// is taken.
pub fn presses<S: Space>(
    space: &S,
    ways: &ShortestWays<S>,
    budget: &Budget,
) -> Result<Vec<usize>, Stopped> {
    let mut graph = Graph::default();
    let mut lease = budget.lease();
    // The node of each state in the layer that is one move nearer to the goal.
    let mut nearer = HashMap::<&State<S::Board>, usize>::new();
    for layer in ways.layers.iter().rev() {
        let map_bytes = MAP_ENTRY_BYTES * (nearer.len() + layer.len());
        lease.resize(map_bytes + graph.bytes())?;
        let mut own = HashMap::with_capacity(layer.len());
        for state in layer {
            budget.spend(space.step_ns())?;
            lease.resize(map_bytes + graph.bytes())?;
            let mut node = graph.new_node();
            space.neighbours(state, Direction::Later, |next, press| {
                if let Some(&to) = nearer.get(&next) {
                    graph.offer(&mut node, Step { press, to });
                }
                Ok(())
            })?;
            own.insert(state, graph.nodes.len());
            graph.nodes.push(node);
        }
        nearer = own;
    }

    // In an alternation, a game may have two states to begin in.
    let starts = ways.layers[0].iter().map(|state| nearer[state]);
    let start = starts.min_by_key(|&node| graph.nodes[node].turns);
    Ok(graph.follow(start.expect("a way has a start")))
}

impl Graph {
    /// The memory to claim, which leaves the lists room to double.
    fn bytes(&self) -> usize {
        2 * (heap(&self.nodes) + heap(&self.steps))
    }

    /// A node with no steps yet, as a goal has none.
    fn new_node(&self) -> Node {
        let end = self.steps.len();
        Node {
            turns: 0,
            best_steps: end..end,
        }
    }

    fn best_steps(&self, node: usize) -> &[Step] {
        &self.steps[self.nodes[node].best_steps.clone()]
    }

    /// The best step of a node that makes this press, if it has one.
    fn going_on_with(&self, press: usize, node: usize) -> Option<Step> {
        // A space visits neighbours in the order of their presses.
        let steps = self.best_steps(node);
        let at = steps.binary_search_by_key(&press, |step| step.press).ok()?;
        Some(steps[at])
    }

    /// Keeps a step of the newest node, unless it has a better one.
    #[inline]
    fn offer(&mut self, node: &mut Node, step: Step) {
        debug_assert_eq!(node.best_steps.end, self.steps.len());
        let is_new_turn = self.going_on_with(step.press, step.to).is_none();
        let turns = self.nodes[step.to].turns + u32::from(is_new_turn);
        if node.best_steps.is_empty() || turns < node.turns {
            node.turns = turns;
            self.steps.truncate(node.best_steps.start);
        }
        if turns == node.turns {
            self.steps.push(step);
            node.best_steps.end = self.steps.len();
        }
    }

    /// The presses from a node to the goal. Each turn goes on for as long as that is best.
    fn follow(&self, start: usize) -> Vec<usize> {
        let first_step = |node| self.best_steps(node).first().copied();
        let step_after = |last: &Step| {
            self.going_on_with(last.press, last.to)
                .or(first_step(last.to))
        };
        let steps = std::iter::successors(first_step(start), step_after);
        steps.map(|step| step.press).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Goal;
    use crate::solver::fixtures::{ample, listed};
    use crate::solver::ordered::byte_space::ByteSpace;
    use crate::solver::ordered::meeting::shortest_ways;

    /// Four steps take two presses: of the first two buttons, or both of the last.
    #[test]
    fn one_button_twice_beats_two_buttons_once() {
        let rules = listed(1, 16, &[&[0], &[0, 0, 0], &[0, 0]]);
        let budget = ample();
        let space = ByteSpace::new(&rules, &budget).unwrap();
        let ways = shortest_ways(&space, &rules, &[0], &Goal::State(4), usize::MAX, &budget);
        assert_eq!(
            presses(&space, &ways.unwrap().unwrap(), &budget),
            Ok(vec![2, 2])
        );
    }
}
