//! A puzzle's fields, which the routes share.
//!
//! | Step | Files |
//! |---|---|
//! | Fields become a puzzle | `whole`, from `board`, `game`, `states`, `rules`, `terms` and `goal`; the result is in `parsed` |
//! | A puzzle has a name, a par and notes | `level` |
//! | Fields with no board become a blank puzzle, or a recipe for some | `outline`, `draw` |
//! | A puzzle is written back as a request | `written` |

mod board;
mod draw;
mod entries;
mod game;
mod goal;
mod level;
mod outline;
mod parsed;
mod rules;
mod states;
mod terms;
mod whole;
mod written;

pub use board::{Size, SizeFields, read_sheet};
pub use draw::{Seed, SeedField, recipe_for};
pub use game::GameFields;
pub use level::{Level, LevelFields, NoteFields, Par, id_of};
pub use outline::{
    OutlineFields, RectangleFields, gives_size_or_rules, read_outline, read_rectangle,
};
pub use parsed::ParsedPuzzle;
pub use rules::{RuleFields, read_rules, require_free_mode};
pub use terms::TermFields;
pub use whole::{PuzzleFields, gives_shape, read_puzzle, read_puzzle_with, read_sole_puzzle};
pub use written::WrittenPuzzle;
