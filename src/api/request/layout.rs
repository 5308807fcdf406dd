//! Reads `layout` and `edges`, which say which cells are neighbours.

use super::field::{Field, Index, List, flag_or, given};
use super::rules::PressFields;
use super::value::{Place, Value};
use crate::api::shapes::{Edge, Layout};
use crate::api::{Limits, Problem};
use crate::puzzle::Rules;

impl<'a> PressFields<'a> {
    pub fn layout(&self) -> Result<Layout, Problem> {
        self.layout.map_or(Ok(Layout::Grid), Field::variant)
    }

    pub fn is_hex(&self) -> Result<bool, Problem> {
        Ok(self.layout()? == Layout::Hex)
    }

    /// The field that takes the board off the grid.
    pub fn off_grid(&self) -> Result<Option<Value<'a>>, Problem> {
        let is_grid = self.layout()? == Layout::Grid;
        Ok(given(self.layout)
            .filter(|_| !is_grid)
            .or(given(self.edges)))
    }

    /// Lays a rectangle out. A `hex` board, or a cube of a given side, has its layout already.
    pub fn lay_out(&self, rules: Rules, board: Place, limits: &Limits) -> Result<Rules, Problem> {
        let Some(field) = self.off_grid()? else {
            return Ok(rules);
        };
        let second =
            given(self.edges).filter(|_| self.layout().is_ok_and(|layout| layout != Layout::Grid));
        if let Some(other) =
            second.or(given(self.wrap).filter(|_| flag_or(self.wrap, false).unwrap_or(true)))
        {
            return Err(other.invalid(format_args!(
                "cannot go with {}, which says which cells are neighbours. Keep one",
                field.place
            )));
        }
        let laid_out = match (self.edges, self.layout()?) {
            _ if *rules.layout() != crate::puzzle::Layout::Grid => Ok(rules),
            (Some(edges), _) => {
                let edges = edges.map(limits.max_edges(), |pair| {
                    edge(pair, rules.cells(), |cell| rules.is_hole(cell))
                })?;
                rules.with_edges(edges)
            }
            (_, Layout::HexOddRows) => rules.with_hex_odd_rows(),
            (_, Layout::HexEvenRows) => rules.with_hex_even_rows(),
            _ => rules.with_cube_net(),
        };
        laid_out.map_err(|error| board.blame(error))
    }
}

/// An edge between two of so many cells.
pub fn edge(
    pair: Field<Edge>,
    cells: usize,
    is_hole: impl Fn(usize) -> bool,
) -> Result<[usize; 2], Problem> {
    let Ok(&[from, to]) = pair.typed::<List<Index>>().map(2, Ok).as_deref() else {
        return Err(pair.expected("a pair of cells, such as [0,1]"));
    };
    let end = |end: Field<Index>| match end.below(cells) {
        Ok(cell) if is_hole(cell) => {
            Err(end.invalid("is a hole, which has no neighbours. Remove the edge"))
        }
        Err(_) if end.integer().is_some() => Err(end.invalid(format_args!(
            "is off the board, whose cells count from 0 to {} in reading order",
            cells - 1
        ))),
        cell => cell,
    };
    match [end(from)?, end(to)?] {
        [from, to] if from == to => Err(pair.invalid(
            "joins a cell to itself. Remove it: `pattern` says whether a press moves its own cell",
        )),
        ends => Ok(ends),
    }
}
