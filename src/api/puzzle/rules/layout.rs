//! Reads `layout` and `edges`, which say which cells are neighbours.

use super::fields::RuleFields;
use crate::api::read::{Field, Index, List, Place, Value, given, given_unless_false};
use crate::api::shapes::{Edge, Layout};
use crate::api::{Limits, Problem};
use crate::puzzle::{self, Rules};

/// Lays a rectangle out. If it does not fit the layout, the fault is that of the `board`.
pub fn with_layout(
    rules: Rules,
    fields: &RuleFields,
    board: Place,
    limits: &Limits,
) -> Result<Rules, Problem> {
    let Some(field) = fields.off_grid()? else {
        return Ok(rules);
    };
    refuse_others(field, fields)?;

    // A `hex` board, or a cube of a given side, has its layout already.
    if *rules.layout() != puzzle::Layout::Grid {
        return Ok(rules);
    }
    let laid_out = if let Some(edges) = fields.edges {
        let edges = edges.read_each(limits.max_edges(), |edge| {
            read_edge(edge, rules.cells(), |cell| rules.is_hole(cell))
        })?;
        rules.with_edges(edges)
    } else {
        match fields.layout()? {
            Layout::HexOddRows => rules.with_hex_odd_rows(),
            Layout::HexEvenRows => rules.with_hex_even_rows(),
            _ => rules.with_cube_net(),
        }
    };
    laid_out.map_err(|error| board.blame(error))
}

/// Refuses any field beside `field` that also says which cells are neighbours.
fn refuse_others(field: Value, fields: &RuleFields) -> Result<(), Problem> {
    let edges_beside_a_layout = match fields.layout()? {
        Layout::Grid => None,
        _ => given(fields.edges),
    };
    match edges_beside_a_layout.or(given_unless_false(fields.wrap)) {
        Some(other) => Err(other.invalid(format_args!(
            "cannot go with {}, which says which cells are neighbours. Keep one",
            field.place
        ))),
        None => Ok(()),
    }
}

/// An edge between two of so many cells.
pub fn read_edge(
    edge: Field<Edge>,
    cells: usize,
    is_hole: impl Fn(usize) -> bool,
) -> Result<[usize; 2], Problem> {
    let Some([from, to]) = edge.typed::<List<Index>>().pair() else {
        return Err(edge.expected("a pair of cells, such as [0,1]"));
    };
    let from = read_end(from, cells, &is_hole)?;
    let to = read_end(to, cells, &is_hole)?;
    if from == to {
        return Err(edge.invalid(
            "joins a cell to itself. Remove it: `pattern` says whether a press moves its own cell",
        ));
    }
    Ok([from, to])
}

fn read_end(
    end: Field<Index>,
    cells: usize,
    is_hole: impl Fn(usize) -> bool,
) -> Result<usize, Problem> {
    match end.below(cells) {
        Ok(cell) if is_hole(cell) => {
            Err(end.invalid("is a hole, which has no neighbours. Remove the edge"))
        }
        Ok(cell) => Ok(cell),
        Err(_) if end.integer().is_some() => Err(end.invalid(format_args!(
            "is off the board, whose cells count from 0 to {} in reading order",
            cells - 1
        ))),
        Err(problem) => Err(problem),
    }
}
