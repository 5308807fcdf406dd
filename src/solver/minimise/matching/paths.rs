//! Shortest paths along the buttons, by breadth-first search.

use std::collections::VecDeque;

use crate::budget::{Budget, Stopped, pace};

/// Roughly the memory for an edge, with its share of the vertices.
pub const EDGE_BYTES: usize = 4 * size_of::<Vec<Hop>>();
/// The distance of a vertex that the search has not reached.
const UNREACHED: u16 = u16::MAX;

/// A button, and the vertex at its other end.
#[derive(Clone, Copy, Default)]
struct Hop {
    vertex: u32,
    button: u32,
}

/// A connected graph, and the results of the last search of it.
pub struct Paths {
    /// For each vertex, the hops to its neighbours.
    hops: Vec<Vec<Hop>>,
    /// For each vertex, its distance from the start.
    distances: Vec<u16>,
    /// For each vertex, the first hop of a shortest path back to the start.
    back: Vec<Hop>,
}

impl Paths {
    /// `edges` has the two ends of each button.
    pub fn new(vertices: usize, edges: &[[u32; 2]]) -> Self {
        let mut hops = vec![Vec::new(); vertices];
        for (button, &[a, b]) in (0..).zip(edges) {
            hops[a as usize].push(Hop { vertex: b, button });
            hops[b as usize].push(Hop { vertex: a, button });
        }
        Self {
            hops,
            distances: vec![UNREACHED; vertices],
            back: vec![Hop::default(); vertices],
        }
    }

    /// For each of `vertices`, a row of its distances to all of them.
    pub fn distances_among(
        &mut self,
        vertices: &[u32],
        budget: &Budget,
    ) -> Result<Vec<u16>, Stopped> {
        let mut table = Vec::with_capacity(vertices.len().pow(2));
        for &start in vertices {
            self.search(start, None, budget)?;
            table.extend(vertices.iter().map(|&end| self.distances[end as usize]));
        }
        Ok(table)
    }

    /// Adds a press, mod 2, to each button of a shortest path.
    pub fn press_along(
        &mut self,
        start: u32,
        end: u32,
        presses: &mut [u8],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.search(start, Some(end), budget)?;
        debug_assert_ne!(self.distances[end as usize], UNREACHED);
        let mut vertex = end;
        while vertex != start {
            let hop = self.back[vertex as usize];
            presses[hop.button as usize] ^= 1;
            vertex = hop.vertex;
        }
        Ok(())
    }

    /// Finds the shortest paths from `start`. It stops early if it reaches `end`.
    fn search(&mut self, start: u32, end: Option<u32>, budget: &Budget) -> Result<(), Stopped> {
        let distances = self.distances.as_mut_slice();
        let back = self.back.as_mut_slice();
        distances.fill(UNREACHED);
        distances[start as usize] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(vertex) = queue.pop_front()
            && Some(vertex) != end
        {
            for hop in &self.hops[vertex as usize] {
                // The queue is in order of distance, so the first way to a vertex is a shortest.
                let next = hop.vertex as usize;
                if distances[next] == UNREACHED {
                    distances[next] = distances[vertex as usize] + 1;
                    back[next] = Hop { vertex, ..*hop };
                    queue.push_back(hop.vertex);
                }
            }
        }
        budget.spend(pace::ITEM * self.hops.len())
    }
}
