//! The names of the methods.

/// A way of finding or proving a solution. Which one a puzzle gets may change in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Finds the first solution, or proves that there is none.
    Reduction,
    GrayCode,
    Transform,
    Quarters,
    Elimination,
    Sweep,
    Matching,
    BranchAndBound,
    InformationSets,
    /// The search for modes in which order matters.
    OrderedSearch,
}

impl Method {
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
        Self::OrderedSearch,
    ];

    /// Whether its proof accounts for every one of the lightest solutions.
    pub(super) fn is_exhaustive(self) -> bool {
        matches!(
            self,
            Self::GrayCode | Self::Transform | Self::Quarters | Self::Elimination | Self::Sweep
        )
    }

    /// Whether its proof is one run of equal pieces, which tells how much is done.
    pub(super) fn is_steady(self) -> bool {
        matches!(self, Self::GrayCode | Self::Transform | Self::Elimination)
    }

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
            Self::OrderedSearch => "ordered_search",
        }
    }
}

/// A set of methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Methods(u16);

impl Methods {
    pub fn insert(&mut self, method: Method) {
        self.0 |= 1 << method as u16;
    }

    pub fn iter(self) -> impl Iterator<Item = Method> {
        Method::ALL
            .iter()
            .copied()
            .filter(move |&method| self.0 >> method as u16 & 1 == 1)
    }
}

impl FromIterator<Method> for Methods {
    fn from_iter<I: IntoIterator<Item = Method>>(methods: I) -> Self {
        let mut set = Self::default();
        methods.into_iter().for_each(|method| set.insert(method));
        set
    }
}
