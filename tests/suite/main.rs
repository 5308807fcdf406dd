//! The tests of the library, the service and the command, as one program so that it links once.

mod solver;
mod support;
