//! Making boards to play.

mod census;
mod dice;
mod generate;
mod maker;
mod recipe;

pub use generate::{Generated, Shortfall, generate};
pub use recipe::Recipe;
