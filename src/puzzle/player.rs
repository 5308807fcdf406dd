//! Replays a player's presses on a puzzle, and refuses those that the rules forbid.

use super::position::{Position, Refusal};
use super::press::Press;
use super::{Puzzle, Rules};
use crate::error::{Cause, Error, ErrorKind};

/// Takes presses one at a time, so that a caller can say where in its own input a refused one
/// stands.
pub struct Player<'a> {
    start: &'a Puzzle,
    record: Record<'a>,
    moves_used: u64,
    cost_used: u64,
    /// How often each button may still be pressed. It is empty if the rules set no limits.
    presses_left: Vec<Option<u64>>,
}

/// What is kept of the presses so far.
enum Record<'a> {
    /// Where order does not matter: how often each button was pressed, less full turns. The grid
    /// is played once at the end, so a press takes the same time however many cells it moves.
    Grid(Vec<u8>),
    /// The same for cells that have sizes of their own, with no full turns taken out.
    Times(Vec<i64>),
    /// Where it does: the board as it stands.
    Position(Position<'a>),
}

/// Where a player stands after some presses.
pub struct Played {
    /// The puzzle that is left.
    pub puzzle: Puzzle,
    pub moves_used: u64,
    /// Only if the rules have costs.
    pub cost_used: Option<u64>,
}

impl<'a> Player<'a> {
    pub fn new(start: &'a Puzzle) -> Self {
        let rules = start.rules();
        let record = if rules.is_ordered() {
            Record::Position(Position::new(rules, start.board().to_vec(), rules.mode()))
        } else if rules.has_sizes() {
            Record::Times(vec![0; rules.button_count()])
        } else {
            Record::Grid(vec![0; rules.button_count()])
        };
        Self {
            start,
            record,
            moves_used: 0,
            cost_used: 0,
            presses_left: rules.most_presses().unwrap_or_default().to_vec(),
        }
    }

    /// Makes all of a press, or else none of it.
    pub fn press(&mut self, press: Press) -> Result<(), Refusal> {
        let rules = self.start.rules();
        rules.admit(press)?;
        if let Some(&Some(allowed)) = self.presses_left.get(press.button)
            && press.moves() > allowed
        {
            return Err(Refusal::Limit { allowed });
        }
        let price = rules.costs().map_or(0, |costs| costs[press.button]);
        let cost = press.moves().saturating_mul(price.into());
        let cost_used = self.cost_used.saturating_add(cost);
        let moves_used = self.moves_used.saturating_add(press.moves());
        if moves_used.max(cost_used) > Rules::LARGEST_COUNT {
            return Err(Refusal::TooMany);
        }

        match &mut self.record {
            Record::Grid(grid) => {
                let digit = &mut grid[press.button];
                *digit = (*digit + press.digit(rules.states())) % rules.states();
            }
            Record::Times(times) => times[press.button] += press.times,
            Record::Position(position) => position.press(press)?,
        }
        if let Some(Some(left)) = self.presses_left.get_mut(press.button) {
            *left -= press.moves();
        }
        self.moves_used = moves_used;
        self.cost_used = cost_used;
        Ok(())
    }

    /// Fails if the presses take a counter too far.
    pub fn finish(self) -> Result<Played, Error> {
        let start = self.start;
        let mut puzzle = Puzzle {
            rules: start.rules.clone(),
            board: Vec::new(),
            numbers: Vec::new(),
            goal: start.goal.clone(),
        };
        match self.record {
            Record::Grid(grid) => puzzle.board = start.rules.play(&start.board, &grid),
            Record::Times(times) => {
                let too_far =
                    || ErrorKind::TooLarge.because("The presses take a counter past 2^53.");
                puzzle.numbers = start.numbers_after(&times).ok_or_else(too_far)?;
            }
            Record::Position(position) => {
                // A mode holds what the next press must be, which the presses have moved on.
                puzzle.rules.mode = position.mode;
                puzzle.board = position.board;
            }
        }
        if !self.presses_left.is_empty() {
            puzzle.rules = puzzle.rules.with_most_presses(self.presses_left)?;
        }
        Ok(Played {
            puzzle,
            moves_used: self.moves_used,
            cost_used: start.rules.costs().and(Some(self.cost_used)),
        })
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
        player.finish()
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
            Self::Limit { allowed } => {
                let detail = format!(
                    "Press {index} passes the limit of button {button}, which has {allowed} left."
                );
                ErrorKind::Invalid
                    .because(detail)
                    .caused_by(Cause::IllegalPress)
            }
            Self::TooMany => ErrorKind::TooLarge.because(format!(
                "With press {index}, the moves or their cost pass 2^53."
            )),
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
