//! What the routes share of the contract. Each route's own part is in `endpoints`.
//!
//! | Job | Modules |
//! |---|---|
//! | What is allowed, and how a refusal is told | `limits`, `problem`, `stops` |
//! | The forms of single fields, in requests and answers alike | `shapes`, `named` |
//! | A body becomes fields | `read` |
//! | Fields become a puzzle, and a puzzle a request | `puzzle` |
//! | Parts of answers, and the formats that they are written in | `answer`, `render` |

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
