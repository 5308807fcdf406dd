//! Playing presses on a board, a byte for each cell. Every answer of the solver is checked here,
//! with none of the solver's arithmetic. Both learn what a button touches from [`Wiring`], unless the
//! board is plain; the tests hold that to an oracle of their own.

use std::ops::Range;

use super::{Rules, Touch, Wiring};

impl Rules {
    /// The board after pressing each button as often as `grid` says, fewer than `states` times.
    pub(crate) fn play(&self, board: &[u8], grid: &[u8]) -> Vec<u8> {
        if self.is_plain() {
            return self.play_rows(board, grid, 0..self.rows);
        }
        let mut wiring = Wiring::new(self);
        let mut sums: Vec<u32> = board.iter().map(|&state| state.into()).collect();
        for (button, &times) in grid.iter().enumerate().filter(|&(_, &times)| times != 0) {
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
        self.play(board, &self.change(grid, grid.iter().map(|_| 0)))
    }

    /// Some rows of a plain board after the presses. It adds the grid five times, shifted, as loops
    /// that the compiler vectorises.
    pub(super) fn play_rows(&self, board: &[u8], grid: &[u8], rows: Range<usize>) -> Vec<u8> {
        fn add(sums: &mut [u8], presses: &[u8]) {
            sums.iter_mut()
                .zip(presses)
                .for_each(|(sum, &times)| *sum = sum.wrapping_add(times));
        }
        let cols = self.cols;
        let (start, end) = (rows.start * cols, rows.end * cols);
        let (mut sums, own) = (board[start..end].to_vec(), &grid[start..end]);
        add(&mut sums, own);
        add(
            &mut sums[cols.saturating_sub(start)..],
            &grid[start.saturating_sub(cols)..],
        );
        add(&mut sums, &grid[start + cols..]);
        add(&mut sums[1..], own);
        add(&mut sums, &own[1..]);
        // The shift by one ran over the ends of the rows.
        for first in (1..rows.len()).map(|row| row * cols) {
            sums[first] -= own[first - 1];
            sums[first - 1] -= own[first];
        }
        match self.states {
            2 => sums.iter_mut().for_each(|sum| *sum %= 2),
            _ => sums.iter_mut().for_each(|sum| *sum %= 3),
        }
        sums
    }

    /// Whether `weights` prove that no presses make the `change`: no button alters the weighted
    /// sum of the cells, yet the change does.
    pub(crate) fn refutes(&self, weights: &[u8], change: &[u8]) -> bool {
        let states = u64::from(self.states);
        let unmoved = if self.is_plain() {
            // A plain press touches the cells whose presses touch it, so weights play as presses.
            self.play(&self.uniform(0), weights)
                .iter()
                .all(|&sum| sum == 0)
        } else {
            let mut wiring = Wiring::new(self);
            (0..self.button_count())
                .filter(|&button| self.is_pressable(button))
                .all(|button| {
                    let weighed = |touch: &Touch| {
                        u64::from(weights[touch.cell as usize]) * u64::from(touch.steps)
                    };
                    wiring.effect(button).iter().map(weighed).sum::<u64>() % states == 0
                })
        };
        unmoved
            && weights
                .iter()
                .zip(change)
                .map(|(&weight, &steps)| u64::from(weight * steps))
                .sum::<u64>()
                % states
                != 0
    }

    /// The steps that each digit must take to turn `from` into `to`.
    pub(crate) fn change(&self, from: &[u8], to: impl Iterator<Item = u8>) -> Vec<u8> {
        let states = self.states;
        let steps = |(&from, to): (&u8, u8)| {
            let ahead = to.wrapping_sub(from);
            ahead.min(ahead.wrapping_add(states))
        };
        from.iter().zip(to).map(steps).collect()
    }
}
