//! Lists the *routes*: the solutions of the free puzzle, which say how often to press each button
//! but not when.

use super::parity::Parity;
use super::space::{Space, State};
use super::word_space::WordSpace;
use crate::budget::{Budget, Stopped};
use crate::solver::ring::Ring;
use crate::solver::{Plan, Solution};

/// The most routes that are listed.
const MOST_ROUTES: usize = 1 << 14;
/// The list is claimed so many times over, for room to grow and to be sorted.
const COPIES: usize = 4;

pub struct Routes<R: Ring> {
    /// The lightest first, with a digit in the lane of each button's cell.
    pub words: Vec<R::Word>,
    /// If some are missing, the rest can guide a search but not bound it.
    pub are_all: bool,
}

impl<R: Ring> Routes<R> {
    /// The memory for the routes to so many targets.
    pub fn bytes(plan: &Plan, targets: usize) -> usize {
        let each_target = usize::try_from(plan.solutions()).unwrap_or(usize::MAX);
        let listed = each_target.saturating_mul(targets).min(MOST_ROUTES);
        COPIES * listed * size_of::<R::Word>()
    }

    /// Every route is one of the `free` solutions plus some quiet patterns.
    pub fn new(
        rules: &WordSpace<R>,
        plan: &Plan,
        free: &[Solution],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut words = Vec::from_iter(free.iter().map(|solution| rules.pack(&solution.grid)));
        let mut are_all = true;
        for (pattern, order) in plan.quiet_patterns(usize::MAX, budget)? {
            if words.len() * usize::from(order) > MOST_ROUTES {
                are_all = false;
                break;
            }
            // The loop runs on into the words that it has pushed, and so adds each multiple of the
            // pattern to each of the old ones.
            let pattern = rules.pack(&pattern);
            for at in 0..words.len() * usize::from(order - 1) {
                words.push(rules.ring.add(words[at], pattern));
            }
        }
        words.sort_by_cached_key(R::digit_sum);
        Ok(Self { words, are_all })
    }

    /// Drops the routes that no whole turns could make legal, and gives the starts that may still
    /// have one.
    pub fn prune(
        &mut self,
        rules: &WordSpace<R>,
        board: R::Word,
        parity: Option<&Parity>,
        budget: &Budget,
    ) -> Result<Vec<State<R::Word>>, Stopped> {
        let starts = Vec::from_iter(
            rules
                .mode
                .starts()
                .iter()
                .map(|&mode| State { board, mode }),
        );
        // A route that is not listed might serve any start.
        let mut has_route = vec![!self.are_all; starts.len()];
        let mut kept = Vec::new();
        let mut scratch = Vec::new();
        for route in &self.words {
            // Playing a route takes about a nanosecond for each byte of each button's effect.
            budget.spend(rules.buttons.len() * size_of::<R::Word>())?;
            let mut is_kept = false;
            for (start, has_route) in starts.iter().zip(&mut has_route) {
                // Two more turns leave every parity as it was, so none and one are all the cases.
                for turns in 0..2 {
                    let moves = R::digit_sum(route) + turns * rules.turn();
                    let agrees = match parity {
                        Some(parity) => parity.agrees::<R>(start, route, turns, &mut scratch),
                        None => true,
                    };
                    if agrees && rules.can_end(start, route, moves) {
                        *has_route = true;
                        is_kept = true;
                        break;
                    }
                }
            }
            if is_kept {
                kept.push(*route);
            }
        }
        self.words = kept;

        let marked = starts.into_iter().zip(has_route);
        Ok(marked
            .filter(|&(_, has_route)| has_route)
            .map(|(start, _)| start)
            .collect())
    }
}
