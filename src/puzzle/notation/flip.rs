//! Game IDs of Simon Tatham's Flip: `WxH:matrix,grid`, both parts in hex with the highest bit
//! first.
//!
//! The grid has a bit for each cell, which is set if the cell is lit. The matrix has such a row of
//! bits for each button, with the cells that it moves. Zeros fill up the last digit of each part.

use super::gaps::unquote;
use super::respell::Edit;
use super::symbols::show;
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Rules, Touch, Wiring};

/// The size ends within this many bytes, so a large board need not be searched for a colon.
const SIZE_BYTES: usize = 24;

const BITS_PER_DIGIT: usize = 4;
/// The first of a hex digit's bits.
const HIGHEST_BIT: u32 = 0b1000;

/// A game ID whose size is known, and whose bits are not yet read.
pub struct FlipId<'a> {
    pub rows: usize,
    pub cols: usize,
    /// What follows the colon.
    description: &'a str,
}

impl<'a> FlipId<'a> {
    /// `None` if the text does not begin as a game ID does.
    pub fn recognise(text: &'a str) -> Option<Result<Self, Error>> {
        let text = unquote(text.trim());
        // A game ID has a colon after its size, and a random seed has a `#`.
        let size_len = text
            .bytes()
            .take(SIZE_BYTES)
            .position(|byte| matches!(byte, b':' | b'#'))?;
        let (size, rest) = text.split_at(size_len);

        // A last letter tells how Flip made the matrix.
        let size = size.trim_end_matches(['c', 'r']);
        let (width, height) = match size.split_once(['x', 'X']) {
            Some(sides) => sides,
            // A square may give its side once. Without the comma, that could be a row of symbols.
            None if rest.starts_with(':') && rest.contains(',') => (size, size),
            None => return None,
        };
        let cols = width.parse::<u32>().ok()?;
        let rows = height.parse::<u32>().ok()?;
        Some(Self::new(rows as usize, cols as usize, rest))
    }

    /// `rest` is all that follows the size.
    fn new(rows: usize, cols: usize, rest: &'a str) -> Result<Self, Error> {
        if rows == 0 || cols == 0 {
            return Err(ErrorKind::Empty.because("The Flip game ID has a size of no cells."));
        }
        let Some(description) = rest.strip_prefix(':') else {
            return Err(ErrorKind::Invalid.because(
                "That is a random seed of Flip. Send the game ID, which has a colon: \
                 `WxH:matrix,grid`.",
            ));
        };
        Ok(Self {
            rows,
            cols,
            description,
        })
    }

    /// The number of (button, cell) pairs, known before any memory is spent on them.
    pub fn entries(&self) -> usize {
        let matrix = match self.description.split_once(',') {
            Some((matrix, _grid)) => matrix,
            None => self.description,
        };
        hex_digits(matrix)
            .map(|digit| digit.count_ones() as usize)
            .sum()
    }

    /// The rules and the board.
    pub fn read(&self) -> Result<(Rules, Vec<u8>), Error> {
        let plain = Rules::grid(self.rows, self.cols, 2)?;
        let cells = plain.cells();
        let Some((matrix, grid)) = self.description.split_once(',') else {
            return Err(ErrorKind::Invalid.because(
                "The Flip game ID has no comma. Copy the whole of it: `WxH:matrix,grid`.",
            ));
        };
        self.check_part("matrix", matrix, cells.saturating_mul(cells))?;
        self.check_part("grid", grid, cells)?;

        let effects = read_matrix(matrix, cells);
        let board = read_grid(grid, cells);
        // Plain rules have faster methods than the same buttons in a list.
        if has_effects(&plain, &effects) {
            return Ok((plain, board));
        }
        let listed = plain.listed(effects.into(), true)?;
        Ok((listed, board))
    }

    /// Fails unless `hex` spells exactly this many bits. White space may stand anywhere in it.
    fn check_part(&self, name: &str, hex: &str, bits: usize) -> Result<(), Error> {
        let refusal = |why: &str| {
            ErrorKind::Invalid.because(format!("The {name} of the Flip game ID {why}."))
        };

        let mut given = 0;
        for symbol in hex.chars().filter(|symbol| !symbol.is_whitespace()) {
            if !symbol.is_ascii_hexdigit() {
                let shown = show(symbol);
                return Err(refusal(&format!(
                    "has `{shown}` at digit {given}, which is not hex"
                )));
            }
            given += 1;
        }

        let needed = bits.div_ceil(BITS_PER_DIGIT);
        if given != needed {
            return Err(refusal(&format!(
                "has {given} digits, but {}x{} needs {needed}. Copy the whole ID",
                self.cols, self.rows
            )));
        }

        let padding = needed * BITS_PER_DIGIT - bits;
        if let Some(last) = hex_digits(hex).next_back()
            && (last.trailing_zeros() as usize) < padding
        {
            return Err(refusal(
                "has a bit set in the padding of its last digit. Copy the ID again",
            ));
        }
        Ok(())
    }

