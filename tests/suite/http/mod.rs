//! Tests through real HTTP, against the real program.

mod access;
mod agreement;
mod answers;
mod batch;
mod bodies;
mod budgets;
mod counters;
mod design;
mod dials;
mod errors;
mod games;
mod grades;
mod log;
mod operate;
mod overload;
mod packs;
mod play;
mod race;
mod reading;
mod reasons;
mod solve;
mod spec;
mod spellings;
#[cfg(unix)]
mod traces;
