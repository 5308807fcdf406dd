//! Reads the fields that say how a puzzle is played, and checks the size of a board against them.

use super::field::{Field, Index, List, Whole, flag_or, given};
use super::layout::edge;
use super::object::{Object, fields};
use super::value::{Place, Source, Value};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::{Alphabet, narrow};
use crate::puzzle::{Buttons, Layout, Pattern, Reach, Rules, Touch, cells_of, effect_of};

fields!(GameFields, WrittenGame {
    /// `flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board's symbols show.
    game: shapes::Game,
    /// By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.
    goal: shapes::Goal,
    /// How many states a cell has. In strings, a cell is one hex digit.
    states: Whole<2, 16>,
    /// The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
    symbols: shapes::Symbols,
});

fields!(PressFields, WrittenPresses {
    /// By default `free`. In any other, order matters, and button i of `buttons` or `masks` sits on cell i.
    mode: shapes::Mode,
    /// With the mode `alternate`. By default either.
    first: shapes::First,
    /// How the cells lie. By default `grid`.
    layout: shapes::Layout,
    /// In place of `layout` and `wrap`: a graph, as the pairs of cells that are neighbours.
    edges: List<shapes::Edge>,
    /// What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
    pattern: shapes::Pattern,
    /// Whether opposite edges meet. A cell that one press reaches twice advances once.
    wrap: bool,
    /// Cells that change but cannot be pressed.
    locked: List<shapes::Cell>,
    /// In place of `pattern`, `wrap` and `locked`: for each button, the row-major indices of the
    /// cells that it advances. An index listed twice advances twice.
    buttons: List<List<Index>, 1>,
    /// In place of `buttons`: for each button, how far it moves each cell, in reading order.
    masks: List<shapes::Mask, 1>,
});

impl GameFields<'_> {
    /// The alphabet that `game`, `states` and `symbols` agree on, if any is given.
    pub fn alphabet(&self, limits: &Limits) -> Result<Option<Alphabet>, Problem> {
        let symbols = |value: Value| {
            let word = |word: Value| match word.opens_with('[')
                || word.opens_with('{')
                || word.is_null()
            {
                true => Err(word.expected("a word")),
                false => word.name(limits).map(String::from),
            };
            let alphabet = match (value.string(), value.source) {
                // A query string or a flag has no lists.
                (_, Source::Text(text)) if text.contains(',') => {
                    let part = |part| {
                        word(Value {
                            source: Source::Text(str::trim(part)),
                            ..value
                        })
                    };
                    Alphabet::words(
                        text.split(',')
                            .take(17)
                            .map(part)
                            .collect::<Result<_, _>>()?,
                    )
                }
                (Some(text), _) => Alphabet::symbols(&text),
                _ if value.opens_with('[') => Alphabet::words(
                    value
                        .typed::<List<Value>>()
                        .map(limits.max_buttons(), |item| word(*item))?,
                ),
                _ => return Err(value.expected(r#"a string, such as "NESW", or a list of words"#)),
            };
            alphabet.map_err(|error| value.place.blame(error))
        };
        let game = |game| {
            if game == shapes::Game::FlipFlop {
                Alphabet::Colours
            } else {
                Alphabet::Digits(2)
            }
        };
        let named = [
            self.symbols.map(|field| (*field, symbols(*field))),
            self.game.map(|field| (*field, field.variant().map(game))),
            self.states.map(|field| {
                (
                    *field,
                    field.get().map(|states| Alphabet::Digits(states as u8)),
                )
            }),
        ];
        let mut first: Option<(Place, Alphabet)> = None;
        for (value, alphabet) in named.into_iter().flatten() {
            let alphabet = alphabet?;
            let states = alphabet.states();
            let (place, earlier) = first.get_or_insert((value.place, alphabet));
            if earlier.states() != states {
                return Err(value.invalid(format_args!(
                    "gives {states} states, but {place} gives {}. Keep one",
                    earlier.states()
                )));
            }
        }
        Ok(first.map(|(_, alphabet)| alphabet))
    }
}

impl<'a> PressFields<'a> {
    /// The first field that changes what a press does.
    pub fn first_given(&self) -> Result<Option<Value<'a>>, Problem> {
        let locks = self
            .locked
            .filter(|locked| locked.each(0, |_| Ok(())).is_err());
        let wrap = flag_or(self.wrap, false)?.then_some(self.wrap).flatten();
        Ok(given(self.pattern)
            .or(given(wrap))
            .or(given(locks))
            .or(given(self.buttons))
            .or(given(self.masks))
            .or(self.off_grid()?))
    }

    /// Whether any of these fields is a list that may be long.
    pub fn has_long_list(&self) -> bool {
        self.buttons.is_some()
            || self.masks.is_some()
            || self.edges.is_some()
            || self.locked.is_some()
    }

    /// How many cells there must be for `buttons`, `masks` or `edges`, if any is given.
    pub fn cells_reached(&self, limits: &Limits) -> Result<Option<usize>, Problem> {
        let mut cells = 1;
        let (most, limit) = (limits.max_general_side.pow(2), limits.max_buttons());
        match (self.buttons, self.masks, self.edges) {
            (.., Some(edges)) => edges.each(limits.max_edges(), |pair| {
                edge(pair, most, |_| false).map(|[from, to]| cells = cells.max(from.max(to) + 1))
            })?,
            (Some(buttons), ..) => buttons.each(limit, |button| {
                button.each(usize::MAX, |cell| {
                    cell.below(most).map(|cell| cells = cells.max(cell + 1))
                })
            })?,
            (_, Some(masks), _) => masks.each(limit, |button| {
                mask(button, |_, _| Ok(())).map(|len| cells = cells.max(len))
            })?,
            _ => return Ok(None),
        }
        Ok(Some(cells))
    }

    /// Gives `rules` their buttons, and checks their size. `board` is where that size came from.
    pub fn apply(&self, mut rules: Rules, board: Place, limits: &Limits) -> Result<Rules, Problem> {
        if let Some(field) = given(self.buttons).or(given(self.masks)) {
            let others = Self {
                buttons: None,
                masks: self.buttons.and(self.masks),
                ..*self
            };
            if let Some(other) = others.first_given()? {
                return Err(other.invalid(format_args!(
                    "cannot go with {}, which list what each press does. Keep one",
                    field.place
                )));
            }
            let effects = self.buttons.map_or_else(
                || masks(field.typed(), &rules, limits),
                |field| lists(field, &rules, limits),
            )?;
            rules = rules.listed(effects.into(), false)?;
        } else {
            rules = self.lay_out(rules, board, limits)?;
            if let Some(field) = self.pattern {
                rules = rules
                    .with_pattern(pattern(field, limits)?)
                    .map_err(|error| field.place.blame(error))?;
            }
            if let Some(field) = self.locked {
                let locked = field.map(limits.max_cells(), |item| {
                    cell(&Object::within(*item, &[&["row", "col"]])?, &rules)
                })?;
                rules = rules.with_locked(locked)?;
            }
            if flag_or(self.wrap, false)? {
                rules = rules.with_wrap()?;
            }
        }
        check_size(&rules, limits).map_err(|problem| board.blame(problem))?;
        self.with_mode(rules, limits)
    }
}

