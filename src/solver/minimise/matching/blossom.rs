//! Edmonds's algorithm for the cheapest perfect matching, on a complete graph.
//!
//! Each vertex has a potential, and an edge is *tight* if its length is the sum of those at its
//! ends. No edge is shorter than that, so a perfect matching of tight edges is the cheapest.
//!
//! A [`Tree`] of tight edges grows from an unmatched vertex. If it reaches another unmatched
//! vertex, the path is flipped. If it closes an odd cycle, that blossom is shrunk to one node. If
//! it is stuck, the outer potentials rise and the inner ones fall until an edge becomes tight or an
//! inner blossom opens.
//!
//! The crates for this cannot poll a budget.

use super::tree::{Edge, FREE, INNER, Tree};
use crate::budget::{Budget, Cpu, Stopped, pace};

/// The gap of an edge that no rise makes tight, or that lies within a blossom.
const ENDLESS_GAP: i32 = i32::MAX;

/// Pairs up an even `count` of vertices for the least sum of `distances`, which has a row for each.
pub fn cheapest_pairs(
    distances: &[u16],
    count: usize,
    budget: &Budget,
) -> Result<Vec<Edge>, Stopped> {
    debug_assert!(count.is_multiple_of(2) && distances.len() == count * count);
    let mut matcher = Matcher::new(distances, count);
    for root in 0..count {
        while matcher.tree.mates[root].is_none() {
            Cpu::current().run(
                #[inline(always)]
                || matcher.grow(root, budget),
            )?;
        }
    }

    let mut pairs = Vec::new();
    for (from, mate) in matcher.tree.mates.into_iter().enumerate() {
        let to = mate.expect("each vertex has been matched");
        if from < to {
            pairs.push(Edge { from, to });
        }
    }
    Ok(pairs)
}

struct Matcher<'a> {
    distances: &'a [u16],
    /// For each vertex, its potential with those of its blossoms. Lengths count double, so that
    /// halving a gap leaves a whole number.
    potentials: Vec<i32>,
    tree: Tree,
}

impl<'a> Matcher<'a> {
    fn new(distances: &'a [u16], count: usize) -> Self {
        // Each vertex starts with half of the doubled length of its shortest edge. So no edge is
        // shorter than its two potentials, and many are tight at once.
        let nearest = |vertex: usize| {
            let others = (0..count).filter(|&other| other != vertex);
            let lengths = others.map(|other| i32::from(distances[vertex * count + other]));
            lengths.min().unwrap_or(0)
        };
        Self {
            distances,
            potentials: (0..count).map(nearest).collect(),
            tree: Tree::new(count),
        }
    }

    /// Grows a tree until `root` is matched, or until a blossom has been opened.
    #[inline(always)]
    fn grow(&mut self, root: usize, budget: &Budget) -> Result<(), Stopped> {
        self.tree.plant(root);
        loop {
            if let Some(edge) = self.follow_tight_edges(budget)? {
                self.tree.flip(edge);
                return Ok(());
            }
            let rise = self.rise_to_next_tight_edge(budget)?;
            if let Some(spent_blossom) = self.raise_potentials(rise) {
                // Growing the tree again is simpler than mending it, and all that was outer will be
                // again.
                self.tree.open(spent_blossom);
                return Ok(());
            }
        }
    }

    /// Grows the tree as far as tight edges lead. It stops at an edge to an unmatched node, and
    /// gives that.
    #[inline(always)]
    fn follow_tight_edges(&mut self, budget: &Budget) -> Result<Option<Edge>, Stopped> {
        // Following an edge may add outer vertices, which get their turn too.
        let mut next = 0;
        while let Some(&from) = self.tree.outer.get(next) {
            next += 1;
            // The least gap vectorises, so it is the quick way to pass over most vertices.
            if self.least_gap(from, budget)? > 0 {
                continue;
            }
            let gaps = self.gaps(from).enumerate();
            let tight: Vec<usize> = gaps
                .filter(|&(_, gap)| gap == 0)
                .map(|(to, _)| to)
                .collect();
            if let Some(&to) = tight.iter().find(|&&to| self.tree.is_in_unmatched_node(to)) {
                return Ok(Some(Edge { from, to }));
            }
            for to in tight {
                self.tree.follow(Edge { from, to });
            }
        }
        Ok(None)
    }

