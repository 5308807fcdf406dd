//! The vector that the transform works on: 32 scores of 8, 16 or 32 bits.

pub use crate::solver::minimise::score::Score;

/// The lanes of a vector.
pub const WIDTH: usize = 32;

/// A score in each lane. Every operation is a plain loop over all of them, which vectorises.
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

    /// The same scores, in lanes that have room for larger sums.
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
