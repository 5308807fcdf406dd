//! The routes, with a folder for each.

pub mod analyze;
pub mod batch;
pub mod check;
pub mod compare;
pub mod generate;
pub mod inspect;
pub mod solve;
