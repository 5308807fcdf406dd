//! A *playthrough* is a puzzle together with a player's presses on it. Check has one, and any puzzle
//! of a batch may be one.

use super::presses::{Fault, each_press, refused};
use crate::api::read::{Given, bool_or, fields};
use crate::api::{Limits, Problem, shapes};
use crate::budget::heap;
use crate::endpoints::solve::SolveOptions;
use crate::puzzle::{Played, Player, Press, Puzzle};

/// The memory that playing the presses takes for each cell, beside two copies of the rules.
const PLAYED_CELL_BYTES: usize = 8;
/// The same for a board of numbers.
const PLAYED_NUMBER_BYTES: usize = 48;

fields! {
    pub struct PlayFields<'a> {
        /// The presses so far. A puzzle of a batch that has them is checked, and not solved.
        #[flag = "The presses so far, as '0,0 1,2' for rows and columns, or as the numbers of buttons. A \
                  minus sign before one presses it backwards"]
        pub presses: Given<'a, shapes::Presses>,
        /// Adds `grade` to the answer for the `presses`. One that is forbidden or off the board then ends
        /// the replay, and is no error.
        #[by_default = false]
        #[flag = "Grade the presses. One that is forbidden then ends the replay, and is no error"]
        pub grade: Given<'a, bool>,
    }
}

pub struct Playthrough {
    pub start: Puzzle,
    pub played: Played,
    /// Only if it is to be graded.
    pub record: Option<Record>,
}

#[derive(Default)]
pub struct Record {
    /// The presses that were made.
    pub presses: Vec<Press>,
    /// Whether a forbidden one came next, and ended the replay.
    pub was_cut_off: bool,
}

impl PlayFields<'_> {
    pub fn is_graded(&self) -> Result<bool, Problem> {
        bool_or(self.grade, false)
    }
}

impl Playthrough {
    /// Plays each press as it is read. The `options` must suit the puzzle that is left.
    pub fn read(
        start: Puzzle,
        fields: &PlayFields,
        options: &SolveOptions,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let mut record = fields.is_graded()?.then(Record::default);
        let played = play(&start, fields.presses, record.as_mut(), limits)?;

        // The presses may have brought the limits near enough to matter.
        let rules = played.puzzle.rules();
        rules.check_extended_size()?;
        options.check_rules(rules)?;
        Ok(Self {
            start,
            played,
            record,
        })
    }

    /// The memory that it holds, and that its answer's board will.
    pub fn bytes(&self) -> usize {
        let rules = self.start.rules();
        let cell_bytes = if rules.has_sizes() {
            PLAYED_NUMBER_BYTES
        } else {
            PLAYED_CELL_BYTES
        };
        let record_bytes = self
            .record
            .as_ref()
            .map_or(0, |record| heap(&record.presses));
        size_of::<Self>() + cell_bytes * rules.cells() + 2 * rules.unshared_bytes() + record_bytes
    }
}

/// With a `record`, a forbidden press ends the play. Those after it must still be readable.
fn play(
    start: &Puzzle,
    presses: Given<shapes::Presses>,
    mut record: Option<&mut Record>,
    limits: &Limits,
) -> Result<Played, Problem> {
    let rules = start.rules();
    let mut player = Player::new(start);
    let Some(presses) = presses else {
        return Ok(player.finish()?);
    };
    each_press(presses, rules, limits, |press, place| {
        let is_over = record.as_ref().is_some_and(|record| record.was_cut_off);
        let made = match press {
            Ok(_) if is_over => return Ok(()),
            Ok(press) => match player.press(press) {
                Ok(()) => Ok(press),
                Err(refusal) => Err(refused(refusal, press.button, place, rules)),
            },
            Err(fault) => Err(fault),
        };
        match (made, &mut record) {
            (Ok(_), None) => {}
            (Ok(press), Some(record)) => record.presses.push(press),
            (Err(Fault::Forbidden(_)), Some(record)) => record.was_cut_off = true,
            (Err(Fault::Forbidden(problem) | Fault::Unreadable(problem)), _) => {
                return Err(problem);
            }
        }
        Ok(())
    })?;
    player.finish().map_err(|error| presses.place.blame(error))
}
