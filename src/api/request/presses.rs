//! Reads a player's presses, and plays each as it is read.
//!
//! A body lists them as JSON objects. A query string or a flag has them as words, such as
//! `0,0 1,2`, with a minus sign before a press backwards. A fault in either points to the same
//! place, such as `/presses/1/col`.

use super::field::{Field, Index, List};
use super::names::Names;
use super::object::Object;
use super::place::Place;
use super::rules::read_cell;
use super::value::Value;
use crate::api::shapes::PlayedPress;
use crate::api::{Code, Limits, Problem};
use crate::error::Cause;
use crate::puzzle::{Played, Player, Press, Puzzle, Refusal, Rules};

const NAMES_FOR_A_CELL: Names = Names(&[&["row", "col", "times"]]);
const NAMES_FOR_A_BUTTON: Names = Names(&[&["button", "times"]]);

/// Where the presses, if there are any, lead from `start`.
pub fn play_presses(
    presses: Option<Field<List<PlayedPress>>>,
    start: &Puzzle,
    limits: &Limits,
) -> Result<Played, Problem> {
    let rules = start.rules();
    let mut player = Player::new(start);
    let mut play = |press: Press, place: Place| {
        let played = player.press(press);
        played.map_err(|refusal| refused(refusal, press.button, place, rules))
    };
    match presses {
        None => {}
        Some(list) if list.is_json() => {
            list.each(limits.max_presses(), |item| {
                play(read_object(*item, rules, limits)?, item.place)
            })?;
        }
        Some(words) => {
            for (index, word) in read_words(*words)?.into_iter().enumerate() {
                words.admit_item(index, size_of::<Word>(), limits.max_presses())?;
                let place = words.place.index(index);
                let button = word.name.button(rules, place)?;
                let times = word.times;
                play(Press { button, times }, place)?;
            }
        }
    }
    Ok(player.finish())
}

fn read_object(item: Value, rules: &Rules, limits: &Limits) -> Result<Press, Problem> {
    let object = Object::within(item, names_for(rules))?;
    let button = if rules.buttons_on_cells() {
        read_cell(&object, rules)?
    } else {
        let button = object.require::<Index>("button")?;
        button.below(rules.button_count())?
    };
    let times = match object.field::<Value>("times") {
        Some(times) => read_times(*times, limits)?,
        None => 1,
    };
    Ok(Press { button, times })
}

/// A count of presses, which is negative if they go backwards. Whether they may is for the rules to
/// say.
fn read_times(field: Value, limits: &Limits) -> Result<i32, Problem> {
    let limit = limits.max_times();
    let times = match field.integer() {
        Some(0) | None => return Err(field.expected("a whole number that is not 0")),
        Some(times) => times,
    };
    if times.unsigned_abs() > limit.most as u64 {
        let rest = format_args!("is {times}, and the limit is {limit}");
        return Err(field.place.refuse(Code::LimitExceeded, rest));
    }
    Ok(times as i32)
}

/// The fields that a press has under these rules.
fn names_for(rules: &Rules) -> Names {
    if rules.buttons_on_cells() {
        NAMES_FOR_A_CELL
    } else {
        NAMES_FOR_A_BUTTON
    }
}

/// One press as a word, not yet held to any rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Word {
    name: Name,
    /// 1, or −1 for a press backwards.
    times: i32,
}

/// How a word names its button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Cell { row: u32, col: u32 },
    Button(u32),
}

fn read_words(field: Value) -> Result<Vec<Word>, Problem> {
    let words = field.source.text().split_whitespace();
    let words: Option<Vec<Word>> = words.map(Word::parse).collect();
    words.ok_or_else(|| {
        field.expected(
            "a row and a column for each press, such as `0,0 1,2`, or the numbers of buttons",
        )
    })
}

impl Word {
    fn parse(text: &str) -> Option<Self> {
        let (name, times) = match text.strip_prefix('-') {
            Some(name) => (name, -1),
            None => (text, 1),
        };
        let name = Name::parse(name)?;
        Some(Self { name, times })
    }
}

impl Name {
    fn parse(text: &str) -> Option<Self> {
        match text.split_once(',') {
            Some((row, col)) => Some(Self::Cell {
                row: row.parse().ok()?,
                col: col.parse().ok()?,
            }),
            None => Some(Self::Button(text.parse().ok()?)),
        }
    }

    /// The button that it names. Its faults are those of the object that it stands for at `place`.
    fn button(self, rules: &Rules, place: Place) -> Result<usize, Problem> {
        match self {
            Self::Cell { row, col } if rules.buttons_on_cells() => {
                let row = below(row, rules.rows(), place.field("row"))?;
                let col = below(col, rules.row_len(row), place.field("col"))?;
                Ok(row * rules.cols() + col)
            }
            Self::Button(button) if !rules.buttons_on_cells() => {
                below(button, rules.button_count(), place.field("button"))
            }
            Self::Cell { .. } => Err(names_for(rules).unknown("row", place)),
            Self::Button(_) => Err(names_for(rules).unknown("button", place)),
        }
    }
}

fn below(index: u32, len: usize, place: Place) -> Result<usize, Problem> {
    if index as usize >= len {
        return Err(place.out_of_range(0..=len as i64 - 1, &index.to_string()));
    }
    Ok(index as usize)
}

/// The problem for a press of `button` that the rules refuse.
fn refused(refusal: Refusal, button: usize, place: Place, rules: &Rules) -> Problem {
    match refusal {
        Refusal::NotPressable => {
            let row = button / rules.cols();
            let col = button % rules.cols();
            let what = if rules.is_hole(button) {
                "a hole"
            } else {
                "locked"
            };
            place.invalid(format_args!(
                "is at row {row}, column {col}, which is {what} and cannot be pressed"
            ))
        }
        Refusal::NotReversible => place.field("times").invalid(
            "is negative, which presses backwards and needs \"reversible\":true. Add that, or \
             press forwards",
        ),
        Refusal::EndStop { cell, end, allowed } => {
            let row = cell / rules.cols();
            let col = cell % rules.cols();
            let mend = match allowed {
                0 => {
                    "Move that cell away from its end first, or check the presses before it".into()
                }
                _ => {
                    format!("At that point the button has room for only {allowed} of these presses")
                }
            };
            let problem = place.invalid(format_args!(
                "would take the cell at row {row}, column {col} past its {} state, where it has an \
                 end stop. {mend}",
                end.name()
            ));
            problem.caused_by(Cause::IllegalPress)
        }
        Refusal::Forbidden { is_lit } => {
            let found = if is_lit { "a lit" } else { "an unlit" };
            let wanted = if is_lit { "an unlit" } else { "a lit" };
            let problem = place.invalid(format_args!(
                "falls on {found} cell, and at that point the mode allows only {wanted} one. Check \
                 the presses before it"
            ));
            problem.caused_by(Cause::IllegalPress)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Name, Word};

    #[test]
    fn a_word_has_one_number_or_two_and_perhaps_a_sign() {
        let word = |name, times| Some(Word { name, times });
        assert_eq!(Word::parse("1,2"), word(Name::Cell { row: 1, col: 2 }, 1));
        assert_eq!(Word::parse("7"), word(Name::Button(7), 1));
        assert_eq!(Word::parse("-0"), word(Name::Button(0), -1));
        for text in ["1,", "1,2,3", "1,-2", "--1", "-", "a"] {
            assert_eq!(Word::parse(text), None, "{text}");
        }
    }
}
