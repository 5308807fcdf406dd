//! Minimises two states where no button moves more than two cells.
//!
//! The cells are then the vertices of a graph and the buttons are its edges; a button with one cell
//! leads to an extra vertex outside. The presses must meet each wrong cell an odd number of times
//! and every other an even number. The fewest such edges, a *T-join*, are shortest paths that pair
//! up the wrong cells (Edmonds and Johnson). So t wrong cells cost t searches of the graph and one
//! matching.

mod blossom;
mod paths;
mod tree;

use paths::Paths;

use super::costs::{MATCHING_EDGE_NS, MATCHING_PAIR_NS};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::groups::Groups;
use crate::solver::ring::Ring;
use crate::solver::vector;

/// With fewer edges than this, a distance fits 16 bits.
const MOST_EDGES: usize = u16::MAX as usize;

pub struct Matching {
    vertices: usize,
    /// The two ends of each button.
    edges: Vec<[u32; 2]>,
    /// The vertices that an odd number of presses must meet.
    wrong: Vec<u32>,
}

impl Matching {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let edges = edges(coset)?;
        let pressed = vector::entries::<R>(&coset.origin).map(|(button, _)| button);
        let matching = Self::new(edges, pressed);
        // Generators that share buttons are cycles that share edges, so this always holds.
        matching.is_connected().then_some(matching)
    }

    /// The task of doing what the `pressed` buttons do, with as few as can be.
    fn new(edges: Vec<[u32; 2]>, pressed: impl Iterator<Item = usize>) -> Self {
        let last_vertex = edges.as_flattened().iter().max();
        let vertices = last_vertex.map_or(0, |&last| last + 1);
        let mut is_wrong = vec![false; vertices as usize];
        for button in pressed {
            for end in edges[button] {
                is_wrong[end as usize] ^= true;
            }
        }
        let wrong = (0..vertices).filter(|&vertex| is_wrong[vertex as usize]);
        Self {
            vertices: vertices as usize,
            edges,
            wrong: wrong.collect(),
        }
    }

    fn is_connected(&self) -> bool {
        let mut groups = Groups::new(self.vertices);
        for &[a, b] in &self.edges {
            groups.join(a, b);
        }
        (0..self.vertices as u32).all(|vertex| groups.leader(vertex) == 0)
    }

    /// A lightest solution, as a digit for each button.
    fn fewest_presses(&self, budget: &Budget) -> Result<Vec<u8>, Stopped> {
        let mut paths = Paths::new(self.vertices, &self.edges);
        let distances = paths.distances_among(&self.wrong, budget)?;
        let mut presses = vec![0; self.edges.len()];
        for pair in blossom::cheapest_pairs(&distances, self.wrong.len(), budget)? {
            // A path meets its two ends once and every other vertex twice, so it mends just those.
            let start = self.wrong[pair.from];
            let end = self.wrong[pair.to];
            paths.press_along(start, end, &mut presses, budget)?;
        }
        Ok(presses)
    }
}

/// The two ends of each button, if there are two states and each moves one cell or two.
fn edges<R: Ring>(coset: &Coset<R>) -> Option<Vec<[u32; 2]>> {
    // The sizes rule most puzzles out before their effects are listed.
    let (buttons, entries) = coset.kernel.effects_size()?;
    if coset.ring.states() != 2 || entries > 2 * buttons || buttons >= MOST_EDGES {
        return None;
    }
    let effects = coset.kernel.effects()?;
    let outside = effects.columns() as u32;
    let ends = |effect: &[(u32, u8)]| match *effect {
        [(cell, _)] => Some([cell, outside]),
        [(first, _), (second, _)] => Some([first, second]),
        _ => None,
    };
    effects.rows().map(ends).collect()
}

impl<R: Ring> Minimiser<R> for Matching {
    fn estimate(&self, step: Step, _: &Coset<R>, _: &Standing<R>) -> Option<Estimate> {
        if step == Step::Scout {
            return None;
        }
        let wrong = self.wrong.len();
        let edges = self.edges.len();
        let each_ns = edges as f64 * MATCHING_EDGE_NS + wrong as f64 * MATCHING_PAIR_NS;
        let each_bytes = wrong * size_of::<u16>() + tree::VERTEX_BYTES;
        let bytes = wrong * each_bytes + edges * paths::EDGE_BYTES;
        Some(Estimate::proof((wrong + 1) as f64 * each_ns).claiming(bytes))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let presses = self.fewest_presses(budget)?;
        standing.best = Best::new(vector::collect::<R>(presses.into_iter()), coset.pricing);
        standing.settle();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn three_sides_of_a_pentagon_give_way_to_the_other_two() {
        let sides = vec![[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]];
        let matching = Matching::new(sides, 0..3);
        assert_eq!(matching.wrong, [0, 3]);
        assert_eq!(matching.fewest_presses(&ample()).unwrap(), [0, 0, 0, 1, 1]);
    }
}