/// The index of the cell at an object's `row` and `col`.
pub fn cell(object: &Object, rules: &Rules) -> Result<usize, Problem> {
    let along = |name, len| object.require::<Index>(name)?.below(len);
    let row = along("row", rules.rows())?;
    Ok(row * rules.cols() + along("col", rules.row_len(row))?)
}

fn pattern(value: Field<shapes::Pattern>, limits: &Limits) -> Result<Pattern, Problem> {
    if !value.opens_with('[') {
        let named = value.one_of(Pattern::NAMES.into_iter().map(|name| (name, name)));
        return Ok(named
            .or_else(|problem| {
                value
                    .one_of([("neighbors", "neighbors")].into_iter())
                    .or(Err(problem))
            })?
            .parse()?);
    }
    let reach = limits.max_offset_reach;
    let step = |step: Value| match step.integer() {
        Some(by) if by.unsigned_abs() <= reach as u64 => Ok(by as i8),
        Some(by) => Err(step.place.refuse(
            Code::LimitExceeded,
            format_args!("is {by}, and the limit is ±{}", limits.max_offset_reach()),
        )),
        None => Err(step.expected("a whole number")),
    };
    let offset = |offset: Field<List<Value>>| match offset.map(2, |step| Ok(*step)).as_deref() {
        Ok(&[row, col]) => Ok((step(row)?, step(col)?)),
        _ => Err(offset.expected("a [row, col] offset, such as [0,1]")),
    };
    Ok(Pattern::offsets(
        value
            .typed::<List<_, 1>>()
            .map(limits.max_offsets(), offset)?,
    ))
}

