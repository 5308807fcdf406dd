//! Fields for which null means something other than being left out.

use serde::Serialize;

/// A field of an answer that may be left out, be null, or have a value.
///
/// To be left out, it needs `#[serde(skip_serializing_if = "Optional::is_left_out")]`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Optional<T> {
    LeftOut,
    Null,
    Value(T),
}

impl<T> Optional<T> {
    pub fn is_left_out(&self) -> bool {
        matches!(self, Self::LeftOut)
    }

    pub fn value(&self) -> Option<&T> {
        match self {
            Self::LeftOut | Self::Null => None,
            Self::Value(value) => Some(value),
        }
    }
}
