//! Boards that are so few that each has a [number](super::numbering). This is the fastest
//! [`Space`]: a table has a bit for each state, and a few look-ups give all of a state's neighbours.
//!
//! What a press does to a cell, and whether that cell forbids it, depends on that cell alone. So
//! each part of the board has a table, with a *row* for each of its values. A row has a lane for
//! each press, which holds the part's bits of the neighbour's number. Joining the parts' rows with
//! OR gives the numbers of all the neighbours at once.

use std::array;

use hashbrown::HashMap;

use super::numbering::{Field, Numbering, Part};
use super::space::{Direction, Marks, Space, State};
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Mode, Press, Rules, Wiring};
use crate::solver::vector::bits;

/// A row comes in chunks of so many lanes, which the compiler makes into vectors.
const LANES: usize = 16;
type Chunk = [u32; LANES];
/// The lane of a press that is not legal. It has every bit, so no other part can undo it.
const FORBIDDEN: u32 = u32::MAX;
/// The nanoseconds of trying a press, with its look-up in a table of bits.
pub const PRESS_NS: usize = 3;
/// A search holds at most so many tables of bits at a time.
const BIT_TABLES: usize = 2;

pub struct TableSpace {
    numbering: Numbering,
    /// The chunks in a row.
    chunks: usize,
    /// For each direction, and in it for each [phase](phase_of) of the mode: the tables of the parts.
    later: Vec<Vec<PartTable>>,
    earlier: Vec<Vec<PartTable>>,
    /// It covers the tables of bits too.
    _lease: Lease,
}

struct PartTable {
    field: Field,
    /// The rows, end to end.
    rows: Vec<Chunk>,
}

/// An alternation has two settled modes, which are its phases 0 and 1. Any other mode has only 0.
#[inline(always)]
fn phase_of(mode: Mode) -> usize {
    usize::from(mode == Mode::AlternateFromUnlit)
}

