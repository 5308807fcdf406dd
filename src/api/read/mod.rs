//! Reads requests. A body is never built into a tree: each field stays a slice of it until its
//! limit is known, and is then read straight into the domain's types.
//!
//! | Step | Files |
//! |---|---|
//! | Bytes become text, whose kind is decided | `encoding`, `form`, `body` |
//! | The body and the options become an object's fields | `input`, `object`, `names` |
//! | A field is declared, typed, read and placed | `declare`, `field`, `value`, `place` |
//! | What is read counts against the limits | `quota` |
//!
//! Reading one puzzle must take time in proportion to its text. It ends early on a hang-up, but not
//! at the deadline, since even the answer `unknown` gives the puzzle's size. A list of boards stops
//! between them.

mod body;
pub mod declare;
mod encoding;
pub mod field;
mod form;
mod input;
pub mod names;
pub mod object;
mod place;
mod quota;
mod value;

pub use body::{Body, JsonLines, explain_comment, is_whole_request};
pub(crate) use declare::fields;
pub use declare::{Declaration, Declared, Fields};
pub use encoding::decode;
pub use field::{
    Count, Field, Given, Index, List, NO_LIMIT, Shape, Whole, bool_or, count_or, given,
    given_unless_false,
};
pub use form::{Form, opening};
pub use input::Input;
pub use names::{Names, same_name};
pub use object::{Object, has_member};
pub use place::Place;
pub use quota::{DEFAULT_TIMEOUT_MS, Quota, READING_GRACE};
pub use value::{Source, Value};

use crate::api::Problem;

/// A request: what a route or a command is asked to do.
pub trait FromInput: Declared + Sized {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem>;
}
