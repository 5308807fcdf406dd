//! Plays a board one press at a time, and holds each press to the mode.

use super::mode::Mode;
use super::press::Press;
use super::rules::Rules;
use super::wiring::Wiring;

/// Why a press was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The button does not exist, is locked, or sits on a hole.
    NotPressable,
    /// The press goes backwards, and the rules are not reversible.
    NotReversible,
    /// The mode wants a lit cell at this point and the button's is unlit, or the other way round.
    Forbidden { is_lit: bool },
    /// Only so many of the presses are `allowed`, since one more would take a cell past an end.
    EndStop { cell: usize, end: End, allowed: u64 },
    /// The button may be pressed only so many more times.
    Limit { allowed: u64 },
    /// The moves or their cost would pass [`Rules::LARGEST_COUNT`].
    TooMany,
}

/// One of a cell's two end stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    First,
    Last,
}

impl End {
    /// The word for its state.
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Last => "last",
        }
    }
}

impl Rules {
    /// The state of a cell after so many steps, unless an end stop is in the way.
    pub(crate) fn moved(&self, state: u8, steps: i64) -> Option<u8> {
        let unwrapped = i64::from(state) + steps;
        let wrapped = unwrapped.rem_euclid(self.states.into());
        if self.mode == Mode::Bounded && wrapped != unwrapped {
            return None;
        }
        Some(wrapped as u8)
    }

    /// Refuses a press that no board would allow.
    pub(super) fn admit(&self, press: Press) -> Result<(), Refusal> {
        if !self.is_in_play(press.button) {
            return Err(Refusal::NotPressable);
        }
        if press.is_backwards() && !self.is_reversible {
            return Err(Refusal::NotReversible);
        }
        Ok(())
    }
}

/// A board that is played one press at a time.
pub struct Position<'a> {
    rules: &'a Rules,
    wiring: Wiring<'a>,
    pub board: Vec<u8>,
    pub mode: Mode,
}

impl<'a> Position<'a> {
    pub fn new(rules: &'a Rules, board: Vec<u8>, mode: Mode) -> Self {
        Self {
            rules,
            wiring: Wiring::new(rules),
            board,
            mode,
        }
    }

    /// Makes all of a press, or else leaves the position as it was.
    pub fn press(&mut self, press: Press) -> Result<(), Refusal> {
        self.rules.admit(press)?;
        self.mode = self.mode_after(press)?;
        self.advance(press);
        Ok(())
    }

    /// Goes back to the position from which a legal single `press` leads here, and says whether
    /// there is one. The mode must be settled.
    pub fn take_back(&mut self, press: Press) -> bool {
        debug_assert_ne!(self.mode, Mode::Alternate);
        debug_assert_eq!(press.moves(), 1);
        // If this takes a cell round past an end stop, the press would take it past that too.
        self.advance(press.undoing());
        self.mode = self.mode.turned();
        if self.mode_after(press).is_ok() {
            return true;
        }
        // That press would have been forbidden, so return to the position as it was.
        self.advance(press);
        self.mode = self.mode.turned();
        false
    }

    /// The mode after a press, if the mode allows all of it.
    fn mode_after(&mut self, press: Press) -> Result<Mode, Refusal> {
        if self.mode.goes_by_lit_cells() {
            return self.follow_own_cell(press);
        }
        if self.mode == Mode::Bounded {
            self.check_end_stops(press)?;
        }
        Ok(self.mode)
    }

    /// Refuses presses that would take a cell past an end. It names the cell that gets there first.
    fn check_end_stops(&mut self, press: Press) -> Result<(), Refusal> {
        let last_state = self.rules.states - 1;
        let mut outcome = Ok(());
        let mut fewest_allowed = press.moves();
        for touch in self.wiring.effect(press.button) {
            let cell = touch.cell as usize;
            let rises = (touch.steps < 0) == press.is_backwards();
            let (end, room) = if rises {
                (End::Last, last_state - self.board[cell])
            } else {
                (End::First, self.board[cell])
            };
            let allowed = u64::from(room) / touch.steps.unsigned_abs();
            if allowed < fewest_allowed {
                fewest_allowed = allowed;
                outcome = Err(Refusal::EndStop { cell, end, allowed });
            }
        }
        outcome
    }

    /// In a mode that goes by lit cells, only a button's own cell decides whether it may be pressed
    /// again. This follows that cell through the presses, and gives the mode after them.
    fn follow_own_cell(&mut self, press: Press) -> Result<Mode, Refusal> {
        let states = self.rules.states;
        let effect = self.wiring.effect(press.button);
        let own_touch = effect
            .iter()
            .find(|touch| touch.cell as usize == press.button);
        let steps = own_touch.map_or(0, |touch| touch.net_steps(states));

        // After the first press, the cell and the mode both come round within twice the number of
        // states. If that many are allowed then all are, and it only matters to the mode whether
        // the rest are even.
        let period = 2 * u64::from(states);
        let mut followed = press.moves();
        if followed > 1 + period {
            let rest = followed - (1 + period);
            followed = 1 + period + rest % 2;
        }

        let mut state = self.board[press.button];
        let mut mode = self.mode;
        for _ in 0..followed {
            let is_lit = state != 0;
            if !mode.allows(is_lit) {
                return Err(Refusal::Forbidden { is_lit });
            }
            mode = mode.after(is_lit);
            state = (state + steps) % states;
        }
        Ok(mode)
    }

    /// Moves the cells, with no regard to the mode.
    fn advance(&mut self, press: Press) {
        let states = self.rules.states;
        // With at most 16 states, the sum below fits a byte.
        let times = press.digit(states);
        for touch in self.wiring.effect(press.button) {
            let state = &mut self.board[touch.cell as usize];
            *state = (*state + touch.net_steps(states) * times) % states;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cell_with_the_least_room_ends_a_turn() {
        let rules = Rules::grid(1, 2, 7).unwrap().with_masks([[1, -2]]).unwrap();
        let rules = rules.with_mode(Mode::Bounded).unwrap();
        let mut position = Position::new(&rules, vec![3, 5], Mode::Bounded);
        let turn = |times| Press { button: 0, times };
        let stop = Refusal::EndStop {
            cell: 1,
            end: End::First,
            allowed: 2,
        };
        assert_eq!(position.press(turn(4)), Err(stop));
        assert_eq!(position.press(turn(2)), Ok(()));
        assert_eq!(position.board, [5, 1]);
    }

    #[test]
    fn presses_in_a_row_end_where_single_presses_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let modes = [
            Mode::Lit,
            Mode::Unlit,
            Mode::Alternate,
            Mode::AlternateFromLit,
            Mode::AlternateFromUnlit,
        ];
        for _ in 0..5000 {
            let states = rng.u8(2..=6);
            let button: Vec<usize> = (0..rng.usize(..9)).map(|_| rng.usize(..2)).collect();
            let rules = Rules::grid(1, 2, states)
                .unwrap()
                .with_buttons([button])
                .unwrap();
            let board = vec![rng.u8(..states), rng.u8(..states)];
            let mode = modes[rng.usize(..modes.len())];
            let press = Press {
                button: 0,
                times: rng.i64(0..40),
            };

            let mut at_once = Position::new(&rules, board.clone(), mode);
            let mut singly = Position::new(&rules, board, mode);
            let outcome = (0..press.moves()).try_for_each(|_| singly.press(press.once()));
            assert_eq!(at_once.press(press), outcome);
            if outcome.is_ok() {
                assert_eq!((at_once.board, at_once.mode), (singly.board, singly.mode));
            }
        }
    }
}
