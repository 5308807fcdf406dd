//! Reads `buttons` and `masks`, which list what each button does.

use super::fields::RuleFields;
use super::listed_text::{LoneWord, read_as_json};
use crate::api::read::{Field, Index, List, NO_LIMIT, Place, Value};
use crate::api::shapes::Mask;
use crate::api::{Code, Limit, Limits, Problem};
use crate::puzzle::notation::{Token, is_gap, narrow};
use crate::puzzle::{Rules, Touch, cells_of, effect_of, is_listable};

/// With fewer cells than this, a list such as `[0,1]` is an ordinary button.
const FEWEST_CELLS_OF_A_MATRIX: usize = 3;

/// `list` is the field `buttons`, or else `masks`.
pub fn with_listed_buttons(
    rules: Rules,
    list: Value,
    fields: &RuleFields,
    limits: &Limits,
) -> Result<Rules, Problem> {
    refuse_others(list, fields)?;
    let effects = match fields.buttons {
        Some(buttons) => read_as_json(buttons, LoneWord::Number, |buttons| {
            read_buttons(buttons, &rules, limits)
        })?,
        None => read_as_json(list.typed(), LoneWord::Digits, |masks| {
            read_masks(masks, &rules, limits)
        })?,
    };
    let are_on_cells = false;
    Ok(rules.listed(effects.into(), are_on_cells)?)
}

/// Refuses any field beside `list` that also says what a press does.
fn refuse_others(list: Value, fields: &RuleFields) -> Result<(), Problem> {
    let mut others = *fields;
    if others.buttons.is_some() {
        others.buttons = None;
    } else {
        others.masks = None;
    }
    match others.first_given()? {
        Some(other) => Err(other.invalid(format_args!(
            "cannot go with {}, which list what each press does. Keep one",
            list.place
        ))),
        None => Ok(()),
    }
}

/// Holds the steps that all the buttons make together to their limit.
struct StepCount {
    steps: usize,
    limit: Limit,
    list: Place,
}

impl StepCount {
    fn new(list: Place, limits: &Limits) -> Self {
        Self {
            steps: 0,
            limit: limits.max_button_entries(),
            list,
        }
    }

    #[inline]
    fn add(&mut self, steps: usize) -> Result<(), Problem> {
        self.steps += steps;
        if self.steps > self.limit.most {
            let rest = format_args!("make more steps together than the limit of {}", self.limit);
            return Err(self.list.refuse(Code::LimitExceeded, rest));
        }
        Ok(())
    }
}

fn read_buttons(
    buttons: Field<List<List<Index>, 1>>,
    rules: &Rules,
    limits: &Limits,
) -> Result<Vec<Vec<Touch>>, Problem> {
    let cells = rules.cells();
    let mut step_count = StepCount::new(buttons.place, limits);
    let mut first_on_hole = None;
    let effects = buttons.read_each(limits.max_buttons(), |button| {
        let moved = button.read_each(NO_LIMIT, |index| {
            step_count.add(1)?;
            let cell = index.below(cells)?;
            if first_on_hole.is_none() && rules.is_hole(cell) {
                first_on_hole = Some(index.place);
            }
            Ok(cell as u32)
        })?;
        Ok(effect_of(&moved))
    })?;

    // A matrix is refused first, since its 0s and 1s may name a hole by chance.
    if looks_like_masks(&effects, cells) {
        return Err(buttons.place.refuse(
            Code::AmbiguousBoard,
            "look like a matrix of 0s and 1s. Send that as `masks`, or list the indices of each \
             button's cells",
        ));
    }
    if let Some(place) = first_on_hole {
        return Err(place.invalid("is a hole, which cannot advance. Remove it"));
    }
    Ok(effects)
}

/// Whether these buttons, written as lists of indices, could as well be rows of a matrix of 0s and
/// 1s: each has an index for every cell, and none above 1.
pub fn looks_like_masks(effects: &[Vec<Touch>], cells: usize) -> bool {
    let looks_like_a_row = |effect: &Vec<Touch>| {
        let has_only_0s_and_1s = effect.iter().all(|touch| touch.cell <= 1);
        has_only_0s_and_1s && is_listable(effect) && cells_of(effect).count() == cells
    };
    cells >= FEWEST_CELLS_OF_A_MATRIX && effects.iter().all(looks_like_a_row)
}

