//! Edmonds's algorithm for the cheapest perfect matching, on a complete graph.
//!
//! Each vertex has a potential, and an edge is *tight* if its length is the sum of those at its ends.
//! A tree of tight edges grows from an unmatched vertex, with matched and unmatched ones in turn. Its
//! *outer* nodes are those at an even depth. If it reaches another unmatched vertex, the path is
//! flipped. If it closes an odd cycle, that *blossom* is shrunk to one node. If it is stuck, the outer
//! potentials rise and the inner ones fall until an edge becomes tight or an inner blossom opens.
//!
//! The crates for this cannot poll a budget.

use crate::budget::{Budget, Cpu, Stop};

/// Roughly the memory for a vertex and a blossom.
pub const VERTEX_BYTES: usize = 2 * size_of::<Node>() + 16 * size_of::<usize>();

/// An edge, from one vertex to another.
type Edge = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Free,
    Outer,
    /// Reached by this edge from an outer node.
    Inner(Edge),
}

/// A vertex, or a blossom.
#[derive(Clone)]
struct Node {
    parent: Option<usize>,
    /// The one vertex in it that is not matched within it.
    base: usize,
    /// Round the cycle from the child with the base: each child, and the edge from it to the next.
    cycle: Vec<(usize, Edge)>,
    /// What a blossom adds to the potentials of its vertices.
    potential: i32,
    label: Label,
}

struct Matcher<'a> {
    distances: &'a [u16],
    /// The vertices come first.
    nodes: Vec<Node>,
    unused: Vec<usize>,
    /// For each vertex: its mate, its outermost node, and its potential with those of its blossoms.
    /// Lengths count double, so that halving a gap leaves a whole number.
    mates: Vec<Option<usize>>,
    tops: Vec<u32>,
    potentials: Vec<i32>,
    /// For each vertex, 1 if it is outer, −1 if inner, and 0 if it is not in the tree.
    signs: Vec<i32>,
    /// The outer vertices, in the order in which they became so.
    outer: Vec<usize>,
}

/// Pairs up an even `count` of vertices for the least sum of `distances`, which has a row for each.
pub fn cheapest_pairs(distances: &[u16], count: usize, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let node = |base| Node {
        parent: None,
        base,
        cycle: Vec::new(),
        potential: 0,
        label: Label::Free,
    };
    let nearest = |u: usize| {
        (0..count)
            .filter(|&v| v != u)
            .map(|v| i32::from(distances[u * count + v]))
            .min()
            .unwrap_or(0)
    };
    let mut matcher = Matcher {
        distances,
        nodes: (0..2 * count).map(node).collect(),
        unused: (count..2 * count).collect(),
        mates: vec![None; count],
        tops: (0..count as u32).collect(),
        potentials: (0..count).map(nearest).collect(),
        signs: vec![0; count],
        outer: Vec::new(),
    };
    for root in 0..count {
        while matcher.mates[root].is_none() {
            Cpu::current().run(
                #[inline(always)]
                || matcher.grow(root, budget),
            )?;
        }
    }
    Ok(matcher
        .mates
        .into_iter()
        .flatten()
        .enumerate()
        .filter(|(u, v)| u < v)
        .collect())
}

