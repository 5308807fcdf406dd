//! Reads the fields that say how a puzzle is played. Each takes the bare rules of a board, which
//! have its size and holes, and adds to them.

mod buttons;
mod fields;
mod layout;
mod mode;
mod pattern;
mod rulebook;
mod size;
mod whole;

pub use buttons::looks_like_masks;
pub use fields::{RuleFields, WrittenRules};
pub use mode::{require_free_mode, with_mode, written_mode};
pub use rulebook::Rulebook;
pub use size::{cells_reached, check_size};
pub use whole::read_rules;
