//! The shape of a board and what each press does to it.

/// The cells that a press touches, relative to the pressed cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Sorted, distinct `(row, col)` offsets.
    Offsets(Vec<(i8, i8)>),
    RowColumn,
}

const PLUS: [(i8, i8); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

impl Pattern {
    pub const NAMES: [&str; 5] = ["plus", "diagonal", "square", "knight", "row_column"];

    pub fn named(name: &str) -> Option<Self> {
        let reaches: fn(i8, i8) -> bool = match name {
            "plus" => |r, c| r + c == 1,
            "diagonal" => |r, c| r * c == 1,
            "square" => |r, c| r < 2 && c < 2,
            "knight" => |r, c| r * c == 2,
            "row_column" => return Some(Self::RowColumn),
            _ => return None,
        };
        let near = (-2i8..=2).flat_map(|r| (-2i8..=2).map(move |c| (r, c)));
        Some(Self::offsets(near.filter(|&(r, c)| (r, c) == (0, 0) || reaches(r.abs(), c.abs())).collect()))
    }

    pub fn plus() -> Self {
        Self::Offsets(PLUS.to_vec())
    }

    pub fn offsets(mut offsets: Vec<(i8, i8)>) -> Self {
        offsets.sort_unstable();
        offsets.dedup();
        Self::Offsets(offsets)
    }
}

/// What can be pressed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Buttons {
    /// Every cell is a button with the `plus` pattern.
    Plus,
    /// Every cell is a button but the `locked` ones, whose indices are sorted.
    Pattern { pattern: Pattern, wrap: bool, locked: Vec<u32> },
    /// Each button lists the cells that it advances. With `on_cells`, button i sits on cell i.
    Listed { lists: Vec<Vec<u32>>, on_cells: bool },
}

impl Buttons {
    /// Buttons by pattern, in the one form that equal rules share.
    pub fn pattern(pattern: Pattern, wrap: bool, mut locked: Vec<u32>) -> Self {
        locked.sort_unstable();
        locked.dedup();
        if !wrap && locked.is_empty() && pattern == Pattern::plus() {
            return Self::Plus;
        }
        Self::Pattern { pattern, wrap, locked }
    }
}

/// Everything about a puzzle but its board and goal. Cells count in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub rows: usize,
    pub cols: usize,
    pub states: u8,
    /// Sorted indices of the missing cells.
    pub holes: Vec<u32>,
    pub buttons: Buttons,
}

impl Rules {
    pub fn plain(rows: usize, cols: usize, states: u8) -> Self {
        Self { rows, cols, states, holes: Vec::new(), buttons: Buttons::Plus }
    }

    /// Whether this is Lights Out or FlipFlop on a full rectangle.
    pub fn is_plain(&self) -> bool {
        self.states <= 3 && self.holes.is_empty() && self.buttons == Buttons::Plus
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    pub fn is_hole(&self, cell: usize) -> bool {
        self.holes.binary_search(&(cell as u32)).is_ok()
    }

    /// Whether button i sits on cell i, so that a press has a row and a column.
    pub fn buttons_on_cells(&self) -> bool {
        !matches!(self.buttons, Buttons::Listed { on_cells: false, .. })
    }

    /// The length of a grid of presses. Holes and locked cells have a place in it too.
    pub fn button_count(&self) -> usize {
        match &self.buttons {
            Buttons::Listed { lists, .. } => lists.len(),
            _ => self.cells(),
        }
    }

    pub fn is_pressable(&self, button: usize) -> bool {
        match &self.buttons {
            Buttons::Plus => !self.is_hole(button),
            Buttons::Pattern { locked, .. } => !self.is_hole(button) && locked.binary_search(&(button as u32)).is_err(),
            Buttons::Listed { .. } => true,
        }
    }

    /// The most steps that one press makes, over all the cells that it touches.
    pub fn reach(&self) -> usize {
        match &self.buttons {
            Buttons::Plus => PLUS.len(),
            Buttons::Pattern { pattern: Pattern::Offsets(offsets), .. } => offsets.len(),
            Buttons::Pattern { pattern: Pattern::RowColumn, .. } => self.rows + self.cols - 1,
            Buttons::Listed { lists, .. } => lists.iter().map(Vec::len).max().unwrap_or(0),
        }
    }

    /// The number of (button, cell) pairs, or a little more.
    pub fn entries(&self) -> usize {
        match &self.buttons {
            Buttons::Listed { lists, .. } => lists.iter().map(Vec::len).sum(),
            _ => self.cells() * self.reach(),
        }
    }

    /// The heap memory that these rules hold, or a little more.
    pub fn bytes(&self) -> usize {
        let buttons = match &self.buttons {
            Buttons::Plus => 0,
            Buttons::Pattern { locked, .. } => 4 * locked.len() + 256,
            Buttons::Listed { lists, .. } => lists.iter().map(|list| 4 * list.capacity() + 48).sum(),
        };
        4 * self.holes.capacity() + buttons
    }

    /// A board with every cell in `state`, and 0 at the holes.
    pub fn uniform(&self, state: u8) -> Vec<u8> {
        let mut cells = vec![state; self.cells()];
        self.holes.iter().for_each(|&hole| cells[hole as usize] = 0);
        cells
    }
}

/// Lists what each button touches.
pub struct Wiring<'a> {
    rules: &'a Rules,
    is_hole: Vec<bool>,
    touched: Vec<u32>,
}

impl<'a> Wiring<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut is_hole = vec![false; rules.cells()];
        rules.holes.iter().for_each(|&hole| is_hole[hole as usize] = true);
        Self { rules, is_hole, touched: Vec::new() }
    }

    /// The cells that `button` advances, each once for every step that it takes.
    pub fn touched(&mut self, button: usize) -> &[u32] {
        let Rules { rows, cols, .. } = *self.rules;
        let (row, col) = (button / cols, button % cols);
        self.touched.clear();
        match &self.rules.buttons {
            Buttons::Listed { lists, .. } => return &lists[button],
            Buttons::Plus => self.follow(row, col, &PLUS, false),
            Buttons::Pattern { pattern: Pattern::Offsets(offsets), wrap, .. } => self.follow(row, col, offsets, *wrap),
            Buttons::Pattern { pattern: Pattern::RowColumn, .. } => {
                let along = (0..cols).map(|c| row * cols + c);
                let down = (0..rows).filter(|&r| r != row).map(|r| r * cols + col);
                self.touched.extend(along.chain(down).map(|cell| cell as u32));
            }
        }
        self.touched.retain(|&cell| !self.is_hole[cell as usize]);
        &self.touched
    }

    fn follow(&mut self, row: usize, col: usize, offsets: &[(i8, i8)], wrap: bool) {
        let step = |at: usize, by: i8, len: usize| match at as isize + isize::from(by) {
            to if (0..len as isize).contains(&to) => Some(to as usize),
            to => wrap.then(|| to.rem_euclid(len as isize) as usize),
        };
        let Rules { rows, cols, .. } = *self.rules;
        let reached = offsets.iter().filter_map(|&(r, c)| Some(step(row, r, rows)? * cols + step(col, c, cols)?));
        self.touched.extend(reached.map(|cell| cell as u32));
        if wrap {
            self.touched.sort_unstable();
            self.touched.dedup();
        }
    }
}
