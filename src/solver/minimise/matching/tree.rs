//! The matching so far, its blossoms, and the tree that grows through them.
//!
//! A *node* is a vertex or a blossom, and a *blossom* is an odd cycle of nodes that is treated as
//! one. The tree is made of outermost nodes. Its root is unmatched, and its edges are unmatched and
//! matched in turn. The *outer* nodes are those at an even depth, and the others are *inner*.

/// Roughly the memory for a vertex and a blossom.
pub const VERTEX_BYTES: usize = 2 * size_of::<Node>() + 16 * size_of::<usize>();

/// The *sign* of a vertex, which says how its potential moves when the outer potentials rise.
pub const OUTER: i32 = 1;
pub const INNER: i32 = -1;
pub const FREE: i32 = 0;

/// An edge between two vertices, with a direction.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

impl Edge {
    fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
        }
    }
}

/// A node of a path or a cycle, and the edge from it to the next.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    node: usize,
    edge: Edge,
}

/// An edge that is to be matched, and the nodes whose bases its ends must become.
struct NewMatch {
    edge: Edge,
    from_node: usize,
    to_node: usize,
}

/// How an outermost node stands to the tree.
#[derive(Clone, Copy)]
enum Label {
    /// It is not in the tree.
    Free,
    Outer,
    /// Reached by this edge from an outer node.
    Inner(Edge),
}

/// A vertex, or a blossom.
pub struct Node {
    /// The blossom whose cycle it is in.
    parent: Option<usize>,
    /// The one vertex in it that is not matched within it.
    base: usize,
    /// A blossom's children, round the cycle from the one with the base.
    cycle: Vec<Link>,
    /// What a blossom adds to the potentials of its vertices.
    pub potential: i32,
    label: Label,
}

impl Node {
    fn new(base: usize, cycle: Vec<Link>) -> Self {
        Self {
            parent: None,
            base,
            cycle,
            potential: 0,
            label: Label::Free,
        }
    }
}

pub struct Tree {
    /// The vertices, and then as many places for blossoms.
    pub nodes: Vec<Node>,
    /// The places that hold no blossom.
    unused: Vec<usize>,
    /// For each vertex, the one that it is matched with.
    pub mates: Vec<Option<usize>>,
    /// For each vertex, its outermost node.
    pub tops: Vec<u32>,
    /// For each vertex: [`OUTER`], [`INNER`], or [`FREE`] if it is not in the tree.
    pub signs: Vec<i32>,
    /// The outer vertices, in the order in which they became so.
    pub outer: Vec<usize>,
}

impl Tree {
    /// So many vertices, with none matched.
    pub fn new(vertices: usize) -> Self {
        let childless = |node| Node::new(node, Vec::new());
        Self {
            nodes: (0..2 * vertices).map(childless).collect(),
            unused: (vertices..2 * vertices).collect(),
            mates: vec![None; vertices],
            tops: (0..vertices as u32).collect(),
            signs: vec![FREE; vertices],
            outer: Vec::new(),
        }
    }

    fn top(&self, vertex: usize) -> usize {
        self.tops[vertex] as usize
    }

    /// The sign of all the vertices in a node.
    pub fn sign(&self, node: usize) -> i32 {
        self.signs[self.nodes[node].base]
    }

    /// The vertex that the outermost node of `vertex` is matched with.
    fn mate_of_top(&self, vertex: usize) -> Option<usize> {
        self.mates[self.nodes[self.top(vertex)].base]
    }

    /// Whether `vertex` is in an unmatched node other than the root.
    pub fn is_in_unmatched_node(&self, vertex: usize) -> bool {
        self.signs[vertex] == FREE && self.mate_of_top(vertex).is_none()
    }

    pub fn outermost_blossoms(&self) -> Vec<usize> {
        let is_one = |node: &Node| !node.cycle.is_empty() && node.parent.is_none();
        let places = self.mates.len()..self.nodes.len();
        places.filter(|&node| is_one(&self.nodes[node])).collect()
    }

    /// Drops the tree, and starts a new one at the node of an unmatched vertex.
    pub fn plant(&mut self, root: usize) {
        debug_assert!(self.mates[root].is_none());
        self.signs.fill(FREE);
        self.outer.clear();
        self.label(self.top(root), Label::Outer);
    }

    /// Makes `node` an outermost one with this label.
    fn label(&mut self, node: usize, label: Label) {
        self.nodes[node].label = label;
        let sign = match label {
            Label::Free => FREE,
            Label::Outer => OUTER,
            Label::Inner(_) => INNER,
        };
        for vertex in self.vertices_in(node) {
            if sign == OUTER && self.signs[vertex] != OUTER {
                self.outer.push(vertex);
            }
            self.signs[vertex] = sign;
            self.tops[vertex] = node as u32;
        }
    }

    fn vertices_in(&self, node: usize) -> Vec<usize> {
        let mut vertices = Vec::new();
        let mut stack = vec![node];
        while let Some(node) = stack.pop() {
            if node < self.mates.len() {
                vertices.push(node);
            }
            stack.extend(self.nodes[node].cycle.iter().map(|link| link.node));
        }
        vertices
    }

    /// Follows a tight edge from an outer vertex, to a matched node or to one in the tree.
    pub fn follow(&mut self, edge: Edge) {
        debug_assert_eq!(self.signs[edge.from], OUTER);
        let reached = self.top(edge.to);
        match self.signs[edge.to] {
            FREE => {
                // A node and its mate join together, so that the edges keep alternating.
                let mate = self.mate_of_top(edge.to).expect("it is matched");
                self.label(reached, Label::Inner(edge));
                self.label(self.top(mate), Label::Outer);
            }
            // Both ends are at even depths, so the edge closes an odd cycle.
            OUTER if reached != self.top(edge.from) => self.shrink(edge),
            _ => {}
        }
    }

