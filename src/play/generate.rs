//! Makes the boards that a recipe asks for.
//!
//! It draws boards at random and keeps those that are new. Drawing alone could never tell that too
//! few exist, so after many misses it counts the boards, or has a census list them.

use std::rc::Rc;

use hashbrown::HashSet;

use super::maker::{Generated, Maker};
use super::recipe::{Quota, Recipe};
use super::shortfall::Shortfall;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Symmetries};
use crate::solver::{self, Distances, Plan, Solution, Tuning};

/// After this many draws in a row that give nothing new, a census looks for the reason.
const PATIENCE: usize = 300;
/// The most nanoseconds that are spent on explaining a shortfall, and never over half the time.
const LONGEST_COUNT_NS: f64 = 2e9;
/// The nanoseconds, for each cell, of looking a board up among those seen.
const LOOK_UP_NS: usize = 1;
/// The same where its rotations and reflections are compared first.
const SYMMETRIC_LOOK_UP_NS: usize = 20;

/// Distinct boards that are solvable and not yet solved: uniform over those, or with the minima
/// that are asked for.
pub fn generate(
    recipe: &Recipe,
    plan: &Plan,
    budget: &Budget,
) -> Result<Vec<Generated>, Shortfall> {
    // Each board is kept in the list and in the set of those seen.
    let board_bytes = 2 * (recipe.rules.cells() + size_of::<Generated>());
    let pack_bytes = recipe.count.saturating_mul(board_bytes);
    let _lease = budget.reserve(pack_bytes.saturating_add(Maker::bytes(&recipe.rules)))?;

    let mut pack = Pack::new(recipe, plan, budget)?;
    pack.check_range()?;
    for quota in recipe.quotas() {
        pack.fill(quota)?;
    }
    Ok(pack.made)
}

/// The boards of a recipe, as far as they are made.
struct Pack<'a> {
    recipe: &'a Recipe,
    plan: &'a Plan,
    budget: &'a Budget,
    maker: Maker<'a>,
    /// They are needed only where boards must be distinct up to symmetry.
    symmetries: Option<Symmetries>,
    made: Vec<Generated>,
    seen: HashSet<Vec<u8>>,
    counts: Counts,
}

/// What is known of how many boards need each number of moves.
enum Counts {
    Untried,
    Unavailable,
    Known(Distances),
}

impl<'a> Pack<'a> {
    fn new(recipe: &'a Recipe, plan: &'a Plan, budget: &'a Budget) -> Result<Self, Stop> {
        let mut symmetries = None;
        if recipe.distinct {
            symmetries = Some(Symmetries::of(&recipe.rules, &recipe.goal, budget)?);
        }
        Ok(Self {
            recipe,
            plan,
            budget,
            maker: Maker::new(plan, &recipe.goal, recipe.seed, budget),
            symmetries,
            made: Vec::new(),
            seen: HashSet::new(),
            counts: Counts::Untried,
        })
    }

    /// Refuses a range of moves that begins at 0, or that ends above the plan's bound.
    fn check_range(&mut self) -> Result<(), Shortfall> {
        let recipe = self.recipe;
        let Some(range) = &recipe.moves else {
            return Ok(());
        };
        let bound = if recipe.rules.is_ordered() {
            u64::MAX
        } else {
            self.plan.most_moves(self.budget)?
        };
        if *range.start() == 0 {
            return Err(Shortfall::TooFew {
                moves: Some(0),
                found: 0,
                wanted: recipe.count,
            });
        }
        if *range.end() > bound {
            // The counts can name the true most, where the plan has only a bound.
            self.check_counts(*range.end(), 1)?;
            return Err(Shortfall::MostMoves(bound));
        }
        Ok(())
    }

    /// Adds the boards of one quota.
    fn fill(&mut self, quota: Quota) -> Result<(), Shortfall> {
        let full_len = self.made.len() + quota.wanted;
        self.draw_until(full_len, quota.moves, PATIENCE)?;
        if self.made.len() == full_len {
            return Ok(());
        }

        // Draws have stopped giving new boards, perhaps because there are no more.
        if let Some(moves) = quota.moves {
            self.check_counts(moves, quota.wanted)?;
        }
        let goal = &self.recipe.goal;
        if let Some(mut census) = self.plan.census(goal, quota.moves, self.budget)? {
            // A choosy recipe turns some boards down, so only trying them all gives its number.
            if census.boards.len() < quota.wanted && !self.recipe.is_choosy() {
                return Err(too_few(quota, census.boards.len()));
            }
            // A plain seed must give the same boards in every release, so it only ever draws.
            if !self.recipe.has_stable_seed() {
                return self.pick_until(full_len, quota, &mut census.boards);
            }
        }
        self.draw_until(full_len, quota.moves, usize::MAX)?;
        Ok(())
    }

