//! Why a recipe's boards were not made, and the words that say so.

use std::ops::RangeInclusive;

use super::recipe::Recipe;
use crate::budget::Stopped;
use crate::error::{Cause, Error, ErrorKind};

/// A message names at most so many minima.
const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// It is proven that only `found` such boards exist, which are fewer than are wanted.
    TooFew {
        found: usize,
        /// One for each minimum that was asked for, up to the ceiling.
        supplies: Vec<Supply>,
        ceiling: Option<Ceiling>,
    },
    /// The time ran out with `found` boards made. Draws had stopped giving new ones with these
    /// `minima`, whose boards could not be counted.
    Elusive {
        found: usize,
        minima: Vec<u64>,
    },
    Stopped(Stopped),
}

/// How many boards exist with one minimum, or with `None` any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Supply {
    pub moves: Option<u64>,
    pub boards: usize,
}

/// No board of some kind needs more moves than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ceiling {
    AnyBoard(u64),
    /// A board with exactly one optimal solution.
    UniqueBoard(u64),
}

impl Ceiling {
    pub fn moves(self) -> u64 {
        match self {
            Self::AnyBoard(moves) | Self::UniqueBoard(moves) => moves,
        }
    }

    fn explain(self) -> String {
        match self {
            Self::AnyBoard(most) => format!("Under these rules, none needs more than {most}."),
            Self::UniqueBoard(most) => format!(
                "Under these rules, every board that needs more than {most} has several optimal \
                 solutions."
            ),
        }
    }
}

impl From<Stopped> for Shortfall {
    fn from(stop: Stopped) -> Self {
        Self::Stopped(stop)
    }
}

impl Recipe {
    pub(crate) fn explain(&self, shortfall: Shortfall) -> Error {
        let refusal = |detail, cause| ErrorKind::NotGenerated.because(detail).caused_by(cause);
        match shortfall {
            Shortfall::TooFew {
                found,
                supplies,
                ceiling,
            } => refusal(
                self.explain_too_few(found, &supplies, ceiling),
                Cause::Impossible,
            ),
            Shortfall::Elusive { found, minima } => {
                let detail = self.explain_elusive(found, &minima);
                ErrorKind::Stopped(Stopped::Time).because(detail)
            }
            Shortfall::Stopped(stop) => stop.into(),
        }
    }

    fn explain_too_few(
        &self,
        found: usize,
        supplies: &[Supply],
        ceiling: Option<Ceiling>,
    ) -> String {
        if self.moves == Some(0..=0) {
            return "A board that needs no moves is solved already.".into();
        }
        let are_as_asked = self.describe(&self.asked_moves());
        let count = self.count;
        let mut sentences = vec![match found {
            0 => format!("No boards {are_as_asked}."),
            1 => format!(
                "Of boards that {are_as_asked}, there is only 1, and `count` asks for {count}."
            ),
            _ => format!("Only {found} boards {are_as_asked}, and `count` asks for {count}."),
        }];

        if found > 0 && self.has_several_minima() {
            let named = supplies.iter().filter_map(|supply| {
                let moves = supply.moves?;
                Some(format!("{} with {moves}", supply.boards))
            });
            sentences.push(format!("By their moves, there are {}.", listed(named)));
        }
        if let Some(range) = &self.moves
            && let Some(ceiling) = ceiling
            && *range.end() > ceiling.moves()
        {
            sentences.push(ceiling.explain());
        }
        let mend = match &self.moves {
            _ if found > 0 => "Ask for fewer boards.",
            _ if !self.excluded.is_empty() => "Exclude fewer boards, or ask for others.",
            Some(_) => "Ask for other moves.",
            None if self.rules.is_ordered() => "Try another goal or mode.",
            None => "Try other rules.",
        };
        sentences.push(mend.into());
        sentences.join(" ")
    }

    fn explain_elusive(&self, found: usize, minima: &[u64]) -> String {
        let need = match minima {
            [] => self.asked_moves(),
            _ => format!("need {} moves", listed(minima.iter().map(u64::to_string))),
        };
        format!(
            "The time ran out with {found} of {} boards made. Long searches found no more boards \
             that {}. They are rare or do not exist, so ask for other moves or fewer boards.",
            self.count,
            self.describe(&need)
        )
    }

    /// The moves that are asked of the boards, in words that follow "boards".
    fn asked_moves(&self) -> String {
        match self.moves.clone().map(RangeInclusive::into_inner) {
            Some((1, 1)) => "need exactly 1 move".into(),
            Some((fewest, most)) if fewest == most => format!("need exactly {most} moves"),
            Some((fewest, most)) => format!("need from {fewest} to {most} moves"),
            None => "can be solved and are not yet solved".into(),
        }
    }

    /// Those words, and after them all else that is asked.
    fn describe(&self, moves: &str) -> String {
        let mut words = moves.to_owned();
        if self.unique {
            words += ", with one optimal solution";
        }
        if self.distinct {
            words += ", up to symmetry";
        }
        if !self.excluded.is_empty() {
            words += ", apart from those excluded";
        }
        words
    }
}

/// The first few items, with commas between them.
fn listed(items: impl Iterator<Item = String>) -> String {
    let mut named = Vec::from_iter(items.take(MOST_NAMED + 1));
    if named.len() > MOST_NAMED {
        named[MOST_NAMED] = "and so on".into();
    }
    named.join(", ")
}