    /// The edge from a node of the tree towards the root, unless it is the root.
    fn edge_up(&self, node: usize) -> Option<Edge> {
        let Node { base, label, .. } = self.nodes[node];
        if let Label::Inner(down) = label {
            return Some(down.reversed());
        }
        Some(Edge {
            from: base,
            to: self.mates[base]?,
        })
    }

    /// The path from the node of an outer vertex up to the root, which has no link of its own.
    fn path_up(&self, vertex: usize) -> Vec<Link> {
        let mut path = Vec::new();
        let mut node = self.top(vertex);
        while let Some(edge) = self.edge_up(node) {
            path.push(Link { node, edge });
            node = self.top(edge.to);
        }
        debug_assert!(path.len().is_multiple_of(2));
        path
    }

    /// The cycle that an edge between two outer nodes closes. It runs from the node where their
    /// paths to the root meet, down to the edge, across it, and up again.
    fn cycle_through(&self, edge: Edge) -> Vec<Link> {
        let mut down = self.path_up(edge.from);
        let mut up = self.path_up(edge.to);
        while !down.is_empty() && down.last() == up.last() {
            down.pop();
            up.pop();
        }

        let link = |edge: Edge| Link {
            node: self.top(edge.from),
            edge,
        };
        let downwards = down.iter().rev().map(|step| link(step.edge.reversed()));
        downwards.chain([link(edge)]).chain(up).collect()
    }

    /// Makes a blossom of the cycle that an edge between two outer nodes closes.
    fn shrink(&mut self, edge: Edge) {
        let cycle = self.cycle_through(edge);
        debug_assert!(!cycle.len().is_multiple_of(2));
        let place = self.unused.pop();
        let blossom = place.expect("there are fewer blossoms than vertices");
        for link in &cycle {
            self.nodes[link.node].parent = Some(blossom);
        }
        let base = self.nodes[cycle[0].node].base;
        self.nodes[blossom] = Node::new(base, cycle);
        // One of the two ways round to each child has an even length, so all of them are outer.
        self.label(blossom, Label::Outer);
    }

    /// Undoes an outermost blossom. The tree must then be planted again.
    pub fn open(&mut self, blossom: usize) {
        debug_assert_eq!(self.nodes[blossom].potential, 0);
        let cycle = std::mem::take(&mut self.nodes[blossom].cycle);
        for link in cycle {
            self.nodes[link.node].parent = None;
            self.label(link.node, Label::Free);
        }
        self.unused.push(blossom);
    }

    /// Flips the path from the root along this edge to an unmatched node, which matches both ends.
    pub fn flip(&mut self, edge: Edge) {
        // The path starts at an outer node, so every second edge of it is unmatched. Matching those
        // overwrites the mates along the others.
        let path = self.path_up(edge.from);
        let unmatched = path.iter().skip(1).step_by(2).map(|link| link.edge);
        let new_match = |edge: Edge| NewMatch {
            edge,
            from_node: self.top(edge.from),
            to_node: self.top(edge.to),
        };
        let mut pending: Vec<NewMatch> = unmatched.chain([edge]).map(new_match).collect();
        while let Some(next) = pending.pop() {
            let Edge { from, to } = next.edge;
            self.mates[from] = Some(to);
            self.mates[to] = Some(from);
            self.rebase(next.from_node, from, &mut pending);
            self.rebase(next.to_node, to, &mut pending);
        }
    }

    /// Makes `vertex` the base of `node`, and of each blossom on the way down to it. Adds the edges
    /// that must then be matched to `pending`.
    fn rebase(&mut self, node: usize, vertex: usize, pending: &mut Vec<NewMatch>) {
        let mut child = vertex;
        while child != node {
            let blossom = self.nodes[child].parent.expect("the vertex is in the node");
            let Node { cycle, base, .. } = &mut self.nodes[blossom];
            let place = cycle.iter().position(|link| link.node == child);
            let place = place.expect("it is a child");

            // The edges at odd places are matched. The way round to the old base that has an even
            // length is flipped, so its edges at even places become matched instead.
            let even_way = if place % 2 == 0 {
                0..place
            } else {
                place + 1..cycle.len()
            };
            for at in even_way.step_by(2) {
                pending.push(NewMatch {
                    edge: cycle[at].edge,
                    from_node: cycle[at].node,
                    to_node: cycle[(at + 1) % cycle.len()].node,
                });
            }
            cycle.rotate_left(place);
            *base = vertex;
            child = blossom;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_out_of_a_blossom_matches_the_rest_of_it_anew() {
        let edge = |from, to| Edge { from, to };
        let mut tree = Tree::new(4);
        tree.plant(1);
        tree.flip(edge(1, 2));

        // The root 0 reaches the pair of 1 and 2, and closes a triangle with them.
        tree.plant(0);
        tree.follow(edge(0, 1));
        assert_eq!(tree.signs, [OUTER, INNER, OUTER, FREE]);
        tree.follow(edge(2, 0));
        assert_eq!(tree.signs, [OUTER, OUTER, OUTER, FREE]);

        // Now 1 is outer too. If it takes 3, then 2 is left to the root.
        tree.flip(edge(1, 3));
        assert_eq!(tree.mates, [2, 3, 0, 1].map(Some));
    }
}
