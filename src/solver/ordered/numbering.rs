//! Gives each board of small rules a number, so that a table can have a bit for each.
//!
//! The cells fall into *parts* of a few. A part's *value* has the states of its cells as its
//! digits, and has some bits of the number to itself. For example, seven cells with seven states
//! make parts of 3, 3 and 1 cells, whose values take 9, 9 and 3 bits. That leaves some numbers
//! unused, but a shift and a mask read a value, where a division would be far slower.

use crate::puzzle::Rules;

/// A part has at most so many values, so that a table with a row for each stays in the cache.
const MOST_VALUES: usize = 512;
/// There are at most so many numbers, for which a table of bits takes 128 MiB.
const MOST_NUMBERS: usize = 1 << 30;

pub struct Part {
    /// The puzzle's indices of its cells, the lowest digit first.
    pub cells: Vec<usize>,
    pub values: usize,
    pub field: Field,
}

/// The bits of a number that hold one part's value.
#[derive(Clone, Copy)]
pub struct Field {
    pub shift: u32,
    mask: u32,
}

impl Field {
    #[inline(always)]
    pub fn read(self, number: u32) -> usize {
        (number >> self.shift & self.mask) as usize
    }
}

pub struct Numbering {
    states: usize,
    /// The length of a board, holes included.
    board_len: usize,
    pub parts: Vec<Part>,
    /// Every board's number is below this.
    pub len: usize,
}

impl Numbering {
    /// `None` if the boards are too many.
    pub fn of(rules: &Rules) -> Option<Self> {
        // Each cell takes at least one bit.
        if rules.playing_cells() > MOST_NUMBERS.ilog2() as usize {
            return None;
        }
        let states = usize::from(rules.states());
        let cells = Vec::from_iter((0..rules.cells()).filter(|&cell| !rules.is_hole(cell)));
        let mut parts = Vec::new();
        let mut shift = 0;
        let mut len = 0;
        for cells in cells.chunks(MOST_VALUES.ilog(states) as usize) {
            let values = states.pow(cells.len() as u32);
            len = values << shift;
            if len > MOST_NUMBERS {
                return None;
            }
            let mask = values.next_power_of_two() as u32 - 1;
            parts.push(Part {
                cells: cells.to_vec(),
                values,
                field: Field { shift, mask },
            });
            shift += mask.count_ones();
        }
        Some(Self {
            states,
            board_len: rules.cells(),
            parts,
            len,
        })
    }

    pub fn number(&self, board: &[u8]) -> u32 {
        let mut number = 0;
        for part in &self.parts {
            let digits = part.cells.iter().map(|&cell| usize::from(board[cell]));
            let value = digits.rfold(0, |value, digit| value * self.states + digit);
            number |= (value as u32) << part.field.shift;
        }
        number
    }

    pub fn board(&self, number: u32) -> Vec<u8> {
        let mut board = vec![0; self.board_len];
        for part in &self.parts {
            let mut value = part.field.read(number);
            for &cell in &part.cells {
                board[cell] = (value % self.states) as u8;
                value /= self.states;
            }
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dials(count: usize) -> Option<Numbering> {
        Numbering::of(&Rules::grid(1, count, 7).unwrap())
    }

    #[test]
    fn each_part_has_bits_of_its_own() {
        let numbering = dials(7).unwrap();
        let board = [1, 2, 0, 0, 0, 1, 6];
        // The values are 1 + 2·7, 49 and 6.
        let number = 15 | 49 << 9 | 6 << 18;
        assert_eq!(numbering.number(&board), number);
        assert_eq!(numbering.board(number), board);
        assert_eq!(numbering.len, 7 << 18);
    }

    #[test]
    fn ten_dials_of_seven_are_the_most() {
        assert!(dials(10).is_some());
        assert!(dials(11).is_none());
    }
}
