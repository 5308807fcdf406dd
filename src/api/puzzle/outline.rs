//! Reads the size, rules and goal of a request that has no board. They come as a blank puzzle.

use super::board::SizeFields;
use super::game::GameFields;
use super::goal::goal_sheet;
use super::parsed::ParsedPuzzle;
use super::rules::{RuleFields, cells_reached, read_rules};
use super::terms::TermFields;
use super::whole::{PuzzleFields, read_puzzle, with_goal};
use crate::api::read::{Count, Fields, Given, Place, Quota, count_or, fields, given};
use crate::api::shapes::{self, Layout};
use crate::api::{Limit, Limits, Problem};
use crate::error::Error;
use crate::puzzle::notation::{Alphabet, Sheet};
use crate::puzzle::{ReadBoard, Rules};

const USUAL_SIDE: usize = 6;
const USUAL_HEXAGON_SIDE: usize = 4;
const USUAL_CUBE_SIDE: usize = 3;

fields! {
    pub struct RectangleFields<'a> {
        /// By default 6. With `buttons`, `masks` or `edges` and no size, the board has the size of
        /// the goal board, or else is one row that is just long enough.
        #[flag = "The board's rows [default: 6]"]
        pub rows: Given<'a, Count>,
        /// By default 6.
        #[flag = "The board's columns [default: 6]"]
        pub cols: Given<'a, Count>,
    }
}

fields! {
    pub struct OutlineFields<'a> {
        pub game: GameFields<'a>,
        pub rules: RuleFields<'a>,
        #[hidden]
        pub terms: TermFields<'a>,
        pub rectangle: RectangleFields<'a>,
        /// A board whose size and holes are kept. It cannot go with `rows`, `cols` or `side`.
        #[flag = "A board whose size and holes are kept, such as _00/000"]
        pub shape: Given<'a, shapes::Board>,
        /// The cells along each side of a `hex` board (by default 4) or a `cube` (3). It cannot go
        /// with `rows` or `cols`.
        #[flag = "The side of a hex board or a cube"]
        pub side: Given<'a, Count>,
    }
}

/// Whether the field of this name gives a size or a rule. A goal is neither.
pub fn gives_size_or_rules(name: &str) -> bool {
    name != "goal" && OutlineFields::names().find(name).is_some()
}

/// A puzzle whose size comes from `shape`, from `side`, or from `rows` and `cols`.
pub fn read_outline(fields: &OutlineFields, quota: &Quota) -> Result<ParsedPuzzle, Problem> {
    let limits = quota.limits;
    let RectangleFields { rows, cols } = fields.rectangle;
    fields.game.refuse_sizes()?;
    if let Some(field) = fields.terms.first_given() {
        return Err(field.invalid("is only for solve, batch and check. Leave it out"));
    }
    if let Some(shape) = fields.shape {
        shape.refuse_beside(&[given(rows), given(cols), given(fields.side)])?;
        let puzzle = PuzzleFields {
            size: SizeFields::default(),
            game: fields.game,
            rules: fields.rules,
            terms: fields.terms,
        };
        return read_puzzle(*shape, &puzzle, limits);
    }
    let layout = fields.rules.layout()?;
    if matches!(layout, Layout::Hex | Layout::Cube) {
        return read_hexagon_or_cube(fields, layout, limits);
    }
    if let Some(side) = fields.side {
        let rest = "goes with the layouts `hex` and `cube`. Give `rows` and `cols`";
        return Err(side.invalid(rest));
    }
    read_rectangle(fields, longest_side(limits), quota)
}

/// The longest side that any rules allow. Those that are not plain may have all their cells in one
/// row.
fn longest_side(limits: &Limits) -> Limit {
    let listed_cells = limits.max_general_side.pow(2);
    if listed_cells < limits.max_plain_side {
        limits.max_plain_side()
    } else {
        limits.max_general_side().derived(listed_cells)
    }
}

/// A puzzle of `rows` by `cols`, neither of which may be given as more than `longest`.
pub fn read_rectangle(
    fields: &OutlineFields,
    longest: Limit,
    quota: &Quota,
) -> Result<ParsedPuzzle, Problem> {
    let limits = quota.limits;
    let alphabet = fields.game.alphabet_or_usual(limits)?;
    let Rectangle { rows, cols } = rectangle_size(fields, &alphabet, longest, limits)?;

    // A board that is too large is the fault of its longer side.
    let longer = if rows >= cols { "rows" } else { "cols" };
    let place = Place::default().field(longer);
    let cells = rows.saturating_mul(cols);
    quota
        .check_cells(cells)
        .map_err(|problem| place.blame(problem))?;
    let bare = Rules::grid(rows, cols, alphabet.states()).map_err(|error| place.blame(error))?;
    let rules = read_rules(bare, &fields.rules, place, limits)?;
    with_goal(ReadBoard::blank(rules, alphabet), &fields.game, limits)
}

struct Rectangle {
    rows: usize,
    cols: usize,
}

fn rectangle_size(
    fields: &OutlineFields,
    alphabet: &Alphabet,
    longest: Limit,
    limits: &Limits,
) -> Result<Rectangle, Problem> {
    let RectangleFields { rows, cols } = fields.rectangle;
    let has_size = rows.is_some() || cols.is_some();
    // Lists of cells tell how many there must be, but not how they stand in rows.
    if !has_size && let Some(cells) = cells_reached(&fields.rules, limits)? {
        let goal = match fields.game.goal {
            Some(goal) => goal_sheet(*goal, alphabet, limits)?,
            None => None,
        };
        return Ok(match goal {
            Some(Sheet { rows, cols, .. }) => Rectangle { rows, cols },
            None => Rectangle {
                rows: 1,
                cols: cells,
            },
        });
    }
    Ok(Rectangle {
        rows: count_or(rows, USUAL_SIDE, longest)?,
        cols: count_or(cols, USUAL_SIDE, longest)?,
    })
}

fn read_hexagon_or_cube(
    fields: &OutlineFields,
    layout: Layout,
    limits: &Limits,
) -> Result<ParsedPuzzle, Problem> {
    if let Some(size) = fields.rectangle.rows.or(fields.rectangle.cols) {
        return Err(size.invalid("cannot go with this `layout`. Give its `side`, or a `shape`"));
    }
    let alphabet = fields.game.alphabet_or_usual(limits)?;
    let longest = limits.max_general_side();
    let bare = if layout == Layout::Hex {
        let side = count_or(fields.side, USUAL_HEXAGON_SIDE, longest)?;
        hexagon(side, alphabet.states())
    } else {
        let side = count_or(fields.side, USUAL_CUBE_SIDE, longest)?;
        Rules::cube(side, alphabet.states())
    };

    let place = Place::default().field("side");
    let bare = bare.map_err(|error| place.blame(error))?;
    let rules = read_rules(bare, &fields.rules, place, limits)?;
    with_goal(ReadBoard::blank(rules, alphabet), &fields.game, limits)
}

/// A regular hexagon. Its rows grow by a cell each down to the middle one, and then shrink again.
fn hexagon(side: usize, states: u8) -> Result<Rules, Error> {
    let middle = 2 * side - 1;
    let growing = side..=middle;
    let shrinking = (side..middle).rev();
    Rules::hex(growing.chain(shrinking), states)
}

#[cfg(test)]
mod tests {
    use super::hexagon;

    #[test]
    fn a_hexagon_of_side_three_has_five_rows() {
        let rules = hexagon(3, 2).unwrap();
        let lengths: Vec<usize> = (0..rules.rows()).map(|row| rules.row_len(row)).collect();
        assert_eq!(lengths, [3, 4, 5, 4, 3]);
    }
}
