//! Makes the boards that a recipe asks for.

use hashbrown::HashSet;

use super::Recipe;
use super::census::census;
use super::maker::Maker;
use crate::budget::{Budget, Stop};
use crate::solver::Plan;

/// After this many draws in a row that give nothing new, a census looks for the reason.
const PATIENCE: usize = 300;

/// A board that [`Solver::generate`](crate::Solver::generate) made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The state of each cell, in reading order, with 0 at the holes.
    pub board: Vec<u8>,
    /// The proven minimum.
    pub moves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No board needs more moves than this.
    MostMoves(u64),
    /// Only this many such boards exist.
    TooFew(usize),
    Stopped(Stop),
}

impl From<Stop> for Shortfall {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Distinct boards that are solvable and not yet solved: uniform over those, or with exactly `moves`.
pub fn generate(recipe: &Recipe, plan: &Plan, budget: &Budget) -> Result<Vec<Generated>, Shortfall> {
    let Recipe { rules, goal, count, seed, moves } = recipe;
    if let Some(moves) = *moves {
        let most = if rules.is_ordered() { u64::MAX } else { plan.most_moves(budget)? };
        if moves == 0 {
            return Err(Shortfall::TooFew(0));
        }
        if moves > most {
            return Err(Shortfall::MostMoves(most));
        }
    }
    // Each board is kept in the list and in the set of those seen.
    let each = 2 * (rules.cells() + size_of::<Generated>());
    let _lease = budget.reserve(count.saturating_mul(each).saturating_add(Maker::bytes(rules)))?;
    let mut maker = Maker::new(plan, goal, *seed, budget);
    let (mut made, mut seen) = (Vec::new(), HashSet::new());
    let (mut misses, mut counted, mut listed) = (0, false, None);
    while made.len() < *count {
        budget.spend(rules.cells())?;
        let found = match (moves, &mut listed) {
            (None, _) => maker.draw()?,
            (&Some(moves), None) => maker.climb(moves)?.filter(|found| found.moves == moves),
            (&Some(moves), Some(boards)) => Some(Generated { board: maker.dice.take(boards), moves }),
        };
        match found.filter(|found| seen.insert(found.board.clone())) {
            Some(found) => {
                made.push(found);
                misses = 0;
            }
            None => misses += 1,
        }
        if misses == PATIENCE && !counted {
            (counted, listed) = (true, census(rules, goal, *moves, budget)?);
            if let Some(boards) = listed.as_ref().filter(|boards| boards.len() < *count) {
                return Err(Shortfall::TooFew(boards.len()));
            }
        }
    }
    Ok(made)
}
