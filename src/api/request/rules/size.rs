//! How large a board must be for its rules, and how large it may be.

use super::buttons::each_of_mask;
use super::fields::RuleFields;
use super::layout::read_edge;
use crate::api::request::field::NO_LIMIT;
use crate::api::{Code, Limits, Problem};
use crate::puzzle::{Buttons, Layout, Reach, Rules};

/// How many cells there must be for `edges`, `buttons` or `masks`, if any is given.
pub fn cells_reached(fields: &RuleFields, limits: &Limits) -> Result<Option<usize>, Problem> {
    let most_cells = limits.max_general_side.pow(2);
    let mut cells = 1;
    if let Some(edges) = fields.edges {
        edges.each(limits.max_edges(), |edge| {
            let is_hole = |_| false;
            let [from, to] = read_edge(edge, most_cells, is_hole)?;
            cells = cells.max(from.max(to) + 1);
            Ok(())
        })?;
    } else if let Some(buttons) = fields.buttons {
        buttons.each(limits.max_buttons(), |button| {
            button.each(NO_LIMIT, |index| {
                cells = cells.max(index.below(most_cells)? + 1);
                Ok(())
            })
        })?;
    } else if let Some(masks) = fields.masks {
        masks.each(limits.max_buttons(), |mask| {
            let mut len = 0;
            each_of_mask(mask, |_| {
                len += 1;
                Ok(())
            })?;
            cells = cells.max(len);
            Ok(())
        })?;
    } else {
        return Ok(None);
    }
    Ok(Some(cells))
}

/// Holds a board to the limit on a side for its kind of rules.
pub fn check_size(rules: &Rules, limits: &Limits) -> Result<(), Problem> {
    let kind;
    let limit;
    if rules.is_plain() {
        kind = "a plain board";
        limit = limits.max_plain_side();
    } else if has_no_sides(rules) && rules.cells() <= limits.max_general_side.pow(2) {
        return Ok(());
    } else if reaches_rows_and_columns(rules) {
        kind = "`row_column`";
        limit = limits.max_row_column_side();
    } else {
        kind = "holes, other rules or more than 3 states";
        limit = limits.max_general_side();
    }

    let rows = rules.rows();
    let cols = rules.cols();
    if rows.max(cols) > limit.most {
        return Err(Code::LimitExceeded.because(format!(
            "The board is {rows}×{cols}, and the limit on a side for {kind} is {limit}."
        )));
    }
    Ok(())
}

/// Whether the rules name cells by their indices, so that rows and columns mean nothing to them.
fn has_no_sides(rules: &Rules) -> bool {
    matches!(rules.buttons(), Buttons::Listed { .. }) || matches!(rules.layout(), Layout::Graph(_))
}

fn reaches_rows_and_columns(rules: &Rules) -> bool {
    match rules.buttons() {
        Buttons::Pattern { pattern, .. } => *pattern.reach() == Reach::RowColumn,
        Buttons::Plus | Buttons::Listed { .. } => false,
    }
}
