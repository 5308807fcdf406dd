//! What each algorithm of the race is given, and what it gives.

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::{Limit, Meter};
use crate::puzzle::Press;

/// Cells and how often each is pressed, in the order played, as the library's callers get them.
pub type Presses = Vec<(usize, u8)>;

/// What an algorithm that ran to its end found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved(Presses),
    Unsolvable,
}

impl Answer {
    pub fn presses(&self) -> Option<&[(usize, u8)]> {
        match self {
            Self::Solved(presses) => Some(presses),
            Self::Unsolvable => None,
        }
    }
}

/// An answer, or the limit that ended the search.
pub type Found = Result<Answer, Limit>;

pub trait Racer {
    /// Finds presses that bring `need` to zero.
    fn solve<B: Bitboard>(&self, geometry: &Geometry, need: B, meter: &mut Meter) -> Found;
}

pub fn moves(presses: &[(usize, u8)]) -> u64 {
    presses.iter().map(|&pair| Press::from(pair).moves()).sum()
}
