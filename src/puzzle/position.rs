//! Plays a board one press at a time, and holds each press to the mode.

use super::mode::Mode;
use super::rules::Rules;
use super::wiring::Wiring;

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

    /// Whether there is such a button, and the mode lets it be pressed now.
    pub fn allows(&self, button: usize) -> bool {
        if !self.rules.is_pressable(button) {
            return false;
        }
        if self.mode == Mode::Free {
            return true;
        }
        // In a mode, even a listed button sits on a cell.
        !self.rules.is_hole(button) && self.mode.allows(self.board[button] != 0)
    }

    /// Presses a button so many `times` in a row, and says whether all of that was allowed. If it
    /// was not, the position is the one before the forbidden press.
    pub fn press(&mut self, button: usize, times: usize) -> bool {
        if !self.allows(button) {
            return times == 0;
        }
        let allowed = if self.mode == Mode::Free {
            times
        } else {
            self.follow_own_cell(button, times)
        };
        let beyond_full_turns = allowed % usize::from(self.rules.states);
        self.advance(button, beyond_full_turns as u8);
        allowed == times
    }

    /// Only a button's own cell decides whether it may be pressed again. This follows that cell and
    /// the mode through up to `times` presses, and gives how many are allowed. It leaves the board
    /// as it is.
    fn follow_own_cell(&mut self, button: usize, times: usize) -> usize {
        let states = self.rules.states;
        let effect = self.wiring.effect(button);
        let own_touch = effect.iter().find(|touch| touch.cell as usize == button);
        let steps = own_touch.map_or(0, |touch| touch.net_steps(states));

        // After the first press, the cell and the mode both come round within twice the number of
        // states. If that many are allowed then all are, and it only matters to the mode whether
        // the rest are even.
        let period = 2 * usize::from(states);
        let mut followed = times;
        if times > 1 + period {
            let rest = times - (1 + period);
            followed = 1 + period + rest % 2;
        }

        let mut state = self.board[button];
        for done in 0..followed {
            let is_lit = state != 0;
            if !self.mode.allows(is_lit) {
                return done;
            }
            self.mode = self.mode.after(is_lit);
            state = (state + steps) % states;
        }
        times
    }

    /// Goes back to the board from which a legal press of `button` leads here, and says whether
    /// there is one. The mode must be settled.
    pub fn take_back(&mut self, button: usize) -> bool {
        debug_assert_ne!(self.mode, Mode::Alternate);
        if !self.rules.is_pressable(button) {
            return false;
        }
        // One press short of a full turn undoes a press.
        self.advance(button, self.rules.states - 1);
        self.mode = self.mode.turned();
        if self.allows(button) {
            return true;
        }
        // That press would have been forbidden, so return to the position as it was.
        self.advance(button, 1);
        self.mode = self.mode.turned();
        false
    }

    /// Makes `times` presses, fewer than there are states, with no regard to the mode.
    fn advance(&mut self, button: usize, times: u8) {
        let states = self.rules.states;
        // With at most 16 states, the sum below then fits a byte.
        debug_assert!(times < states);
        for touch in self.wiring.effect(button) {
            let state = &mut self.board[touch.cell as usize];
            *state = (*state + touch.net_steps(states) * times) % states;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let times = rng.usize(..40);

            let mut at_once = Position::new(&rules, board.clone(), mode);
            let mut singly = Position::new(&rules, board, mode);
            let mut allowed = 0;
            while allowed < times && singly.press(0, 1) {
                allowed += 1;
            }
            assert_eq!(at_once.press(0, times), allowed == times);
            assert_eq!((at_once.board, at_once.mode), (singly.board, singly.mode));
        }
    }
}
