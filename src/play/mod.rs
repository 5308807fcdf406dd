//! Making boards to play, and finding out what rules allow.

mod census;
mod dice;
mod generate;
mod inspect;
mod maker;
mod recipe;

pub use generate::{Generated, Shortfall, generate};
pub use inspect::{Hardest, Inspection, inspect};
pub use recipe::Recipe;
