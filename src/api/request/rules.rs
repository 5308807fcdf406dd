//! Reads the fields that say how a puzzle is played, and checks the size of a board against them.

use super::object::{Object, fields};
use super::value::{Place, Value, flag_or};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::Alphabet;
use crate::puzzle::{Buttons, Pattern, Rules};

fields!(GameFields {
    /// `flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board's symbols show.
    #[schema(value_type = Option<shapes::Game>)]
    game,
    /// By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.
    #[schema(value_type = Option<shapes::Goal>)]
    goal,
    /// How many states a cell has. In strings, a cell is one hex digit.
    #[schema(value_type = Option<u8>, minimum = 2, maximum = 16)]
    states,
    /// The board's own symbols in state order, such as `NESW`. Sets `states`.
    #[schema(value_type = Option<String>, min_length = 2, max_length = 16)]
    symbols,
});

fields!(PressFields {
    /// What a press touches. By default `plus`.
    #[schema(value_type = Option<shapes::Pattern>)]
    pattern,
    /// Whether opposite edges meet. A cell that one press reaches twice advances once.
    #[schema(value_type = Option<bool>)]
    wrap,
    /// Cells that change but cannot be pressed.
    #[schema(value_type = Option<Vec<shapes::Cell>>)]
    locked,
    /// In place of `pattern`, `wrap` and `locked`: for each button, the row-major indices of the
    /// cells that it advances. An index listed twice advances twice.
    #[schema(value_type = Option<Vec<Vec<u32>>>)]
    buttons,
});

impl GameFields<'_> {
    /// The alphabet that `game`, `states` and `symbols` agree on, if any is given.
    pub fn alphabet(&self) -> Result<Option<Alphabet>, Problem> {
        let symbols = |value: Value| {
            let text = value.string().ok_or_else(|| value.expected(r#"a string, such as "NESW""#))?;
            Alphabet::symbols(&text).map_err(|error| value.place.blame(error))
        };
        let game = |value: Value| {
            Ok([Alphabet::Digits(2), Alphabet::Colours][value.named(&["lights_out", "flipflop"])?].clone())
        };
        let states = |value: Value| Ok(Alphabet::Digits(value.within(2..=16)? as u8));
        type Read<'r> = &'r dyn Fn(Value) -> Result<Alphabet, Problem>;
        let readers: [(_, Read); 3] = [(self.symbols, &symbols), (self.game, &game), (self.states, &states)];
        let mut first: Option<(Place, Alphabet)> = None;
        for (value, read) in readers.into_iter().filter_map(|(field, read)| Some((field?, read))) {
            let alphabet = read(value)?;
            let states = alphabet.states();
            let (place, earlier) = first.get_or_insert((value.place, alphabet));
            if earlier.states() != states {
                return Err(value
                    .invalid(format_args!("gives {states} states, but {place} gives {}. Keep one", earlier.states())));
            }
        }
        Ok(first.map(|(_, alphabet)| alphabet))
    }
}

impl<'a> PressFields<'a> {
    /// The first field that changes what a press does.
    pub fn first_given(&self) -> Result<Option<Value<'a>>, Problem> {
        let locks = self.locked.filter(|locked| locked.each(0, |_| Ok(())).is_err());
        Ok(self.pattern.or(flag_or(self.wrap, false)?.then_some(self.wrap).flatten()).or(locks).or(self.buttons))
    }

    /// Gives `rules` their buttons, and checks their size. `board` is where that size came from.
    pub fn apply(&self, mut rules: Rules, board: Place, limits: &Limits) -> Result<Rules, Problem> {
        if let Some(buttons) = self.buttons {
            if let Some(other) = (Self { buttons: None, ..*self }).first_given()? {
                return Err(other.invalid("cannot go with `buttons`, which list what each press does. Keep one"));
            }
            rules.buttons = Buttons::Listed { lists: lists(buttons, &rules, limits)?, on_cells: false };
        } else {
            let pattern = self.pattern.map_or_else(|| Ok(Pattern::plus()), |value| pattern(value, limits))?;
            let lock = |value| Ok(cell(&Object::within(value, &[&["row", "col"]])?, &rules)? as u32);
            let mut locked = self.locked.map_or(Ok(Vec::new()), |value| value.list(limits.max_cells, lock))?;
            locked.retain(|&cell| !rules.is_hole(cell as usize));
            rules.buttons = Buttons::pattern(pattern, flag_or(self.wrap, false)?, locked);
        }
        check_size(&rules, limits).map_err(|problem| board.blame(problem))?;
        Ok(rules)
    }
}

