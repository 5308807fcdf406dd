//! Who races, and under which limits.

use std::time::Duration;

/// Breadth-first search names its boards by 32-bit indices.
const MOST_STATES: usize = 1 << 31;
/// The time of each repeat is kept.
const MOST_REPEATS: usize = 1_000_000;

/// The four classic algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Tries every first row, and forces the others.
    Greedy,
    /// Mends the quadrants, the halves and then the whole. It is rarely minimal.
    DivideAndConquer,
    /// Decides each cell's presses in turn.
    Backtracking,
    /// Breadth-first search over boards.
    Bfs,
}

impl Algorithm {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::Greedy,
        Self::DivideAndConquer,
        Self::Backtracking,
        Self::Bfs,
    ];

    /// Its name in the service's requests and answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Greedy => "greedy",
            Self::DivideAndConquer => "divide_and_conquer",
            Self::Backtracking => "backtracking",
            Self::Bfs => "bfs",
        }
    }
}

/// The settings of [`Solver::race`](crate::Solver::race).
#[derive(Clone, Debug)]
#[must_use]
pub struct RaceOptions {
    pub(crate) algorithms: Vec<Algorithm>,
    pub(crate) time_limit: Duration,
    pub(crate) bfs_time_limit: Duration,
    pub(crate) state_cap: usize,
    pub(crate) repeats: usize,
    pub(crate) fallback: bool,
    pub(crate) improved: bool,
}

impl Default for RaceOptions {
    fn default() -> Self {
        Self {
            algorithms: Algorithm::ALL.to_vec(),
            time_limit: Duration::from_secs(10),
            bfs_time_limit: Duration::from_secs(5),
            state_cap: 1_000_000,
            repeats: 5,
            fallback: true,
            improved: false,
        }
    }
}

impl RaceOptions {
    /// Which algorithms race, in the order of the results. By default all. A repeat is ignored.
    pub fn algorithms(mut self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        self.algorithms.clear();
        for algorithm in algorithms {
            if !self.algorithms.contains(&algorithm) {
                self.algorithms.push(algorithm);
            }
        }
        self
    }

    /// Each algorithm's CPU time, with its repeats. By default 10 s, but 5 s for breadth-first
    /// search.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self {
            time_limit: limit,
            bfs_time_limit: limit,
            ..self
        }
    }

    /// The most boards that breadth-first search holds: by default a million, and never over 2³¹.
    pub fn state_cap(self, state_cap: usize) -> Self {
        Self {
            state_cap: state_cap.min(MOST_STATES),
            ..self
        }
    }

    /// How many timed runs to make, as far as the time allows: by default 5, and always 1 to a
    /// million.
    pub fn repeats(self, repeats: usize) -> Self {
        Self {
            repeats: repeats.clamp(1, MOST_REPEATS),
            ..self
        }
    }

    /// Whether greedy's answer stands in for an algorithm that hit a limit. By default it does.
    pub fn fallback(self, fallback: bool) -> Self {
        Self { fallback, ..self }
    }

    /// Whether backtracking prunes, breadth-first search meets in the middle, and repeated presses
    /// cancel.
    pub fn improved(self, improved: bool) -> Self {
        Self { improved, ..self }
    }

    pub(crate) fn limit_of(&self, algorithm: Algorithm) -> Duration {
        if algorithm == Algorithm::Bfs {
            self.bfs_time_limit
        } else {
            self.time_limit
        }
    }
}
