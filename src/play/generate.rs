//! Makes the boards that a recipe asks for.

use hashbrown::HashSet;

use super::Recipe;
use super::census::census;
use super::maker::Maker;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Symmetries};
use crate::solver::{self, Distances, Plan, Solution, Tuning};

/// After this many draws in a row that give nothing new, a census looks for the reason.
const PATIENCE: usize = 300;

/// The most nanoseconds that are spent on explaining a shortfall.
const LONGEST_COUNT_NS: f64 = 2e9;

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

/// Distinct boards that are solvable and not yet solved: uniform over those, or with the minima that are asked for.
pub fn generate(
    recipe: &Recipe,
    plan: &Plan,
    budget: &Budget,
) -> Result<Vec<Generated>, Shortfall> {
    let Recipe {
        rules,
        goal,
        count,
        seed,
        ..
    } = recipe;
    // Each board is kept in the list and in the set of those seen.
    let each = 2 * (rules.cells() + size_of::<Generated>());
    let _lease = budget.reserve(
        count
            .saturating_mul(each)
            .saturating_add(Maker::bytes(rules)),
    )?;
    let symmetries = recipe
        .distinct
        .then(|| Symmetries::of(rules, goal, budget))
        .transpose()?;
    let (made, seen, distances) = Default::default();
    let mut pack = Pack {
        recipe,
        plan,
        budget,
        maker: Maker::new(plan, goal, *seed, budget),
        symmetries,
        made,
        seen,
        distances,
    };
    if let Some((fewest, most)) = recipe.moves {
        let bound = if rules.is_ordered() {
            u64::MAX
        } else {
            plan.most_moves(budget)?
        };
        if fewest == 0 {
            return Err(Shortfall::TooFew {
                moves: Some(0),
                found: 0,
                wanted: *count,
            });
        }
        if most > bound {
            return Err(pack
                .refusal(most, 1)?
                .unwrap_or(Shortfall::MostMoves(bound)));
        }
    }
    recipe
        .levels()
        .into_iter()
        .try_for_each(|(moves, wanted)| pack.fill(moves, wanted))?;
    Ok(pack.made)
}

struct Pack<'a> {
    recipe: &'a Recipe,
    plan: &'a Plan,
    budget: &'a Budget,
    maker: Maker<'a>,
    symmetries: Option<Symmetries>,
    made: Vec<Generated>,
    seen: HashSet<Vec<u8>>,
    /// Once they have been tried.
    distances: Option<Option<Distances>>,
}

impl Pack<'_> {
    /// Adds so many boards that need `moves`.
    fn fill(&mut self, moves: Option<u64>, wanted: usize) -> Result<(), Shortfall> {
        let (Recipe { rules, goal, .. }, start) = (self.recipe, self.made.len());
        let (mut misses, mut counted, mut listed) = (0, false, None::<Vec<Vec<u8>>>);
        while self.made.len() < start + wanted {
            let found = match (&mut listed, moves) {
                (None, None) => self.maker.draw()?,
                (None, Some(moves)) => self
                    .maker
                    .climb(moves)?
                    .filter(|found| found.moves == moves),
                (Some(boards), _) if boards.is_empty() => {
                    return Err(Shortfall::TooFew {
                        moves,
                        found: self.made.len() - start,
                        wanted,
                    });
                }
                (Some(boards), Some(moves)) => Some(Generated {
                    board: self.maker.dice.take(boards),
                    moves,
                }),
                (Some(boards), None) => {
                    let board = self.maker.dice.take(boards);
                    self.maker.rate(board)?
                }
            };
            misses = if found.map_or(Ok(false), |found| self.add(found))? {
                0
            } else {
                misses + 1
            };
            if misses < PATIENCE || std::mem::replace(&mut counted, true) {
                continue;
            }
            if let Some(refusal) = moves
                .map(|moves| self.refusal(moves, wanted))
                .transpose()?
                .flatten()
            {
                return Err(refusal);
            }
            listed = census(rules, goal, moves, self.budget)?;
            if let Some(boards) = listed
                .as_ref()
                .filter(|boards| boards.len() < wanted && !self.recipe.is_choosy())
            {
                return Err(Shortfall::TooFew {
                    moves,
                    found: boards.len(),
                    wanted,
                });
            }
            // Released seeds go on drawing.
            listed =
                listed.filter(|_| moves.is_some() || self.recipe.is_choosy() || rules.is_ordered());
        }
        Ok(())
    }

    /// Keeps a board if it is new and as the recipe asks.
    fn add(&mut self, found: Generated) -> Result<bool, Stop> {
        self.budget
            .spend(found.board.len() * if self.symmetries.is_some() { 20 } else { 1 })?;
        let key = self.symmetries.as_ref().map_or_else(
            || found.board.clone(),
            |symmetries| symmetries.canonical(&found.board),
        );
        if self.seen.contains(&key) || self.recipe.unique && !self.is_unique(&found.board)? {
            return Ok(false);
        }
        self.seen.insert(key);
        self.made.push(found);
        self.budget.gauge().done = Some(self.made.len() as f64 / self.recipe.count as f64);
        Ok(true)
    }

    fn is_unique(&self, board: &[u8]) -> Result<bool, Stop> {
        let outcome = solver::solve(
            self.plan,
            board,
            &self.recipe.goal,
            &Tuning {
                solutions: Some(0),
                ..Tuning::default()
            },
            self.budget,
        )?;
        if let Some(stop) = outcome.stop() {
            return Err(stop);
        }
        let optima = outcome.solution().and_then(Solution::optima);
        Ok(optima.is_some_and(|optima| optima.is_unique))
    }

    /// Why so many boards cannot need `moves`, if the distances are quick to count and show that.
    fn refusal(&mut self, moves: u64, wanted: usize) -> Result<Option<Shortfall>, Stop> {
        let Recipe { rules, goal, .. } = self.recipe;
        if self.distances.is_none() {
            // With any state as the goal, a board is at most as far as it is from one of them.
            let (alone, horizon) = (
                Goal::State(0),
                (self.budget.allowed().as_nanos() as f64 / 2.0).min(LONGEST_COUNT_NS),
            );
            self.distances = Some(match *goal == Goal::Any {
                true if rules.is_ordered() => None,
                is_any => {
                    match solver::distances(
                        self.plan,
                        if is_any { &alone } else { goal },
                        horizon,
                        self.budget,
                    ) {
                        Err(stop) if stop.is_memory() => None,
                        counted => counted?,
                    }
                }
            });
        }
        let Some(Some(distances)) = &self.distances else {
            return Ok(None);
        };
        if moves > distances.most_moves() {
            return Ok(Some(Shortfall::MostMoves(distances.most_moves())));
        }
        let found = usize::try_from(distances.boards_at(moves))
            .ok()
            .filter(|&found| found < wanted && *goal != Goal::Any && !self.recipe.is_choosy());
        Ok(found.map(|found| Shortfall::TooFew {
            moves: Some(moves),
            found,
            wanted,
        }))
    }
}
