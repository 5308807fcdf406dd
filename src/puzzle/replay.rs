//! Playing presses on a board, a byte for each cell. Every answer of the solver is checked here,
//! with none of the solver's arithmetic. Both learn what a button touches from [`Wiring`], unless
//! the board is plain; the tests hold that to an oracle of their own.

use std::ops::Range;

use super::rules::Rules;
use super::wiring::Wiring;

/// The sum of the digits, each times its weight, less the full turns.
pub fn weighted_sum(weights: &[u8], digits: &[u8], states: u8) -> u8 {
    let products = weights.iter().zip(digits);
    let sum: u64 = products
        .map(|(&weight, &digit)| u64::from(weight * digit))
        .sum();
    (sum % u64::from(states)) as u8
}

impl Rules {
    /// The board after pressing each button as often as `grid` says, fewer than `states` times.
    pub(crate) fn play(&self, board: &[u8], grid: &[u8]) -> Vec<u8> {
        if self.has_plain_presses() {
            return self.play_rows(board, grid, 0..self.rows);
        }
        let mut wiring = Wiring::new(self);
        // Full turns are taken out once, at the end.
        let mut sums: Vec<u32> = board.iter().map(|&state| state.into()).collect();
        for (button, &times) in grid.iter().enumerate() {
            if times == 0 {
                continue;
            }
            assert!(
                self.is_pressable(button),
                "button {button} cannot be pressed"
            );
            for touch in wiring.effect(button) {
                sums[touch.cell as usize] += u32::from(touch.net_steps(self.states) * times);
            }
        }
        sums.into_iter()
            .map(|sum| (sum % u32::from(self.states)) as u8)
            .collect()
    }

    /// The board from which the presses in `grid` lead to `board`.
    pub(crate) fn take_back(&self, board: &[u8], grid: &[u8]) -> Vec<u8> {
        // Making each button's presses up to a full turn undoes them.
        let rest_of_turns = self.change(grid, grid.iter().map(|_| 0));
        self.play(board, &rest_of_turns)
    }

    /// Some rows of a plain board after the presses.
    ///
    /// A cell gains its own presses and those of its four neighbours. So the grid is added five
    /// times, shifted, in loops that the compiler vectorises.
    pub(super) fn play_rows(&self, board: &[u8], grid: &[u8], rows: Range<usize>) -> Vec<u8> {
        debug_assert!(self.has_plain_presses());
        let cols = self.cols;
        let start = rows.start * cols;
        let end = rows.end * cols;
        let own = &grid[start..end];
        let mut sums = board[start..end].to_vec();
        add(&mut sums, own);

        // The presses from above, which the top row has none of, and from below.
        if rows.start == 0 {
            add(&mut sums[cols..], grid);
        } else {
            add(&mut sums, &grid[start - cols..]);
        }
        add(&mut sums, &grid[start + cols..]);

        // The presses from the left, and from the right.
        add(&mut sums[1..], own);
        add(&mut sums, &own[1..]);
        // Those two shifts made neighbours of each row's last cell and the next row's first.
        for row in 1..rows.len() {
            let first = row * cols;
            let last_above = first - 1;
            sums[first] -= own[last_above];
            sums[last_above] -= own[first];
        }

        match self.states {
            2 => take_out_full_turns::<2>(&mut sums),
            _ => take_out_full_turns::<3>(&mut sums),
        }
        sums
    }

    /// Whether `weights` prove that no presses make the `change`: no button alters the weighted
    /// sum of the cells, yet the change does.
    pub(crate) fn refutes(&self, weights: &[u8], change: &[u8]) -> bool {
        self.keeps_weighted_sum(weights) && weighted_sum(weights, change, self.states) != 0
    }

    /// Whether each button adds only full turns to the sum of the cells with these weights.
    fn keeps_weighted_sum(&self, weights: &[u8]) -> bool {
        if self.has_plain_presses() {
            // A plain press touches the cells whose presses touch it. So if the weights are played
            // as presses, each cell gains what its own button adds to the sum.
            let added = self.play(&self.uniform(0), weights);
            return added.iter().all(|&steps| steps == 0);
        }
        let mut wiring = Wiring::new(self);
        for button in 0..self.button_count() {
            if !self.is_pressable(button) {
                continue;
            }
            let mut added = 0;
            for touch in wiring.effect(button) {
                added += u64::from(weights[touch.cell as usize] * touch.net_steps(self.states));
            }
            if !added.is_multiple_of(self.states.into()) {
                return false;
            }
        }
        true
    }

    /// The steps that each digit must take to turn `from` into `to`.
    pub(crate) fn change(&self, from: &[u8], to: impl Iterator<Item = u8>) -> Vec<u8> {
        let states = self.states;
        from.iter()
            .zip(to)
            .map(|(&from, to)| steps_between(from, to, states))
            .collect()
    }
}

/// Adds each press to the sum in the same place, as far as both lists go.
fn add(sums: &mut [u8], presses: &[u8]) {
    for (sum, &times) in sums.iter_mut().zip(presses) {
        *sum = sum.wrapping_add(times);
    }
}

/// The remainder by a constant vectorises, where that by a variable would be a division.
fn take_out_full_turns<const STATES: u8>(sums: &mut [u8]) {
    for sum in sums {
        *sum %= STATES;
    }
}

/// `to − from`, modulo `states`, with no division and no branch.
#[inline(always)]
fn steps_between(from: u8, to: u8, states: u8) -> u8 {
    // A negative difference wraps to nearly 256, and adding a full turn wraps it back to the small
    // number that is wanted. Any other difference is wanted as it is, and a full turn enlarges it.
    let difference = to.wrapping_sub(from);
    difference.min(difference.wrapping_add(states))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_at_the_end_of_a_row_does_not_run_on_into_the_next() {
        let rules = Rules::grid(2, 3, 3).unwrap();
        let board = [0, 0, 2, 0, 0, 0];
        let grid = [0, 0, 2, 0, 0, 0];
        let played = rules.play(&board, &grid);
        assert_eq!(played, [0, 2, 1, 0, 0, 2]);
        assert_eq!(rules.take_back(&played, &grid), board);
    }

    #[test]
    fn no_presses_switch_just_one_of_two_cells() {
        // Either button moves both cells, so their sum stays even or odd.
        let rules = Rules::grid(1, 2, 2).unwrap();
        assert!(rules.refutes(&[1, 1], &[1, 0]));
        // The change keeps that sum too.
        assert!(!rules.refutes(&[1, 1], &[1, 1]));
        // The buttons alter the first cell by itself.
        assert!(!rules.refutes(&[1, 0], &[1, 0]));
    }

    #[test]
    fn steps_go_forwards_only() {
        assert_eq!(steps_between(1, 4, 5), 3);
        assert_eq!(steps_between(4, 1, 5), 2);
        assert_eq!(steps_between(4, 4, 5), 0);
    }
}
