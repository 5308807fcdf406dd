//! Reads the size, rules and goal of a request that has no board. They come as a blank puzzle.

use super::game::GameFields;
use super::goal::goal_sheet;
use super::parsed::ParsedPuzzle;
use super::rules::{RuleFields, Rulebook, cells_reached, read_rules};
use super::whole::{read_puzzle_on, with_goal};
use crate::api::read::{Count, Field, Object, Quota, count_or, fields};
use crate::api::shapes::{self, Layout};
use crate::api::{Limit, Limits, Problem};
use crate::error::Error;
use crate::puzzle::notation::{Alphabet, Sheet};
use crate::puzzle::{ReadBoard, Rules};

const USUAL_SIDE: usize = 6;
const USUAL_HEXAGON_SIDE: usize = 4;
const USUAL_CUBE_SIDE: usize = 3;

fields!(OutlineFields under "Puzzle" {
    /// By default 6. With `buttons`, `masks` or `edges` and no size, the board has the size of the
    /// goal board, or else is one row that is just long enough.
    #[flag = "The board's rows [default: 6]"]
    rows: Count,
    /// By default 6.
    #[flag = "The board's columns [default: 6]"]
    cols: Count,
});

fields!(ShapeFields under "Puzzle" {
    /// In place of `rows` and `cols`: a board whose size and holes are kept.
    #[flag = "A board whose size and holes are kept, such as _00/000"]
    #[clashes(rows, cols, side)]
    shape: shapes::Board,
    /// In their place too: the cells along each side of a `hex` board (by default 4) or a `cube`
    /// (3).
    #[flag = "The side of a hex board or a cube"]
    #[clashes(rows, cols)]
    side: Count,
});

/// Whether the field of this name gives a size or a rule. A goal is neither.
pub fn gives_size_or_rules(name: &str) -> bool {
    let groups = [
        OutlineFields::NAMES,
        ShapeFields::NAMES,
        GameFields::NAMES,
        RuleFields::NAMES,
    ];
    name != "goal" && groups.iter().any(|names| names.contains(&name))
}

/// A puzzle whose size comes from `shape`, from `side`, or from `rows` and `cols`.
pub fn read_outline(object: &Object, quota: &Quota) -> Result<ParsedPuzzle, Problem> {
    let limits = quota.limits;
    let fields = ShapeFields::of(object);
    if let Some(shape) = fields.shape {
        ShapeFields::GROUP.refuse_beside("shape", object)?;
        return read_puzzle_on(*shape, object, &mut Rulebook::default(), limits);
    }
    let layout = RuleFields::of(object).layout()?;
    if matches!(layout, Layout::Hex | Layout::Cube) {
        return read_hexagon_or_cube(object, layout, fields.side, limits);
    }
    if let Some(side) = fields.side {
        let rest = "goes with the layouts `hex` and `cube`. Give `rows` and `cols`";
        return Err(side.invalid(rest));
    }
    read_rectangle(object, longest_side(limits), quota)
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
    object: &Object,
    longest: Limit,
    quota: &Quota,
) -> Result<ParsedPuzzle, Problem> {
    let limits = quota.limits;
    let game = GameFields::of(object);
    let alphabet = game.alphabet_or_usual(limits)?;
    let Rectangle { rows, cols } = rectangle_size(object, &alphabet, longest, limits)?;

    // A board that is too large is the fault of its longer side.
    let longer = if rows >= cols { "rows" } else { "cols" };
    let place = object.place.field(longer);
    let cells = rows.saturating_mul(cols);
    quota
        .check_cells(cells)
        .map_err(|problem| place.blame(problem))?;
    let bare = Rules::grid(rows, cols, alphabet.states()).map_err(|error| place.blame(error))?;
    let rules = read_rules(bare, &RuleFields::of(object), place, limits)?;
    with_goal(ReadBoard::blank(rules, alphabet), &game, limits)
}

struct Rectangle {
    rows: usize,
    cols: usize,
}

fn rectangle_size(
    object: &Object,
    alphabet: &Alphabet,
    longest: Limit,
    limits: &Limits,
) -> Result<Rectangle, Problem> {
    let fields = OutlineFields::of(object);
    let has_size = fields.rows.is_some() || fields.cols.is_some();
    // Lists of cells tell how many there must be, but not how they stand in rows.
    if !has_size && let Some(cells) = cells_reached(&RuleFields::of(object), limits)? {
        let goal = match GameFields::of(object).goal {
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
        rows: count_or(fields.rows, USUAL_SIDE, longest)?,
        cols: count_or(fields.cols, USUAL_SIDE, longest)?,
    })
}

fn read_hexagon_or_cube(
    object: &Object,
    layout: Layout,
    side: Option<Field<Count>>,
    limits: &Limits,
) -> Result<ParsedPuzzle, Problem> {
    let outline = OutlineFields::of(object);
    if let Some(size) = outline.rows.or(outline.cols) {
        return Err(size.invalid("cannot go with this `layout`. Give its `side`, or a `shape`"));
    }
    let game = GameFields::of(object);
    let alphabet = game.alphabet_or_usual(limits)?;
    let longest = limits.max_general_side();
    let bare = if layout == Layout::Hex {
        let side = count_or(side, USUAL_HEXAGON_SIDE, longest)?;
        hexagon(side, alphabet.states())
    } else {
        let side = count_or(side, USUAL_CUBE_SIDE, longest)?;
        Rules::cube(side, alphabet.states())
    };

    let place = object.place.field("side");
    let bare = bare.map_err(|error| place.blame(error))?;
    let rules = read_rules(bare, &RuleFields::of(object), place, limits)?;
    with_goal(ReadBoard::blank(rules, alphabet), &game, limits)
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
