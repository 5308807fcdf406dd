//! The job behind each route and command. A job calls the operations, and turns what they find into
//! an answer.

mod analyze;
mod batch;
mod check;
mod compare;
mod generate;
mod inspect;
mod listing;
mod rounds;
mod solve;

pub use solve::count_solves;
