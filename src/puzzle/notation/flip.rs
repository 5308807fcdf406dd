//! Game IDs of Simon Tatham's Flip: `WxH:matrix,grid`, both parts in hex with the highest bit first.

use super::{Error, ErrorKind, excerpt};
use crate::puzzle::{Rules, Touch, Wiring};

/// A game ID whose size is known, and whose bits are not yet read.
pub struct FlipId<'a> {
    pub rows: usize,
    pub cols: usize,
    description: &'a str,
}

impl<'a> FlipId<'a> {
    /// `None` if the text does not begin as a game ID does.
    pub fn recognise(text: &'a str) -> Option<Result<Self, Error>> {
        let text = text.trim();
        let (size, rest) = text.split_at(
            text.bytes()
                .take(24)
                .position(|byte| matches!(byte, b':' | b'#'))?,
        );
        // A last letter tells how Flip made the matrix.
        let size = size.trim_end_matches(['c', 'r']);
        // A square may give its side once. Without the comma, that could be a row of symbols.
        let square = (rest.starts_with(':') && rest.contains(',')).then_some((size, size));
        let (cols, rows) = size.split_once(['x', 'X']).or(square)?;
        let (cols, rows): (u32, u32) = (cols.parse().ok()?, rows.parse().ok()?);
        Some(match rest.strip_prefix(':') {
            _ if rows == 0 || cols == 0 => Err(ErrorKind::Empty.because("The Flip game ID has a size of no cells.")),
            Some(description) => Ok(Self { rows: rows as usize, cols: cols as usize, description }),
            None => Err(ErrorKind::Invalid
                .because("That is a random seed of Flip. Send the game ID, which has a colon: `WxH:matrix,grid`.")),
        })
    }

    /// The number of (button, cell) pairs, known before any memory is spent on them.
    pub fn entries(&self) -> usize {
        let matrix = self.description.chars().take_while(|&digit| digit != ',');
        matrix
            .filter_map(|digit| digit.to_digit(16))
            .map(|digit| digit.count_ones() as usize)
            .sum()
    }

    pub fn read(&self) -> Result<(Rules, Vec<u8>), Error> {
        let plain = Rules::grid(self.rows, self.cols, 2)?;
        let cells = plain.cells();
        let (matrix, grid) = self.description.split_once(',').ok_or_else(|| {
            ErrorKind::Invalid
                .because("The Flip game ID has no comma. Copy the whole of it: `WxH:matrix,grid`.")
        })?;
        let (matrix, grid) = (
            self.bits("matrix", matrix, cells.saturating_mul(cells))?,
            self.bits("grid", grid, cells)?,
        );
        let (mut effects, mut board) = (vec![Vec::new(); cells], vec![0; cells]);
        matrix.for_each(|bit| effects[bit / cells].push(Touch::single((bit % cells) as u32)));
        grid.for_each(|cell| board[cell] = 1);
        let mut wiring = Wiring::new(&plain);
        if effects
            .iter()
            .enumerate()
            .all(|(button, effect)| wiring.effect(button) == effect)
        {
            return Ok((plain, board));
        }
        Ok((plain.listed(effects.into(), true)?, board))
    }

    /// The indices of the set bits.
    fn bits<'h>(
        &self,
        part: &str,
        hex: &'h str,
        count: usize,
    ) -> Result<impl Iterator<Item = usize> + 'h, Error> {
        let refuse = |why: String| {
            Err(ErrorKind::Invalid.because(format!("The {part} of the Flip game ID {why}.")))
        };
        let digits = hex.chars().filter(|digit| !digit.is_whitespace());
        if let Some((at, other)) = digits
            .clone()
            .enumerate()
            .find(|(_, digit)| !digit.is_ascii_hexdigit())
        {
            return refuse(format!(
                "has `{}` at digit {at}, which is not hex",
                excerpt(&other.to_string())
            ));
        }
        let digits = digits.filter_map(|digit| digit.to_digit(16));
        let (given, needed, Self { rows, cols, .. }) =
            (digits.clone().count(), count.div_ceil(4), self);
        if given != needed {
            return refuse(format!(
                "has {given} digits, but {cols}x{rows} needs {needed}. Copy the whole ID"
            ));
        }
        if digits
            .clone()
            .next_back()
            .is_some_and(|last| last.trailing_zeros() < (4 * needed - count) as u32)
        {
            return refuse(
                "has a bit set in the padding of its last digit. Copy the ID again".into(),
            );
        }
        let set = |(at, digit): (usize, u32)| {
            (0..4)
                .filter(move |bit| digit << bit & 8 != 0)
                .map(move |bit| 4 * at + bit)
        };
        Ok(digits.enumerate().flat_map(set))
    }

    /// The game ID of a two-state board whose every cell is a button.
    pub fn write(rules: &Rules, board: &[u8]) -> String {
        fn hex(count: usize, set: impl Iterator<Item = usize>) -> String {
            let mut digits = vec![0; count.div_ceil(4)];
            set.for_each(|bit| digits[bit / 4] |= 8 >> (bit % 4));
            digits
                .into_iter()
                .filter_map(|digit| char::from_digit(digit, 16))
                .collect()
        }
        let (cells, mut wiring) = (rules.cells(), Wiring::new(rules));
        let row = |button| {
            wiring
                .effect(button)
                .iter()
                .map(|touch| button * cells + touch.cell as usize)
                .collect::<Vec<_>>()
        };
        let matrix = hex(cells * cells, (0..cells).flat_map(row));
        format!(
            "{}x{}:{matrix},{}",
            rules.cols,
            rules.rows,
            hex(cells, (0..cells).filter(|&cell| board[cell] == 1))
        )
    }
}
