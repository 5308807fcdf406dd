//! Reads a puzzle from text.

use std::str::FromStr;

use super::notation::{Alphabet, FlipId, Reader};
use super::{Goal, Puzzle, Rules};
use crate::error::Error;

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(id) = FlipId::recognise(text) {
            return id?
                .read()
                .and_then(|(rules, board)| Self::new(rules, board, Goal::State(0)));
        }
        let sheet = Reader::new(None, Rules::MOST_CELLS).read(text)?;
        let alphabet = Alphabet::infer(&sheet, true)?;
        let rules =
            Rules::grid(sheet.rows, sheet.cols, alphabet.states())?.with_holes(sheet.holes())?;
        Self::new(
            rules,
            alphabet.read(sheet)?,
            Goal::State(alphabet.states() - 1),
        )
    }
}
