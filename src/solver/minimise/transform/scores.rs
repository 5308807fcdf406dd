//! The vector that the transform works on: 32 scores of 8, 16 or 32 bits.

pub const WIDTH: usize = 32;

pub trait Score: Copy + Ord + std::hash::Hash + Default + Into<i32> + Send + Sync {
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

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Scores<S>(pub [S; WIDTH]);

impl<S: Score> Scores<S> {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..WIDTH {
            self.0[lane] = self.0[lane].plus(other.0[lane]);
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        for lane in 0..WIDTH {
            self.0[lane] = self.0[lane].minus(other.0[lane]);
        }
    }

    #[inline(always)]
    pub fn widened<Wide: Score + From<S>>(&self) -> Scores<Wide> {
        let mut wide = Scores::default();
        for lane in 0..WIDTH {
            wide.0[lane] = Wide::from(self.0[lane]);
        }
        wide
    }

    /// Whether any lane reaches `floor`.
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
