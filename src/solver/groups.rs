//! Sets of indices that can be joined: a union–find forest.

/// Each set is a tree, whose root is its least index.
pub struct Groups {
    /// A root is its own parent.
    parents: Vec<u32>,
}

impl Groups {
    /// Each index starts in a set of its own.
    pub fn new(len: usize) -> Self {
        Self {
            parents: (0..len as u32).collect(),
        }
    }

    /// The least index in the set of `at`.
    pub fn leader(&mut self, mut at: u32) -> u32 {
        loop {
            let parent = self.parents[at as usize];
            if parent == at {
                return at;
            }
            // Skipping a generation halves the path for the next walk up it.
            let grandparent = self.parents[parent as usize];
            self.parents[at as usize] = grandparent;
            at = grandparent;
        }
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let a = self.leader(a);
        let b = self.leader(b);
        self.parents[a.max(b) as usize] = a.min(b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_index_leads_each_set() {
        let mut groups = Groups::new(5);
        groups.join(3, 4);
        groups.join(4, 1);
        let leaders = [0, 1, 2, 3, 4].map(|at| groups.leader(at));
        assert_eq!(leaders, [0, 1, 2, 1, 1]);
    }
}
