//! The whole numbers that fill the lanes of a vector. Whoever picks the type sees to it that no sum
//! overflows, so the arithmetic has no checks, which would keep it from being vectorised.

use std::hash::Hash;

/// A signed whole number of 8, 16 or 32 bits.
pub trait Score: Copy + Ord + Hash + Default + Into<i32> + Send + Sync {
    /// The highest value that fits.
    const MOST: i32;

    /// The nearest value that fits.
    fn saturating(value: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! score {
    ($($type:ty),+) => {$(
        impl Score for $type {
            const MOST: i32 = Self::MAX as i32;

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
    )+};
}
score!(i8, i16, i32);
