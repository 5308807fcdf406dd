//! A puzzle that has been read, which remembers how it was written.

use crate::api::Problem;
use crate::api::read::Quota;
use crate::puzzle::Puzzle;
use crate::puzzle::notation::Alphabet;

/// A puzzle holds a byte for each cell of its board, and of its goal.
const CELL_BYTES: usize = 2;

/// A puzzle, and the way that its request writes boards.
#[derive(Clone, Debug)]
pub struct ParsedPuzzle {
    pub puzzle: Puzzle,
    pub alphabet: Alphabet,
    pub is_flip_id: bool,
}

impl ParsedPuzzle {
    /// Counts the cells of `count` boards like this one against a quota, and the memory of this one.
    pub fn charge(&self, quota: &mut Quota, count: usize) -> Result<(), Problem> {
        quota.count_cells(self.puzzle.rules().cells() * count)?;
        quota.hold(size_of::<Self>() + self.bytes())
    }

    /// The heap memory that it holds.
    pub fn bytes(&self) -> usize {
        let rules = self.puzzle.rules();
        let cell_bytes = if rules.has_sizes() {
            CELL_BYTES * size_of::<i64>()
        } else {
            CELL_BYTES
        };
        cell_bytes * rules.cells() + rules.unshared_bytes() + self.alphabet.bytes()
    }

    /// A board of this puzzle, in rows that can be posted back.
    pub fn write(&self, board: &[u8]) -> Vec<String> {
        self.alphabet.write(board, self.puzzle.rules(), &[])
    }

    /// The same for the board of a puzzle like this one, whatever its cells are.
    pub fn write_board_of(&self, puzzle: &Puzzle) -> Vec<String> {
        let rules = puzzle.rules();
        if rules.has_sizes() {
            self.alphabet.write_numbers(&puzzle.numbers(), rules, &[])
        } else {
            self.write(puzzle.board())
        }
    }

    /// The memory that [`Self::write`] takes, with its rows in a list of any kind.
    pub fn written_bytes(&self) -> usize {
        let rules = self.puzzle.rules();
        let list_bytes = 2 * rules.rows() * size_of::<String>();
        list_bytes + rules.cells() * self.alphabet.cell_bytes()
    }
}
