//! Why a recipe's boards were not made, and the words that say so.

use super::recipe::Recipe;
use crate::budget::Stop;
use crate::error::{Cause, Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No board needs more moves than this.
    MostMoves(u64),
    /// Of the boards that need `moves`, fewer exist than are wanted.
    TooFew {
        moves: Option<u64>,
        found: usize,
        wanted: usize,
    },
    Stopped(Stop),
}

impl From<Stop> for Shortfall {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Recipe {
    pub(crate) fn explain(&self, shortfall: Shortfall) -> Error {
        let detail = match shortfall {
            Shortfall::Stopped(stop) => return explain_stop(stop),
            Shortfall::MostMoves(most) => format!(
                "No boards need so many moves: under these rules, none needs more than {most}."
            ),
            Shortfall::TooFew {
                moves, found: 0, ..
            } => self.explain_none(moves),
            Shortfall::TooFew {
                moves,
                found,
                wanted,
            } => self.explain_too_few(moves, found, wanted),
        };
        ErrorKind::NotGenerated
            .because(detail)
            .caused_by(Cause::Impossible)
    }

    fn explain_none(&self, moves: Option<u64>) -> String {
        let advice = match moves {
            Some(0) => return "A board that needs no moves is solved already.".into(),
            Some(_) => "Ask for other moves",
            None if self.rules.is_ordered() => "Try another goal or mode",
            None => "Try other rules",
        };
        format!("No boards {}. {advice}.", self.describe(moves))
    }

    fn explain_too_few(&self, moves: Option<u64>, found: usize, wanted: usize) -> String {
        let are_as_asked = self.describe(moves);
        let count = self.count;
        if wanted == count {
            return format!("Only {found} boards {are_as_asked}, and `count` asks for {wanted}.");
        }
        format!(
            "Only {found} boards {are_as_asked}. A `count` of {count}, spread over the range of \
             moves, asks for {wanted} of them."
        )
    }

    /// What is asked of the boards with this minimum, in words that follow "boards".
    fn describe(&self, moves: Option<u64>) -> String {
        let mut words = match moves {
            Some(1) => "need exactly 1 move".into(),
            Some(moves) => format!("need exactly {moves} moves"),
            None => "can be solved and are not yet solved".into(),
        };
        if self.unique {
            words += ", with one optimal solution";
        }
        if self.distinct {
            words += ", up to symmetry";
        }
        words
    }
}

fn explain_stop(stop: Stop) -> Error {
    let error = Error::from(stop);
    match stop {
        Stop::Time | Stop::TooLittleTime => error.caused_by(Cause::Time),
        Stop::OutOfReach => error.caused_by(Cause::OutOfReach),
        _ => error,
    }
}
