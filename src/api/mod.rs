//! The contract: requests, answers and errors, and how they turn into the domain's types and back.
//!
//! Imports run one way. Each of these uses only those before it:
//!
//! 1. `limits`, `named`, `problem` and `refusals`: what is allowed, and how a refusal is told.
//! 2. `shapes`: the forms of single fields, which requests and answers share.
//! 3. `request`: reading a body into the domain's types.
//! 4. `answer`: what was found, in the form of its JSON.
//! 5. `render` and `stops`: the other formats, and what a job that was stopped tells its client.

pub mod answer;
mod limits;
mod named;
mod problem;
pub mod puzzle;
pub mod read;
pub mod render;
pub mod shapes;
pub mod stops;

pub use limits::{Limit, Limits};
pub use named::Named;
pub(crate) use named::named;
pub use problem::{Cause, Code, Problem};
