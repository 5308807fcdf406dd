//! Making boards to play, and finding out what rules allow.

mod dice;
mod generate;
mod inspect;
mod keeper;
mod maker;
mod recipe;
mod shortfall;
mod spread;

pub use generate::generate;
pub use inspect::{Hardest, Inspection, inspect};
pub use maker::Generated;
pub use recipe::Recipe;
pub use shortfall::Shortfall;
