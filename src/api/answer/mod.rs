//! The parts that several routes' answers have. Their doc comments are the spec's descriptions.

mod digits;
mod failure;
mod par;
mod status;

pub use digits::HexRows;
pub use failure::Failure;
pub use par::ParVerdict;
pub use status::{Proof, Status, coarse};
