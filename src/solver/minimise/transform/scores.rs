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
pub struct Scores<S>(pub [S; WIDTH]);

impl<S: Score> Scores<S> {
    pub fn of(score: impl Fn(usize) -> i32) -> Self {
        Self(from_fn(|lane| S::saturating(score(lane))))
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..WIDTH {
            self.0[lane] = self.0[lane].plus(other.0[lane]);
        }
    }

    /// Whether any lane of `COUNT` rows, `step` apart, reaches `floor`.
    #[inline(always)]
    pub fn any_reaches<const COUNT: usize>(rows: &[Self], step: usize, floor: S) -> bool {
        let rows = &rows[..COUNT * step];
        let mut any = false;
        for lane in 0..WIDTH {
            let mut top = rows[0].0[lane];
            for row in 1..COUNT {
                top = top.max(rows[row * step].0[lane]);
            }
            any |= top >= floor;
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
