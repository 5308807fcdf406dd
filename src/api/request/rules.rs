//! Reads the fields that say how a puzzle is played, and checks the size of a board against them.

use super::object::{Object, fields};
use super::value::{Place, Source, Value, flag_or};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::{Alphabet, narrow};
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
    /// The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
    #[schema(value_type = Option<shapes::Symbols>)]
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
    /// In place of `buttons`: for each button, how far it moves each cell, in reading order.
    #[schema(value_type = Option<Vec<shapes::Mask>>)]
    masks,
});

impl GameFields<'_> {
    /// The alphabet that `game`, `states` and `symbols` agree on, if any is given.
    pub fn alphabet(&self, limits: &Limits) -> Result<Option<Alphabet>, Problem> {
        let symbols = |value: Value| {
            let word = |word: Value| match word.opens_with('[') || word.opens_with('{') || word.is_null() {
                true => Err(word.expected("a word")),
                false => word.name(limits).map(String::from),
            };
            let alphabet = match (value.string(), value.source) {
                // A query string or a flag has no lists.
                (_, Source::Text(text)) if text.contains(',') => {
                    let part = |part| word(Value { source: Source::Text(str::trim(part)), ..value });
                    Alphabet::words(text.split(',').take(17).map(part).collect::<Result<_, _>>()?)
                }
                (Some(text), _) => Alphabet::symbols(&text),
                _ if value.opens_with('[') => Alphabet::words(value.list(limits.max_buttons(), word)?),
                _ => return Err(value.expected(r#"a string, such as "NESW", or a list of words"#)),
            };
            alphabet.map_err(|error| value.place.blame(error))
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
        Ok(self
            .pattern
            .or(flag_or(self.wrap, false)?.then_some(self.wrap).flatten())
            .or(locks)
            .or(self.buttons)
            .or(self.masks))
    }

    /// How many cells there must be for `buttons` or `masks`, if either is given.
    pub fn cells_reached(&self, limits: &Limits) -> Result<Option<usize>, Problem> {
        let mut cells = 1;
        let largest = limits.max_general_side.pow(2) as i64 - 1;
        let reach = |button: Value| match self.buttons {
            Some(_) => button
                .each(usize::MAX, |cell| cell.within(0..=largest).map(|cell| cells = cells.max(cell as usize + 1))),
            None => mask(button, |_, _| Ok(())).map(|len| cells = cells.max(len)),
        };
        let read = self.buttons.or(self.masks).map(|field| field.each(limits.max_buttons(), reach)).transpose()?;
        Ok(read.map(|()| cells))
    }

    /// Gives `rules` their buttons, and checks their size. `board` is where that size came from.
    pub fn apply(&self, mut rules: Rules, board: Place, limits: &Limits) -> Result<Rules, Problem> {
        if let Some(field) = self.buttons.or(self.masks) {
            let others = Self { buttons: None, masks: self.buttons.and(self.masks), ..*self };
            if let Some(other) = others.first_given()? {
                return Err(other.invalid(format_args!(
                    "cannot go with {}, which list what each press does. Keep one",
                    field.place
                )));
            }
            let read = if self.buttons.is_some() { lists } else { masks };
            rules.buttons = Buttons::Listed { lists: read(field, &rules, limits)?, on_cells: false };
        } else {
            let pattern = self.pattern.map_or_else(|| Ok(Pattern::plus()), |value| pattern(value, limits))?;
            let lock = |value| Ok(cell(&Object::within(value, &[&["row", "col"]])?, &rules)? as u32);
            let mut locked = self.locked.map_or(Ok(Vec::new()), |value| value.list(limits.max_cells(), lock))?;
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
        Some(by) => Err(step
            .place
            .refuse(Code::LimitExceeded, format_args!("is {by}, and the limit is ±{}", limits.max_offset_reach()))),
        None => Err(step.expected("a whole number")),
    };
    let offset = |offset: Value| match offset.list(2, Ok).as_deref() {
        Ok(&[row, col]) => Ok((step(row)?, step(col)?)),
        _ => Err(offset.expected("a [row, col] offset, such as [0,1]")),
    };
    Ok(Pattern::offsets(value.some(limits.max_offsets(), offset)?))
}

fn lists(buttons: Value, rules: &Rules, limits: &Limits) -> Result<Vec<Vec<u32>>, Problem> {
    let (cells, mut entries, mut on_hole) = (rules.cells(), 0, None);
    let mut index = |entry: Value| {
        count_entries(&mut entries, 1, buttons, limits)?;
        let cell = entry.within(0..=cells as i64 - 1)? as usize;
        on_hole = on_hole.or(rules.is_hole(cell).then_some(entry.place));
        Ok(cell as u32)
    };
    let lists = buttons.some(limits.max_buttons(), |button| button.list(usize::MAX, &mut index))?;
    if looks_like_masks(&lists, cells) {
        let rest = "look like a matrix of 0s and 1s. Send that as `masks`, or list the indices of each button's cells";
        return Err(buttons.place.refuse(Code::AmbiguousBoard, rest));
    }
    on_hole
        .map_or(Ok(lists), |place| Err(place.refuse(Code::InvalidField, "is a hole, which cannot advance. Remove it")))
}

/// Whether lists of indices could as well be rows of a matrix.
pub fn looks_like_masks(lists: &[Vec<u32>], cells: usize) -> bool {
    cells >= 3 && lists.iter().all(|list| list.len() == cells && list.iter().all(|&entry| entry <= 1))
}

fn count_entries(entries: &mut usize, more: usize, field: Value, limits: &Limits) -> Result<(), Problem> {
    *entries += more;
    let rest = || format!("make more steps together than the limit of {}", limits.max_button_entries());
    if *entries > limits.max_button_entries { Err(field.place.refuse(Code::LimitExceeded, rest())) } else { Ok(()) }
}

/// Visits each cell of a mask with its steps, and gives their number.
fn mask(mask: Value, mut visit: impl FnMut(usize, usize) -> Result<(), Problem>) -> Result<usize, Problem> {
    let mut cells = 0;
    let mut next = |steps: usize| visit(cells, steps).map(|()| cells += 1);
    let expected = || mask.expected(r#"a list of numbers, or a string with one digit for each cell, such as "110""#);
    match mask.string() {
        Some(text) => narrow(&text).chars().filter(|&symbol| symbol != '/').try_for_each(|digit| {
            next(if digit == '_' { 0 } else { digit.to_digit(16).ok_or_else(expected)? as usize })
        })?,
        None if mask.opens_with('[') => {
            mask.each(usize::MAX, |steps| next(if steps.is_null() { 0 } else { steps.within(0..=15)? as usize }))?;
        }
        None => return Err(expected()),
    }
    Ok(cells)
}

fn masks(masks: Value, rules: &Rules, limits: &Limits) -> Result<Vec<Vec<u32>>, Problem> {
    let mut entries = 0;
    masks.some(limits.max_buttons(), |button| {
        let mut list = Vec::new();
        let len = mask(button, |cell, steps| {
            if steps > 0 && rules.is_hole(cell) {
                return Err(button.invalid(format_args!("moves cell {cell}, which is a hole. Write 0 there")));
            }
            count_entries(&mut entries, steps, masks, limits).map(|()| list.resize(list.len() + steps, cell as u32))
        })?;
        let misfit =
            || button.invalid(format_args!("has {len} cells, but the board has {}, holes included", rules.cells()));
        if len == rules.cells() { Ok(list) } else { Err(misfit()) }
    })
}

fn check_size(rules: &Rules, limits: &Limits) -> Result<(), Problem> {
    let Rules { rows, cols, .. } = *rules;
    let (kind, side) = match &rules.buttons {
        _ if rules.is_plain() => ("a plain board", limits.max_plain_side()),
        Buttons::Listed { .. } if rules.cells() <= limits.max_general_side.pow(2) => return Ok(()),
        Buttons::Pattern { pattern: Pattern::RowColumn, .. } => ("`row_column`", limits.max_row_column_side()),
        _ => ("holes, other rules or more than 3 states", limits.max_general_side()),
    };
    if rows.max(cols) <= side.most {
        return Ok(());
    }
    Err(Code::LimitExceeded
        .because(format!("The board is {rows}×{cols}, and the limit on a side for {kind} is {side}.")))
}