    /// How far the outer potentials can rise before one more edge is tight.
    #[inline(always)]
    fn rise_to_next_tight_edge(&self, budget: &Budget) -> Result<i32, Stopped> {
        let mut rise = i32::MAX;
        for &vertex in &self.tree.outer {
            rise = rise.min(self.least_gap(vertex, budget)? / 2);
        }
        Ok(rise)
    }

    /// Raises the outer potentials and lowers the inner ones, by at most `most`. Every edge of the
    /// tree joins an outer node to an inner one, and so stays tight.
    ///
    /// A blossom's potential must not fall below 0. If one reaches that, it ends the rise, and is
    /// returned to be opened.
    #[inline(always)]
    fn raise_potentials(&mut self, most: i32) -> Option<usize> {
        let tree = &mut self.tree;
        let blossoms = tree.outermost_blossoms();
        let inner = blossoms.iter().filter(|&&node| tree.sign(node) == INNER);
        let weakest = inner
            .copied()
            .min_by_key(|&node| tree.nodes[node].potential);
        let rise = weakest.map_or(most, |node| tree.nodes[node].potential.min(most));

        for (potential, sign) in self.potentials.iter_mut().zip(&tree.signs) {
            *potential += sign * rise;
        }
        for node in blossoms {
            tree.nodes[node].potential += tree.sign(node) * rise;
        }
        weakest.filter(|&node| tree.nodes[node].potential == 0)
    }

    /// The least of an outer vertex's gaps.
    #[inline(always)]
    fn least_gap(&self, vertex: usize, budget: &Budget) -> Result<i32, Stopped> {
        budget.spend(pace::WORD * self.potentials.len())?;
        let mut least = ENDLESS_GAP;
        for gap in self.gaps(vertex) {
            least = least.min(gap);
        }
        debug_assert!(least >= 0, "no edge is shorter than its potentials");
        Ok(least)
    }

    /// The *gap* of each edge of an outer vertex: twice the rise of the outer potentials that would
    /// make it tight.
    #[inline(always)]
    fn gaps(&self, vertex: usize) -> impl Iterator<Item = i32> {
        let count = self.potentials.len();
        let own_potential = self.potentials[vertex];
        let own_top = self.tree.tops[vertex];
        let others = self.distances[vertex * count..][..count]
            .iter()
            .zip(&self.potentials)
            .zip(&self.tree.signs)
            .zip(&self.tree.tops);
        others.map(
            #[inline(always)]
            move |(((&distance, &potential), &sign), &top)| {
                // Nothing here overflows, but checks and branches would keep it from vectorising.
                let slack = (2 * i32::from(distance))
                    .wrapping_sub(own_potential)
                    .wrapping_sub(potential);
                // Towards a free vertex one end rises, and towards an outer one both do. An inner
                // one falls as fast as this one rises.
                let gap = if sign == FREE {
                    slack.wrapping_mul(2)
                } else {
                    slack
                };
                if (sign == INNER) | (top == own_top) {
                    ENDLESS_GAP
                } else {
                    gap
                }
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn pairs<const N: usize>(distances: [[u16; N]; N]) -> Vec<[usize; 2]> {
        let pairs = cheapest_pairs(distances.as_flattened(), N, &ample()).unwrap();
        pairs.iter().map(|pair| [pair.from, pair.to]).collect()
    }

    #[test]
    fn the_nearest_two_need_not_be_a_pair() {
        // Pairing the middle points costs 1 + 5, and pairing each with its end costs 2 + 2.
        let points = [0u16, 2, 3, 5];
        let distances = points.map(|a| points.map(|b| a.abs_diff(b)));
        assert_eq!(pairs(distances), [[0, 1], [2, 3]]);
    }

    #[test]
    fn two_triangles_are_joined_by_their_shortest_bridge() {
        let distances = [
            [0, 1, 1, 4, 5, 5],
            [1, 0, 1, 5, 6, 6],
            [1, 1, 0, 5, 6, 6],
            [4, 5, 5, 0, 1, 1],
            [5, 6, 6, 1, 0, 1],
            [5, 6, 6, 1, 1, 0],
        ];
        assert_eq!(pairs(distances), [[0, 3], [1, 2], [4, 5]]);
    }
}
