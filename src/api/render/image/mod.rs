//! Boards in PNG pictures. A [`ContactSheet`] shows many of them.

mod canvas;
mod contact_sheet;
mod label;
mod panel;

pub use canvas::{BACKWARDS, Canvas, Look, PRESS, WEIGHT, write_png};
pub use contact_sheet::{Card, ContactSheet, Minimum};
pub use label::Label;
pub use panel::{Panel, Point, Size};

use crate::puzzle::notation::Alphabet;
use canvas::{BLANK, FIRST_STATE, LIT};

/// A light is on or off. With more states, a cell has its state's colour, and its symbol if that is a
/// number. There are no letters, so any other symbol shows as the state's own digit.
pub fn state_look(state: u8, alphabet: &Alphabet) -> Look {
    let mut label = Label::default();
    if alphabet.states() == 2 {
        let colour = if state == 0 { BLANK } else { LIT };
        return Look { colour, label };
    }
    match alphabet.symbol(state).parse() {
        Ok(number) => label.push_number(number),
        Err(_) => label.push_digit(state),
    }
    Look {
        colour: FIRST_STATE + state,
        label,
    }
}
