//! The vector that the transform works on: 32 scores of 16 or 32 bits.

use std::array::from_fn;

pub const WIDTH: usize = 32;

pub trait Score: Copy + Ord + Default + Into<i32> + Send + Sync {
    /// The nearest value that fits.
    fn saturating(value: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! score {
    ($type:ty) => {
        impl Score for $type {
            #[inline(always)]
            fn saturating(value: i32) -> Self {
                value.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    };
}
score!(i16);
score!(i32);

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes<S>(pub [S; WIDTH]);

impl<S: Score> Lanes<S> {
    #[inline(always)]
    fn zip(mut self, other: Self, op: impl Fn(S, S) -> S) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = op(self.0[lane], other.0[lane]);
        }
        self
    }

    pub fn of(score: impl Fn(usize) -> i32) -> Self {
        Self(from_fn(|lane| S::saturating(score(lane))))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, S::plus)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.zip(other, S::minus)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, S::max)
    }

    #[inline(always)]
    pub fn reaches(&self, floor: S) -> bool {
        let mut any = false;
        for lane in 0..WIDTH {
            any |= self.0[lane] >= floor;
        }
        any
    }

    /// A bit for each lane that reaches `floor`.
    #[inline(always)]
    pub fn reaching(&self, floor: S) -> u32 {
        let mut lanes = 0;
        for lane in 0..WIDTH {
            lanes |= u32::from(self.0[lane] >= floor) << lane;
        }
        lanes
    }
}
