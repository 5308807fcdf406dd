//! Roughly how many nanoseconds a loop's step takes, for [`Budget::spend`](super::Budget::spend).
//!
//! They only space out the polls, and no choice rests on them. So the nearest power of ten will do.

/// A digit, a byte or a word, in a plain pass over a list.
pub const WORD: usize = 1;
/// An item that takes a look-up or a few branches.
pub const ITEM: usize = 10;
/// An item that is allocated, hashed or sorted.
pub const RECORD: usize = 100;
/// Setting out on a whole board, or a part of one.
pub const TASK: usize = 1000;
