//! Boards of up to 128 cells, a bit plane for each state above 0.
//!
//! The algorithms work on what each cell still *needs*: a press takes one step off each cell that
//! it touches, and the goal is all zero. A grid of presses is packed in the same way.

use crate::puzzle::Press;
use std::hash::Hash;

pub trait Bitboard: Copy + Default + Eq + Hash + Send + Sync {
    const STATES: u8;

    /// `digit` at every cell of `cells`.
    fn at(cells: u128, digit: u8) -> Self;
    /// The cells that hold `digit`, which is above 0.
    fn holding(self, digit: u8) -> u128;
    fn plus(self, other: Self) -> Self;
    fn negated(self) -> Self;
    /// Moves or masks every plane alike.
    fn map(self, plane: impl Fn(u128) -> u128) -> Self;

    #[inline]
    fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    #[inline]
    fn is_zero_on(self, cells: u128) -> bool {
        self.map(|plane| plane & cells) == Self::default()
    }

    /// The moves that it costs as a grid of presses.
    #[inline]
    fn total(self) -> u32 {
        (1..Self::STATES)
            .map(|digit| u32::from(digit) * self.holding(digit).count_ones())
            .sum()
    }

    fn pack(digits: &[u8]) -> Self {
        let mut board = Self::default();
        for (cell, &digit) in digits.iter().enumerate() {
            board = board.plus(Self::at(1 << cell, digit));
        }
        board
    }

    /// As a grid: its presses, in reading order.
    fn entries(self) -> impl Iterator<Item = Press> {
        let mut left = (1..Self::STATES).fold(0, |cells, digit| cells | self.holding(digit));
        std::iter::from_fn(move || {
            if left == 0 {
                return None;
            }
            let cell = left.trailing_zeros() as usize;
            left &= left - 1;
            let holds_one = self.holding(1) >> cell & 1 == 1;
            Some(Press {
                button: cell,
                times: if holds_one { 1 } else { 2 },
            })
        })
    }
}

/// The cells that hold 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Two(u128);

impl Bitboard for Two {
    const STATES: u8 = 2;

    #[inline]
    fn at(cells: u128, digit: u8) -> Self {
        Self(if digit == 1 { cells } else { 0 })
    }

    #[inline]
    fn holding(self, _: u8) -> u128 {
        self.0
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline]
    fn negated(self) -> Self {
        self
    }

    #[inline]
    fn map(self, plane: impl Fn(u128) -> u128) -> Self {
        Self(plane(self.0))
    }
}

/// The cells that hold 1, and those that hold 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Three {
    ones: u128,
    twos: u128,
}

impl Bitboard for Three {
    const STATES: u8 = 3;

    #[inline]
    fn at(cells: u128, digit: u8) -> Self {
        Self {
            ones: if digit == 1 { cells } else { 0 },
            twos: if digit == 2 { cells } else { 0 },
        }
    }

    #[inline]
    fn holding(self, digit: u8) -> u128 {
        if digit == 1 { self.ones } else { self.twos }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        // Where the digits are equal, the sum is their double, which swaps 1 and 2. Where they
        // differ, the sum is 1 just if neither is 2, and 2 just if neither is 1.
        let differ = (self.ones | other.twos) ^ (self.twos | other.ones);
        Self {
            ones: (self.twos | other.twos) ^ differ,
            twos: (self.ones | other.ones) ^ differ,
        }
    }

    #[inline]
    fn negated(self) -> Self {
        Self {
            ones: self.twos,
            twos: self.ones,
        }
    }

    #[inline]
    fn map(self, plane: impl Fn(u128) -> u128) -> Self {
        Self {
            ones: plane(self.ones),
            twos: plane(self.twos),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_digits_adds_mod_three() {
        let left = Three::pack(&[0, 0, 0, 1, 1, 1, 2, 2, 2]);
        let right = Three::pack(&[0, 1, 2, 0, 1, 2, 0, 1, 2]);
        let sum = Three::pack(&[0, 1, 2, 1, 2, 0, 2, 0, 1]);
        assert_eq!(left.plus(right), sum);
        assert_eq!(sum.minus(right), left);
    }

    #[test]
    fn a_grid_lists_and_prices_its_digits() {
        let grid = Three::pack(&[2, 0, 1]);
        assert_eq!(
            Vec::from_iter(grid.entries()),
            [(0, 2), (2, 1)].map(Press::from)
        );
        assert_eq!(grid.total(), 3);
    }
}
