//! The contract: requests, answers and errors, and how they turn into the domain's types and back.

pub mod answer;
mod limits;
mod problem;
mod refusals;
pub mod render;
pub mod request;
pub mod shapes;
pub mod stops;

pub use limits::{Limit, Limits};
pub use problem::{Code, Problem};
pub use refusals::refusals;
