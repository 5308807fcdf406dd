//! Tests through real HTTP, against the real program.

mod design;
mod errors;
mod games;
mod operate;
mod overload;
mod play;
mod race;
mod solve;
mod spellings;
