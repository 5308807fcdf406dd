//! Boards of up to 128 cells, a bit plane for each state above 0.
//!
//! The algorithms work on what each cell still *needs*: a press takes one step off each cell that it
//! touches, and the goal is all zero. A grid of presses is packed in the same way.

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

    #[inline]
    fn total(self) -> u32 {
        (1..Self::STATES)
            .map(|digit| u32::from(digit) * self.holding(digit).count_ones())
            .sum()
    }

    fn pack(digits: &[u8]) -> Self {
        (0..)
            .zip(digits)
            .fold(Self::default(), |sum, (cell, &digit)| {
                sum.plus(Self::at(1 << cell, digit))
            })
    }

    /// The cells above 0 with their digits, in reading order.
    fn entries(self) -> impl Iterator<Item = (usize, u8)> {
        let mut left = (1..Self::STATES).fold(0, |cells, digit| cells | self.holding(digit));
        std::iter::from_fn(move || {
            let cell = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((
                cell,
                if self.holding(1) >> cell & 1 == 1 {
                    1
                } else {
                    2
                },
            ))
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Three(u128, u128);

impl Bitboard for Three {
    const STATES: u8 = 3;

    #[inline]
    fn at(cells: u128, digit: u8) -> Self {
        Self(
            if digit == 1 { cells } else { 0 },
            if digit == 2 { cells } else { 0 },
        )
    }

    #[inline]
    fn holding(self, digit: u8) -> u128 {
        if digit == 1 { self.0 } else { self.1 }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let differ = (self.0 | other.1) ^ (self.1 | other.0);
        Self((self.1 | other.1) ^ differ, (self.0 | other.0) ^ differ)
    }

    #[inline]
    fn negated(self) -> Self {
        Self(self.1, self.0)
    }

    #[inline]
    fn map(self, plane: impl Fn(u128) -> u128) -> Self {
        Self(plane(self.0), plane(self.1))
    }
}