impl TableSpace {
    /// Runs a search over tables. `None` if the boards are too many for them, or the memory runs
    /// short. A hash table of just the boards that the search reaches may still fit.
    pub fn try_search<T>(
        rules: &Rules,
        budget: &Budget,
        search: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let Some(numbering) = Numbering::of(rules) else {
            return Ok(None);
        };
        match Self::new(rules, numbering, budget).and_then(|space| search(&space)) {
            Ok(found) => Ok(Some(found)),
            Err(Stopped::Memory) => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    /// `numbering` must be that of the `rules`.
    pub fn new(rules: &Rules, numbering: Numbering, budget: &Budget) -> Result<Self, Stopped> {
        let modes = rules.mode().ends();
        let presses = rules.single_presses();
        let chunks = presses.len().div_ceil(LANES).max(1);
        let rows: usize = numbering.parts.iter().map(|part| part.values).sum();
        // Each phase has tables for two directions. One set more covers what is held while they are
        // written: the shorter rows, the presses and their steps.
        let row_bytes = (2 * modes.len() + 1) * chunks * size_of::<Chunk>();
        let bit_table_bytes = BitTable::words(&numbering, modes.len()) * size_of::<u64>();
        let lease = budget.reserve(rows * row_bytes + BIT_TABLES * bit_table_bytes)?;

        let writer = RowWriter {
            rules,
            steps: steps_by_cell(rules, &presses, &numbering),
            presses,
            chunks,
            budget,
        };
        let mut later = Vec::new();
        let mut earlier = Vec::new();
        for &mode in modes {
            debug_assert_eq!(phase_of(mode), later.len());
            later.push(writer.tables(&numbering, mode, Direction::Later)?);
            earlier.push(writer.tables(&numbering, mode, Direction::Earlier)?);
        }
        Ok(Self {
            numbering,
            chunks,
            later,
            earlier,
            _lease: lease,
        })
    }
}

impl Space for TableSpace {
    type Board = u32;
    type Marks = BitTable;

    fn pack(&self, cells: &[u8]) -> u32 {
        self.numbering.number(cells)
    }

    fn unpack(&self, &board: &u32) -> Vec<u8> {
        self.numbering.board(board)
    }

    fn marks(&self, _: &Budget) -> BitTable {
        let phases = self.later.len();
        BitTable {
            words: vec![0; BitTable::words(&self.numbering, phases)],
            phases,
        }
    }

    #[inline(always)]
    fn neighbours(
        &self,
        state: &State<u32>,
        direction: Direction,
        mut visit: impl FnMut(State<u32>, usize) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let tables = match direction {
            Direction::Later => &self.later[phase_of(state.mode)],
            Direction::Earlier => &self.earlier[phase_of(state.mode)],
        };
        let mode = state.mode.turned();
        for chunk in 0..self.chunks {
            let mut boards = [0; LANES];
            for table in tables {
                let row = &table.rows[table.field.read(state.board) * self.chunks + chunk];
                for lane in 0..LANES {
                    boards[lane] |= row[lane];
                }
            }
            // Which presses are legal cannot be foreseen, so they are gathered with no branch.
            let mut legal = 0u16;
            for (lane, &board) in boards.iter().enumerate() {
                legal |= u16::from(board != FORBIDDEN) << lane;
            }
            for lane in bits(legal.into()) {
                let board = boards[lane];
                visit(State { board, mode }, chunk * LANES + lane)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step_ns(&self) -> usize {
        PRESS_NS * LANES * self.chunks
    }
}

/// A bit for each phase of the mode, for each board's number.
pub struct BitTable {
    words: Vec<u64>,
    phases: usize,
}

impl BitTable {
    fn words(numbering: &Numbering, phases: usize) -> usize {
        (numbering.len * phases).div_ceil(64)
    }

    #[inline(always)]
    fn bit_of(&self, state: &State<u32>) -> usize {
        state.board as usize * self.phases + phase_of(state.mode)
    }
}

impl Marks<u32> for BitTable {
    #[inline(always)]
    fn has(&self, state: &State<u32>) -> bool {
        let bit = self.bit_of(state);
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn mark(&mut self, state: &State<u32>, _: usize, _: u32) -> Result<(), Stopped> {
        let bit = self.bit_of(state);
        self.words[bit / 64] |= 1 << (bit % 64);
        Ok(())
    }
}

/// For each cell that is not a hole, how far each press moves it.
fn steps_by_cell(
    rules: &Rules,
    presses: &[Press],
    numbering: &Numbering,
) -> HashMap<usize, Vec<i64>> {
    let cells = numbering.parts.iter().flat_map(|part| &part.cells);
    let mut steps = HashMap::from_iter(cells.map(|&cell| (cell, vec![0; presses.len()])));
    let mut wiring = Wiring::new(rules);
    for (place, press) in presses.iter().enumerate() {
        for touch in wiring.effect(press.button) {
            let own = steps.get_mut(&(touch.cell as usize));
            own.expect("no press moves a hole")[place] = touch.steps * press.times;
        }
    }
    steps
}

/// Works out the rows of the parts' tables.
struct RowWriter<'a> {
    rules: &'a Rules,
    presses: Vec<Press>,
    /// See [`steps_by_cell`].
    steps: HashMap<usize, Vec<i64>>,
    chunks: usize,
    budget: &'a Budget,
}

impl RowWriter<'_> {
    /// The tables for the states that have one mode.
    fn tables(
        &self,
        numbering: &Numbering,
        mode: Mode,
        direction: Direction,
    ) -> Result<Vec<PartTable>, Stopped> {
        let table = |part| self.table(part, mode, direction);
        numbering.parts.iter().map(table).collect()
    }

    /// It begins with the one row of no cells, and takes in one cell at a time as the new highest
    /// digit.
    fn table(&self, part: &Part, mode: Mode, direction: Direction) -> Result<PartTable, Stopped> {
        let states = self.rules.states();
        let mut rows = vec![[0u32; LANES]; self.chunks];
        let mut place_value = 1 << part.field.shift;
        for &cell in &part.cells {
            let mut longer = Vec::with_capacity(rows.len() * usize::from(states));
            for state in 0..states {
                self.budget.spend(pace::ITEM * rows.len())?;
                let own = self.cell_row(cell, state, place_value, mode, direction);
                for (lower, own) in rows.iter().zip(own.iter().cycle()) {
                    // The sums saturate, so a lane that either forbids stays forbidden.
                    longer.push(array::from_fn(|lane| lower[lane].saturating_add(own[lane])));
                }
            }
            rows = longer;
            place_value *= u32::from(states);
        }
        let field = part.field;
        Ok(PartTable { field, rows })
    }

    /// The row of one cell in one state. Each lane has the cell's state in that neighbour, times
    /// the value of its place in the number.
    fn cell_row(
        &self,
        cell: usize,
        state: u8,
        place_value: u32,
        mode: Mode,
        direction: Direction,
    ) -> Vec<Chunk> {
        // The last chunk may have lanes to spare.
        let mut row = vec![[FORBIDDEN; LANES]; self.chunks];
        let presses = self.presses.iter().zip(&self.steps[&cell]);
        for (lane, (press, &steps)) in row.as_flattened_mut().iter_mut().zip(presses) {
            let neighbour = match direction {
                Direction::Later => self.rules.moved(state, steps),
                Direction::Earlier => self.rules.moved(state, -steps),
            };
            let Some(neighbour) = neighbour else {
                continue;
            };
            // A mode looks at a button's own cell as it is before the press.
            let is_allowed = match direction {
                Direction::Later => mode.allows(state != 0),
                Direction::Earlier => mode.turned().allows(neighbour != 0),
            };
            if is_allowed || press.button != cell {
                *lane = u32::from(neighbour) * place_value;
            }
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ordered::byte_space::ByteSpace;

    /// Each neighbour's cells and mode, and the place of its press.
    fn neighbours(
        space: &impl Space,
        cells: &[u8],
        mode: Mode,
        direction: Direction,
    ) -> Vec<(Vec<u8>, Mode, usize)> {
        let board = space.pack(cells);
        let mut found = Vec::new();
        let note = |next: State<_>, press| {
            found.push((space.unpack(&next.board), next.mode, press));
            Ok(())
        };
        space
            .neighbours(&State { board, mode }, direction, note)
            .unwrap();
        found
    }

    #[test]
    fn the_tables_give_the_neighbours_that_playing_gives() {
        let budget = ample();
        let mut rng = fastrand::Rng::with_seed(1);
        // Seventeen cells make four parts, and their presses two chunks.
        let grid = Rules::grid(3, 6, 3).unwrap().with_holes([17]).unwrap();
        for mode in [Mode::Free, Mode::Unlit, Mode::Alternate, Mode::Bounded] {
            let rules = grid.clone().with_mode(mode).unwrap();
            let tables = TableSpace::new(&rules, Numbering::of(&rules).unwrap(), &budget).unwrap();
            let bytes = ByteSpace::new(&rules, &budget).unwrap();
            for _ in 0..100 {
                let mut cells = Vec::from_iter((0..18).map(|_| rng.u8(..3)));
                cells[17] = 0;
                let mode = *rng.choice(mode.ends()).unwrap();
                for direction in [Direction::Later, Direction::Earlier] {
                    assert_eq!(
                        neighbours(&tables, &cells, mode, direction),
                        neighbours(&bytes, &cells, mode, direction)
                    );
                }
            }
        }
    }
}
