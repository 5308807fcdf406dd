//! Replays a player's presses on a puzzle, and refuses those that the rules forbid.

use super::Puzzle;
use super::position::Position;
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

/// Why a press was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The button does not exist, is locked, or sits on a hole.
    NotPressable,
    /// The mode wants a lit cell at this point and the button's is unlit, or the other way round.
    Forbidden { is_lit: bool },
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
        let Press { button, times } = press;
        let rules = self.start.rules();
        // In a mode, even a listed button sits on a cell.
        let sits_on_a_hole = rules.is_ordered() && rules.is_hole(button);
        if !rules.is_pressable(button) || sits_on_a_hole {
            return Err(Refusal::NotPressable);
        }

        match &mut self.record {
            Record::Grid(grid) => {
                let all_times = u64::from(grid[button]) + u64::from(times);
                grid[button] = (all_times % u64::from(rules.states())) as u8;
            }
            Record::Position(position) => {
                let was_allowed = position.press(button, times as usize);
                if !was_allowed {
                    let is_lit = position.board[button] != 0;
                    return Err(Refusal::Forbidden { is_lit });
                }
            }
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
    /// The puzzle that is left after pressing some buttons, each some number of times. Fails on a
    /// button that does not exist or cannot be pressed, or that the mode forbids at that point.
    pub fn after(&self, presses: impl IntoIterator<Item = (usize, u8)>) -> Result<Self, Error> {
        let played = self.play(presses.into_iter().map(Press::from))?;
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
