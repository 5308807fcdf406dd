//! A rectangle of tokens whose meaning is not yet known, and how messages name places in it.

use std::fmt::{self, Display};

use super::token::Token;
use crate::error::{Error, ErrorKind};
use crate::puzzle::Rules;

/// A row, and the line of text that it came from. Lines count from 1, as editors show them.
#[derive(Clone, Copy, Debug)]
pub struct SheetRow {
    pub index: usize,
    pub line: Option<usize>,
}

impl Display for SheetRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "row {} (line {line})", self.index),
            None => write!(f, "row {}", self.index),
        }
    }
}

/// Where a token stands.
#[derive(Clone, Copy, Debug)]
pub struct TokenSpot {
    pub row: SheetRow,
    pub col: usize,
}

impl Display for TokenSpot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, column {}", self.row, self.col)
    }
}

/// A token, and where it first stands.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub token: Token,
    pub place: TokenSpot,
}

impl Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {}", self.token, self.place)
    }
}

/// A board's tokens. It may have millions of cells but has few kinds of token, so each kind is
/// kept once, and gets its state once.
#[derive(Debug)]
pub struct Sheet {
    pub rows: usize,
    pub cols: usize,
    /// For each cell, its token's index in `seen`.
    pub(super) cells: Vec<u8>,
    /// Each kind of token, in the order in which they first stand.
    pub(super) seen: Vec<Sighting>,
    /// In the alphabet of numbers, all those count as one kind. These are their values, in order.
    pub(super) numbers: Vec<i64>,
    /// The length of each row, if they may differ. Holes then fill the rows up to `cols`.
    pub lengths: Option<Vec<usize>>,
    /// Whether it has one row only because nothing in its text ends a row.
    pub(super) is_unshaped: bool,
}

/// Whether so many cells on one line are more likely a square than a row. Four are not.
pub(super) fn may_be_square(cells: usize) -> bool {
    let side = cells.isqrt();
    side >= 3 && side * side == cells
}

impl Sheet {
    /// Refuses a line such as `000110101`. It is for a board whose shape nothing else gives.
    pub fn refuse_possible_square(&self) -> Result<(), Error> {
        if !self.is_unshaped || !may_be_square(self.cols) {
            return Ok(());
        }
        let side = self.cols.isqrt();
        Err(ErrorKind::Ambiguous.because(format!(
            "The {} cells are on one line, and could be a square or one row. Give `rows` as {side} \
             or 1. Or put `/` between the rows of a square, or after the one row.",
            self.cols
        )))
    }

    pub fn has_holes(&self) -> bool {
        self.index_of(Token::Hole).is_some()
    }

    /// Whether it has the size and the holes that these rules have.
    pub fn has_outline_of(&self, rules: &Rules) -> bool {
        let has_size = self.rows == rules.rows() && self.cols == rules.cols();
        let mut lengths = self.lengths.iter().flatten().enumerate();
        let holes = rules.holes().iter().map(|&hole| hole as usize);
        has_size && lengths.all(|(row, &len)| len == rules.row_len(row)) && self.holes().eq(holes)
    }

    /// The indices of the holes, in order.
    pub fn holes(&self) -> impl Iterator<Item = usize> {
        self.cells_with(Token::Hole)
    }

    /// The indices of the cells that have this token, in order.
    pub(super) fn cells_with(&self, token: Token) -> impl Iterator<Item = usize> {
        let wanted = self.index_of(token);
        // A token that was never seen needs no pass over the cells.
        let cells: &[u8] = if wanted.is_some() { &self.cells } else { &[] };
        (0..cells.len()).filter(move |&cell| Some(cells[cell]) == wanted)
    }

    /// A token's index in `seen`.
    pub(super) fn index_of(&self, token: Token) -> Option<u8> {
        let index = self.seen.iter().position(|seen| seen.token == token)?;
        Some(index as u8)
    }

    /// The first token that passes a test.
    pub(super) fn find(&self, test: impl Fn(Token) -> bool) -> Option<Sighting> {
        self.seen.iter().copied().find(|seen| test(seen.token))
    }

    /// Gives a sheet the `rows` and `cols` that are known, cutting it into rows if it `is_flat`.
    /// Fails with the size that it has.
    pub fn fit(
        &mut self,
        rows: Option<usize>,
        cols: Option<usize>,
        is_flat: bool,
    ) -> Result<(), (usize, usize)> {
        let has_rows = rows.is_none_or(|rows| rows == self.rows);
        let has_cols = cols.is_none_or(|cols| cols == self.cols);
        if has_rows && has_cols {
            return Ok(());
        }

        // A side that is not given follows from the other.
        let cells = self.cells.len();
        let cut_rows = rows.unwrap_or_else(|| cells / cols.unwrap_or(1));
        let cut_cols = cols.unwrap_or_else(|| cells / rows.unwrap_or(1));
        let may_be_cut = is_flat && self.lengths.is_none();
        if !may_be_cut || cut_rows.checked_mul(cut_cols) != Some(cells) {
            return Err((self.rows, self.cols));
        }
        self.rows = cut_rows;
        self.cols = cut_cols;
        Ok(())
    }
}
