//! A puzzle that has been read, which remembers how it was written.

use crate::api::shapes;
use crate::puzzle::Puzzle;
use crate::puzzle::notation::Alphabet;

/// A puzzle, and the way that its request writes boards.
#[derive(Clone, Debug)]
pub struct ParsedPuzzle {
    pub puzzle: Puzzle,
    pub alphabet: Alphabet,
    pub is_flip_id: bool,
}

impl ParsedPuzzle {
    /// A board of this puzzle, in rows that can be posted back.
    pub fn write(&self, board: &[u8]) -> Vec<String> {
        self.alphabet.write(board, self.puzzle.rules(), &[])
    }

    /// The memory that [`Self::write`] takes, with its rows in a list of any kind.
    pub fn written_bytes(&self) -> usize {
        let rules = self.puzzle.rules();
        let list_bytes = 2 * rules.rows() * size_of::<shapes::Row>();
        list_bytes + rules.cells() * self.alphabet.cell_bytes()
    }
}
