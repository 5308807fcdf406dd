//! A puzzle's fields, which the routes share.

mod board;
mod draw;
mod game;
mod goal;
mod level;
mod outline;
mod parsed;
mod rules;
mod whole;
mod written;

pub use board::{Size, SizeFields, read_sheet};
pub use draw::{Seed, SeedField, read_recipe};
pub use game::GameFields;
pub use level::{IdField, Level, LevelFields, Par, check_meta, id_of, read_id, read_par};
pub use outline::{OutlineFields, ShapeFields, gives_size_or_rules, read_outline, read_rectangle};
pub use parsed::ParsedPuzzle;
pub use rules::{RuleFields, Rulebook, require_free_mode};
pub use whole::{BoardField, read_puzzle, read_puzzle_on, read_sole_puzzle};
pub use written::WrittenPuzzle;
