//! Making boards to play, grading a player, and finding out what rules allow.

mod dice;
mod generate;
#[cfg(feature = "server")]
mod grade;
mod inspect;
mod keeper;
mod maker;
mod recipe;
mod shortfall;
mod spread;

pub use generate::{Harvest, generate};
#[cfg(feature = "server")]
pub use grade::{Grader, Marks};
pub use inspect::{Hardest, Inspection, inspect};
pub use maker::Generated;
pub use recipe::Recipe;
pub use shortfall::Shortfall;
