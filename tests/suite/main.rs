//! The tests of the library, the service and the command, as one program so that it links once.

#[cfg(feature = "server")]
mod command;
#[cfg(feature = "server")]
mod compatibility;
#[cfg(feature = "server")]
mod docs;
mod extremes;
#[cfg(feature = "server")]
mod http;
mod library;
mod notation;
#[cfg(all(feature = "server", unix))]
mod packs;
#[cfg(feature = "server")]
mod pipes;
mod race;
#[cfg(all(feature = "server", unix))]
mod respelling;
#[cfg(all(feature = "server", unix))]
mod saving;
mod solver;
#[cfg_attr(
    not(feature = "server"),
    allow(dead_code, reason = "the tests of the server use the rest")
)]
mod support;
