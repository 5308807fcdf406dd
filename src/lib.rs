//! The code of the `flipflop` program, which proves the fewest presses for Lights Out, FlipFlop and
//! their relatives.
//!
//! Its interfaces are HTTP and the command line; see the README. The modules are public only for
//! the tests and benchmarks, and may change in any release.

#[doc(hidden)]
pub mod api;
#[doc(hidden)]
pub mod budget;
#[doc(hidden)]
pub mod cli;
mod http;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod race;
#[doc(hidden)]
pub mod service;
#[doc(hidden)]
pub mod solver;