impl Matcher<'_> {
    fn top(&self, vertex: usize) -> usize {
        self.tops[vertex] as usize
    }

    fn vertices(&self, node: usize) -> Vec<usize> {
        let (mut vertices, mut stack) = (Vec::new(), vec![node]);
        while let Some(node) = stack.pop() {
            vertices.extend((node < self.mates.len()).then_some(node));
            stack.extend(self.nodes[node].cycle.iter().map(|&(child, _)| child));
        }
        vertices
    }

    /// Makes `node` an outermost one with this label.
    fn label(&mut self, node: usize, label: Label) {
        self.nodes[node].label = label;
        let sign = match label {
            Label::Free => 0,
            Label::Outer => 1,
            Label::Inner(_) => -1,
        };
        for vertex in self.vertices(node) {
            self.tops[vertex] = node as u32;
            if std::mem::replace(&mut self.signs[vertex], sign) != 1 && sign == 1 {
                self.outer.push(vertex);
            }
        }
    }

    /// For each vertex, twice the rise of the outer potentials that would make its edge to `u` tight.
    #[inline(always)]
    fn gaps(&self, u: usize) -> impl Iterator<Item = i32> {
        let (count, own, top) = (self.mates.len(), self.potentials[u], self.tops[u]);
        let others = self.distances[u * count..][..count]
            .iter()
            .zip(&self.potentials)
            .zip(&self.signs)
            .zip(&self.tops);
        others.map(
            #[inline(always)]
            move |(((&distance, &potential), &sign), &other_top)| {
                let slack = (2 * i32::from(distance))
                    .wrapping_sub(own)
                    .wrapping_sub(potential);
                let gap = if sign == 0 {
                    slack.wrapping_mul(2)
                } else {
                    slack
                };
                if (sign < 0) | (other_top == top) {
                    i32::MAX
                } else {
                    gap
                }
            },
        )
    }

    #[inline(always)]
    fn least_gap(&self, u: usize, budget: &Budget) -> Result<i32, Stop> {
        budget.spend(self.mates.len())?;
        let mut least = i32::MAX;
        for gap in self.gaps(u) {
            least = least.min(gap);
        }
        Ok(least)
    }

    /// Grows a tree until `root` is matched, or until a blossom has been opened.
    #[inline(always)]
    fn grow(&mut self, root: usize, budget: &Budget) -> Result<(), Stop> {
        self.signs.fill(0);
        self.outer.clear();
        self.label(self.top(root), Label::Outer);
        loop {
            let mut next = 0;
            while let Some(&u) = self.outer.get(next) {
                next += 1;
                if self.least_gap(u, budget)? > 0 {
                    continue;
                }
                let tight: Vec<usize> = self
                    .gaps(u)
                    .enumerate()
                    .filter(|&(_, gap)| gap == 0)
                    .map(|(v, _)| v)
                    .collect();
                if let Some(&v) = tight.iter().find(|&&v| {
                    self.signs[v] == 0 && self.mates[self.nodes[self.top(v)].base].is_none()
                }) {
                    self.flip((u, v));
                    return Ok(());
                }
                tight.into_iter().for_each(|v| self.follow((u, v)));
            }

            let mut rise = i32::MAX;
            for at in 0..self.outer.len() {
                rise = rise.min(self.least_gap(self.outer[at], budget)? / 2);
            }
            let count = self.mates.len();
            let is_top_blossom = |node: &usize| {
                !self.nodes[*node].cycle.is_empty() && self.nodes[*node].parent.is_none()
            };
            let blossoms = Vec::from_iter(
                (count..2 * count)
                    .filter(is_top_blossom)
                    .map(|node| (node, self.signs[self.nodes[node].base])),
            );
            let inner = blossoms
                .iter()
                .filter(|&&(_, sign)| sign < 0)
                .map(|&(node, _)| (self.nodes[node].potential, node))
                .min();
            let rise = inner.map_or(rise, |(potential, _)| potential.min(rise));
            self.potentials
                .iter_mut()
                .zip(&self.signs)
                .for_each(|(potential, sign)| *potential += sign * rise);
            blossoms
                .into_iter()
                .for_each(|(node, sign)| self.nodes[node].potential += sign * rise);
            if let Some((_, node)) = inner.filter(|&(potential, _)| potential == rise) {
                // Growing the tree again is simpler than mending it, and all that was outer will be again.
                for (child, _) in std::mem::take(&mut self.nodes[node].cycle) {
                    self.nodes[child].parent = None;
                    self.label(child, Label::Free);
                }
                self.unused.push(node);
                return Ok(());
            }
        }
    }

    /// Follows a tight edge from an outer vertex to a matched one.
    fn follow(&mut self, (u, v): Edge) {
        match self.signs[v] {
            0 => {
                let mate = self.mates[self.nodes[self.top(v)].base].expect("it is matched");
                self.label(self.top(v), Label::Inner((u, v)));
                self.label(self.top(mate), Label::Outer);
            }
            1 if self.top(u) != self.top(v) => self.shrink((u, v)),
            _ => {}
        }
    }

    /// The nodes from that of an outer vertex up to the root, each with the edge to the next.
    fn path_up(&self, vertex: usize) -> Vec<(usize, Option<Edge>)> {
        let (mut path, mut node) = (Vec::new(), self.top(vertex));
        loop {
            let Node { base, label, .. } = self.nodes[node];
            let edge = match label {
                Label::Inner((outer, own)) => Some((own, outer)),
                _ => self.mates[base].map(|mate| (base, mate)),
            };
            path.push((node, edge));
            let Some((_, above)) = edge else { return path };
            node = self.top(above);
        }
    }

    fn shrink(&mut self, (u, v): Edge) {
        let (mut down, mut up, mut stem) = (self.path_up(u), self.path_up(v), 0);
        while let Some((node, _)) =
            down.pop_if(|(node, _)| up.last().is_some_and(|(other, _)| other == node))
        {
            (stem, _) = (node, up.pop());
        }
        // The cycle runs from the stem down to u, across to v, and up again.
        let nodes = [stem]
            .into_iter()
            .chain(down.iter().rev().chain(&up).map(|&(node, _)| node));
        let downwards = down
            .iter()
            .rev()
            .filter_map(|&(_, edge)| edge)
            .map(|(below, above)| (above, below));
        let cycle: Vec<_> = nodes
            .zip(
                downwards
                    .chain([(u, v)])
                    .chain(up.iter().filter_map(|&(_, edge)| edge)),
            )
            .collect();
        let blossom = self
            .unused
            .pop()
            .expect("there are fewer blossoms than vertices");
        cycle
            .iter()
            .for_each(|&(child, _)| self.nodes[child].parent = Some(blossom));
        self.nodes[blossom] = Node {
            parent: None,
            base: self.nodes[stem].base,
            cycle,
            potential: 0,
            label: Label::Outer,
        };
        self.label(blossom, Label::Outer);
    }

    /// Flips the path from the root along this edge to an unmatched node.
    fn flip(&mut self, edge: Edge) {
        let unmatched = self
            .path_up(edge.0)
            .into_iter()
            .skip(1)
            .step_by(2)
            .filter_map(|(_, edge)| edge);
        let mut to_match: Vec<(Edge, [usize; 2])> = unmatched
            .chain([edge])
            .map(|(u, v)| ((u, v), [self.top(u), self.top(v)]))
            .collect();
        while let Some(((u, v), nodes)) = to_match.pop() {
            (self.mates[u], self.mates[v]) = (Some(v), Some(u));
            self.rebase(nodes[0], u, &mut to_match);
            self.rebase(nodes[1], v, &mut to_match);
        }
    }

    /// Makes `vertex` the base of `node`, and of each blossom on the way down to it. Adds the edges
    /// that must then be matched, with the nodes at their ends.
    fn rebase(&mut self, node: usize, vertex: usize, to_match: &mut Vec<(Edge, [usize; 2])>) {
        let mut child = vertex;
        while let Some(blossom) = self.nodes[child].parent.filter(|_| child != node) {
            let Node { cycle, base, .. } = &mut self.nodes[blossom];
            let at = cycle
                .iter()
                .position(|&(other, _)| other == child)
                .expect("it is a child");
            // The way round to the old base that has an even length is flipped.
            let flipped = if at % 2 == 0 {
                0..at
            } else {
                at + 1..cycle.len()
            };
            to_match.extend(
                flipped
                    .step_by(2)
                    .map(|i| (cycle[i].1, [cycle[i].0, cycle[(i + 1) % cycle.len()].0])),
            );
            cycle.rotate_left(at);
            (*base, child) = (vertex, blossom);
        }
    }
}