fn lists(
    buttons: Field<List<List<Index>, 1>>,
    rules: &Rules,
    limits: &Limits,
) -> Result<Vec<Vec<Touch>>, Problem> {
    let (cells, mut entries, mut on_hole) = (rules.cells(), 0, None);
    let mut index = |entry: Field<Index>| {
        count_entries(&mut entries, 1, *buttons, limits)?;
        let cell = entry.below(cells)?;
        on_hole = on_hole.or(rules.is_hole(cell).then_some(entry.place));
        Ok(cell as u32)
    };
    let effects = buttons.map(limits.max_buttons(), |button| {
        Ok(effect_of(&button.map(usize::MAX, &mut index)?))
    })?;
    if looks_like_masks(&effects, cells) {
        let rest = "look like a matrix of 0s and 1s. Send that as `masks`, or list the indices of each button's cells";
        return Err(buttons.place.refuse(Code::AmbiguousBoard, rest));
    }
    on_hole.map_or(Ok(effects), |place| {
        Err(place.refuse(
            Code::InvalidField,
            "is a hole, which cannot advance. Remove it",
        ))
    })
}

/// Whether these buttons, written as lists of indices, could as well be rows of a matrix of 0s and 1s.
pub fn looks_like_masks(effects: &[Vec<Touch>], cells: usize) -> bool {
    let looks_like_a_row = |effect: &Vec<Touch>| {
        effect.iter().all(|touch| touch.cell <= 1) && cells_of(effect).count() == cells
    };
    cells >= 3 && effects.iter().all(looks_like_a_row)
}

fn count_entries(
    entries: &mut usize,
    more: usize,
    field: Value,
    limits: &Limits,
) -> Result<(), Problem> {
    *entries += more;
    let rest = || {
        format!(
            "make more steps together than the limit of {}",
            limits.max_button_entries()
        )
    };
    if *entries > limits.max_button_entries {
        Err(field.place.refuse(Code::LimitExceeded, rest()))
    } else {
        Ok(())
    }
}

/// Visits each cell of a mask with its steps, and gives their number.
fn mask(
    mask: Field<shapes::Mask>,
    mut visit: impl FnMut(usize, usize) -> Result<(), Problem>,
) -> Result<usize, Problem> {
    let mut cells = 0;
    let mut next = |steps: usize| visit(cells, steps).map(|()| cells += 1);
    let expected = || {
        mask.expected(
            r#"a list of numbers, or a string with one digit for each cell, such as "110""#,
        )
    };
    match mask.string() {
        Some(text) => narrow(&text)
            .chars()
            .filter(|&symbol| symbol != '/')
            .try_for_each(|digit| {
                next(if digit == '_' {
                    0
                } else {
                    digit.to_digit(16).ok_or_else(expected)? as usize
                })
            })?,
        None if mask.opens_with('[') => {
            let steps = mask.typed::<List<Whole<0, 15>>>();
            steps.each(usize::MAX, |steps| {
                next(if steps.is_null() {
                    0
                } else {
                    steps.get()? as usize
                })
            })?;
        }
        None => return Err(expected()),
    }
    Ok(cells)
}

fn masks(
    masks: Field<List<shapes::Mask, 1>>,
    rules: &Rules,
    limits: &Limits,
) -> Result<Vec<Vec<Touch>>, Problem> {
    let mut entries = 0;
    masks.map(limits.max_buttons(), |button| {
        let mut list = Vec::new();
        let len = mask(button, |cell, steps| {
            if steps > 0 && rules.is_hole(cell) {
                return Err(button.invalid(format_args!(
                    "moves cell {cell}, which is a hole. Write 0 there"
                )));
            }
            count_entries(&mut entries, steps, *masks, limits)?;
            if steps > 0 {
                list.push(Touch {
                    cell: cell as u32,
                    steps: steps as u32,
                });
            }
            Ok(())
        })?;
        let misfit = || {
            button.invalid(format_args!(
                "has {len} cells, but the board has {}, holes included",
                rules.cells()
            ))
        };
        if len == rules.cells() {
            Ok(list)
        } else {
            Err(misfit())
        }
    })
}

pub fn check_size(rules: &Rules, limits: &Limits) -> Result<(), Problem> {
    let (rows, cols) = (rules.rows(), rules.cols());
    let has_no_sides = matches!(
        (rules.buttons(), rules.layout()),
        (Buttons::Listed { .. }, _) | (_, Layout::Graph(_))
    );
    let (kind, side) = match rules.buttons() {
        _ if rules.is_plain() => ("a plain board", limits.max_plain_side()),
        _ if has_no_sides && rules.cells() <= limits.max_general_side.pow(2) => return Ok(()),
        Buttons::Pattern { pattern, .. } if *pattern.reach() == Reach::RowColumn => {
            ("`row_column`", limits.max_row_column_side())
        }
        _ => (
            "holes, other rules or more than 3 states",
            limits.max_general_side(),
        ),
    };
    if rows.max(cols) <= side.most {
        return Ok(());
    }
    Err(Code::LimitExceeded.because(format!(
        "The board is {rows}×{cols}, and the limit on a side for {kind} is {side}."
    )))
}