/// The index of the cell at an object's `row` and `col`.
pub fn cell(object: &Object, rules: &Rules) -> Result<usize, Problem> {
    let along = |name, len: usize| object.require(name)?.within(0..=len as i64 - 1);
    Ok(along("row", rules.rows)? as usize * rules.cols + along("col", rules.cols)? as usize)
}

fn pattern(value: Value, limits: &Limits) -> Result<Pattern, Problem> {
    if !value.opens_with('[') {
        return Ok(Pattern::named(Pattern::NAMES[value.named(&Pattern::NAMES)?]).expect("it is one of the names"));
    }
    let reach = limits.max_offset_reach;
    let step = |step: Value| match step.integer() {
        Some(by) if by.unsigned_abs() <= reach as u64 => Ok(by as i8),
        Some(by) => Err(step.place.refuse(Code::LimitExceeded, format_args!("is {by}, and the limit is ±{reach}"))),
        None => Err(step.expected("a whole number")),
    };
    let offset = |offset: Value| match offset.list(2, Ok).as_deref() {
        Ok(&[row, col]) => Ok((step(row)?, step(col)?)),
        _ => Err(offset.expected("a [row, col] offset, such as [0,1]")),
    };
    Ok(Pattern::offsets(value.some(limits.max_offsets, offset)?))
}

fn lists(buttons: Value, rules: &Rules, limits: &Limits) -> Result<Vec<Vec<u32>>, Problem> {
    let (cells, mut entries, mut on_hole) = (rules.cells(), 0, None);
    let mut index = |entry: Value| {
        entries += 1;
        if entries > limits.max_button_entries {
            let rest = format!("list more than the limit of {} cells together", limits.max_button_entries);
            return Err(buttons.place.refuse(Code::LimitExceeded, rest));
        }
        let cell = entry.within(0..=cells as i64 - 1)? as usize;
        on_hole = on_hole.or(rules.is_hole(cell).then_some(entry.place));
        Ok(cell as u32)
    };
    let lists = buttons.some(limits.max_buttons, |button| button.list(usize::MAX, &mut index))?;
    if cells >= 3 && lists.iter().all(|list| list.len() == cells && list.iter().all(|&entry| entry <= 1)) {
        let rest = "look like a matrix of 0s and 1s. List the indices of each button's cells: [0,2] for [1,0,1]";
        return Err(buttons.place.refuse(Code::AmbiguousBoard, rest));
    }
    on_hole
        .map_or(Ok(lists), |place| Err(place.refuse(Code::InvalidField, "is a hole, which cannot advance. Remove it")))
}

fn check_size(rules: &Rules, limits: &Limits) -> Result<(), Problem> {
    let Rules { rows, cols, .. } = *rules;
    let (kind, side) = match &rules.buttons {
        _ if rules.is_plain() => ("a plain board", limits.max_plain_side),
        Buttons::Listed { .. } if rules.cells() <= limits.max_general_side.pow(2) => return Ok(()),
        Buttons::Pattern { pattern: Pattern::RowColumn, .. } => ("`row_column`", limits.max_row_column_side),
        _ => ("holes, other rules or more than 3 states", limits.max_general_side),
    };
    if rows.max(cols) <= side {
        return Ok(());
    }
    Err(Code::LimitExceeded.because(format!("The board is {rows}×{cols}, and the limit for {kind} is {side}×{side}.")))
}
