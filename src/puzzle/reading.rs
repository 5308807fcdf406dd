//! The steps from a board's text to a puzzle, which the library and the service share.
//!
//! 1. A [`Reader`] cuts the text into a [`Sheet`] of tokens.
//! 2. [`bare_rules`] takes the size and the holes from it. A request then adds its own rules.
//! 3. [`ReadBoard::of_sheet`] gives each token a state.
//! 4. The goal is [`ReadBoard::usual_goal`], unless a request names another.
//!
//! For a game ID of Flip, [`ReadBoard::of_flip_id`] takes the place of the first three.

use std::str::FromStr;

use super::notation::{Alphabet, FlipId, Reader, Sheet};
use super::{Goal, Puzzle, Rules, States};
use crate::error::Error;

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = match FlipId::recognise(text) {
            Some(id) => ReadBoard::of_flip_id(&id?)?,
            None => {
                let sheet = Reader::new(None, Rules::MOST_CELLS).read(text)?;
                sheet.refuse_possible_square()?;
                let rules = bare_rules(&sheet, None)?;
                ReadBoard::of_sheet(sheet, rules, None)?
            }
        };
        let goal = read.usual_goal().expect("a text alone has no counters");
        Self::new(read.rules, read.cells, goal)
    }
}

/// The size and the holes of a sheet, with the usual buttons. Unless an alphabet is `named` they
/// have two states for now, since which alphabet a sheet shows depends on the finished rules.
pub fn bare_rules(sheet: &Sheet, named: Option<&Alphabet>) -> Result<Rules, Error> {
    let states = named.map_or(0, Alphabet::states).max(2);
    let outline = match &sheet.lengths {
        Some(lengths) => Rules::hex(lengths.clone(), states)?,
        None => Rules::grid(sheet.rows, sheet.cols, states)?,
    };
    outline.with_holes(sheet.holes())
}

/// The alphabet that is `named`, or else the one that the sheet shows under these rules.
pub fn alphabet_of(
    sheet: &Sheet,
    rules: &Rules,
    named: Option<Alphabet>,
) -> Result<Alphabet, Error> {
    match named {
        Some(named) => Ok(named.as_written_in(sheet)),
        None => Alphabet::infer(sheet, rules.is_plain()),
    }
}

/// All of a puzzle but its goal, and how it was written.
pub struct ReadBoard {
    pub rules: Rules,
    /// As in a [`Puzzle`], one of these two is empty.
    pub cells: Vec<u8>,
    pub numbers: Vec<i64>,
    pub alphabet: Alphabet,
    pub is_flip_id: bool,
}

impl ReadBoard {
    /// Gives each token a state.
    pub fn of_sheet(sheet: Sheet, rules: Rules, named: Option<Alphabet>) -> Result<Self, Error> {
        let alphabet = alphabet_of(&sheet, &rules, named)?;
        if rules.has_sizes() {
            let numbers = alphabet.read_numbers(sheet)?;
            rules.check_numbers("board", &numbers)?;
            return Ok(Self {
                rules,
                cells: Vec::new(),
                numbers,
                alphabet,
                is_flip_id: false,
            });
        }
        let cells = alphabet.read(sheet)?;
        Ok(Self {
            rules: rules.with_states(alphabet.states())?,
            cells,
            numbers: Vec::new(),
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
            numbers: Vec::new(),
            alphabet: Alphabet::Digits(2),
            is_flip_id: true,
        })
    }

    /// A board with every cell in state 0.
    pub fn blank(rules: Rules, alphabet: Alphabet) -> Self {
        Self {
            cells: rules.uniform(0),
            numbers: Vec::new(),
            rules,
            alphabet,
            is_flip_id: false,
        }
    }

    /// The goal if none is named: each cell's last state, but in Flip the first. A counter has no
    /// last state.
    pub fn usual_goal(&self) -> Option<Goal> {
        let rules = &self.rules;
        if self.is_flip_id {
            return Some(Goal::State(0));
        }
        if !rules.has_sizes() {
            return Some(Goal::State(rules.states() - 1));
        }
        let last_of = |size: States| Some(i64::from(size.count()?) - 1);
        if let Some(size) = rules.common_size() {
            return last_of(size).map(Goal::Number);
        }
        let mut lasts = vec![0; rules.cells()];
        for cell in (0..rules.cells()).filter(|&cell| !rules.is_hole(cell)) {
            lasts[cell] = last_of(rules.states_of(cell))?;
        }
        Some(Goal::Numbers(lasts))
    }
}
