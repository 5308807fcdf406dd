//! The names of the methods.

/// A way of finding or proving a solution. Which one a puzzle gets may change in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Finds the first solution, or proves that there is none.
    Reduction,
    /// Visits every solution, each one generator away from the last.
    GrayCode,
    /// Scores all solutions at once, by sharing sums among them.
    Transform,
    /// Scores four classes of buttons apart, and pairs up their best.
    Quarters,
    /// Replaces one generator at a time by a table of its best values.
    Elimination,
    /// Decides one button at a time, and keeps the cheapest way to each state of the open cells.
    Sweep,
    /// Pairs up the wrong cells by shortest paths.
    Matching,
    /// Branches on buttons, within the bound of a linear relaxation.
    BranchAndBound,
    /// Tries the solutions that press few of some buttons which determine the rest.
    InformationSets,
    /// The same, on the buttons that belief propagation finds least likely to be pressed.
    Beliefs,
    /// Bounds the minimum of a plain board by the minima of its residue classes.
    Residues,
    /// The guided searches, for the modes that go by lit cells.
    OrderedSearch,
    /// Breadth-first search from both ends, for any mode in which order matters.
    Meeting,
}

impl Method {
    /// Every method. Answers name theirs in this order, and of equal estimates the first is taken.
    pub const ALL: &[Self] = &[
        Self::Reduction,
        Self::GrayCode,
        Self::Transform,
        Self::Quarters,
        Self::Elimination,
        Self::Sweep,
        Self::Matching,
        Self::BranchAndBound,
        Self::InformationSets,
        Self::Beliefs,
        Self::Residues,
        Self::OrderedSearch,
        Self::Meeting,
    ];

    /// Whether its proof accounts for every one of the lightest solutions.
    pub(super) fn is_exhaustive(self) -> bool {
        match self {
            Self::GrayCode | Self::Transform | Self::Quarters | Self::Elimination | Self::Sweep => {
                true
            }
            Self::Reduction
            | Self::Matching
            | Self::BranchAndBound
            | Self::InformationSets
            | Self::Beliefs
            | Self::Residues
            | Self::OrderedSearch
            | Self::Meeting => false,
        }
    }

    /// Whether its proof is one run of equal pieces, which tells how much is done.
    pub(super) fn is_steady(self) -> bool {
        match self {
            Self::GrayCode | Self::Transform | Self::Elimination => true,
            Self::Reduction
            | Self::Quarters
            | Self::Sweep
            | Self::Matching
            | Self::BranchAndBound
            | Self::InformationSets
            | Self::Beliefs
            | Self::Residues
            | Self::OrderedSearch
            | Self::Meeting => false,
        }
    }

    /// What answers call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reduction => "reduction",
            Self::GrayCode => "gray_code",
            Self::Transform => "transform",
            Self::Quarters => "quarters",
            Self::Elimination => "elimination",
            Self::Sweep => "sweep",
            Self::Matching => "matching",
            Self::BranchAndBound => "branch_and_bound",
            Self::InformationSets => "information_sets",
            Self::Beliefs => "beliefs",
            Self::Residues => "residues",
            Self::OrderedSearch => "ordered_search",
            Self::Meeting => "meeting",
        }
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
    fn the_list_of_all_methods_skips_none() {
        for (place, &method) in Method::ALL.iter().enumerate() {
            assert_eq!(method as usize, place, "{method:?}");
        }
    }

    #[test]
    fn a_set_names_each_member_once_and_in_order() {
        let set = Methods::from_iter([Method::Sweep, Method::Reduction, Method::Sweep]);
        let names: Vec<_> = set.iter().map(Method::name).collect();
        assert_eq!(names, ["reduction", "sweep"]);
    }
}
