//! Replays a player's presses on a puzzle, and refuses those that the rules forbid.

use super::Puzzle;
use super::position::{Position, Refusal};
use super::press::Press;
use crate::error::{Cause, Error, ErrorKind};

/// Takes presses one at a time, so that a caller can say where in its own input a refused one
/// stands.
pub struct Player<'a> {
    start: &'a Puzzle,
    record: Record<'a>,
    moves_used: u64,
}

/// What is kept of the presses so far.
enum Record<'a> {
    /// Where order does not matter: how often each button was pressed, less full turns. The grid
    /// is played once at the end, so a press takes the same time however many cells it moves.
    Grid(Vec<u8>),
    /// Where it does: the board as it stands.
    Position(Position<'a>),
}

/// Where a player stands after some presses.
pub struct Played {
    /// The puzzle that is left.
    pub puzzle: Puzzle,
    pub moves_used: u64,
}

impl<'a> Player<'a> {
    pub fn new(start: &'a Puzzle) -> Self {
        let rules = start.rules();
        let record = if rules.is_ordered() {
            Record::Position(Position::new(rules, start.board().to_vec(), rules.mode()))
        } else {
            Record::Grid(vec![0; rules.button_count()])
        };
        Self {
            start,
            record,
            moves_used: 0,
        }
    }

    pub fn press(&mut self, press: Press) -> Result<(), Refusal> {
        match &mut self.record {
            Record::Grid(grid) => {
                let rules = self.start.rules();
                rules.admit(press)?;
                let digit = &mut grid[press.button];
                *digit = (*digit + press.digit(rules.states())) % rules.states();
            }
            Record::Position(position) => position.press(press)?,
        }
        self.moves_used += press.moves();
        Ok(())
    }

    pub fn finish(self) -> Played {
        let mut rules = self.start.rules.clone();
        let board = match self.record {
            Record::Grid(grid) => rules.play(&self.start.board, &grid),
            Record::Position(position) => {
                // A mode holds what the next press must be, which the presses have moved on.
                rules.mode = position.mode;
                position.board
            }
        };
        let puzzle = Puzzle {
            rules,
            board,
            goal: self.start.goal.clone(),
        };
        Played {
            puzzle,
            moves_used: self.moves_used,
        }
    }
}

impl Puzzle {
    /// The puzzle that is left after these [presses](Press). Fails on a button that does not exist
    /// or cannot be pressed, or that the rules forbid at that point.
    pub fn after(&self, presses: impl IntoIterator<Item: Into<Press>>) -> Result<Self, Error> {
        let played = self.play(presses.into_iter().map(Into::into))?;
        Ok(played.puzzle)
    }

    /// Makes all these presses. An error names a press by its index among them.
    pub(crate) fn play(&self, presses: impl Iterator<Item = Press>) -> Result<Played, Error> {
        let mut player = Player::new(self);
        for (index, press) in presses.enumerate() {
            if let Err(refusal) = player.press(press) {
                return Err(refusal.explain(index, press.button));
            }
        }
        Ok(player.finish())
    }
}

impl Refusal {
    fn explain(self, index: usize, button: usize) -> Error {
        match self {
            Self::NotPressable => {
                ErrorKind::Invalid.because(format!("Button {button} cannot be pressed."))
            }
            Self::NotReversible => ErrorKind::Invalid.because(format!(
                "Press {index}, of button {button}, goes backwards, but the rules are not \
                 reversible."
            )),
            Self::EndStop { cell, end, .. } => {
                let detail = format!(
                    "Press {index}, of button {button}, would take cell {cell} past its {} state.",
                    end.name()
                );
                ErrorKind::Invalid
                    .because(detail)
                    .caused_by(Cause::IllegalPress)
            }
            Self::Forbidden { .. } => {
                let detail =
                    format!("Press {index}, of button {button}, is not allowed in this mode.");
                ErrorKind::Invalid
                    .because(detail)
                    .caused_by(Cause::IllegalPress)
            }
        }
    }
}