    /// Draws until the pack has `full_len` boards, or so many draws in a row have added none.
    fn draw_until(
        &mut self,
        full_len: usize,
        moves: Option<u64>,
        patience: usize,
    ) -> Result<(), Stop> {
        let mut misses = 0;
        while self.made.len() < full_len && misses < patience {
            let drawn = match moves {
                Some(moves) => self.maker.climb_to(moves)?,
                None => self.maker.draw()?,
            };
            let is_added = match drawn {
                Some(found) => self.add(found)?,
                None => false,
            };
            misses = if is_added { 0 } else { misses + 1 };
        }
        Ok(())
    }

    /// Picks at random from all the `boards` that have a quota's minimum, until the pack has
    /// `full_len`.
    fn pick_until(
        &mut self,
        full_len: usize,
        quota: Quota,
        boards: &mut Vec<Rc<[u8]>>,
    ) -> Result<(), Shortfall> {
        while self.made.len() < full_len {
            if boards.is_empty() {
                let missing = full_len - self.made.len();
                return Err(too_few(quota, quota.wanted - missing));
            }
            let board = self.maker.dice.take(boards).to_vec();
            let picked = match quota.moves {
                Some(moves) => Some(Generated { board, moves }),
                None => self.maker.rate(board)?,
            };
            if let Some(found) = picked {
                self.add(found)?;
            }
        }
        Ok(())
    }

    /// Keeps a board if it is new and as the recipe asks, and says whether it did.
    fn add(&mut self, found: Generated) -> Result<bool, Stop> {
        let key = self.key_of(&found.board)?;
        if self.seen.contains(&key) {
            return Ok(false);
        }
        if self.recipe.unique && !self.is_unique(&found.board)? {
            return Ok(false);
        }
        self.seen.insert(key);
        self.made.push(found);
        self.budget.gauge().done = Some(self.made.len() as f64 / self.recipe.count as f64);
        Ok(true)
    }

    /// Boards that count as the same have one key.
    fn key_of(&self, board: &[u8]) -> Result<Vec<u8>, Stop> {
        let Some(symmetries) = &self.symmetries else {
            self.budget.spend(board.len() * LOOK_UP_NS)?;
            return Ok(board.to_vec());
        };
        self.budget.spend(board.len() * SYMMETRIC_LOOK_UP_NS)?;
        Ok(symmetries.canonical(board))
    }

    fn is_unique(&self, board: &[u8]) -> Result<bool, Stop> {
        let count_only = Tuning {
            solutions: Some(0),
            ..Tuning::default()
        };
        let goal = &self.recipe.goal;
        let outcome = solver::solve(self.plan, board, goal, &count_only, self.budget)?;
        if let Some(stop) = outcome.stop() {
            return Err(stop);
        }
        let optima = outcome.solution().and_then(Solution::optima);
        Ok(optima.is_some_and(|optima| optima.is_unique))
    }

    /// Fails if the distances are quick to count, and show that so many boards cannot need `moves`.
    fn check_counts(&mut self, moves: u64, wanted: usize) -> Result<(), Shortfall> {
        if matches!(self.counts, Counts::Untried) {
            self.counts = self.count_distances()?;
        }
        let Counts::Known(distances) = &self.counts else {
            return Ok(());
        };
        if moves > distances.most_moves() {
            return Err(Shortfall::MostMoves(distances.most_moves()));
        }
        // The counts are for one target, and include the boards that a choosy recipe turns down.
        let are_exact = self.recipe.goal != Goal::Any && !self.recipe.is_choosy();
        if are_exact
            && let Ok(found) = usize::try_from(distances.boards_at(moves))
            && found < wanted
        {
            let moves = Some(moves);
            return Err(too_few(Quota { moves, wanted }, found));
        }
        Ok(())
    }

    fn count_distances(&self) -> Result<Counts, Stop> {
        let goal = match &self.recipe.goal {
            // In a mode, the distances to one state say nothing of those to another.
            Goal::Any if self.recipe.rules.is_ordered() => return Ok(Counts::Unavailable),
            // With any state as the goal, a board is at most as far as it is from one of them.
            Goal::Any => &Goal::State(0),
            goal => goal,
        };
        let horizon = (self.budget.allowed().as_nanos() as f64 / 2.0).min(LONGEST_COUNT_NS);
        match solver::distances(self.plan, goal, horizon, self.budget) {
            Ok(Some(distances)) => Ok(Counts::Known(distances)),
            Ok(None) => Ok(Counts::Unavailable),
            Err(stop) if stop.is_memory() => Ok(Counts::Unavailable),
            Err(stop) => Err(stop),
        }
    }
}

fn too_few(quota: Quota, found: usize) -> Shortfall {
    Shortfall::TooFew {
        moves: quota.moves,
        found,
        wanted: quota.wanted,
    }
}
