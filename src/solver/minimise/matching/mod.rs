//! Minimises two states where no button moves more than two cells.
//!
//! The cells are then the vertices of a graph and the buttons are its edges; a button with one cell
//! leads to an extra vertex outside. The presses must meet each wrong cell an odd number of times and
//! every other an even number. The fewest such edges, a *T-join*, are shortest paths that pair up the
//! wrong cells (Edmonds and Johnson). So t wrong cells cost t searches of the graph and one matching.

mod blossom;

use std::collections::VecDeque;

use super::costs::{MATCHING_EDGE_NS, MATCHING_PAIR_NS};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::sparse::{Groups, Sparse};
use crate::solver::vector;

/// A distance fits 16 bits.
const MOST_EDGES: usize = u16::MAX as usize;

pub struct Matching {
    /// The two ends of each button.
    edges: Sparse,
    /// The vertices that an odd number of presses must meet.
    wrong: Vec<u32>,
}

impl Matching {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let fits = |&(buttons, entries): &(usize, usize)| {
            coset.ring.states() == 2 && entries <= 2 * buttons && buttons < MOST_EDGES
        };
        let effects = coset
            .kernel
            .effects_size()
            .filter(fits)
            .and_then(|_| coset.kernel.effects())?;
        let (outside, mut edges) = (
            (effects.columns() as u32, 1),
            Sparse::with_capacity(2 * effects.len()),
        );
        for row in effects.rows() {
            (1..=2)
                .contains(&row.len())
                .then(|| edges.push(row.iter().copied().chain([outside]).take(2)))?;
        }
        let parities = edges.sum_rows(vector::entries::<R>(&coset.origin), 2);
        let mut groups = Groups::new(parities.len());
        edges
            .rows()
            .for_each(|ends| groups.join(ends[0].0, ends[1].0));
        let wrong = (0..)
            .zip(parities.iter())
            .filter(|&(_, &parity)| parity == 1)
            .map(|(vertex, _)| vertex)
            .collect();
        // Generators that share buttons are cycles that share edges, so this always holds.
        (0..parities.len() as u32)
            .all(|vertex| groups.leader(vertex) == 0)
            .then_some(Self { edges, wrong })
    }
}

/// Searches a graph breadth first.
struct Paths<'a> {
    /// For each vertex, its neighbours and the buttons that lead to them.
    near: &'a [Vec<(u32, u32)>],
    distances: Vec<u16>,
    /// For each vertex, the one before it on a shortest path, and the button between them.
    before: Vec<(u32, u32)>,
}

impl Paths<'_> {
    /// Stops early if it reaches `end`.
    fn search(&mut self, start: u32, end: Option<u32>, budget: &Budget) -> Result<(), Stop> {
        self.distances.fill(u16::MAX);
        self.distances[start as usize] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(vertex) = queue.pop_front().filter(|&vertex| Some(vertex) != end) {
            for &(next, button) in &self.near[vertex as usize] {
                if self.distances[next as usize] == u16::MAX {
                    self.distances[next as usize] = self.distances[vertex as usize] + 1;
                    self.before[next as usize] = (vertex, button);
                    queue.push_back(next);
                }
            }
        }
        budget.spend(10 * self.near.len())
    }
}

impl<R: Ring> Minimiser<R> for Matching {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        let (wrong, edges) = (self.wrong.len(), self.edges.len());
        (step == Step::Prove).then(|| Estimate {
            ns: (wrong + 1) as f64
                * (edges as f64 * MATCHING_EDGE_NS + wrong as f64 * MATCHING_PAIR_NS),
            bytes: wrong * (wrong * size_of::<u16>() + blossom::VERTEX_BYTES)
                + edges * 4 * size_of::<Vec<(u32, u32)>>(),
        })
    }

    fn take(
        &mut self,
        _: Step,
        _: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut near = vec![Vec::new(); self.edges.columns()];
        for (button, ends) in (0..).zip(self.edges.rows()) {
            near[ends[0].0 as usize].push((ends[1].0, button));
            near[ends[1].0 as usize].push((ends[0].0, button));
        }
        let mut paths = Paths {
            distances: vec![0; near.len()],
            before: vec![(0, 0); near.len()],
            near: &near,
        };
        let mut distances = Vec::with_capacity(self.wrong.len().pow(2));
        for &start in &self.wrong {
            paths.search(start, None, budget)?;
            distances.extend(self.wrong.iter().map(|&end| paths.distances[end as usize]));
        }

        let mut presses = vec![0; self.edges.len()];
        for (a, b) in blossom::cheapest_pairs(&distances, self.wrong.len(), budget)? {
            let (start, mut vertex) = (self.wrong[a], self.wrong[b]);
            paths.search(start, Some(vertex), budget)?;
            while vertex != start {
                let (before, button) = paths.before[vertex as usize];
                (presses[button as usize], vertex) = (presses[button as usize] ^ 1, before);
            }
        }
        standing.best = Best::new(vector::collect::<R>(presses.into_iter()));
        Ok(())
    }
}
