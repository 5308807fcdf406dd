//! The steps from a board's text to a puzzle.

use crate::error::Error;
use crate::puzzle::notation::{Alphabet, FlipId, Sheet};
use crate::puzzle::{Goal, Rules};

/// The size and the holes of a sheet, with the usual buttons. Unless an alphabet is `named` they
/// have two states for now, since which alphabet a sheet shows depends on the finished rules.
pub fn bare_rules(sheet: &Sheet, named: Option<&Alphabet>) -> Result<Rules, Error> {
    let states = named.map_or(2, Alphabet::states);
    let outline = match &sheet.lengths {
        Some(lengths) => Rules::hex(lengths.clone(), states)?,
        None => Rules::grid(sheet.rows, sheet.cols, states)?,
    };
    outline.with_holes(sheet.holes())
}

/// All of a puzzle but its goal, and how it was written.
pub struct ReadBoard {
    pub rules: Rules,
    pub cells: Vec<u8>,
    pub alphabet: Alphabet,
    pub is_flip_id: bool,
}

impl ReadBoard {
    /// Gives each token a state, by the alphabet that is `named` or else by the one that it shows.
    pub fn of_sheet(sheet: Sheet, rules: Rules, named: Option<Alphabet>) -> Result<Self, Error> {
        let alphabet = match named {
            Some(named) => named.as_written_in(&sheet),
            None => Alphabet::infer(&sheet, rules.is_plain())?,
        };
        let cells = alphabet.read(sheet)?;
        Ok(Self {
            rules: rules.with_states(alphabet.states())?,
            cells,
            alphabet,
            is_flip_id: false,
        })
    }

    /// A game ID has its own rules, with two states.
    pub fn of_flip_id(id: &FlipId) -> Result<Self, Error> {
        let (rules, cells) = id.read()?;
        Ok(Self {
            rules,
            cells,
            alphabet: Alphabet::Digits(2),
            is_flip_id: true,
        })
    }

    /// A board with every cell in state 0.
    pub fn blank(rules: Rules, alphabet: Alphabet) -> Self {
        Self {
            cells: rules.uniform(0),
            rules,
            alphabet,
            is_flip_id: false,
        }
    }

    /// The goal if none is named: the last state, but in Flip the first.
    pub fn usual_goal(&self) -> Goal {
        if self.is_flip_id {
            Goal::State(0)
        } else {
            Goal::State(self.alphabet.states() - 1)
        }
    }
}