fn read_masks(
    masks: Field<List<Mask, 1>>,
    rules: &Rules,
    limits: &Limits,
) -> Result<Vec<Vec<Touch>>, Problem> {
    let mut step_count = StepCount::new(masks.place, limits);
    masks.read_each(limits.max_buttons(), |mask| {
        read_mask(mask, rules, &mut step_count)
    })
}

fn read_mask(
    mask: Field<Mask>,
    rules: &Rules,
    step_count: &mut StepCount,
) -> Result<Vec<Touch>, Problem> {
    let mut effect = Vec::new();
    let mut cell = 0;
    each_of_mask(mask, StepForm::under(rules), |steps| {
        if steps != 0 {
            if rules.is_hole(cell) {
                let rest = format_args!("moves cell {cell}, which is a hole. Write 0 there");
                return Err(mask.invalid(rest));
            }
            // A byte's steps may be written out one by one, and a number's never are.
            let written = if rules.has_sizes() { 1 } else { steps.abs() };
            step_count.add(written as usize)?;
            effect.push(Touch {
                cell: cell as u32,
                steps,
            });
        }
        cell += 1;
        Ok(())
    })?;
    if cell != rules.cells() {
        return Err(mask.invalid(format_args!(
            "has {cell} cells, but the board has {}, holes included",
            rules.cells()
        )));
    }
    Ok(effect)
}

/// How a mask's steps may be written.
#[derive(Clone, Copy)]
pub struct StepForm {
    most: i64,
    /// Whether a text has decimal numbers that stand apart, and not a hex digit for each cell.
    is_decimal: bool,
}

impl StepForm {
    pub const DIGITS: Self = Self {
        most: Rules::MOST_STATES as i64 - 1,
        is_decimal: false,
    };

    fn under(rules: &Rules) -> Self {
        let is_large = |cell| rules.states_of(cell).as_digits().is_none();
        Self {
            most: rules.most_steps(),
            is_decimal: rules.has_sizes() && (0..rules.cells()).any(is_large),
        }
    }
}

/// Visits the steps by which a mask moves each cell, in reading order. A hole is moved by none.
pub fn each_of_mask(
    mask: Field<Mask>,
    form: StepForm,
    mut visit: impl FnMut(i64) -> Result<(), Problem>,
) -> Result<(), Problem> {
    const FORMS: &str =
        r#"a list of numbers, or a string with one digit for each cell, such as "110""#;

    if mask.opens_with('[') {
        return mask.items(NO_LIMIT.into(), |item| {
            visit(if item.is_null() {
                0
            } else {
                item.within(-form.most..=form.most)?
            })
        });
    }
    let text = mask.string().ok_or_else(|| mask.expected(FORMS))?;
    if form.is_decimal {
        let words = text.split(|symbol| is_gap(symbol) || symbol == '/');
        for word in words.filter(|word| !word.is_empty()) {
            match Token::signed(word) {
                Some(Token::Hole) => visit(0)?,
                Some(Token::Decimal(steps)) if steps.abs() <= form.most => visit(steps)?,
                _ => return Err(mask.expected(r#"whole numbers up to 10^15, such as "30 -1 0""#)),
            }
        }
        return Ok(());
    }
    for symbol in narrow(&text).chars() {
        let steps = match symbol {
            '/' => continue,
            '_' => 0,
            '-' => {
                return Err(mask.invalid(
                    "has a minus sign. To move a cell back, write the mask as a list of numbers, \
                     such as [1,-1,0]",
                ));
            }
            digit => digit.to_digit(16).ok_or_else(|| mask.expected(FORMS))?,
        };
        visit(steps.into())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::looks_like_masks;
    use crate::puzzle::effect_of;

    #[test]
    fn a_matrix_has_a_0_or_a_1_for_each_cell() {
        let matrix = [effect_of(&[1, 0, 1]), effect_of(&[0, 1, 1])];
        assert!(looks_like_masks(&matrix, 3));
        assert!(!looks_like_masks(&matrix, 4));
        assert!(!looks_like_masks(&[effect_of(&[0, 1, 2])], 3));
        assert!(!looks_like_masks(&[effect_of(&[0, 1])], 2));
    }
}
