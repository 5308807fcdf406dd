//! Reads requests. A body is never built into a tree: each field stays a slice of it until its
//! limit is known, and is then read straight into the domain's types.
//!
//! | Step | Files |
//! |---|---|
//! | Bytes become text, whose kind is decided | `encoding`, `body` |
//! | The body and the options become an object's fields | `input`, `object`, `names` |
//! | A field is declared, typed, read and placed | `declare`, `field`, `value`, `place` |
//! | Fields become a puzzle | `puzzle`, from `board`, `game`, `rules` and `goal` |
//! | A puzzle has a name, a par and notes | `level` |
//! | A text holds several puzzles | `pack`, for `batch` and `exclude` |
//! | Fields with no board become a blank puzzle | `outline` |
//! | Each route reads the rest | The file of its name, with `draw`, `presses`, `press_text` and `race` |
//! | A puzzle is written back as a request: anew, or with few changes | `written`; `revise`, `unescape` |
//!
//! Reading one puzzle must take time in proportion to its text. It ends early on a hang-up, but not
//! at the deadline, since even the answer `unknown` gives the puzzle's size. A list of boards stops
//! between them.

mod analyze;
mod batch;
mod board;
mod body;
mod check;
mod compare;
mod declare;
mod draw;
mod encoding;
mod exclude;
mod field;
mod game;
mod generate;
mod goal;
mod input;
mod inspect;
mod level;
mod names;
mod object;
mod outline;
mod pack;
mod parsed;
mod place;
mod press_text;
mod presses;
mod puzzle;
mod quota;
mod race;
mod revise;
mod rules;
mod solve;
mod unescape;
mod value;
mod written;

pub use analyze::{AnalyzeRequest, Boards};
pub use batch::{BatchItem, BatchRequest, BatchedPuzzle, Reading};
pub use body::{Body, Form, JsonLines, is_whole_request};
pub use check::CheckRequest;
pub use compare::CompareRequest;
pub use declare::{Declaration, Declared, Flag};
pub use encoding::decode;
pub use generate::GenerateRequest;
pub use input::Input;
pub use inspect::InspectRequest;
pub use level::{Level, id_of};
pub use outline::gives_size_or_rules;
pub use pack::{Entry, opens_pack};
pub use parsed::ParsedPuzzle;
pub use puzzle::PuzzleRequest;
pub use quota::{DEFAULT_TIMEOUT, Quota};
pub use revise::Revision;
pub use solve::{SolveRequest, Wishes};
pub use written::WrittenPuzzle;

use super::Problem;

/// What a route or a command is asked to do.
pub trait Request: Sized {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem>;
}
