//! The names of the methods.

/// Declares [`Method`] with each variant's name, and derives the list of them all.
macro_rules! methods {
    ($($(#[$doc:meta])+ $method:ident = $name:literal,)+) => {
        /// A way of finding or proving a solution. Which one a puzzle gets may change in any release.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Method {
            $($(#[$doc])+ $method,)+
        }

        impl Method {
            /// Every method. Answers name theirs in this order, and of equal estimates the first is taken.
            pub const ALL: &[Self] = &[$(Self::$method),+];

            /// What answers call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$method => $name,)+
                }
            }
        }
    };
}

methods! {
    /// Finds the first solution, or proves that there is none.
    Reduction = "reduction",
    /// Visits every solution, each one generator away from the last.
    GrayCode = "gray_code",
    /// Scores all solutions at once, by sharing sums among them.
    Transform = "transform",
    /// Scores four classes of buttons apart, and pairs up their best.
    Quarters = "quarters",
    /// Replaces one generator at a time by a table of its best values.
    Elimination = "elimination",
    /// Decides one button at a time, and keeps the cheapest way to each state of the open cells.
    Sweep = "sweep",
    /// Pairs up the wrong cells by shortest paths.
    Matching = "matching",
    /// Branches on buttons, within the bound of a linear relaxation.
    BranchAndBound = "branch_and_bound",
    /// Tries the solutions that press few of some buttons which determine the rest.
    InformationSets = "information_sets",
    /// The same, on the buttons that belief propagation finds least likely to be pressed.
    Beliefs = "beliefs",
    /// Bounds the minimum of a plain board by the minima of its residue classes.
    Residues = "residues",
    /// Searches the solutions in whole numbers, for counters, dials of any size, costs and limits.
    Lattice = "lattice",
    /// Puts those solutions in an order that keeps a lock within its end stops.
    LockSearch = "lock_search",
    /// The guided searches, for the modes that go by lit cells.
    OrderedSearch = "ordered_search",
    /// Breadth-first search from both ends, for any mode in which order matters.
    Meeting = "meeting",
}

impl Method {
    /// Whether its proof accounts for every one of the lightest solutions.
    pub(crate) fn is_exhaustive(self) -> bool {
        use Method::{Elimination, GrayCode, Quarters, Sweep, Transform};
        matches!(self, GrayCode | Transform | Quarters | Elimination | Sweep)
    }

    /// Whether its proof is one run of equal pieces, which tells how much is done.
    pub(crate) fn is_steady(self) -> bool {
        matches!(self, Self::GrayCode | Self::Transform | Self::Elimination)
    }
}

/// A set of methods, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Methods(u16);

const _: () = assert!(Method::ALL.len() <= u16::BITS as usize);

impl Methods {
    fn bit(method: Method) -> u16 {
        1 << method as u16
    }

    /// Adds a method, unless it is there already.
    pub fn insert(&mut self, method: Method) {
        self.0 |= Self::bit(method);
    }

    /// The members, in the order of [`Method::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Method> {
        let all = Method::ALL.iter().copied();
        all.filter(move |&method| self.0 & Self::bit(method) != 0)
    }
}

impl FromIterator<Method> for Methods {
    fn from_iter<I: IntoIterator<Item = Method>>(methods: I) -> Self {
        let mut set = Self::default();
        for method in methods {
            set.insert(method);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_names_each_member_once_and_in_order() {
        let set = Methods::from_iter([Method::Sweep, Method::Reduction, Method::Sweep]);
        let names: Vec<_> = set.iter().map(Method::name).collect();
        assert_eq!(names, ["reduction", "sweep"]);
    }
}
