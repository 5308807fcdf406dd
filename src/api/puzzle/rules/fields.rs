//! The fields that say what a press does, and what can be told from them with no board.

use crate::api::Problem;
use crate::api::read::{Given, Index, List, Value, bool_or, fields, given};
use crate::api::shapes::{self, Layout};

fields! {
    pub struct RuleFields<'a> {
        /// By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i
        /// of `buttons` or `masks` sits on cell i.
        #[flag = "Which presses may be made: free, lit, unlit, alternate, or bounded for end stops"]
        pub mode: Given<'a, shapes::Mode>,
        /// Only with the mode `alternate`. By default either.
        #[flag = "With --mode alternate, the kind of the first press: lit or unlit"]
        pub first: Given<'a, shapes::First>,
        /// Whether each button can also be pressed backwards, which undoes one press and counts as one
        /// move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        #[by_default = false]
        #[flag = "Each button can also be pressed backwards"]
        pub reversible: Given<'a, bool>,
        /// How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        #[flag = "grid, hex, hex_odd_rows, hex_even_rows or cube"]
        pub layout: Given<'a, shapes::Layout>,
        /// A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pub edges: Given<'a, List<shapes::Edge>>,
        /// What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        #[flag = "plus, diagonal, square, knight, row_column or neighbours"]
        pub pattern: Given<'a, shapes::Pattern>,
        /// Whether opposite edges meet. A cell that one press reaches twice advances once.
        #[by_default = false]
        #[flag = "Opposite edges meet"]
        pub wrap: Given<'a, bool>,
        /// Cells that change but cannot be pressed.
        pub locked: Given<'a, List<shapes::Cell>>,
        /// For each button, the row-major indices of the cells that it advances. An index listed
        /// twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or
        /// `edges`.
        #[flag = "Your own buttons, each as the cells that it moves: 0,1/1,2 or '0,1 1,2'"]
        pub buttons: Given<'a, List<List<Index>, 1>>,
        /// For each button, how far it moves each cell, in reading order. A negative number moves the
        /// cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
        #[flag = "The same, as how far each moves every cell: 1,1,0/0,1,-1 or '110 011'"]
        pub masks: Given<'a, List<shapes::Mask, 1>>,
    }
}

impl<'a> RuleFields<'a> {
    pub fn layout(&self) -> Result<Layout, Problem> {
        match self.layout {
            Some(field) => field.variant(),
            None => Ok(Layout::Grid),
        }
    }

    /// The field that takes the board off the grid.
    pub fn off_grid(&self) -> Result<Option<Value<'a>>, Problem> {
        if self.layout()? == Layout::Grid {
            Ok(given(self.edges))
        } else {
            Ok(given(self.layout))
        }
    }

    /// The first field that changes what a press does.
    pub fn first_given(&self) -> Result<Option<Value<'a>>, Problem> {
        let wrap = if bool_or(self.wrap, false)? {
            given(self.wrap)
        } else {
            None
        };
        let locked = given(self.locked).filter(|locked| !locked.is_empty_array());
        let off_grid = self.off_grid()?;
        Ok(given(self.pattern)
            .or(wrap)
            .or(locked)
            .or(given(self.buttons))
            .or(given(self.masks))
            .or(off_grid))
    }

    /// Whether any of these fields is a list that may be long.
    pub fn has_long_list(&self) -> bool {
        self.buttons.is_some()
            || self.masks.is_some()
            || self.edges.is_some()
            || self.locked.is_some()
    }
}
