//! Reads the fields that say how a puzzle is played. Each takes the bare rules of a board, which
//! have its size and holes, and adds to them.

mod buttons;
mod fields;
mod layout;
mod listed_text;
mod mode;
mod pattern;
mod size;
mod whole;

pub use buttons::looks_like_masks;
pub use fields::RuleFields;
pub use mode::{require_free_mode, with_mode};
pub use size::{cells_reached, check_size};
pub use whole::read_rules;
