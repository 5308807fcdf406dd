//! Reads `mode` and `first`, which say which cells may be pressed.

use super::field::Field;
use super::rules::PressFields;
use crate::api::shapes::{self, First};
use crate::api::{Code, Limits, Problem};
use crate::puzzle::{Mode, Rules};

impl PressFields<'_> {
    pub fn with_mode(&self, rules: Rules, limits: &Limits) -> Result<Rules, Problem> {
        let named = self.mode.map_or(Ok(shapes::Mode::Free), Field::variant)?;
        if let Some(first) = self.first.filter(|_| named != shapes::Mode::Alternate) {
            return Err(
                first.invalid(r#"needs "mode":"alternate". Add that, or leave `first` out"#)
            );
        }
        let mode = match (named, self.first.map(Field::variant).transpose()?) {
            (shapes::Mode::Free, _) => return Ok(rules),
            (shapes::Mode::Lit, _) => Mode::Lit,
            (shapes::Mode::Unlit, _) => Mode::Unlit,
            (shapes::Mode::Alternate, None) => Mode::Alternate,
            (shapes::Mode::Alternate, Some(First::Lit)) => Mode::AlternateFromLit,
            (shapes::Mode::Alternate, Some(First::Unlit)) => Mode::AlternateFromUnlit,
        };
        let (place, cells) = (
            self.mode.map(|mode| mode.place).unwrap_or_default(),
            rules.lights(),
        );
        if cells > limits.max_mode_cells {
            let rest = format!(
                "makes order matter, and the limit on cells is then {}, but the board has {cells}. Use a smaller \
                 board, or the mode `free`",
                limits.max_mode_cells()
            );
            return Err(place.refuse(Code::LimitExceeded, rest));
        }
        rules.with_mode(mode).map_err(|error| place.blame(error))
    }
}

/// The two fields that stand for a mode.
pub fn written(mode: Mode) -> (Option<shapes::Mode>, Option<First>) {
    match mode {
        Mode::Free => (None, None),
        Mode::Lit => (Some(shapes::Mode::Lit), None),
        Mode::Unlit => (Some(shapes::Mode::Unlit), None),
        Mode::Alternate => (Some(shapes::Mode::Alternate), None),
        Mode::AlternateFromLit => (Some(shapes::Mode::Alternate), Some(First::Lit)),
        Mode::AlternateFromUnlit => (Some(shapes::Mode::Alternate), Some(First::Unlit)),
    }
}
