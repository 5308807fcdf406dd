//! The tests of the library, the service and the command, as one program so that it links once.

mod command;
mod compatibility;
mod docs;
mod http;
mod notation;
mod race;
mod solver;
mod support;
