//! How large a board must be for its rules, and how large it may be.

use super::buttons::{StepForm, each_of_mask};
use super::fields::RuleFields;
use super::layout::read_edge;
use super::listed_text::{LoneWord, read_as_json};
use crate::api::read::NO_LIMIT;
use crate::api::{Code, Limits, Problem};
use crate::puzzle::{Buttons, Reach, Rules};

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
        read_as_json(buttons, LoneWord::Number, |buttons| {
            buttons.each(limits.max_buttons(), |button| {
                button.each(NO_LIMIT, |index| {
                    cells = cells.max(index.below(most_cells)? + 1);
                    Ok(())
                })
            })
        })?;
    } else if let Some(masks) = fields.masks {
        read_as_json(masks, LoneWord::Digits, |masks| {
            masks.each(limits.max_buttons(), |mask| {
                let mut len = 0;
                each_of_mask(mask, StepForm::DIGITS, |_| {
                    len += 1;
                    Ok(())
                })?;
                cells = cells.max(len);
                Ok(())
            })
        })?;
    } else {
        return Ok(None);
    }
    Ok(Some(cells))
}

/// Holds a board to the limit for its kind of rules.
pub fn check_size(rules: &Rules, limits: &Limits) -> Result<(), Problem> {
    let rows = rules.rows();
    let cols = rules.cols();
    let refuse = |limit: String| {
        let detail = format!("The board is {rows}×{cols}, and the limit {limit}.");
        Err(Code::LimitExceeded.because(detail))
    };
    if rules.is_plain() {
        let side = limits.max_plain_side();
        if rows.max(cols) > side.most {
            return refuse(format!("on a side for a plain board is {side}"));
        }
    } else if reaches_rows_and_columns(rules) {
        // The work follows the cells that all the presses touch.
        let touches = |rows: usize, cols: usize| rows * cols * (rows + cols);
        let side = limits.max_row_column_side();
        if touches(rows, cols) > touches(side.most, side.most) {
            return refuse(format!(
                "for `row_column` is a square with a side of {side}"
            ));
        }
    } else {
        let side = limits.max_general_side();
        let cells = side.derived(side.most.pow(2));
        if rules.cells() > cells.most {
            return refuse(format!(
                "on cells for holes, other rules or more than 3 states is {cells}"
            ));
        }
    }
    Ok(())
}

fn reaches_rows_and_columns(rules: &Rules) -> bool {
    match rules.buttons() {
        Buttons::Pattern { pattern, .. } => *pattern.reach() == Reach::RowColumn,
        Buttons::Plus | Buttons::Listed { .. } => false,
    }
}
