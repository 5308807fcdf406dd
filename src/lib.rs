//! Proves the fewest presses for Lights Out, FlipFlop and their relatives, or that there is no
//! solution.
//!
//! ```
//! let puzzle: flipflop::Puzzle = "RRG/RGG".parse()?;
//! let outcome = flipflop::solve(&puzzle)?;
//! assert_eq!(outcome.moves(), Some(3));
//!
//! let solution = outcome.solution().expect("it has moves");
//! assert!(solution.is_optimal() && puzzle.after(solution.presses())?.is_solved());
//! # Ok::<(), flipflop::Error>(())
//! ```
//!
//! Build any other [`Puzzle`] from its [`Rules`], board and [`Goal`]. A [`Solver`] adds limits,
//! cancelling and progress; it also reuses a [`Plan`], generates boards, inspects rules, checks a
//! player's presses and races the classic algorithms. Bad input is an [`Error`], and never a panic.
//!
//! The default feature, `server`, is the `flipflop` program with its HTTP service. All that it adds
//! to this interface is `run_program`, so a library can depend on this crate with `default-features
//! = false`.
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "server"),
    allow(dead_code, reason = "the build with the server checks for that")
)]

#[cfg(feature = "server")]
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod api;
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod budget;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod endpoints;
mod error;
#[cfg(feature = "server")]
mod http;
mod library;
mod operations;
mod play;
mod puzzle;
mod race;
#[cfg(feature = "server")]
#[allow(missing_docs, reason = "it is public only through `internal`")]
mod service;
#[cfg(feature = "server")]
mod signals;
mod solver;
#[cfg(feature = "server")]
mod terminal;

pub use budget::Stopped;
#[cfg(feature = "server")]
pub use cli::run_program;
pub use error::{Cause, Error, ErrorKind};
pub use library::{Cancel, Check, Solver, solve};
pub use play::{Generated, Hardest, Inspection, Recipe};
pub use puzzle::{Goal, Mode, Pattern, Press, Puzzle, Rules, States};
pub use race::{Algorithm, Finish, Lap, RaceOptions, RaceOutcome};
pub use solver::{Nearest, Optima, Outcome, Plan, Progress, Solution};

/// For this crate's own tests, benchmarks and fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    use crate::Stopped;
    pub use crate::budget::{Budget, Capacity, Cpu};
    pub use crate::puzzle::{Wiring, notation};
    pub use crate::solver::{Method, Tuning, distances, solve, solve_on_lattice};
    #[cfg(feature = "server")]
    pub use crate::{
        api::read::{Body, Input, decode},
        api::{Limits, Problem, render::Format},
        endpoints::{
            analyze::AnalyzeRequest, batch::BatchRequest, check::CheckRequest,
            compare::CompareRequest, generate::GenerateRequest, inspect::InspectRequest,
            solve::SolveRequest,
        },
        service::{Engine, Job, Resources, Task},
    };

    /// A plan within a budget of the caller's own.
    pub fn plan(rules: &crate::Rules, budget: &Budget) -> Result<crate::Plan, Stopped> {
        crate::Plan::new(rules, budget)
    }

    /// No board under the plan's rules needs more moves than this.
    pub fn most_moves(plan: &crate::Plan, budget: &Budget) -> Result<u64, Stopped> {
        plan.most_moves(budget)
    }

    /// Whether pressing `grid` brings the puzzle to this target of its goal.
    pub fn replays(puzzle: &crate::Puzzle, grid: &[u8], target: u8) -> bool {
        puzzle
            .goal()
            .is_reached(puzzle.rules(), puzzle.board(), grid, target)
    }

    /// A race within a budget of the caller's own.
    pub fn race(
        puzzle: &crate::Puzzle,
        options: &crate::RaceOptions,
        budget: &Budget,
    ) -> Result<Vec<crate::Finish>, Stopped> {
        crate::race::run(puzzle, options, budget)
    }
}
