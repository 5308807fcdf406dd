//! Puts the rules together from all of their fields.

use super::buttons::with_listed_buttons;
use super::fields::RuleFields;
use super::layout::with_layout;
use super::mode::with_mode;
use super::pattern::with_pattern;
use super::size::check_size;
use crate::api::read::{Place, given};
use crate::api::{Limits, Problem};
use crate::puzzle::Rules;

/// Gives `bare` rules their buttons and mode, and checks their size. `board` is where that size
/// came from.
pub fn read_rules(
    bare: Rules,
    fields: &RuleFields,
    board: Place,
    limits: &Limits,
) -> Result<Rules, Problem> {
    let rules = match given(fields.buttons).or(given(fields.masks)) {
        Some(list) => with_listed_buttons(bare, list, fields, limits)?,
        None => {
            let laid_out = with_layout(bare, fields, board, limits)?;
            with_pattern(laid_out, fields, limits)?
        }
    };
    check_size(&rules, limits).map_err(|problem| board.blame(problem))?;
    with_mode(rules, fields, limits)
}