    /// The edits, in order, that give a text with a game ID another board.
    pub fn respell(text: &str, board: &[u8]) -> Option<Vec<Edit>> {
        let mut grid = write_grid(board);
        let start = text.rfind(',')?;
        if text[start..].contains(char::is_uppercase) {
            grid.make_ascii_uppercase();
        }
        let digits = text[start..].match_indices(|symbol: char| symbol.is_ascii_hexdigit());
        let edit = |((at, _), digit): ((usize, &str), char)| Edit {
            place: start + at..start + at + 1,
            text: digit.into(),
        };
        Some(digits.zip(grid.chars()).map(edit).collect())
    }

    /// The game ID of a two-state board whose every cell is a button.
    pub fn write(rules: &Rules, board: &[u8]) -> String {
        let matrix = write_matrix(rules);
        let grid = write_grid(&board[..rules.cells()]);
        format!("{}x{}:{matrix},{grid}", rules.cols(), rules.rows())
    }
}

/// The value of each hex digit in a text.
fn hex_digits(hex: &str) -> impl DoubleEndedIterator<Item = u32> {
    hex.chars().filter_map(|symbol| symbol.to_digit(16))
}

/// The indices, among all the bits of a part, of those that are set in its digit at `place`.
fn set_bits(place: usize, digit: u32) -> impl Iterator<Item = usize> {
    (0..BITS_PER_DIGIT)
        .filter(move |&bit| digit & (HIGHEST_BIT >> bit) != 0)
        .map(move |bit| place * BITS_PER_DIGIT + bit)
}

/// The effect of each button.
fn read_matrix(hex: &str, cells: usize) -> Vec<Vec<Touch>> {
    let mut effects = vec![Vec::new(); cells];
    for (place, digit) in hex_digits(hex).enumerate() {
        for bit in set_bits(place, digit) {
            let button = bit / cells;
            let cell = bit % cells;
            effects[button].push(Touch::single(cell as u32));
        }
    }
    effects
}

fn read_grid(hex: &str, cells: usize) -> Vec<u8> {
    let mut board = vec![0; cells];
    for (place, digit) in hex_digits(hex).enumerate() {
        for cell in set_bits(place, digit) {
            board[cell] = 1;
        }
    }
    board
}

/// Whether the buttons of these rules have just these effects.
fn has_effects(rules: &Rules, effects: &[Vec<Touch>]) -> bool {
    let mut wiring = Wiring::new(rules);
    for (button, effect) in effects.iter().enumerate() {
        if wiring.effect(button) != effect {
            return false;
        }
    }
    true
}

fn write_matrix(rules: &Rules) -> String {
    let cells = rules.cells();
    let mut wiring = Wiring::new(rules);
    let mut matrix = Bits::zeros(cells * cells);
    for button in 0..cells {
        for touch in wiring.effect(button) {
            matrix.set(button * cells + touch.cell as usize);
        }
    }
    matrix.into_hex()
}

fn write_grid(board: &[u8]) -> String {
    let mut grid = Bits::zeros(board.len());
    for (cell, &state) in board.iter().enumerate() {
        if state == 1 {
            grid.set(cell);
        }
    }
    grid.into_hex()
}

/// A part that is being written, as the values of its hex digits.
struct Bits {
    digits: Vec<u32>,
}

impl Bits {
    fn zeros(bits: usize) -> Self {
        Self {
            digits: vec![0; bits.div_ceil(BITS_PER_DIGIT)],
        }
    }

    fn set(&mut self, bit: usize) {
        self.digits[bit / BITS_PER_DIGIT] |= HIGHEST_BIT >> (bit % BITS_PER_DIGIT);
    }

    fn into_hex(self) -> String {
        self.digits
            .into_iter()
            .filter_map(|digit| char::from_digit(digit, 16))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_three_cells_is_written_and_read() {
        // The buttons move 110, 111 and 011. In fours, that is 1101 1101 1000. The grid is 1010.
        let id = "3x1:dd8,a";
        let rules = Rules::grid(1, 3, 2).unwrap();
        let board = vec![1, 0, 1];
        assert_eq!(FlipId::write(&rules, &board), id);

        let recognised = FlipId::recognise(id).unwrap().unwrap();
        assert_eq!(recognised.entries(), 7);
        assert_eq!(recognised.read(), Ok((rules, board)));
    }
}
