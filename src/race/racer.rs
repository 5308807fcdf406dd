//! What each algorithm of the race is given, and what it gives.

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::meter::{Limit, Meter};
use crate::puzzle::Press;

/// What an algorithm that ran to its end found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The presses are in the order played.
    Solved(Vec<Press>),
    Unsolvable,
}

impl Answer {
    pub fn presses(&self) -> Option<&[Press]> {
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

pub fn moves(presses: &[Press]) -> u64 {
    presses.iter().map(|press| press.moves()).sum()
}
